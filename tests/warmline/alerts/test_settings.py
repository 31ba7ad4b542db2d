import pytest

from corpora.errors import InputError
from warmline.alerts.detector import AlertDetector
from warmline.alerts.replies import AlertReplies
from warmline.alerts.settings import AlertsFile

FILE = """
contact: {english: 'Press the {red} button.'}
phrases: {medical: [紫色鈴鐺, 'code (blue']}
kinds:
  氧气: {phrases: [氧氣機], reply: {simplified: 请别自己动机器。}}
"""


def test_a_home_adds_phrases_kinds_and_the_contact(tmp_path):
    (tmp_path / "alerts.yaml").write_text(FILE, encoding="utf-8")
    file = AlertsFile.read(str(tmp_path / "alerts.yaml"))
    detector, replies = AlertDetector(file.phrases), AlertReplies(file).first
    assert detector.find("It is a Code (Blue") == detector.find("紫色铃铛") == "medical"
    assert detector.find("氧气机不响了") == "氧气"
    assert replies["medical", "english"].endswith("Press the {red} button.")
    assert replies["氧气", "simplified"].startswith("请别自己动机器。请现在就告诉")
    assert replies["氧气", "english"].startswith("Someone should come")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"[", "not YAML"),
        (b"\xff\xd8", "not YAML"),
        (b"", "must be a mapping"),
        (b"phrase: {}", "Did you mean 'phrases'"),
        (b"phrases: {medicl: [fall]}", "Did you mean 'medical'"),
        (b"phrases: {medical: fall}", "list of texts"),
        (b"phrases: {medical: [' ']}", "none of them empty"),
        (b"kinds: [oxygen]", "must map"),
        (b"kinds: {oxygen: {reply: Wait.}}", "kinds.oxygen.phrases"),
        (b"kinds: {fire: {phrases: [hot]}}", "already a kind"),
        (b"contact: 999", "quotes"),
        (b"format_version: 2", "format_version 1"),
    ],
)
def test_a_bad_alerts_file_is_refused(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "alerts.yaml").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        AlertsFile.read(str(tmp_path / "alerts.yaml"))
