"""`warmline serve` on a real Ray: under load, faults and promotions, and when it is told to stop.

The tests share one server, which the last of them stops. `faulty_server` provides the faults.
"""

import json
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from ray_jobs.cluster.services import free_port
from tests.serve_apps.service import (
    ALERTS_FILE,
    BELL,
    CARER_KEY,
    CHAT,
    CONTACT,
    DUMPLINGS,
    FILLING,
    FOOD_SESSION,
    KEY,
    TOOLS,
    Endpoint,
    alerts_for,
    eventually,
    from_user,
    text_of,
    wait_until_gone,
)
from warmline.bundle.bundle import Bundle
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent
QUEUE = 12


def promote(bundle, home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARMLINE_HOME", str(home))
        registry = Registry()
        with Run("test") as run:
            version = registry.register(bundle, run)
        registry.set_alias(version, CHAMPION)


@pytest.fixture(scope="module")
def server(tmp_path_factory, csd_bundle, webhook):
    folder = tmp_path_factory.mktemp("serve")
    home, output, log = folder / "home", folder / "output", folder / "log"
    promote(csd_bundle, home)
    (folder / "alerts.yaml").write_text(ALERTS_FILE)
    (folder / "sessions").mkdir()
    shutil.copy(FOOD_SESSION, folder / "sessions" / "supper.yaml")
    api = Endpoint(free_port())
    options = f"--port {api.port} --queue {QUEUE} --max-replicas 1 --gpus 0 --json".split()
    environment = os.environ | {
        "PYTHONPATH": str(HERE.parents[1]),
        "WARMLINE_HOME": str(home),
        "WARMLINE_API_KEY": KEY,
        "WARMLINE_CARER_KEY": CARER_KEY,
        "WARMLINE_ALERTS": "alerts.yaml",
        "WARMLINE_ACTIVITIES": "sessions",
        "WARMLINE_ALERT_WEBHOOK": webhook.url,
    }
    command = [sys.executable, "-P", HERE / "faulty_server.py", "serve", *options]
    with output.open("w") as stdout, log.open("w") as stderr:
        process = psutil.Popen(command, cwd=folder, env=environment, stdout=stdout, stderr=stderr)
    try:
        eventually(lambda: output.read_text().endswith("\n") or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        summary = json.loads(output.read_text())
        yield SimpleNamespace(api=api, process=process, home=home, log=log, summary=summary)
    finally:
        if process.poll() is None:
            process.terminate()
            process.wait(120)


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture
def pool():
    with ThreadPoolExecutor(2 * QUEUE) as threads:
        yield threads


@contextmanager
def csd_busy(api, pool, folder):
    """Keep csd busy with one request, so that later ones wait and are then batched."""
    first = pool.submit(api.chat, user=f"hold:{folder}")
    eventually((folder / "holding").exists)
    try:
        yield
    finally:
        (folder / "released").touch()
    assert text_of(first.result()) == FILLING


def wait_for_queue(api, length):
    eventually(lambda: api.metric("queue_length", model="csd") == length)


def test_the_address_is_announced_and_a_warning_is_shown_once(server):
    assert (server.summary["page"], server.summary["models"]) == (f"{server.api.url}/", ["csd/1"])
    assert server.summary["care"] == f"{server.api.url}/care"
    assert server.log.read_text().count("warning: csd/1:") == 1


def test_the_official_client_gets_a_reply_with_tools_offered(api):
    completion = api.client().chat.completions.create(
        model="auto", messages=from_user(DUMPLINGS), temperature=0, tools=TOOLS, tool_choice="auto"
    )
    assert completion.choices[0].message.content == FILLING
    assert completion.choices[0].finish_reason == "stop"


def test_a_homes_own_session_is_led_and_recorded(api):
    assert "好吃的" in text_of(api.chat(messages=[], activity="supper", user="Room 5"))
    (record,) = api.sessions("Room 5")
    assert (record["activity"], record["step"]) == ("supper", 1)


def test_the_page_and_health_need_no_key(api):
    for path in ("/", "/care", "/care/", "/page/chat.js", "/healthz", "/openapi.json"):
        assert api.http("GET", path, {"Authorization": None}).status_code == 200, path


def test_a_replica_labels_and_refuses(api):
    analysis = api.http("POST", "/v1/analyze", json={"messages": from_user(DUMPLINGS)}).json()
    assert analysis["turns"][0]["labels"]["therapy"]["value"] == "Enjoyment"
    assert "Comfort" in api.chat(therapy="Comfrt").json()["error"]["message"]


def test_a_seeded_reply_does_not_depend_on_its_batch(api, pool, tmp_path):
    def reply(seed):
        return text_of(api.chat("今天吃什么" + "呢" * seed, seed=seed, temperature=2, top_p=1))

    alone = [reply(seed) for seed in range(6)]
    assert len(set(alone)) > 1
    batches_of_one = api.metric("batch_size_bucket", model="csd", le="1.0")
    with csd_busy(api, pool, tmp_path):
        together = [pool.submit(reply, seed) for seed in range(6)]
        wait_for_queue(api, 7)
    assert [future.result() for future in together] == alone
    assert api.metric("batch_size_bucket", model="csd", le="1.0") - batches_of_one < 6


def test_a_failure_spares_its_batch_and_no_text_is_kept(server, webhook, pool, tmp_path):
    api, secret = server.api, "MySecretWords"
    with csd_busy(api, pool, tmp_path):
        faulty = pool.submit(api.chat, secret, user="fail")
        others = [pool.submit(api.chat) for _ in range(4)]
        wait_for_queue(api, 6)
    assert [text_of(future.result()) for future in others] == [FILLING] * 4
    assert faulty.result().status_code == 500
    assert faulty.result().json()["error"]["type"] == "server_error"
    assert api.metric("errors_total", model="csd", cause="model_error") == 1

    for fields in ({}, {"model": "csd", "therapy": secret}, {"model": secret}, {"seed": secret}):
        api.chat(f"{secret} {BELL}", **fields)
        api.chat(secret, **fields)
    for path in (CHAT, "/v1/responses", "/v1/analyze"):
        api.http("POST", path, data=f'{{"input": "{secret}')
    for path in (f"/{secret}?q={secret}", f"/page/{secret}"):
        api.http("GET", path)
    arguments = (word for child in server.process.children() for word in child.cmdline())
    ray_logs = next(word for word in arguments if word.startswith("--log_dir=")).partition("=")[2]
    files = [server.log, *Path(ray_logs).rglob("*"), *server.home.glob("*.db")]
    stored = b"".join(file.read_bytes() for file in files if file.is_file())
    stored += api.http("GET", "/metrics").content
    assert b"A request failed with KeyError" in stored
    for text in (secret, DUMPLINGS, FILLING, webhook.url):
        assert text.encode() not in stored


def test_a_full_queue_refuses_all_but_alerts_and_stays_healthy(api, webhook, pool, tmp_path):
    with csd_busy(api, pool, tmp_path):
        waiting = [pool.submit(api.chat) for _ in range(QUEUE - 1)]
        wait_for_queue(api, QUEUE)
        refused = api.chat()
        assert (refused.status_code, refused.json()["error"]["code"]) == (429, "queue_full")
        assert refused.headers["Retry-After"] == "1"
        assert api.http("GET", "/healthz").status_code == 200
        assert CONTACT in text_of(api.chat(BELL, user="Room 3"))
        assert alerts_for(webhook, "Room 3") == ["medical"]
    assert {future.result().status_code for future in waiting} == {200}


def test_generation_stops_when_the_client_leaves(api, tmp_path):
    connection = HTTPConnection("127.0.0.1", api.port)
    body = json.dumps({"messages": from_user(DUMPLINGS), "user": f"hold:{tmp_path}"})
    connection.request("POST", CHAT, body, {"Authorization": f"Bearer {KEY}"})
    try:
        eventually((tmp_path / "holding").exists)
        connection.close()
        # This is sooner than the request's own timeout, which would also cancel it.
        eventually((tmp_path / "cancelled").exists, seconds=45)
    finally:
        (tmp_path / "released").touch()
    wait_for_queue(api, 0)
    assert api.metric("requests_total", route=CHAT, status="499") == 1


def test_a_promotion_is_followed_and_a_broken_one_is_not(server, csd_bundle, tmp_path):
    def versions_until(line):
        versions = set()

        def is_logged():
            response = server.api.chat(max_tokens=1)
            assert response.status_code == 200, response.text
            versions.add(response.json()["warmline"]["version"])
            return line in server.log.read_text()

        eventually(is_logged, pause=0.5)
        return versions

    # The checksums are renewed, so only loading this bundle shows that it is broken.
    broken = Bundle.open(shutil.copytree(csd_bundle.folder, tmp_path / "broken"))
    weights = next(broken.folder.rglob("*.safetensors"))
    weights.write_bytes(bytes(weights.stat().st_size))
    broken.write_manifest()
    promote(broken, server.home)
    assert versions_until("csd/2 cannot be served") == {1}
    promote(csd_bundle, server.home)
    assert versions_until("Serving csd/3") <= {1, 3}
    assert server.api.chat().json()["warmline"]["version"] == 3
    assert [alert["version"] for alert in server.api.alerts("Room 3")] == [1]


def test_sigterm_stops_the_server_once_the_last_request_is_answered(server, pool, tmp_path):
    descendants = server.process.children(recursive=True)
    with csd_busy(server.api, pool, tmp_path):
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: server.api.http("GET", "/v1/models").status_code != 200, 45)
    assert server.process.wait(120) == 0
    assert server.log.read_text().endswith("once the last requests are answered\n")
    wait_until_gone(descendants)
