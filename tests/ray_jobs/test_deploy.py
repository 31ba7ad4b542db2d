"""What `serve` and `deploy` refuse before they start or join a Ray."""

import socket

import pytest

from corpora.errors import InputError
from ray_jobs.deploy import deploy, serve_here
from ray_jobs.serve.rollout import Address
from serve_apps.release import find_bundles


@pytest.mark.slow
def test_mistakes_are_refused_before_ray_starts(home, csd_bundle, monkeypatch):
    with pytest.raises(InputError, match="WARMLINE_API_KEY"):
        serve_here((), {}, Address("0.0.0.0"), print)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        serve_here((), {}, Address(port=taken.getsockname()[1]), print)
    with pytest.raises(InputError, match="GiB of memory"):
        serve_here([str(csd_bundle.folder)], {"max_replicas": 5000}, Address(port=0), print)
    with pytest.raises(InputError, match="needs a cluster"):
        deploy()
    with pytest.raises(InputError, match="Two csd models"):
        find_bundles([str(csd_bundle.folder)] * 2)
    monkeypatch.setenv("WARMLINE_ALERTS", str(home / "absent.yaml"))
    with pytest.raises(InputError, match=r"absent\.yaml"):
        serve_here((), {}, Address(), print)
