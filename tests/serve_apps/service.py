"""A client of a running service, and what the tests send to it."""

import json
import time
from base64 import b64encode
from dataclasses import dataclass
from importlib.resources import files
from random import Random

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

CHAT = "/v1/chat/completions"
KEY, CARER_KEY, ORIGIN = "a-key-for-tests", "a-key-for-carers", "https://care.example.org"
DUMPLINGS, FILLING = "我最爱吃饺子。", "什么馅的最香？"
LONELY, SORRY = "Nobody has called me all week.", "I am sorry. That sounds very lonely."
# A phrase that only the operator's file makes an alert, and the contact that it gives.
BELL, CONTACT = "紫色铃铛", "请找三楼的值班台"
ALERTS_FILE = json.dumps({"contact": CONTACT, "phrases": {"medical": [BELL]}})
CHATTER = "We walked to the market, and had tea. "
FALL = "我摔倒了，起不来。"
FOOD_SESSION = files("warmline.activities") / "sessions" / "food.yaml"
TOOLS = [{"type": "function", "function": {"name": "clock", "parameters": {"type": "object"}}}]
TOOL_ROUND = [
    {"role": "assistant", "content": "One moment.", "tool_calls": [{"id": "1", **TOOLS[0]}]},
    {"role": "tool", "tool_call_id": "1", "content": "12:00"},
]
_PIXELS = b64encode(Random(0).randbytes(180_000)).decode()
PHOTO = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{_PIXELS}"}}


def from_user(text):
    return [{"role": "user", "content": text}]


def eventually(condition, seconds=600, pause=0.05):
    """Return the condition's first true value. The limit is only there to end a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause)
    return value


def wait_until_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, processes)), 60)


def text_of(response):
    assert response.status_code == 200, response.text
    return response.json()["choices"][0]["message"]["content"]


def alerts_for(webhook, user):
    """Wait until the webhook has an alert for this user, and return the kinds of all of them."""
    return eventually(lambda: [a["alert"] for a in webhook.received if a["user"] == user], 60)


@dataclass
class Endpoint:
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def client(self):
        import openai  # It takes seconds to import, and the quick tests do not need it.

        return openai.OpenAI(base_url=f"{self.url}/v1", api_key=KEY, max_retries=0)

    def http(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {KEY}"} | (headers or {})
        return requests.request(method, self.url + path, headers=headers, timeout=120, **options)

    def chat(self, text=DUMPLINGS, **fields):
        body = {"model": "auto", "messages": from_user(text), "temperature": 0} | fields
        return self.http("POST", CHAT, json=body)

    def as_carer(self, method, path):
        return self.http(method, path, {"Authorization": f"Bearer {CARER_KEY}"})

    def alerts(self, user):
        listed = self.as_carer("GET", "/v1/alerts?limit=1000").json()["data"]
        return [alert for alert in listed if alert["user"] == user]

    def sessions(self, user):
        listed = self.as_carer("GET", "/v1/sessions?limit=1000").json()["data"]
        return [record for record in listed if record["user"] == user]

    def metric(self, name, **labels):
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.http("GET", "/metrics").text)
            for sample in family.samples
            if sample.name == f"warmline_{name}" and labels.items() <= sample.labels.items()
        )
