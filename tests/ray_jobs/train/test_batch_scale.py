"""The batch that a job settles on for its workers, and keeps. No Ray is started."""

import json
from dataclasses import replace

import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.placement import Capacity, Node
from ray_jobs.evaluate.paper_table.plan import TablePlan
from ray_jobs.options import JobOptions, ReproduceOptions, SweepOptions
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train_csd import plan_csd
from ray_jobs.tune.plan import plan_sweep
from warmline.bundle.card import model_card
from warmline.evaluation.reproduction.published import find_table


@pytest.fixture(autouse=True)
def _sixteen_gpus_and_a_corpus_that_counts_as_large(monkeypatch, home):
    capacity = Capacity((Node(96, 16, "A100"),), is_private_ray=False)
    monkeypatch.setattr("ray_jobs.train.plan.cluster_capacity", lambda: capacity)
    monkeypatch.setattr("ray_jobs.train.plan._CONVERSATIONS_PER_BATCH_SCALE", 2)


@pytest.fixture(scope="module")
def corpus():
    return load_corpus(sample_path("csd"), limit=16)


def plan(corpus, *assignments, **options):
    options = JobOptions(preset="tiny", dry_run=True, assignments=assignments, **options)
    return plan_job("csd", options, corpus)


def decoder_step(plan):
    """The `tiny` decoder's schedule has a batch of 8 and a rate of 0.003."""
    size, rate = plan.to_dict()["batches"]["decoder.schedule"].values()
    return size, round(rate, 4)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"workers": 1}, (8, 0.003)),
        ({"workers": 4}, (32, 0.006)),
        ({"workers": 16}, (64, 0.0085)),  # The corpus is too small for more.
        ({"workers": 4, "accelerator": "cpu"}, (8, 0.003)),
        ({"workers": 9, "accelerator": "cpu"}, (9, 0.003)),
    ],
)
def test_the_batch_is_per_gpu_and_has_an_example_for_each_cpu_worker(corpus, options, expected):
    assert decoder_step(plan(corpus, **options)) == expected


def test_the_user_may_keep_the_batch_global(corpus):
    assert decoder_step(plan(corpus, "loop.batch_scale=1", workers=4)) == (8, 0.003)


def test_the_run_and_the_card_record_the_batch_and_the_rate(corpus):
    job = open_job(plan(corpus, workers=4))
    with job.tracked() as run:
        parameters = run.client.get_run(run.id).data.params
    assert parameters["decoder.schedule.global_batch_size"] == "32"
    assert parameters["decoder.schedule.scaled_learning_rate"] == "0.006"
    card = model_card(job.plan.family, job.plan.provenance, {})
    assert "decoder 32 at a learning rate of 0.006" in card


@pytest.mark.parametrize("name", ["run", None])
def test_a_run_keeps_its_batch_when_it_is_resumed_with_other_workers(corpus, name):
    open_job(plan(corpus, workers=4, name="run")).save()
    for options in ({"workers": 2}, {"workers": 40, "accelerator": "cpu"}):
        resumed = open_job(plan(corpus, name=name, resume=True, **options))
        assert (resumed.name, decoder_step(resumed.plan)) == ("run", (32, 0.006))
        resumed.save()
    with pytest.raises(InputError, match=r"loop\.batch_scale was 4, now 2"):
        open_job(plan(corpus, "loop.batch_scale=2", name="run", resume=True))


def test_a_run_that_began_when_the_batch_was_global_keeps_it(corpus):
    job = open_job(plan(corpus, workers=4, name="old"))
    job.identity = {key: value for key, value in job.identity.items() if "loop." not in key}
    job.save()
    resumed = open_job(plan(corpus, workers=4, name="old", resume=True))
    assert decoder_step(resumed.plan) == (8, 0.003)


def test_a_sweep_scales_by_the_workers_of_one_trial(corpus):
    for workers, size in ((None, 8), (2, 16)):
        sweep = plan_sweep(plan(corpus, workers=workers), corpus, SweepOptions())
        assert decoder_step(sweep.plan)[0] == size


def test_reproduce_keeps_the_papers_batch_or_says_that_it_did_not():
    options = ReproduceOptions(preset="tiny", workers=16, limit=16, dry_run=True, rows=["bert"])
    table = find_table("csd-classifiers")
    kept = TablePlan(table, options, plan_csd)
    assert decoder_step(kept.plan_row(kept.rows[0])[0]) == (8, 0.003)
    scaled = TablePlan(table, replace(options, assignments=("loop.batch_scale=2",)), plan_csd)
    assert "loop.batch_scale is 2 (paper: 1)" in json.dumps(scaled.to_dict())
