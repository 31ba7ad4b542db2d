"""Placement on a real cluster whose V100, A100 and T4 are only labels. The tests run in order."""

import json
import logging
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pytest
import ray
import yaml

from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from ray_jobs.cluster import ray_internals
from ray_jobs.cluster.connection import join
from ray_jobs.cluster.diagnostics import NodeRequirements
from ray_jobs.cluster.environment import environment_variables, ray_home
from ray_jobs.cluster.placement import WorkerPlacement, cluster_capacity, place
from ray_jobs.cluster.preflight import NodeChecker, preflight
from ray_jobs.cluster.storage import Storage
from ray_jobs.cluster.waiting import WAIT_VARIABLE, wait_for
from ray_jobs.data.actor_pool import map_in_pool
from ray_jobs.data.training_data import for_workers
from serve_apps.settings import ServeSettings
from warmline.errors import Fault

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[3]


def card_finder():
    """The function is made here, so that it travels by value. Nodes cannot import this file."""
    return lambda: ray.get_runtime_context().get_node_labels()["ray.io/accelerator-type"]


@pytest.fixture(scope="module")
def toggle(tmp_path_factory):
    """Joins the cluster. Gives a function that kills a card's node, or starts it again."""
    variables = {"WARMLINE_HOME": str(tmp_path_factory.mktemp("home")), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, str(Path(__file__).with_name("fake_gpu_cluster.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with environment_variables(variables), subprocess.Popen(command, **pipes) as cluster:

        def toggle(card):
            print(card, file=cluster.stdin, flush=True)
            assert "done\n" in cluster.stdout

        with environment_variables(
            json.loads(next(line for line in cluster.stdout if line[0] == "{"))
        ):
            ray_internals.bind_to_loopback()
            ray_internals.reload_token()
            join()
            yield toggle
            ray.shutdown()


@pytest.fixture(scope="module")
def capacity(toggle):
    return cluster_capacity()


@pytest.fixture
def progress_log(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("warmline"), "propagate", True)
    caplog.set_level(logging.INFO, "warmline")
    return caplog


def test_the_clusters_capacity_lists_its_cards(capacity):
    assert sorted(node.card for node in capacity.nodes) == ["", "A100-80G", "T4", "V100"]
    workers = [place(capacity, None, name).workers for name in (None, "V100", "A100", "any")]
    assert workers == [2, 1, 1, 3]


def cards_of_a_pool(placement):
    card = card_finder()

    class Where:
        def __call__(self, block):
            return pa.table({"card": [card()]})

    blocks = [pa.table({"row": [row]}) for row in range(6)]
    shards = map_in_pool(Where, (), blocks, placement)
    return [shard["card"][0].as_py() for shard in shards]


def test_another_node_gets_the_training_data_through_ray_and_keeps_no_file(capacity, tmp_path):
    talks = [Conversation("", (Turn("speaker", f"第{n}句", emotion="Like"),)) for n in range(99)]
    file, scratch = tmp_path / "train.arrow", tmp_path / "scratch"
    scratch.mkdir()

    @ray.remote(num_gpus=1, max_calls=1)
    def read(conversations):
        tempfile.tempdir = str(scratch)
        last = conversations[-1]
        file.write_bytes(b"")  # These nodes share a disk, so this shows that it reads a copy.
        return [*conversations[:-1], last], list(scratch.iterdir())

    assert ray.get(read.remote(for_workers(talks, file))) == (talks, [])


def test_a_pool_of_actors_keeps_to_its_card(capacity):
    assert cards_of_a_pool(place(capacity, None, "V100")) == ["V100"] * 6


@pytest.mark.parametrize(
    ("accelerator", "expected"), [("A100", {"A100-80G"}), (None, {"V100", "A100-80G"})]
)
def test_replicas_keep_to_their_cards(capacity, accelerator, expected):
    from ray import serve

    from serve_apps.application import replica_options

    settings = ServeSettings().with_changes({"accelerator": accelerator, "gpus": 1})
    deployment = serve.deployment(ray_actor_options=replica_options(settings, 1))(lambda: None)
    options, card = deployment.ray_actor_options, card_finder()

    @ray.remote(**options)
    class Replica:
        def card(self):
            return card()

    # One more than fits, which the idle T4 would take if it were allowed to.
    replicas = [Replica.remote() for _ in range(len(expected) + 1)]
    calls = [replica.card.remote() for replica in replicas]
    started, waiting = ray.wait(calls, num_returns=len(expected), timeout=120)
    assert set(ray.get(started)) == expected
    assert not ray.wait(waiting, timeout=1)[0]
    for replica in replicas:
        ray.kill(replica)
    assert replica_options(ServeSettings(accelerator="cpu"), 1) == {"num_cpus": 0, "num_gpus": 0}


def test_a_node_is_refused_for_a_card_that_is_not_there_and_for_a_folder_of_its_own(
    capacity, tmp_path, monkeypatch
):
    # A relative path is another folder in each process, as a local one is on result machine.
    monkeypatch.chdir(tmp_path)
    storage = Storage("runs")
    storage.root = "runs"
    requirements = NodeRequirements(gpu=True, storage=storage)
    with (
        pytest.raises(InputError) as refusal,
        preflight(capacity, place(capacity, 1, "T4"), 5, requirements),
    ):
        pass
    lines = str(refusal.value).splitlines()
    assert all("1 T4" in line for line in lines)
    assert "folder that every node mounts" in lines[-1]
    if not Path("/dev/nvidiactl").exists():
        assert "--accelerator cpu" in lines[0]
    assert not list((tmp_path / "runs").iterdir())


def test_training_skips_the_t4_and_goes_on_without_a_lost_node_until_it_returns(
    toggle, capacity, tmp_path, monkeypatch, progress_log
):
    from ray.train import Checkpoint, FailureConfig, RunConfig
    from ray.train.v2.api.data_parallel_trainer import DataParallelTrainer

    from ray_jobs.train import scaling

    monkeypatch.setitem(
        scaling._CONTROLLER_VARIABLES, "RAY_TRAIN_WORKER_GROUP_START_TIMEOUT_S", "2"
    )
    card, seen, saved = card_finder(), tmp_path / "seen", tmp_path / "saved"
    for folder in (seen, saved):
        folder.mkdir()
    (saved / "step").write_text("1")
    placement = place(capacity, None)

    def work():
        resumed = ray.train.get_checkpoint() is not None
        ray.train.report({}, Checkpoint.from_directory(saved))
        ray.train.get_all_reported_checkpoints()
        size = ray.train.get_context().get_world_size()
        (seen / f"{'resumed' if resumed else 'new'} {card()} of {size}").touch()
        time.sleep(0 if resumed else 300)
        if size < placement.workers:
            vacancies = scaling.Vacancies(placement, placement.workers - size)
            (seen / f"room for {vacancies.with_room()}").touch()
            while not (more := vacancies.with_room()):
                pass
            metrics = {scaling.NEXT_GROUP_SIZE: size + more}
            ray.train.report(metrics, Checkpoint.from_directory(saved))

    def lose_and_regain_the_v100():
        for files in (2, 4):
            while len(list(seen.iterdir())) < files:
                time.sleep(0.1)
            toggle("V100")

    failures = FailureConfig(max_failures=1, controller_failure_limit=0)
    config = RunConfig(name="run", storage_path=str(tmp_path), failure_config=failures)
    threading.Thread(target=lose_and_regain_the_v100, daemon=True).start()
    scaling.fit_elastically(
        lambda size: DataParallelTrainer(work, scaling_config=size, run_config=config).fit(),
        placement,
        has_started=lambda: any(seen.iterdir()),
    )
    assert {file.name for file in seen.iterdir()} == {
        "new V100 of 2",
        "new A100-80G of 2",
        "resumed A100-80G of 1",
        "room for 0",
        "resumed V100 of 2",
        "resumed A100-80G of 2",
    }
    assert re.findall(r"It goes on with (\d) worker", progress_log.text) == ["1", "2"]


def test_scoring_does_not_wait_for_a_lost_node(toggle, capacity):
    toggle("V100")
    assert cards_of_a_pool(place(capacity, None)) == ["A100-80G"] * 6


def test_the_wait_for_the_autoscaler_is_shown_and_ends_and_its_node_is_checked(
    toggle, tmp_path, monkeypatch, progress_log
):
    # No autoscaler reads this file here. The test plays its part.
    file = ray_home() / "ray_bootstrap_config.yaml"
    v100 = {"resources": {"CPU": 1, "GPU": 1}, "labels": {"ray.io/accelerator-type": "V100"}}
    types = {"available_node_types": {"v100": v100 | {"max_workers": 1}}, "max_workers": 3}
    file.write_text(file.read_text() + yaml.safe_dump(types))
    placement = place(cluster_capacity(), None, "V100")
    assert replace(placement, cards=()) == WorkerPlacement(1, 1, gpu=True)
    with (
        environment_variables({WAIT_VARIABLE: "1"}),
        pytest.raises(Fault, match=r"in 1 seconds.*autoscaler.*--wait"),
    ):
        wait_for(placement)

    checker = NodeChecker(placement, NodeRequirements(storage=Storage(str(tmp_path))), 120)
    assert {result.check for result in checker.check_new_nodes()} == {"packages"}

    def start_one():
        while "Waiting for 1 worker with a GPU (V100)" not in progress_log.text:
            time.sleep(0.1)
        toggle("V100")

    monkeypatch.setattr("ray_jobs.cluster.waiting._FIRST_LOG_SECONDS", 1)
    threading.Thread(target=start_one, daemon=True).start()
    with environment_variables({WAIT_VARIABLE: "120"}):
        wait_for(placement)
    results = checker.check_new_nodes()
    assert [(result.check, result.status) for result in results] == [
        ("packages", "ok"),
        ("storage", "ok"),
    ]
    assert all("V100" in result.where for result in results)
