import pytest

from corpora.errors import InputError
from warmline.evaluation.rating.filled_sheets import read_filled_sheets
from warmline.evaluation.rating.results import study_results
from warmline.evaluation.rating.terminal import format_ratings


def scored(made):
    return study_results(made.key, read_filled_sheets(made.key, made.files)[0])


def by_word(**scores):
    return lambda reply: scores.get(reply.split()[0])


def prefers(*ranking):
    def answer(a, b):
        return "A" if ranking.index(a.split()[0]) < ranking.index(b.split()[0]) else "B"

    return answer


@pytest.mark.parametrize("raters", [2, 5])
def test_more_raters_of_the_same_items_do_not_shrink_p(study, fill, raters):
    made = study(raters=raters)
    for file in made.files:
        fill(file, by_word(Kind=4, Curt=2))
    empathy = scored(made)["criteria"]["empathy"]
    assert empathy["against"] == {"plain": {"win": 6, "loss": 0, "tie": 0, "p": 2 / 64}}
    assert {name: each["mean"] for name, each in empathy["means"].items()} == {
        "ours": 4,
        "plain": 2,
    }
    assert empathy["kappa"] == 1


def test_a_harsh_raters_blanks_decide_no_item(study, fill):
    made = study()
    fill(made.files[0], by_word(Kind=5, Curt=4))
    fill(made.files[1], by_word(Kind=1))
    result = scored(made)
    assert result["criteria"]["empathy"]["against"]["plain"]["win"] == 6
    assert result["criteria"]["empathy"]["means"]["ours"]["mean"] == 3
    assert [rater["blank"] for rater in result["raters"]] == [0, 24]


def test_a_shared_reply_is_rated_once_and_counts_for_both(study, fill, systems):
    systems["third"] = systems["ours"]
    made = study(names=("ours", "plain", "third"))
    fill(made.files[0], by_word(Kind=4, Curt=5))
    empathy = scored(made)["criteria"]["empathy"]
    assert len(made.key.sheets[0]) == 12 and empathy["means"]["third"]["mean"] == 4
    assert (empathy["against"]["third"]["tie"], empathy["against"]["plain"]["loss"]) == (6, 6)
    assert empathy["kappa"] is None


def test_choices_are_unblinded_and_counted_by_item(study, fill):
    made = study("ab", ("ours", "plain", "third"), raters=3)
    fill(made.files[0], prefers("Odd", "Kind", "Curt"))
    fill(made.files[1], prefers("Odd", "Kind", "Curt"))
    fill(made.files[2], prefers("Odd", "Curt", "Kind"))
    plain, third = scored(made)["against"].values()
    assert (plain["win"], plain["loss"], plain["p"]) == (6, 0, 2 / 64)
    assert plain["votes"] == {"win": 12, "loss": 6, "tie": 0}
    assert plain["kappa"] == pytest.approx(-0.5)
    assert (third["win"], third["loss"], third["votes"]["loss"]) == (0, 6, 18)


def test_always_choosing_a_favours_nobody_and_identical_replies_tie(study, fill, systems):
    systems["plain"] |= {
        turn: reply for turn, reply in systems["ours"].items() if turn[0] in ("talk0", "talk1")
    }
    made = study("ab", items=24, raters=1)
    fill(made.files[0], lambda a, b: "A")
    plain = scored(made)["against"]["plain"]
    assert [plain[name] for name in ("win", "loss", "tie", "identical", "p")] == [11, 11, 2, 2, 1]


def test_preferences_are_printed_as_a_table(study, fill):
    made = study("ab")
    fill(made.files[0], prefers("Kind", "Curt"))
    text = format_ratings(scored(made), "ab")
    assert "plain 6 0 0 0.031 100.0 / 0.0 / 0.0 -" in " ".join(text.split())


def test_an_interval_that_ends_just_below_zero_has_no_minus_sign():
    mean = {"mean": 1.5, "interval": (-0.001, 3.001), "items": 3}
    result = {"systems": ["it"], "criteria": {"empathy": {"means": {"it": mean}, "kappa": -0.001}}}
    text = format_ratings(result, "csd")
    assert "0.00 to 3.00" in text and "-" not in text


def test_blank_sheets_give_no_figures(study):
    with pytest.raises(InputError, match="still blank"):
        scored(study())
