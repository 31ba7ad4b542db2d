"""Guided sessions, as the official client runs them, and the carers' record."""

import pytest

from tests.serve_apps.service import CHATTER, FALL, FILLING, from_user, text_of

pytestmark = pytest.mark.slow


class Resident:
    def __init__(self, api, **fields):
        self.api, self.fields, self.messages = api, {"activity": "food"} | fields, []
        self.say("")

    def say(self, text, **fields):
        self.messages += from_user(text) if text else []
        response = self.api.chat(messages=self.messages, **self.fields | fields)
        self.messages.append({"role": "assistant", "content": text_of(response)})
        return response.json()["warmline"]


@pytest.mark.parametrize("stream", [False, True])
def test_the_official_client_runs_a_session_and_only_its_outline_is_kept(api, stream):
    listed = api.http("GET", "/v1/activities").json()
    assert (listed["object"], len(listed["data"])) == ("list", 14)
    create, messages, steps = api.client().chat.completions.create, [], []
    request = {"model": "auto", "stream": stream, "user": f"Streams: {stream}"}
    while True:
        answer = create(messages=messages, extra_body={"activity": "childhood"}, **request)
        if stream:
            chunks = list(answer)
            text, answer = "".join(c.choices[0].delta.content or "" for c in chunks), chunks[-1]
        else:
            text = answer.choices[0].message.content
        activity = answer.warmline["activity"]
        steps.append(activity["step"])
        if activity["finished"]:
            break
        messages += [{"role": "assistant", "content": text}, *from_user(activity["answers"][0])]
    assert steps == [1, 2, 3, 4, 5, 6, 7, 8]
    (record,) = api.sessions(request["user"])
    assert record.pop("titles")["english"] == "Childhood" and record.pop("id")
    assert record.pop("time") <= record.pop("updated")
    outline = {"activity": "childhood", "language": "simplified", "user": request["user"]}
    assert record == outline | {"step": 8, "steps": 8, "finished": True}


def test_two_nameless_speakers_get_a_record_each(api):
    first, second = (Resident(api, activity="quiz", model="dcks") for _ in range(2))
    for resident, text in (first, "go on"), (second, "go on"), (first, "next"), (first, "stop"):
        assert resident.say(text)["activity"]["language"] == "english"
    page = api.as_carer("GET", "/v1/sessions?limit=1").json()
    rest = api.as_carer("GET", f"/v1/sessions?limit=1&after={page['data'][0]['id']}").json()
    records = page["data"] + rest["data"]
    assert page["has_more"]
    assert sorted((r["step"], r["finished"]) for r in records) == [(2, False), (3, True)]


def test_an_alert_comes_first_and_the_session_keeps_its_place(api):
    resident = Resident(api, user="Falls")
    resident.say("好啊")
    alerted = resident.say(FALL)
    assert (alerted["alert"], alerted["activity"]["step"]) == ("medical", 2)
    assert resident.say("接着来")["emergency"]
    assert resident.say("我没事了")["activity"]["step"] == 2
    assert resident.say("接着来")["activity"]["step"] == 3
    assert resident.say(FALL, activity="none", time_zone=[])["alert"] == "medical"


def test_long_stories_do_not_lose_the_place(api):
    resident = Resident(api, language="english")
    resident.say("Yes please")
    for _ in range(6):
        resident.say(CHATTER * 105)
    assert resident.say("go on")["activity"]["step"] == 3


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"activity": "fod"}, "Did you mean 'food'"),
        ({"language": "en"}, "english"),
        ({"time_zone": "Asia/Hongkong"}, "Asia/Hong_Kong"),
        ({"theme": "food"}, "either activity or theme"),
    ],
)
def test_a_bad_session_says_what_is_wrong(api, fields, words):
    response = api.chat(messages=[], **{"activity": "food"} | fields)
    assert response.status_code == 400 and words in response.json()["error"]["message"]


def test_a_sessions_fields_are_ignored_in_free_chat(api):
    assert text_of(api.chat(language="en-US", time_zone={"offset": 8})) == FILLING
