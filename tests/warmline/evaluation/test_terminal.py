from warmline.evaluation.terminal import format_evaluation
from warmline.printing import print_result

TINY = {"value": -0.001, "low": -0.004, "high": 0.2}
RESULT = {
    "data": "talks",
    "split": "test",
    "conversations": 600,
    "turns": 1200,
    "bootstrap": {"level": 95},
    "systems": {
        "ours": {"kind": "model", "description": "a model", "empty_replies": 2, "metrics": {}},
        "theirs": {"kind": "file", "description": "a file", "metrics": {"bleu_2": TINY}},
    },
    "comparisons": [{"system": "ours", "against": "theirs", "metrics": {"bleu_2": TINY}}],
    "definitions": {},
    "notes": [],
    "replies": {},
    "report": "report.html",
}


def test_a_figure_that_rounds_to_zero_has_no_minus_sign(capsys):
    rows = [line.split() for line in format_evaluation(RESULT).splitlines() if "bleu_2" in line]
    assert [" ".join(row[1:]) for row in rows] == ["0.00 0.00 to 0.20", "+0.00 +0.00 to +0.20"]
    print_result({"metrics": {"gain": -0.001, "replies": 1200}}, as_json=False)
    assert capsys.readouterr().out.split()[-4:] == ["gain", "0.00", "replies", "1,200"]


def test_empty_replies_are_shown():
    assert "ours: a model; empty replies: 2 of 1,200\n" in format_evaluation(RESULT)
