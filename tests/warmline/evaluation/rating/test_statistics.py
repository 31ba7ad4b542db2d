import pytest

from warmline.evaluation.rating.statistics import fleiss_kappa, mean_with_interval, sign_test

# The worked example of Wikipedia's "Fleiss' kappa": 14 raters put 10 subjects in 5 categories.
WORKED_EXAMPLE = [
    (0, 0, 0, 0, 14),
    (0, 2, 6, 4, 2),
    (0, 0, 3, 5, 6),
    (0, 3, 9, 2, 0),
    (2, 2, 8, 1, 1),
    (7, 7, 0, 0, 0),
    (3, 2, 6, 3, 0),
    (2, 5, 3, 2, 2),
    (6, 5, 2, 1, 0),
    (0, 2, 2, 3, 7),
]


def test_kappa_matches_the_published_example():
    items = [[c for c, count in enumerate(row) for _ in range(count)] for row in WORKED_EXAMPLE]
    assert fleiss_kappa(items) == pytest.approx(0.210, abs=5e-4)


def test_kappa_with_blanks_weighs_items_alike():
    # Agreement is (1 + 1/3) / 2. The shares are 2/3 and 1/3, so chance is 5/9.
    assert fleiss_kappa(["aa", "abb", "b", ""]) == pytest.approx(0.25)


@pytest.mark.parametrize("items", [[], ["a", "b"], ["aa", "aaa"]])
def test_kappa_can_be_undefined(items):
    assert fleiss_kappa(items) is None


def test_sign_test_is_exact_two_sided_and_sets_ties_aside():
    assert sign_test([3] * 9 + [-1] + [0] * 5) == pytest.approx(
        {"win": 9, "loss": 1, "tie": 5, "p": 22 / 1024}
    )
    assert sign_test([0, 0]) == {"win": 0, "loss": 0, "tie": 2, "p": None}


def test_the_interval_is_students():
    # The standard error is 1, and t with one degree of freedom is 12.706.
    assert mean_with_interval([2, 4])["interval"] == pytest.approx(
        (3 - 12.706, 3 + 12.706), abs=1e-3
    )
    assert mean_with_interval([4]) == {"mean": 4, "interval": None, "items": 1}
    assert mean_with_interval([]) == {"mean": None, "interval": None, "items": 0}
