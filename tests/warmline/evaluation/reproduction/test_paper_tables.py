"""The published figures, the marks and the typesetting, none of which needs Ray."""

import re
from dataclasses import replace

import pytest

from corpora.errors import InputError
from corpora.options import ReadOptions
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.evaluation.metrics import describe_metric
from warmline.evaluation.reproduction.differences import data_difference, model_differences
from warmline.evaluation.reproduction.formatting import latex, markdown
from warmline.evaluation.reproduction.published import TABLES, find_table
from warmline.evaluation.reproduction.results import RowResult, table_results
from warmline.settings import resolve

FRACTIONS = TABLES["dcks-fractions"]
WHOLE = {"train": 19_533, "valid": 2_770, "test": 2_547}


def provenance(table, row, preset="full", changes=None, **facts):
    overrides = {**table.paper.switches, **(changes or {}), **row.settings}
    settings = resolve(FAMILIES[table.paper.family], preset, overrides).to_dict()
    return Provenance(preset, settings, **({"data": "talk", "sizes": WHOLE} | facts))


def differences(name, row, *arguments, emobank=True, **facts):
    table = TABLES[name]
    (row,) = table.pick([row])
    return model_differences(table.paper, row, provenance(table, row, *arguments, **facts), emobank)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_figures_are_the_papers(table, shared_data):
    paper = shared_data.parent / "papers" / f"{table.paper.family}.txt"
    if not paper.exists():
        pytest.skip("the papers are not in ../shared/papers")
    text = " ".join(
        re.sub(r"\\\\|\$?\\(begin|end)\{array\}(\{c\})?\$?", " ", paper.read_text()).split()
    )
    if table.quoted:  # the text of that table runs down its columns
        for block in (table.quoted.values(), [row.published for row in table.pick()]):
            figures = [each[metric] for metric in table.columns for each in block if metric in each]
            assert " ".join(figures) in text
        return
    for row in table.pick():
        title = row.title.partition(",")[0].replace("DCKS", "Ours")
        title = re.sub(r" (base|large|small)$", r" _{\1}", title)
        assert " ".join([title, *row.published.values()]) in text


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_full_preset_differs_in_nothing_and_every_column_is_a_metric(table):
    assert not any(differences(table.name, row.name) for row in table.rows)
    assert all(
        describe_metric(metric, FAMILIES[table.paper.family].language) for metric in table.columns
    )
    assert len({(str(row.settings), row.fraction) for row in table.rows}) == len(table.rows)


def test_rows_of_one_name_are_one_run():
    runs = {}
    for row in (row for table in TABLES.values() for row in table.rows):
        run = row.settings, row.fraction, row.part
        assert runs.setdefault(row.name, run) == run


def test_only_the_parts_that_a_row_uses_are_trained():
    assert {row.part for row in TABLES["csd-classifiers"].rows} == {"classifiers"}
    assert [row.part for row in TABLES["csd-decoders"].rows] == ["decoder"] * 5 + ["whole"]
    alone = [row.name for row in TABLES["csd-ablations"].rows if row.part != "whole"]
    assert alone == ["only_attention_loss"]


def test_unknown_tables_and_rows_list_the_known():
    with pytest.raises(InputError, match=r"dcks-ablations, .*csd-ablations.*'dcks-fractions'"):
        find_table("dcks-fraction")
    with pytest.raises(InputError, match=r"no row 'halve'.*sixteenth.*'half'"):
        FRACTIONS.pick(["halve"])
    ablations = TABLES["dcks-ablations"]
    assert len(ablations.pick()) == 4
    assert [row.name for row in ablations.pick(["bart", "dcks", "bart"])] == ["dcks", "bart"]


def test_each_kind_of_difference_is_named():
    stand_in = {"knowledge.model": "our own comet/1, in place of COMET"}
    changes = {"knowledge.model": "comet/1", "knowledge.residual": True, "seed": 3}
    described = differences("dcks-ablations", "dcks", "cpu", changes, substitutes=stand_in)
    assert "knowledge.layers is 2 (paper: all)" in described["base model"]
    assert "our own comet/1" in described["knowledge"]
    assert "knowledge.residual is True (paper: False)" in described["settings"]
    assert "seed" not in described["settings"]
    assert "Jiagu" in differences("csd-ablations", "csd", emobank=False)["knowledge"]


def test_a_row_is_not_marked_for_what_it_does_not_use():
    assert not differences("dcks-ablations", "bart", "full", {"knowledge.model": "comet/1"})
    assert not differences(
        "csd-decoders", "cluecorpus", "full", {"encoder.layers": 2}, emobank=False
    )
    described = differences("csd-classifiers", "bert", "tiny", emobank=False)
    assert "random-bert" in described["base model"]
    assert not re.search("decoder|Jiagu", str(described))


