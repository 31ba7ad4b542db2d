from dataclasses import replace

import pytest
from openpyxl import load_workbook

from corpora.errors import InputError
from corpora.options import ReadOptions
from corpora.reading import read_conversations
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.evaluate.champion_comparison import reviewed_validation
from ray_jobs.label import label
from ray_jobs.options import DataOptions, LabelOptions
from tests.tiny_csd import CONVERSATIONS


@pytest.fixture
def transcript(tmp_path):
    """Unlabelled, but for two turns that a person has labelled otherwise than the model would."""
    blocks = ["\n".join(turn.text for turn in each.turns) for each in CONVERSATIONS]
    blocks.append("\n".join(f"{text}<CS>Comfort<EMO>Fear<strategy>None" for text in ("=1+1", "好")))
    (tmp_path / "visits.txt").write_text("\n\n".join(blocks), encoding="gb18030")
    return tmp_path / "visits.txt"


def labelled(bundle, transcript, name="out.xlsx", workers=None):
    out = transcript.with_name(name)
    options = LabelOptions(model=str(bundle.folder), file=str(transcript), out=out, workers=workers)
    return out, label(options)


def test_absent_labels_are_filled_in_and_a_persons_are_kept(csd_bundle, transcript):
    out, summary = labelled(csd_bundle, transcript)
    assert (summary["turns"], summary["labels_kept"], summary["labels_added"]) == (16, 6, 42)
    read = read_conversations(out, ReadOptions()).conversations
    assert [each.turns for each in read[:4]] == [each.turns for each in CONVERSATIONS]
    assert read[4].turns[1].emotion == "Fear"
    cells = [cell for row in load_workbook(out).active for cell in row if cell.value == "=1+1"]
    assert [cell.data_type for cell in cells] == ["s"]
    with pytest.raises(InputError, match="--force"):
        labelled(csd_bundle, transcript)


def test_a_job_says_when_it_scores_against_unreviewed_labels(csd_bundle, transcript):
    corpus = read_corpus("csd", DataOptions(data=str(labelled(csd_bundle, transcript)[0])))
    notes = check_splits(replace(corpus, valid=corpus.train, test=corpus.train))
    assert "model-labelled and not reviewed" in notes[-1]


def test_a_champion_is_not_judged_on_the_labels_that_it_gave(csd_bundle, transcript):
    corpus = read_corpus("csd", DataOptions(data=str(labelled(csd_bundle, transcript)[0])))
    everything = [each for split in corpus.splits.values() for each in split]
    valid = reviewed_validation(replace(corpus, valid=everything))
    assert [turn.text for each in valid for turn in each.turns if turn.labels] == ["=1+1", "好"]


@pytest.mark.slow
def test_ray_data_gives_the_same_labels(csd_bundle, transcript):
    here, there = (labelled(csd_bundle, transcript, f"{n}.xlsx", n)[0] for n in (None, 1))
    turns = [
        [c.turns for c in read_conversations(f, ReadOptions()).conversations] for f in (here, there)
    ]
    assert turns[0] == turns[1]
