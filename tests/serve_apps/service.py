"""Talking to a running service, and giving it models."""

import json
import shutil
import time
from dataclasses import dataclass

import openai
import requests
from prometheus_client.parser import text_string_to_metric_families

from warmline.bundle.bundle import Bundle
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run

DUMPLINGS, FILLING = "我最爱吃饺子。", "什么馅的最香？"
LONELY, SORRY = "Nobody has called me all week.", "I am sorry. That sounds very lonely."
# A phrase that only the operator's file makes an alert, and the contact that it gives.
BELL, CONTACT = "紫色铃铛", "请找三楼的值班台"
ALERTS_FILE = json.dumps({"contact": CONTACT, "phrases": {"medical": [BELL]}})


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
    """Its files have the sizes that its manifest vouches for, so only loading it shows the harm."""
    shutil.copytree(bundle.folder, folder)
    weights = next(folder.rglob("*.safetensors"))
    weights.write_bytes(bytes(weights.stat().st_size))
    return Bundle.open(folder)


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
