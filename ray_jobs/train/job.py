"""A named run: new, resumed or already finished, with its MLflow run and its checkpoints."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any
from uuid import uuid4

import ray

from corpora.errors import InputError
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.cluster.storage import Storage
from ray_jobs.train.plan import Plan
from ray_jobs.train.run_lock import RunLock
from warmline.bundle.provenance import TRAINED_ON, UNMASKED_NOTE
from warmline.errors import Fault, redacted_errors
from warmline.settings import flatten
from warmline.tracking.run import Run
from warmline.training.settings import BATCH_SETTINGS

log = logging.getLogger("warmline")
FORMAT_VERSION = 2
# Format 1 named the default knowledge model with this revision.
_FORMAT_1_PIN = "@c920ae53bb7ad34d63eb48eb818e9274bef3ea7a"
_SAVED_FIELDS = ("run_id", "result", "trials", "started")


@dataclass
class Job:
    plan: Plan
    name: str
    storage: Storage
    # What must not change between a run and its resumption.
    identity: dict[str, Any]
    run_id: str | None = None
    # Set when the run has finished.
    result: dict[str, Any] | None = None
    # A sweep's trials that have ended, which a resumed sweep does not repeat.
    trials: list[dict[str, Any]] = field(default_factory=list)
    started: str = field(default_factory=lambda: datetime.now().isoformat())
    # `job.json`, as this job last read or wrote it.
    record: dict[str, Any] | None = None

    @property
    def is_private(self) -> bool:
        return self.plan.provenance.origin == "private"

    @contextmanager
    def start(self, placement: WorkerPlacement | None = None) -> Iterator[Run]:
        """Wait for the cluster, open the job's MLflow run, and start or join Ray."""
        plan = self.plan
        with plan.preflight(placement), self.tracked() as run, ray_session(plan.placement.cpus):
            run.set_tags(ray_job_tags())
            yield run

    @contextmanager
    def tracked(self) -> Iterator[Run]:
        """Lock the run and open its MLflow run. If the block is cut short, say how to resume."""
        provenance = self.plan.provenance
        tags = {"family": self.plan.family.name, "storage": self.storage.uri}
        parameters = {k: v for k, v in asdict(provenance).items() if k not in ("settings", "notes")}
        parameters = dict(flatten(parameters | provenance.settings)) | self.identity
        parameters |= flatten(provenance.batches)
        resume = f"Add --name {self.name} --resume to go on from the last checkpoint."
        with RunLock(self.storage, self.name).held():
            # Compared as text, because a NaN among the metrics does not equal itself.
            if json.dumps(self.storage.read(self.name)) != json.dumps(self.record):
                raise InputError(f"Another job ran {self.name} while this one waited. {resume}")
            self.save()
            try:
                with (
                    redacted_errors(self.is_private),
                    Run(self.name, tags, self.run_id, private=self.is_private) as run,
                    _warning_if_stopped(f"Stopped. {resume}"),
                ):
                    self.run_id = run.id
                    self.save()
                    run.log_digests(self.plan.digests)
                    run.log_parameters(parameters)
                    run.log_json(provenance.settings, "settings.yaml")
                    yield run
            except Fault as fault:
                raise Fault(f"{fault} {resume}") from fault

    def finish(self, result: dict[str, Any]) -> dict[str, Any]:
        self.result = result
        self.save()
        self.storage.delete_checkpoints(self.name)
        return result

    def save(self) -> None:
        fields = {key: getattr(self, key) for key in ("identity", *_SAVED_FIELDS)}
        record = {"format_version": FORMAT_VERSION, **fields, "result": self.redacted_result()}
        self.storage.write(self.name, record)
        # A copy, since a sweep's trials go on changing.
        self.record = json.loads(json.dumps(record))

    def redacted_result(self) -> dict[str, Any] | None:
        """Return the result without the exchanges that it quotes, if those are private."""
        if self.result and self.result.get("samples") and self.is_private:
            return self.result | {"samples": []}
        return self.result


def open_job(plan: Plan, identity: Mapping[str, Any] | None = None) -> Job:
    """Find the run that `--name` and `--resume` mean, or make a new one.

    ``identity`` adds to what a resumed run must match.
    """
    options, storage = plan.options, Storage(plan.options.storage)
    identity = _identity(plan) | dict(identity or {})
    name = options.name or (_newest_unfinished(storage, plan, identity) if options.resume else None)
    name = name or f"{plan.family.name}-{datetime.now():%Y%m%d-%H%M%S}-{uuid4().hex[:4]}"
    record = storage.read(name)
    if record is None:
        # A resumed table may add rows. Nothing else may begin on unmasked text.
        if UNMASKED_NOTE in plan.provenance.notes and identity["job"] != "variant":
            raise InputError(
                "The unfinished run on this data had other settings. Give those to resume it, or "
                "leave out --resume."
            )
        return Job(plan, name, storage, identity)
    if record["format_version"] > FORMAT_VERSION:
        raise InputError(f"The run {name} was made by a newer Warmline. Upgrade to resume it.")
    if kept := _kept_defaults(record, plan):
        plan, identity = plan.with_settings(kept), identity | kept
    if changes := _changes(_stored_identity(record), identity):
        raise InputError(_mismatch_message(name, changes, "choose another --name"))
    if not options.resume:
        raise InputError(f"The run {name} exists. Add --resume, or choose another --name.")
    saved = {key: record[key] for key in _SAVED_FIELDS}
    job = Job(plan, name, storage, identity, **saved, record=record)
    if job.result:
        log.info("The run %s has finished already", name)
        storage.delete_checkpoints(name)  # it may have been killed before it could clear them
        job.result = job.redacted_result()  # an older record may quote private text
    else:
        # Checked now as well, or the job would first wait for the CPUs that the other one holds.
        RunLock(storage, name).require_free()
        log.info("Resuming %s", name)
    return job


