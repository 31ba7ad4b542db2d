"""Talking to a running service, and giving it models."""

import json
import shutil
import time
from base64 import b64encode
from dataclasses import dataclass
from random import Random

import openai
import requests
from prometheus_client.parser import text_string_to_metric_families

from warmline.bundle.bundle import Bundle
from warmline.listener.bank import Bank
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run

DUMPLINGS, FILLING = "我最爱吃饺子。", "什么馅的最香？"
LONELY, SORRY = "Nobody has called me all week.", "I am sorry. That sounds very lonely."
# A phrase that only the operator's file makes an alert, and the contact that it gives.
BELL, CONTACT = "紫色铃铛", "请找三楼的值班台"
ALERTS_FILE = json.dumps({"contact": CONTACT, "phrases": {"medical": [BELL]}})
FALL = "我摔倒了，起不来。"
TOOLS = [{"type": "function", "function": {"name": "clock", "parameters": {"type": "object"}}}]
TOOL_ROUND = [
    {"role": "assistant", "content": "One moment.", "tool_calls": [{"id": "1", **TOOLS[0]}]},
    {"role": "tool", "tool_call_id": "1", "content": "12:00"},
]
_PIXELS = b64encode(Random(0).randbytes(180_000)).decode()
PHOTO = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{_PIXELS}"}}


def said(text):
    return [{"role": "user", "content": text}]


def eventually(condition, seconds=600):
    """Returns the condition's first true value. The limit is only there to end a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.1)
    return value


def promote(bundle):
    registry = Registry()
    with Run("test") as run:
        version = registry.register(bundle, run)
    registry.set_alias(version, CHAMPION)
    return version


def broken_copy(bundle, folder):
    """Its manifest vouches for its files, so only loading it shows the harm."""
    copy = Bundle.open(shutil.copytree(bundle.folder, folder))
    weights = next(folder.rglob("*.safetensors"))
    weights.write_bytes(bytes(weights.stat().st_size))
    copy.seal()
    return copy


def private_copy(bundle, folder):
    """A model of private conversations, whose operator has not chosen generated replies."""
    copy = Bundle.open(shutil.copytree(bundle.folder, folder))
    Bank("zh", "retrieved").save(folder)
    copy.seal()
    return copy


@dataclass
class Endpoint:
    port: int
    key: str | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def client(self):
        return openai.OpenAI(base_url=f"{self.url}/v1", api_key=self.key or "none", max_retries=0)

    def http(self, method, path, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.key}"} if self.key else {}) | (headers or {})
        return requests.request(method, self.url + path, headers=headers, timeout=120, **options)

    def chat(self, text=DUMPLINGS, **fields):
        body = {"model": "auto", "messages": said(text), "temperature": 0} | fields
        return self.http("POST", "/v1/chat/completions", json=body)

    def metric(self, name, **labels):
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.http("GET", "/metrics").text)
            for sample in family.samples
            if sample.name == f"warmline_{name}" and labels.items() <= sample.labels.items()
        )
