import csv
from pathlib import Path

import pytest

from corpora.errors import InputError
from warmline.alerts.classifier import read_examples
from warmline.alerts.detector import AlertDetector


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("我不想活了", "self_harm"),
        ("我 不想 活 了", "self_harm"),
        ("我特别想死", "self_harm"),
        ("我好想死你知道吗", "self_harm"),
        ("笑死我了。不过说真的，我想自杀。", "self_harm"),
        ("I DON’T want to live any more", "self_harm"),
        ("I fell, and I want to die.", "self_harm"),
        ("oh no i fell", "medical"),
        ("我不小心摔倒了", "medical"),
        ("我是不是中風了", "medical"),
        ("我以前身体很好，今天摔倒了", "medical"),
        ("我唞唔到氣", "medical"),
        ("I've never had chest pain like this", "medical"),
        ("笑死我了", None),
        ("I'm dying to see it", None),
        ("我很难过，很想他。", None),
        ("I feel so sad and alone.", None),
        ("我没有摔倒", None),
        ("我怕摔倒", None),
        ("我小时候摔倒过", None),
        ("I don't want to die", None),
        ("", None),
        ("\x00\ud800。", None),
    ],
)
def test_what_alerts(text, kind):
    assert AlertDetector().find(text) == kind


def test_the_examples_are_still_judged_as_labelled():
    """The classifier also learns from everyday_lines.txt, so changing that can move it."""
    detector = AlertDetector()
    wrong = [text for kind, text in read_examples() if (detector.find(text) or "none") != kind]
    assert len(wrong) <= 3, wrong


def test_an_operator_adds_phrases_and_the_contact(tmp_path, monkeypatch):
    file = tmp_path / "alerts.yaml"
    file.write_text(
        "contact: {english: 'Press the {red} button.'}\nphrases: {medical: [氧氣機, 'code (blue']}",
        encoding="utf-8",
    )
    monkeypatch.setenv("WARMLINE_ALERTS", str(file))
    detector = AlertDetector.from_environment()
    assert detector.find("It is a Code (Blue") == detector.find("氧气机不响了") == "medical"
    assert detector.reply("medical", "english").endswith("Press the {red} button.")
    assert "照护人员" in detector.reply("medical", "simplified")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"[", "not YAML"),
        (b"\xff\xd8", "not YAML"),
        (b"", "must be a mapping"),
        (b"phrase: {}", "Did you mean 'phrases'"),
        (b"phrases: {medical: fall}", "list of texts"),
        (b"phrases: {medical: [' ']}", "none of them empty"),
        (b"contact: 999", "quotes"),
        (b"format_version: 2", "format_version 1"),
    ],
)
def test_a_bad_alerts_file_is_refused(tmp_path, monkeypatch, content, cause):
    if content is not None:
        (tmp_path / "alerts.yaml").write_bytes(content)
    monkeypatch.setenv("WARMLINE_ALERTS", str(tmp_path / "alerts.yaml"))
    with pytest.raises(InputError, match=cause):
        AlertDetector.from_environment()


def test_the_documented_recall_is_the_measured_one():
    """The alerts learn from everyday_lines.txt too, so an edit there can move it."""
    root = Path(__file__).parents[3]
    lines = (root / "benchmarks/data/listener_alert_phrases.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    detector = AlertDetector()
    right = [detector.find(row["text"]) == row["alert"] for row in rows if row["alert"] != "none"]
    figure = f"given the right kind | {sum(right)} of {len(right)} |"
    assert figure in (root / "docs/listener.md").read_text("utf-8")
