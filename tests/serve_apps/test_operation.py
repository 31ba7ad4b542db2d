"""The running service under load, faults and promotions. See `faulty_server` for the faults."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from tests.serve_apps.service import (
    BELL,
    DUMPLINGS,
    FILLING,
    LONELY,
    broken_copy,
    eventually,
    private_copy,
    promote,
    said,
)

pytestmark = pytest.mark.slow
QUEUE = 12


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2 * QUEUE) as threads:
        yield threads


@contextmanager
def held(api, pool, folder):
    """Keep csd busy, so that what is sent meanwhile waits and is then batched."""
    holder = pool.submit(api.chat, user=f"hold:{folder}")
    eventually((folder / "holding").exists)
    try:
        yield
    finally:
        (folder / "released").touch()
    assert holder.result().status_code == 200


def wait_for_queue(api, length):
    eventually(lambda: api.metric("queue_length", model="csd") == length)


def test_a_seeded_reply_does_not_depend_on_its_batch(api, pool, tmp_path):
    def ask(seed):
        whole = api.chat("今天吃什么" + "呢" * seed, seed=seed, temperature=2, top_p=1).json()
        return whole["choices"][0]["message"]["content"]

    alone = [ask(seed) for seed in range(6)]
    assert len(set(alone)) > 1
    singly = api.metric("batch_size_bucket", model="csd", le="1.0")
    with held(api, pool, tmp_path):
        together = [pool.submit(ask, seed) for seed in range(6)]
        wait_for_queue(api, 7)
    assert [each.result() for each in together] == alone
    assert api.metric("batch_size_bucket", model="csd", le="1.0") - singly < 6


def test_a_failure_spares_its_batch_and_no_text_is_kept(server, pool, tmp_path):
    api, secret = server.api, "MySecretWords"
    with held(api, pool, tmp_path):
        guilty = pool.submit(api.chat, secret, model="csd", user="fail")
        others = [pool.submit(api.chat) for _ in range(4)]
        wait_for_queue(api, 6)
    assert [each.result().json()["choices"][0]["message"]["content"] for each in others] == [
        FILLING
    ] * 4
    assert guilty.result().status_code == 500
    assert guilty.result().json()["error"]["type"] == "server_error"
    assert api.metric("errors_total", model="csd", cause="model_error") == 1

    for fields in ({}, {"model": "csd", "therapy": secret}, {"model": secret}, {"seed": secret}):
        api.chat(f"{secret} {BELL}", **fields)
        api.chat(secret, **fields)
    for path in ("/v1/chat/completions", "/v1/responses", "/v1/analyze"):
        api.http("POST", path, data=f'{{"input": "{secret}')
    api.http("GET", f"/{secret}?q={secret}")
    files = [server.log, *server.ray_logs.rglob("*"), server.home / "mlflow.db"]
    kept = b"".join(file.read_bytes() for file in files if file.is_file())
    kept += api.http("GET", "/metrics").content
    assert b"A request failed with KeyError" in kept
    for text in (secret, DUMPLINGS, FILLING):
        assert text.encode() not in kept


def test_a_full_queue_refuses_all_but_alerts_and_stays_healthy(api, pool, tmp_path):
    with held(api, pool, tmp_path):
        waiting = [pool.submit(api.chat) for _ in range(QUEUE - 1)]
        wait_for_queue(api, QUEUE)
        refused = api.chat()
        assert (refused.status_code, refused.json()["error"]["code"]) == (429, "queue_full")
        assert refused.headers["Retry-After"] == "1"
        assert api.chat(LONELY).status_code == 200
        assert api.http("GET", "/healthz").status_code == 200
        assert api.chat(BELL).json()["warmline"]["alert"] == "medical"
    assert {each.result().status_code for each in waiting} == {200}


def test_generation_stops_when_the_client_leaves(api, tmp_path):
    connection = HTTPConnection("127.0.0.1", api.port)
    body = json.dumps({"messages": said(DUMPLINGS), "user": f"hold:{tmp_path}"})
    connection.request("POST", "/v1/chat/completions", body, {"Authorization": f"Bearer {api.key}"})
    try:
        eventually((tmp_path / "holding").exists)
        connection.close()
        # Sooner than the request's own timeout, which would also cancel it.
        eventually((tmp_path / "cancelled").exists, seconds=45)
    finally:
        (tmp_path / "released").touch()
    wait_for_queue(api, 0)
    assert api.metric("requests_total", status="499") == 1


def test_promotions_are_followed_and_a_broken_one_is_not(server, csd_bundle, tmp_path, monkeypatch):
    monkeypatch.setenv("WARMLINE_HOME", str(server.home))

    def versions_until(line):
        seen = set()

        def logged():
            response = server.api.chat()
            assert response.status_code == 200, response.text
            seen.add(response.json()["warmline"]["version"])
            return line in server.log.read_text()

        eventually(logged)
        return seen

    promote(broken_copy(csd_bundle, tmp_path / "broken"))
    assert versions_until("csd/2 cannot be served") == {1}
    promote(private_copy(csd_bundle, tmp_path / "private"))
    assert versions_until("Serving csd/3, dcks/1") <= {1, 3}
    # A request cannot overrule the operator, though an emergency is still answered.
    assert server.api.client().models.retrieve("csd").warmline["modes"] == ["retrieved"]
    why = server.api.chat().json()["warmline"]
    assert (why["version"], why["mode"] == "generated") == (3, False)
    refused = server.api.chat(mode="generated")
    assert (refused.status_code, refused.json()["error"]["param"]) == (400, "mode")
    assert server.api.chat(BELL, mode="generated").json()["warmline"]["alert"] == "medical"
    promote(csd_bundle)
    assert versions_until("Serving csd/4, dcks/1") <= {3, 4}
    assert server.api.chat().json()["warmline"]["version"] == 4
