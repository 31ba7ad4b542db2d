import time

import pytest

from warmline.alerts.database import Database
from warmline.alerts.store import Alert, AlertStore


@pytest.mark.slow
def test_forget_and_clean_take_names_out_of_the_care_records(store, home, warmline, temp):
    alerts = AlertStore(Database())
    for user, days in ("王奶奶", 0), ("Room 12", 0), ("张爷爷", 100), ("刘爷爷", 80):
        alert = Alert("medical", user, "simplified", "csd", 1, time=time.time() - days * 86_400)
        alerts.add(alert, f"user {user}")
    session = "INSERT INTO sessions VALUES ('s', 'a', '王奶奶', 'user 王奶奶', '', ?, 0, 1, 2, 0)"
    alerts.database.run(lambda db: db.execute(session, [time.time()]))
    (file := temp / "talk.txt").write_text("王奶奶：想家。\n小李：我陪您。", encoding="utf-8")

    def names_left():
        stored = (home / "care.db").read_bytes()
        return [
            name for name in ("王奶奶", "Room 12", "张爷爷", "刘爷爷") if name.encode() in stored
        ]

    assert "王奶奶 speaks in these files" in warmline("forget", file, "--yes")["warnings"][-1]
    assert len(names_left()) == 4
    warmline("forget", file, "--user", "room 12", "--user", "王奶奶", "--yes")
    assert names_left() == ["张爷爷", "刘爷爷"]
    warmline("clean", "--yes")
    assert names_left() == ["刘爷爷"]
    assert [alert.user for alert in alerts.newest(9)] == [None, None, "刘爷爷", None]
