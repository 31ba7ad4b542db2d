"""Alerts outlive an outage, a SIGKILL and a full disk."""

import os
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil
import pytest
import requests

from ray_jobs.cluster.services import free_port
from tests.alert_receiver import alert_receiver
from tests.serve_apps.service import FALL, Endpoint, eventually, text_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")]
HERE = Path(__file__).parent


@contextmanager
def server_until_killed(webhook):
    api = Endpoint(free_port())
    variables = {"PYTHONPATH": str(HERE.parents[1]), "WARMLINE_ALERT_WEBHOOK": webhook.url}
    command = [sys.executable, "-P", HERE / "ingress_only.py", str(api.port)]
    process = psutil.Popen(command, env=os.environ | variables, stdout=DEVNULL, stderr=DEVNULL)

    def is_up():
        assert process.poll() is None
        with suppress(requests.ConnectionError):
            return api.http("GET", "/").ok

    try:
        eventually(is_up, pause=0.5)
        yield api, process
    finally:
        process.kill()
        process.wait()


def test_no_alert_is_lost_to_an_outage_a_kill_or_a_full_disk(home):
    rooms = [f"Room {number}" for number in range(100)]
    with alert_receiver() as webhook:
        webhook.status = 503
        with server_until_killed(webhook) as (api, _):
            for room in rooms:
                text_of(api.chat(FALL, user=room))
            assert api.metric("alerts_undelivered") == 100
        webhook.status = 200
        with server_until_killed(webhook) as (api, process):
            eventually(lambda: not api.metric("alerts_undelivered"), pause=0.5)
            assert [body["user"] for body in webhook.received] == rooms
            assert api.metric("alerts_unacknowledged") == 100

            # From here the process cannot write a byte to any file.
            limits = process.rlimit(psutil.RLIMIT_FSIZE)
            process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
            assert "别勉强走动" in text_of(api.chat(FALL, user="Full"))
            eventually(lambda: webhook.received[-1]["user"] == "Full")
            (alert,) = api.alerts("Full")
            assert api.as_carer("POST", f"/v1/alerts/{alert['id']}/acknowledge").ok
            assert not api.metric("alerts_on_disk")
            process.rlimit(psutil.RLIMIT_FSIZE, limits)
            eventually(lambda: api.metric("alerts_on_disk"), pause=0.5)
    stored = (home / "care.db").read_bytes()
    assert alert["id"].encode() in stored
    assert "摔".encode() not in stored and b"secret" not in stored