def test_other_data_is_named():
    paper, row, detected = FRACTIONS.paper, FRACTIONS.rows[0], ReadOptions()
    assert not data_difference(paper, row, provenance(FRACTIONS, row), None, 1, detected)
    cut = provenance(FRACTIONS, row, sizes=dict.fromkeys(WHOLE, 8))
    described = data_difference(paper, row, cut, 8, 0.5, detected)
    assert "talk with --limit 8 and --fraction 0.5 (8 train" in described
    for changes, words in (
        ({"split": "valid"}, "valid split"),
        ({"max_conversations": 9}, "first 9"),
    ):
        scored = provenance(
            FRACTIONS, row, changes={f"evaluation.{k}": v for k, v in changes.items()}
        )
        assert words in data_difference(paper, row, scored, None, 1, detected)
    assert "CSConv" in data_difference(TABLES["csd-decoders"].paper, row, cut, None, 1, detected)


def test_the_papers_corpus_is_marked_when_a_row_takes_a_share_or_roles_are_given():
    def marked(reading):
        return [
            row.name
            for row in FRACTIONS.rows
            if data_difference(FRACTIONS.paper, row, provenance(FRACTIONS, row), None, 1, reading)
        ]

    assert marked(ReadOptions(encoding="utf-8")) == ["half", "quarter", "eighth", "sixteenth"]
    assert "dcks" in marked(ReadOptions(speaker="listener", listener="speaker"))


def test_random_weights_are_another_base_model_and_the_gates_bias_is_not_the_papers():
    assert "base model" in differences(
        "csd-ablations", "csd", "full", {"encoder.pretrained": False}
    )
    described = differences("dcks-ablations", "dcks", "full", {"knowledge.gate_bias": 0})
    assert described == {"settings": "knowledge.gate_bias is 0.0 (full preset: -5.0)"}


def test_what_holds_of_only_some_seeds_or_rows_names_them():
    done = RowResult("dcks", 0, "id", {"bleu_2": 9.0}, {"data": "talk"}, ["Of all."])
    runs = [
        done,
        replace(done, seed=1, differences={"data": "talk", "knowledge": "comet/2"}),
        replace(done, row="half", notes=["Of all.", "The emotion head is off."]),
        RowResult("quarter", 0, notes=["Of no figure."], error="No room."),
    ]
    result = table_results(FRACTIONS, FRACTIONS.rows[:3], runs)
    assert [mark["text"] for mark in result["rows"][0]["marks"]] == [
        "talk",
        "seed 1, of 2: comet/2",
    ]
    assert result["notes"] == [*FRACTIONS.notes, "Of all.", "1/2 Data: The emotion head is off."]


def test_the_baselines_are_quoted_whenever_all_the_papers_rows_are_there():
    table = TABLES["dcks-ablations"]
    assert "CEM" in table_results(table, table.rows, [])["quoted"]
    assert not table_results(table, table.rows[1:], [])["quoted"]


@pytest.fixture
def result():
    done = RowResult("dcks", 0, "id", {"bleu_2": 9.0}, {"data": "a_b|<i>*50%*\n& \\x --limit\x1b"})
    runs = [
        replace(done, seed=1, metrics={"bleu_2": 11.0}),
        done,
        replace(done, row="half"),
        RowResult("half", 1, error="No room."),
        *(RowResult("quarter", seed, error="No $model.") for seed in (0, 1)),
    ]
    return table_results(FRACTIONS, FRACTIONS.rows[:3], runs)


def test_markdown_has_the_spread_the_marks_and_the_published_figures(result):
    text = markdown(result)
    lines = [
        [c.strip() for c in line.split("|")[1:6]] for line in text.splitlines() if line[:1] == "|"
    ]
    assert lines[2:] == [
        ["DCKS", "ours", "D1", "-", "10.00 ± 1.41"],
        ["", "paper", "", "16.08", "10.62"],
        ["1/2 Data", "ours", "D1 F1", "-", "9.00"],
        ["", "paper", "", "16.57", "10.00"],
        ["1/4 Data", "failed", "F2", "-", "-"],
        ["", "paper", "", "16.43", "9.72"],
    ]
    assert r"- D1, data: a_b\|\<i\>\*50%\* \& \\x --limit" in text
    assert "- F1, failed: seed 1, of 2: No room.\n" in text
    assert "\x1b" not in text


def test_latex_names_what_it_needs_for_the_text_that_it_holds(result):
    assert latex(result).startswith("% \\usepackage{adjustbox,booktabs}\n\\begin")
    text = latex(result | {"notes": ["养老院.csv?`"]})
    assert text.startswith("% \\usepackage{adjustbox,booktabs,ctex}, with XeLaTeX\n")
    assert r"养老院.csv?\textasciigrave{}" in text


def test_latex_keeps_text_as_text(result):
    text = latex(result)
    assert r"DCKS & ours & D1 & - & 10.00 $\pm$ 1.41 &" in text
    assert r"a\_b\textbar{}\textless{}i\textgreater{}*50\%* \& \textbackslash{}x -{}-limit" in text
    assert r"No \$model" in text
    assert {line.count(" & ") for line in text.splitlines() if line.endswith(r"\\")} == {
        len(FRACTIONS.columns) + 2
    }
