import shutil
from dataclasses import replace

import pytest

from tests.tiny_csd import CONVERSATIONS, memorised
from warmline.bundle.bundle import Bundle
from warmline.evaluation.score_cache import add_bertscore, score_with_cache
from warmline.evaluation.scoring import score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline.evaluation.systems import with_replies


def run(bundle, conversations=CONVERSATIONS, generate=True, seed=0, stop_after=None):
    """Shards of one conversation. Returns the records, and the ids that had to be scored."""
    requested = []

    def score(missing):
        for row, each in reversed(list(enumerate(missing))):
            if len(requested) == stop_after:
                raise KeyboardInterrupt
            requested.append(each.id)
            settings = EvaluationSettings(generate=generate)
            yield {row: score_conversations(memorised(), [each], settings, seed)[0]}

    return score_with_cache(bundle, conversations, generate, seed, score), sorted(requested)


def test_an_interrupted_run_keeps_its_shards_and_ends_as_an_unbroken_one(home, csd_bundle):
    with pytest.raises(KeyboardInterrupt):
        run(csd_bundle, stop_after=3)
    scored, requested = run(csd_bundle)
    settings = EvaluationSettings()
    assert requested == ["0"]
    assert scored == [score_conversations(memorised(), [c], settings, 0)[0] for c in CONVERSATIONS]
    assert run(csd_bundle) == (scored, [])


def test_scores_are_reused_only_for_the_same_model_text_and_settings(home, csd_bundle, tmp_path):
    run(csd_bundle, generate=False)
    assert len(run(csd_bundle)[1]) == len(run(csd_bundle, seed=1)[1]) == 4
    edited = replace(CONVERSATIONS[0], turns=CONVERSATIONS[0].turns[:2])
    assert run(csd_bundle, [edited, *CONVERSATIONS[1:]])[1] == ["0"]
    quick, requested = run(csd_bundle, [edited], generate=False)
    assert (quick[0].replies[0].reply, requested) == (None, [])

    copy = Bundle.open(shutil.copytree(csd_bundle.folder, tmp_path / "copy"))
    assert run(copy)[1] == []
    weights = copy.model_folder / "decoder.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"same")
    assert len(run(copy)[1]) == 4


def test_a_damaged_shard_is_made_again(home, csd_bundle):
    whole, _ = run(csd_bundle)
    next(home.rglob("*.json")).write_text('{"records": {"')
    again, requested = run(csd_bundle)
    assert (again, len(requested)) == (whole, 1)


def test_a_pair_gets_its_bertscore_once(home):
    requested = []

    def lengths(pairs):
        requested.extend(pairs)
        yield {at: len(reply + reference) for at, (reply, reference) in enumerate(pairs)}

    for replies in (["好", "好"], ["好", "是的"]):
        systems = [with_replies(CONVERSATIONS, lambda *_, text=text: text) for text in replies]
        add_bertscore(systems, "zh", lengths)
    assert len(requested) == len(set(requested)) == 14
    every = [each for system in systems for record in system for each in record.replies]
    assert all(each.bertscore == len(each.reply + each.reference) for each in every)
