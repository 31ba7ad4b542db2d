"""The API over real HTTP, with a tiny model of each family in this process and no Ray."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class _WebhookHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(json.loads(body))
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="session")
def webhook():
    """A carer's system at `url`, which keeps the alerts that it has `received`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _WebhookHandler) as server:
        server.url, server.received = f"http://127.0.0.1:{server.server_port}/", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def dcks_bundle(tmp_path_factory):
    from tests import tiny_dcks

    return tiny_dcks.dcks_bundle(tmp_path_factory.mktemp("bundles") / "dcks")


@pytest.fixture(scope="session")
def api(csd_bundle, dcks_bundle, webhook):
    from tests.serve_apps.in_process import serve_in_process

    with serve_in_process([csd_bundle, dcks_bundle], webhook.url) as endpoint:
        yield endpoint
