import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.alert_receiver import alert_receiver
from tests.serve_apps.service import eventually
from warmline.alerts import outbox as outbox_module
from warmline.alerts import store as store_module
from warmline.alerts.channels import open_channels
from warmline.alerts.database import Database
from warmline.alerts.outbox import Outbox
from warmline.alerts.store import Alert, AlertStore


@pytest.fixture
def store(home, monkeypatch):
    for name in ("_POLL_SECONDS", "_FIRST_BACKOFF_SECONDS", "_MAX_BACKOFF_SECONDS"):
        monkeypatch.setattr(outbox_module, name, 0.01)
    return AlertStore(Database())


def outbox(*receivers):
    addresses = " ".join(receiver.url for receiver in receivers)
    return closing(Outbox(AlertStore(Database()), open_channels(addresses)))


def alert(kind="medical", age=0):
    return Alert(kind, "Room 1", "english", "csd", 1, time=time.time() - age)


def test_one_address_being_down_holds_up_no_other_and_loses_nothing(store, receiver):
    receiver.status = 503
    with alert_receiver() as other, outbox(receiver, other) as sending:
        sending.add(alert(), "a")
        eventually(lambda: store.progress("a") == "sent" and len(receiver.paths) > 3, 60)
        assert store.undelivered() == 1
        receiver.status = 200
        eventually(lambda: not store.undelivered(), 60)
    assert len(other.received) == 1 and receiver.received == other.received


def test_alerts_wait_for_a_corrected_address_and_old_ones_are_not_sent_to_it(store, receiver):
    with outbox(receiver) as sending:
        sending.add(alert(), None)
        eventually(lambda: not store.undelivered(), 60)
        receiver.status = 404
        sending.add(alert("fire"), None)
    with alert_receiver() as corrected, outbox(corrected):
        eventually(lambda: not store.undelivered(), 60)
    assert [body["alert"] for body in corrected.received] == ["fire"]


def test_a_program_with_other_addresses_takes_no_alert_away(store, receiver):
    receiver.status = 503
    with alert_receiver() as other, outbox(other) as second:
        with outbox(receiver) as first:
            first.add(alert("fire"), "a")
            second.add(alert("medical"), "b")
            eventually(lambda: store.progress("b") == "sent" and len(receiver.paths) > 3, 60)
            assert [body["alert"] for body in other.received] == ["medical"]
        # Once its own program has stopped, the alert goes wherever it can.
        eventually(lambda: not store.undelivered(), 60)
        assert [body["alert"] for body in other.received] == ["medical", "fire"]
    receiver.status = 200
    with outbox(receiver):
        eventually(lambda: receiver.received, 60)
    assert [body["alert"] for body in receiver.received] == ["fire"]


def test_two_outboxes_on_one_store_send_each_alert_once(store, receiver):
    with outbox(receiver) as old, outbox(receiver):
        for _ in range(10):
            old.add(alert(), None)
        eventually(lambda: not store.undelivered(), 60)
    assert len(receiver.received) == 10


def test_only_an_unacknowledged_alert_is_sent_again(store, receiver, monkeypatch):
    seen, ignored = alert(), alert()
    with outbox(receiver) as sending:
        sending.add(seen, None)
        sending.add(ignored, None)
        eventually(lambda: not store.undelivered(), 60)
        store.acknowledge(seen.id)
        monkeypatch.setattr(store_module, "REMINDER_SECONDS", 0)
        eventually(lambda: len(receiver.received) == 5, 60)
    reminders = [(body["id"], body["reminder"]) for body in receiver.received[2:]]
    assert reminders == [(ignored.id, number) for number in (1, 2, 3)]
    assert not store.due(open_channels(receiver.url)[0].key, "no route")


def test_only_the_same_speakers_same_recent_open_alert_is_a_repeat(store):
    first = alert()
    for each, speaker in ((alert(age=400), "a"), (first, "a"), (alert(), "a")):
        store.add(each, speaker)
    assert [each.repeats for each in store.newest(9)] == [1, 0]
    store.acknowledge(first.id)
    for kind, speaker in ("medical", "a"), ("fire", "a"), ("fire", "b"), *[("fire", None)] * 2:
        store.add(alert(kind), speaker)
    assert store.unacknowledged() == 6


def test_a_damaged_file_is_left_alone_and_alerts_still_go(store, home, receiver):
    home.mkdir()
    (home / "care.db").write_text("not a database" * 100)
    with outbox(receiver) as sending:
        sending.add(alert(), None)
        eventually(lambda: receiver.received, 60)
    assert (home / "care.db").read_text() == "not a database" * 100


def test_a_nameless_speaker_is_not_told_of_someone_elses_acknowledgement(store):
    own, other = alert(age=2000), alert()
    for each in (own, other):
        store.add(each, None)
    store.acknowledge(other.id)
    assert store.progress(None) == "unconfirmed"


def test_a_program_that_ends_at_once_still_sends_its_alert_through_apprise(store, receiver):
    program = """
import sys
from warmline.alerts.outbox import Alert, AlertStore, Outbox
from warmline.alerts.channels import open_channels
from warmline.alerts.database import Database
Outbox(AlertStore(Database()), open_channels(sys.argv[1])).add(Alert("fire", "", "", "", 1), None)
"""
    address = receiver.url.replace("http", "json")
    subprocess.run([sys.executable, "-c", program, address], check=True)
    assert len(receiver.received) == 1 and not store.undelivered()
