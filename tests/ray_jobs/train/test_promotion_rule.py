"""The end of a job, on a real MLflow store: who may replace the champion, and what is recorded."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

import pytest

from corpora.corpus import Corpus
from ray_jobs.data.corpus import read_corpus
from ray_jobs.evaluate.champion_comparison import compare_with_champion
from ray_jobs.options import JobOptions
from ray_jobs.train.job import open_job
from ray_jobs.train.plan import plan_job
from ray_jobs.train.register import register, write_bundle
from tests.tiny_csd import CONVERSATIONS, memorised
from warmline.bundle.bundle import Bundle
from warmline.bundle.provenance import Provenance
from warmline.errors import Fault
from warmline.evaluation.promotion import FIRST_VERSION, compare_scores
from warmline.listener.bank import Bank, BankEntry
from warmline.tracking.champion import migrate_promoted_by
from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry
from warmline.tracking.run import Run

SAMPLE = {"origin": "sample", "fingerprint": "sample"}
OURS = {"origin": "private", "fingerprint": "ours"}
REVIEWED = Bank("zh", entries=[BankEntry("您慢慢说。", reviewed=True)], imported=True)


@pytest.fixture
def registry(home, empty_home):
    shutil.copytree(empty_home, home)
    return Registry()


def new_job(corpus=None, **options):
    corpus = corpus or Corpus("talks", list(CONVERSATIONS), [], [])
    return open_job(plan_job("csd", JobOptions(preset="tiny", **options), corpus))


def beating(champion):
    better, worse = {"bits_per_character": 1.0}, {"bits_per_character": 2.0}
    return compare_scores(better, worse, str(champion), 2) if champion else FIRST_VERSION


@pytest.fixture
def finish(registry, tmp_path):
    """Ends a job whose model has better scores than the champion."""

    def run(facts, bank=None, decision=None):
        job, decision = new_job(), decision or beating(registry.champion("csd"))
        provenance = replace(job.plan.provenance, **facts)
        fill = bank.save if bank else lambda _: None
        bundle = Bundle.write(tmp_path / uuid4().hex, job.plan.family, provenance, fill)
        with job.tracked() as tracked:
            return register(job, tracked, bundle, {}, (), decision)

    return run


@pytest.mark.parametrize(
    ("champion", "challenger", "kept_because"),
    [
        (SAMPLE, SAMPLE | {"fingerprint": "part of it"}, None),
        (SAMPLE, OURS, None),
        (OURS, OURS, None),
        (OURS, OURS | {"fingerprint": "masked", "unmasked_fingerprint": "ours"}, None),
        (OURS, SAMPLE, "only its own kind"),
        (OURS | {"origin": "public"}, SAMPLE, "only its own kind"),
        (OURS, OURS | {"fingerprint": "theirs"}, "other data"),
        (OURS | {"earlier_data": ["theirs"]}, OURS, "other data"),
        (OURS | {"earlier_data": ["ours"]}, OURS, None),
    ],
)
def test_better_scores_win_only_over_the_sample_or_the_same_data(
    finish, registry, champion, challenger, kept_because
):
    assert finish(champion)["alias"] == CHAMPION
    result = finish(challenger)
    if kept_because:
        assert (result["alias"], result["promote"]) == (CANDIDATE, "warmline promote csd/2")
        assert kept_because in result["reason"]
    assert registry.champion("csd").number == (1 if kept_because else 2)


def test_a_model_with_a_part_switched_off_competes_like_any_other(registry, csd_bundle):
    ablation = replace(csd_bundle, provenance=Provenance(ablations=["decoder.cross_attention"]))
    assert compare_with_champion(None, None, ablation, Corpus("", [], [], []), None).wins


def test_a_reviewed_bank_is_replaced_only_by_a_model_that_has_it(finish):
    finish(SAMPLE, REVIEWED)
    assert "has a reviewed bank" in finish(SAMPLE)["reason"]
    assert finish(OURS, REVIEWED)["alias"] == CHAMPION


def test_a_champion_that_a_person_chose_stays(finish, registry):
    finish(OURS), finish(OURS)
    registry.set_alias(registry.find("csd", number=1), CHAMPION)  # as MLflow's own page does
    assert "csd/1 was promoted by hand" in finish(OURS)["reason"]
    registry.promote(registry.find("csd", number=2))
    assert "csd/2 was promoted by hand" in finish(OURS)["reason"]
    assert registry.champion("csd").number == 2


def test_a_champion_that_came_during_the_scoring_stays(finish):
    finish(OURS), finish(OURS)
    for stale in (FIRST_VERSION, beating("csd/1")):
        assert finish(OURS, decision=stale)["reason"] == "it has not been compared with csd/2"


@pytest.mark.parametrize(
    ("runs", "champion", "candidate", "promoted_by"),
    [
        (["first", "won", "lost"], 2, 3, "job"),
        (["first", "lost"], 2, None, "person"),
        (["first", "lost"], 1, None, "person"),
        (["first", "won", "lost"], 1, 3, "person"),
        (["first", "bank"], 2, 2, "person"),
    ],
)
def test_who_chose_an_older_stores_champion_is_inferred_from_its_runs(
    registry, tmp_path, runs, champion, candidate, promoted_by
):
    plan = new_job().plan
    bundle = Bundle.write(tmp_path / "bundle", plan.family, plan.provenance, lambda _: None)
    for kind in runs:
        with Run(kind, {"bank_source": "csd/1"} if kind == "bank" else {}) as run:
            if bits := {"won": 1.0, "lost": 3.0}.get(kind):
                run.log_metrics({"contest/bits_per_character": bits})
                run.log_metrics({"contest/champion_bits_per_character": 2.0})
            registry.register(bundle, run)
    for alias, number in ((CHAMPION, champion), (CANDIDATE, candidate)):
        if number:
            registry.set_alias(registry.find("csd", number=number), alias)
    migrate_promoted_by(registry, "csd")
    assert registry.promoted_by(registry.champion("csd")) == promoted_by


def test_no_record_of_a_private_job_holds_its_words_or_its_files_name(
    registry, home, tmp_path, caplog
):
    file, said = tmp_path / "Edna Marsh.jsonl", "The passbook is under the bed"
    file.write_text("".join(json.dumps(each.to_dict()) + "\n" for each in CONVERSATIONS))
    job = new_job(read_corpus("csd", JobOptions(str(file))))
    with job.tracked() as run, write_bundle(job.plan, memorised(), CONVERSATIONS) as bundle:
        result = register(job, run, bundle, {}, [{"id": "Edna Marsh:1", "said": said}])
    assert result["samples"] == []
    with pytest.raises(Fault), new_job().tracked() as failed:
        raise KeyError(said)

    kept = home / "failures" / f"{failed.id}.txt"
    assert said in kept.read_text()
    assert kept.name in next(home.rglob("failure.txt")).read_text()
    records = [path.read_bytes() for path in home.rglob("*") if path.is_file() and path != kept]
    for record in (*records, caplog.text.encode()):
        assert b"Edna" not in record and b"passbook" not in record


def test_classifiers_that_had_no_epoch_are_recorded_as_untrained(home, tmp_path):
    def bundle_of(**options):
        with write_bundle(new_job(**options).plan, memorised(), CONVERSATIONS) as bundle:
            return Bundle.open(Path(shutil.copytree(bundle.folder, tmp_path / uuid4().hex)))

    idle = {"assignments": ("classifier.schedule.epochs=0",)}
    trained, untrained = bundle_of(), bundle_of(**idle)
    assert not trained.provenance.untrained_labels
    assert untrained.provenance.untrained_labels == ["therapy", "emotion", "strategy"]
    assert not bundle_of(init=str(trained.folder), **idle).provenance.untrained_labels
    assert bundle_of(init=str(untrained.folder), **idle).provenance.untrained_labels
    continued = bundle_of(init=str(untrained.folder)).provenance
    assert not continued.untrained_labels
    assert continued.earlier_data == [untrained.provenance.fingerprint]
