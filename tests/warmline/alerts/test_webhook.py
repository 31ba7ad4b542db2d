"""The webhook under a burst of alerts."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from warmline.alerts import webhook


def test_alerts_beyond_those_being_sent_wait_their_turn(monkeypatch):
    told, answering = Queue(), threading.Event()

    class Carer(BaseHTTPRequestHandler):
        def do_POST(self):
            told.put(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["user"])
            answering.wait(60)
            self.send_response(204)
            self.end_headers()

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(webhook, "_AT_ONCE", 2)
    monkeypatch.setattr(webhook, "_TIMEOUT", 60)
    with ThreadingHTTPServer(("127.0.0.1", 0), Carer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for room in range(5):
                webhook.Webhook(f"http://127.0.0.1:{server.server_port}/").send({"user": room})
            answering.set()
            assert sorted(told.get(timeout=30) for _ in range(5)) == list(range(5))
        finally:
            server.shutdown()
