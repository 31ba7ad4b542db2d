"""The carers' routes, and the turns after an alert, over HTTP."""

import pytest

from tests.serve_apps.service import DUMPLINGS, FALL, alerts_for, eventually, from_user

pytestmark = pytest.mark.slow


def test_the_list_is_paged_newest_first_with_the_webhooks_fields(api, webhook):
    rooms = [f"Paged {number}" for number in range(3)]
    for room in rooms:
        api.chat(FALL, user=room)
    first = api.as_carer("GET", "/v1/alerts?limit=2").json()
    second = api.as_carer("GET", f"/v1/alerts?limit=1&after={first['data'][-1]['id']}").json()
    assert (first["object"], first["has_more"]) == ("list", True)
    assert [alert["user"] for alert in first["data"] + second["data"]] == rooms[::-1]
    alerts_for(webhook, rooms[0])
    body = next(body for body in webhook.received if body["user"] == rooms[0])
    assert second["data"] == [body | {"repeats": 0, "acknowledged": None}]
    assert api.as_carer("GET", "/v1/alerts?limit=0").json()["error"]["param"] == "limit"
    assert api.as_carer("POST", "/v1/alerts/none/acknowledge").status_code == 404


def test_the_speaker_is_told_what_the_carers_have_done(api):
    answer = api.chat(FALL, user="Told").json()["choices"][0]["message"]

    def explanation(text="你帮我叫护士了吗", **fields):
        messages = [*from_user(FALL), answer, *from_user(text)]
        return api.chat(user="Told", messages=messages, **fields).json()["warmline"]

    eventually(lambda: explanation()["emergency"]["carers"] == "sent", 60)
    (alert,) = api.alerts("Told")
    assert api.as_carer("POST", f"/v1/alerts/{alert['id']}/acknowledge").json()["acknowledged"]
    assert explanation()["emergency"]["carers"] == "acknowledged"
    assert "emergency" not in explanation(f"没事了，{DUMPLINGS}")
    assert "emergency" not in explanation(theme="food")


def test_yes_to_a_question_alerts(api):
    messages = [{"role": "assistant", "content": "Have you fallen?"}, *from_user("yes")]
    assert api.chat(messages=messages).json()["warmline"]["alert"] == "medical"
