"""Checks what a machine or cluster can run. `python ray_jobs/doctor.py` is `warmline doctor`."""

from dataclasses import asdict, replace
from typing import Any

from corpora.errors import InputError, did_you_mean
from corpora.loading import load_corpus
from ray_jobs.cluster.diagnostics import THIS_MACHINE, CheckResult, NodeRequirements, check_kernels
from ray_jobs.cluster.memory import training_gib
from ray_jobs.cluster.placement import Capacity, WorkerPlacement, cluster_capacity, place
from ray_jobs.cluster.preflight import (
    CHECKPOINT_GIB,
    NODE_CHECK_TIMEOUT_SECONDS,
    NodeChecker,
    check_driver,
    training_requirements,
)
from ray_jobs.cluster.ray_internals import detect_gpu_type
from ray_jobs.cluster.waiting import free_workers
from ray_jobs.data.corpus import redact, split_sizes
from ray_jobs.options import DoctorOptions
from warmline.command_line import run_script
from warmline.home import corpora_dir
from warmline.printing import FormattedResult


def doctor(options: DoctorOptions) -> dict[str, Any]:
    """Check what this machine, or the cluster at RAY_ADDRESS, can run. Exits 1 on a failure."""
    checks, lines = run_checks(options), []
    for where in dict.fromkeys(check.where for check in checks):
        lines.append(where)
        lines += [f"  {c.status:<8} {c.check:<9} {c.detail}" for c in checks if c.where == where]
    passed = all(check.status != "failed" for check in checks)
    result = {"ok": passed, "checks": [asdict(check) for check in checks]}
    return FormattedResult(result, "\n".join(lines), exit_status=0 if passed else 1)


def run_checks(options: DoctorOptions) -> list[CheckResult]:
    """Run all of a training job's checks, even if some fail. This starts no Ray and no node."""
    if options.preset and options.preset not in CHECKPOINT_GIB:
        hint = did_you_mean(options.preset, list(CHECKPOINT_GIB))
        raise InputError(f"{options.preset!r} is not a preset.{hint}")
    capacity, placement = Capacity((), is_private_ray=False), None
    try:
        capacity = cluster_capacity()
        placement = place(
            capacity, options.workers, options.accelerator, training_gib(options.preset)
        )
    except InputError as error:
        checks = [CheckResult("workers", "failed", str(error))]
    preset = options.preset or ("full" if placement and placement.gpu else "cpu")
    if placement:
        checks = _describe(capacity, placement, preset)
    if options.data:
        checks.append(_check_data(options.data, options))
    checks += check_driver(capacity, placement, options.storage, preset)
    if capacity.is_private_ray and not capacity.gpus and detect_gpu_type():
        checks += [replace(each, status="warning") for each in check_kernels()]
    if placement and not capacity.is_private_ray:
        writable = all(check.status == "ok" for check in checks if check.check == "storage")
        needs = (
            training_requirements(placement, options.storage, preset)
            if writable
            else NodeRequirements(placement.gpu)
        )
        checks += NodeChecker(placement, needs, NODE_CHECK_TIMEOUT_SECONDS).check_new_nodes()
    return checks


def _describe(capacity: Capacity, placement: WorkerPlacement, preset: str) -> list[CheckResult]:
    where = THIS_MACHINE if capacity.is_private_ray else "the cluster"
    plan = f"A job would use the {preset} preset, on {placement}."
    workers = CheckResult("workers", "ok", plan, where)
    if not capacity.is_private_ray and (free := free_workers(placement)) < placement.workers:
        if capacity.max_running_workers(placement) < placement.workers:
            later = "The autoscaler would add nodes, and the job would check them as they arrive."
            workers = replace(workers, detail=f"{plan} {later}")
        else:
            busy = f"It would wait: other jobs or deployed models leave room for {free}."
            workers = replace(workers, status="warning", detail=f"{plan} {busy}")
    return [CheckResult("nodes", "ok", f"{capacity}.", where), workers]


def _check_data(data: str, options: DoctorOptions) -> CheckResult:
    try:
        corpus = redact(load_corpus(data, options.reading, fetched=corpora_dir()))
    except InputError as error:
        return CheckResult("data", "failed", str(error))
    sizes = split_sizes(corpus)
    if not any(conversation.reply_positions for conversation in corpus.train):
        detail = f"{corpus.name} has no reply to train on ({sizes}). See `warmline inspect`."
        return CheckResult("data", "failed", detail)
    return CheckResult("data", "ok", f"{corpus.name} has {sizes} conversations.")


if __name__ == "__main__":
    run_script(doctor)
