"""A carers' system on 127.0.0.1, which a test can make refuse alerts."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, answer = self.server.status, self.server.answer
        self.server.paths.append(self.path)
        if status < 300:
            self.server.received.append(body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *arguments):
        pass


@contextmanager
def alert_receiver():
    """It gives its `status` and `answer`, and keeps all `paths` and the bodies it `received`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/secret"
        server.status, server.answer, server.received, server.paths = 200, b"", [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