def ray_job_tags() -> dict[str, str]:
    """Return the MLflow tags by which a run is found in Ray's dashboard."""
    return {"ray.job_id": ray.get_runtime_context().get_job_id()}


def _identity(plan: Plan) -> dict[str, Any]:
    provenance = plan.provenance
    settings = flatten(provenance.settings)
    identity = {key: value for key, value in settings if not _may_change_on_resume(key)}
    identity |= {"family": plan.family.name, "fingerprint": provenance.fingerprint, "init": None}
    if plan.init:
        identity |= {"init": plan.init.name, "init_data": plan.init.provenance.fingerprint}
    return identity | {"job": "train", **plan.inputs}


@contextmanager
def _warning_if_stopped(line: str) -> Iterator[None]:
    """Used inside the MLflow run, since `ray job stop` may not leave time for that to close."""
    try:
        yield
    except KeyboardInterrupt:
        log.warning("%s", line)
        raise


def _may_change_on_resume(key: str) -> bool:
    """How often a run saves, and how much it holds in memory, do not change what it learns."""
    if key.startswith("loop."):
        return key not in BATCH_SETTINGS
    return key.endswith(("micro_batch_size", "evaluation.batch_size"))


def _depends_on_data(key: str) -> bool:
    """What a sweep searches depends on the labels that the data has."""
    return key in ("fingerprint", "swept") or key.startswith("space.")


def _stored_identity(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return a record's identity in the current format."""
    identity = {"loop.batch_scale": 1, **record["identity"]}
    if record["format_version"] == 1:
        if identity["family"] == "csd":
            identity = {"language": "zh"} | identity
        # The --init model's name was followed by the name of its data.
        identity["init"] = identity["init"] and identity["init"].partition(TRAINED_ON)[0]
        # The same knowledge model may now have another digest and engine, so its name must do.
        identity.pop("knowledge", None)
        identity.pop("knowledge.query.engine", None)
        if "knowledge.model" in identity:
            identity["knowledge.model"] = identity["knowledge.model"].removesuffix(_FORMAT_1_PIN)
    return identity


def _kept_defaults(record: Mapping[str, Any], plan: Plan) -> dict[str, Any]:
    """Return the batch and earlier defaults that a run began with, unless the user gives others."""
    stored, now = _stored_identity(record), dict(flatten(plan.provenance.settings))
    batch = {k: stored[k] for k in BATCH_SETTINGS if k in stored and not plan.overrides.get(k)}
    return batch | {
        key: value
        for key, value in plan.family.earlier_settings.items()
        if stored.get(key, value) == value != now[key] and key not in plan.overrides
    }


def _changes(before: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, str]:
    """Describe each difference. Settings that an older record lacks are ignored."""
    return {
        key: f"{key} was {value!r}, now {now.get(key)!r}"
        for key, value in before.items()
        if value != now.get(key) and not _may_change_on_resume(key)
    }


def _mismatch_message(name: str, changes: Mapping[str, str], to_start_anew: str) -> str:
    settings = "; ".join([text for key, text in changes.items() if key != "fingerprint"][:4])
    if "fingerprint" not in changes:
        return f"The run {name} had other settings ({settings}). Choose another --name."
    also = f" So have its settings ({settings})." if settings else ""
    return (
        f"The data has changed since the run {name} began.{also} To resume it, give it the same "
        f"conversations, --names, --limit and --fraction. To train on this data, {to_start_anew}."
    )


def _newest_unfinished(storage: Storage, plan: Plan, identity: dict[str, Any]) -> str | None:
    """Return the name of the newest unfinished run with these settings and this data."""
    runs = []
    for name in storage.runs():
        try:
            record = storage.read(name)
        except InputError as error:  # a damaged run, or another account's
            log.warning("The run %s is passed over. %s", name, error)
            continue
        if record and not record["result"]:
            changes = _changes(_stored_identity(record), identity | _kept_defaults(record, plan))
            runs.append((record["started"], name, changes))
    runs.sort(key=lambda run: run[:2], reverse=True)
    for _, name, changes in runs:
        if not changes:
            return name
    for _, name, changes in runs:
        if "fingerprint" in changes and all(map(_depends_on_data, changes)):
            raise InputError(_mismatch_message(name, changes, "leave out --resume"))
    log.warning("No unfinished run has these settings, so this one starts from the beginning.")
    return None
