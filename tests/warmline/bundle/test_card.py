from dataclasses import replace

import pytest

from warmline.bundle.card import model_card
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance

PROVENANCE = Provenance(
    data="empatheticdialogues",
    origin="public",
    sizes={"train": 1221},
    licences=["CC BY-NC 4.0"],
    base_models={"model": "facebook/bart-base"},
    substitutes={"knowledge.model": "ours, in place of theirs"},
)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_card_gives_data_bases_metrics_and_its_own_familys_limits(family):
    card = model_card(family, PROVENANCE, {"test/replies": 5259, "test/bleu_2": 9.876})
    for words in ("Rashkin", "train 1,221", "CC BY-NC 4.0", "bart-base", "in place of theirs"):
        assert words in card
    assert "| test/replies | 5,259 |\n| test/bleu_2 | 9.88 |" in card
    assert "corpus BLEU" in card
    assert ("crisis service" in card) == ("warmline evaluate" in card) == family.replies


def test_a_corpus_is_given_no_other_datas_licence_and_its_name_stays_text():
    provenance = replace(PROVENANCE, data="<b>visits</b>\n# [x](y)", init="dcks/1")
    card = model_card(FAMILIES["dcks"], provenance, {})
    assert r"\<b\>visits\</b\> # \[x\](y)" in card
    assert "earlier model's data only" in card
    assert "Rashkin" not in card
    assert "not been scored" in card


def test_a_card_shows_no_negative_zero():
    assert "| gain | 0.0 |" in model_card(FAMILIES["csd"], PROVENANCE, {"gain": -0.001})


def test_a_card_names_no_path_of_the_machine_that_trained_it():
    provenance = replace(
        PROVENANCE, data="_my_visits_", base_models={"model": "/srv/ward-4/our-bart"}
    )
    card = model_card(FAMILIES["dcks"], provenance, {})
    assert "the folder our-bart" in card
    assert "ward-4" not in card
    assert r"\_my_visits\_" in card
