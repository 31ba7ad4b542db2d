"""A private Ray takes no more workers than its memory holds. No test here starts one."""

from dataclasses import replace

import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.memory import inference_gib, memory_gib, training_gib
from ray_jobs.cluster.nodes import Node
from ray_jobs.cluster.placement import Capacity, place
from ray_jobs.options import JobOptions
from ray_jobs.train.plan import plan_job

GIB = 2**30


def machine(gib, cpus=2, gpus=0):
    return Capacity(
        (Node(cpus, gpus, "V100" if gpus else ""),), is_private_ray=True, memory_gib=gib
    )


def dry_run(**options):
    corpus = load_corpus(sample_path("csd"), limit=2)
    return plan_job("csd", JobOptions(dry_run=True, **options), corpus)


def test_a_dry_run_refuses_more_workers_than_any_machine_holds(monkeypatch):
    monkeypatch.setattr("ray_jobs.cluster.placement.has_cluster", lambda: False)
    with pytest.raises(InputError, match=r"50,000 workers need about .* GiB of memory"):
        dry_run(preset="tiny", workers=50_000)


def test_the_number_of_workers_depends_on_their_size_and_not_on_the_cores():
    assert place(machine(16), 8, None, training_gib("tiny")).workers == 8
    with pytest.raises(InputError, match=r"allows 16\.0 GiB, which holds 4\. Lower --workers"):
        place(machine(16, cpus=64), 8, None, training_gib("cpu"))
    assert place(machine(2), None, None, training_gib("full")).workers == 1


def test_a_default_is_lowered_where_a_request_is_refused():
    assert place(machine(16, cpus=16, gpus=8), None).workers == 4
    with pytest.raises(InputError, match="which holds 4"):
        place(machine(16, cpus=16, gpus=8), 8)

    plan = replace(dry_run(preset="tiny"), capacity=machine(8, cpus=64))
    assert plan.place_concurrent(50, None, "trials")[1] == 3
    with pytest.raises(InputError, match=r"4 trials at once .* Lower --concurrency"):
        plan.place_concurrent(50, 4, "trials")


def test_a_larger_bundle_takes_more_memory(tmp_path):
    empty = inference_gib(tmp_path)
    (tmp_path / "model").mkdir()
    with (tmp_path / "model" / "weights").open("wb") as file:
        file.truncate(GIB)
    assert inference_gib(tmp_path) > empty + 1


@pytest.mark.parametrize(
    ("group", "limits"),
    [
        ("0::/", {"memory.max": GIB}),
        ("0::/slurm/job", {"slurm/job/memory.max": "max", "slurm/memory.max": GIB}),
        ("3:cpu:/\n4:memory:/docker/abc", {"memory/memory.limit_in_bytes": GIB}),
    ],
)
def test_the_limit_of_a_container_or_of_any_group_above_the_process_counts(tmp_path, group, limits):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in (files | {"proc/self/cgroup": group}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert memory_gib(tmp_path) == 1
