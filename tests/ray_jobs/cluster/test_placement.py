"""Fitting a request to the nodes that run and to those that may be started."""

from dataclasses import replace

import pytest
from ray._private.accelerators import NvidiaGPUAcceleratorManager

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.nodes import Node, launchable_nodes
from ray_jobs.cluster.placement import Capacity, place
from ray_jobs.options import JobOptions
from ray_jobs.train.plan import plan_job
from serve_apps.settings import ServeSettings
from warmline.accelerators import cards_for, read_accelerator

HEAD, V100, A100, T4 = (
    Node(4, 0, head=True),
    Node(8, 1, "V100"),
    Node(96, 8, "A100"),
    Node(4, 1, "T4"),
)


def node_type(node, max_workers):
    labels = {"ray.io/accelerator-type": node.card}
    return {
        "resources": {"CPU": node.cpus, "GPU": node.gpus},
        "labels": labels,
        "max_workers": max_workers,
    }


def cloud(*running, max_workers=4):
    types = {"head": node_type(HEAD, 0), "v100": node_type(V100, 3), "a100": node_type(A100, 2)}
    config = {"max_workers": max_workers, "available_node_types": types}
    return Capacity((HEAD, *running), False, *launchable_nodes(config, (HEAD, *running)))


def dry_run(**options):
    corpus = load_corpus(sample_path("csd"), limit=2)
    return plan_job("csd", JobOptions(**{"dry_run": True, **options}), corpus)


def workers_and_cards(capacity, *request):
    placement = place(capacity, *request)
    suited = capacity.suited_to(placement)
    return placement.workers, {node.card for node in suited.nodes + suited.launchable}


@pytest.mark.parametrize(
    ("name", "accelerator"),
    [
        ("Tesla V100-SXM2-16GB", "V100"),
        ("Tesla V100S-PCIE-32GB", "V100"),
        ("NVIDIA A100-SXM4-40GB", "A100"),
        ("NVIDIA A100 80GB PCIe", "A100"),
        ("Tesla T4", "t4"),
    ],
)
def test_an_accelerator_covers_rays_name_for_the_card(name, accelerator):
    label = NvidiaGPUAcceleratorManager._gpu_name_to_accelerator_type(name)
    assert label in cards_for(accelerator, [label])
    assert label not in cards_for("A10", [label])


def test_an_accelerator_is_one_name_in_any_case():
    assert [read_accelerator(name) for name in ("v100", " ANY", "H100")] == ["V100", "any", "H100"]
    for written in ("", "V100,A100", "!T4"):
        with pytest.raises(InputError, match="must be V100, A100, any, cpu"):
            read_accelerator(written)


@pytest.mark.parametrize(
    ("nodes", "accelerator", "expected"),
    [
        ((V100, A100, T4), None, (9, {"V100", "A100"})),
        ((V100, A100, T4), "any", (10, {"V100", "A100", "T4"})),
        ((V100, A100, T4), "V100", (1, {"V100"})),
        ((HEAD, T4), None, (1, {"T4"})),
        ((HEAD, T4), "cpu", (2, {"", "T4"})),
        ((replace(A100, busy_gpus=1),), None, (7, {"A100"})),
        ((replace(A100, busy_cpus=8, busy_gpus=8),), None, (8, {"A100"})),
    ],
)
def test_the_cards_that_a_request_lands_on(nodes, accelerator, expected):
    assert workers_and_cards(Capacity(nodes, False), None, accelerator) == expected


def test_a_default_starts_one_node_at_most():
    assert workers_and_cards(cloud(), None, None) == (1, {"V100", "A100"})
    assert workers_and_cards(cloud(), None, "A100") == (8, {"A100"})
    assert workers_and_cards(cloud(V100, V100), None, None) == (2, {"V100", "A100"})


def test_both_limits_of_the_autoscaler_bound_the_workers():
    assert place(cloud(V100), 3, "V100").workers == 3
    with pytest.raises(InputError, match=r"needs 4 V100s; there can be 3.*raise max_workers"):
        place(cloud(V100), 4, "V100")
    with pytest.raises(InputError, match="there can be 9"):
        place(cloud(V100, max_workers=2), 10)


def test_a_card_that_no_node_has_is_refused_with_those_there_are():
    with pytest.raises(InputError, match=r"No node has H100s.*3 × v100.*A100 or V100 or any"):
        place(cloud(), None, "H100")
    with pytest.raises(InputError, match=r"No node has GPUs.*--accelerator cpu"):
        place(Capacity((HEAD,), True), None, "any")
    with pytest.raises(InputError, match="Join a worker node"):
        place(Capacity((Node(0, 0),), False), None)


def test_actor_options_carry_the_whole_placement():
    options = place(cloud(), 2, "A100").actor_options()
    assert (options["num_cpus"], options["num_gpus"]) == (1, 1)
    assert list(options["label_selector"].values()) == ["in(A100,A100-40G,A100-80G)"]


def test_a_gpu_that_can_be_started_means_the_full_preset_and_shared_storage(home, monkeypatch):
    monkeypatch.setattr("ray_jobs.train.plan.cluster_capacity", cloud)
    plan = dry_run()
    assert (plan.provenance.preset, plan.placement.device) == ("full", "cuda")
    with pytest.raises(InputError, match=r"autoscaler adds will not see.*--storage"):
        dry_run(dry_run=False)


def test_trials_keep_to_the_card_and_start_more_nodes_only_if_told(monkeypatch):
    monkeypatch.setattr("ray_jobs.train.plan.cluster_capacity", lambda: cloud(A100))
    plan = dry_run(accelerator="V100")
    assert plan.place_concurrent(8, None, "trials") == (place(cloud(), 1, "V100"), 1)
    assert plan.place_concurrent(8, 3, "trials")[1] == 3
    with pytest.raises(InputError, match="need 4 GPUs; there are 3"):
        plan.place_concurrent(8, 4, "trials")


def test_the_newer_of_a_replicas_share_and_its_accelerator_stands():
    on_cards = ServeSettings().with_changes({"gpus": 0}).with_changes({"accelerator": "a100"})
    assert (on_cards.gpus, on_cards.accelerator) == (None, "A100")
    assert on_cards.with_changes({"gpus": 0.5}).accelerator == "A100"
    assert on_cards.with_changes({"gpus": 0}).accelerator is None
    with pytest.raises(InputError, match="Leave one out"):
        ServeSettings().with_changes({"gpus": 0, "accelerator": "V100"})
