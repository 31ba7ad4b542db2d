"""The serving settings, and what a new deployment keeps of the last one's."""

import shutil
from hashlib import sha256

import pytest

from corpora.errors import InputError
from serve_apps.release import Release
from serve_apps.settings import ServeSettings
from tests.serve_apps.service import FOOD_SESSION


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"qeue": 3}, "Did you mean 'queue'"),
        ({"batch": 0}, "batch is 0.* greater than or equal to 1"),
        ({"batch": 1.5}, "batch is 1.5.* integer"),
        ({"gpus": 2}, "gpus is 2.* less than or equal to 1"),
        ({"timeout": float("nan")}, "timeout is nan"),
        ({"precision": "fp8"}, "fp32 or int8"),
        ({"min_replicas": 3, "max_replicas": 2}, "below min_replicas"),
        ({"origins": ["*"]}, "not an origin"),
        ({"origins": ["https://care.example.org/chat"]}, "not an origin"),
    ],
)
def test_bad_settings_are_named(changes, words):
    with pytest.raises(InputError, match=words):
        ServeSettings().with_changes(changes)


def test_the_carers_key_may_not_be_the_residents(monkeypatch):
    monkeypatch.setenv("WARMLINE_API_KEY", "secret")
    monkeypatch.setenv("WARMLINE_CARER_KEY", "secret")
    with pytest.raises(InputError, match="must differ"):
        Release().with_changes({})


def test_a_homes_sessions_are_carried_and_a_bad_file_is_refused(monkeypatch, tmp_path):
    shutil.copy(FOOD_SESSION, tmp_path / "supper.yaml")
    monkeypatch.setenv("WARMLINE_ACTIVITIES", str(tmp_path))
    first = Release().with_changes({})
    (tmp_path / "supper.yaml").write_text("en: {title: Supper}")
    with pytest.raises(InputError, match=r"supper\.yaml, line 1"):
        first.with_changes({})
    monkeypatch.delenv("WARMLINE_ACTIVITIES")
    assert list(first.with_changes({}).activities) == ["supper"]
    monkeypatch.setenv("WARMLINE_ACTIVITIES", "")
    assert not first.with_changes({}).activities


def test_what_a_deployment_does_not_mention_stays(monkeypatch):
    monkeypatch.setenv("WARMLINE_API_KEY", "secret")
    monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", "http://127.0.0.1/hook")
    first = Release().with_changes({"min_replicas": 3, "origins": ["https://Care.example.org/"]})
    assert first.key_digest == sha256(b"secret").digest()
    assert first.settings.max_replicas == 3
    assert first.settings.origins == ("https://care.example.org",)
    monkeypatch.delenv("WARMLINE_API_KEY")
    monkeypatch.delenv("WARMLINE_ALERT_WEBHOOK")
    assert first.with_changes({"queue": None}) == first
    monkeypatch.setenv("WARMLINE_ALERT_WEBHOOK", "")
    cleared = first.with_changes({"origins": [""]})
    assert (cleared.alerts.addresses, cleared.settings.origins) == ("", ())
