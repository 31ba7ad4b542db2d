"""A local server that speaks OpenAI's protocol, and answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ChatService(ThreadingHTTPServer):
    """``answer`` takes a request's body, and returns the model's text or an HTTP status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer, self.lock, self.paid_for, self.keys = None, threading.Lock(), [], set()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            self.server.keys.add(self.headers["Authorization"])
            answer = self.server.answer(body)
            if isinstance(answer, int):
                status, record = answer, {"error": {"message": f"Refused {body}", "code": "no"}}
            else:
                self.server.paid_for.append(body)
                choice = {"index": 0, "message": {"content": answer}, "finish_reason": "stop"}
                usage = {"prompt_tokens": 100, "completion_tokens": 50}
                status, record = 200, {"choices": [choice], "usage": usage}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "0.01")
        self.end_headers()
        self.wfile.write(json.dumps(record).encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_service():
    with ChatService() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()


def written(*texts, emotion="None"):
    """A model's answer to `simulate`, whose lines alternate between speaker and listener."""
    lines = [{"text": t, "therapy": "None", "emotion": emotion, "strategy": "None"} for t in texts]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return json.dumps({"exchanges": [{"speaker": a, "listener": b} for a, b in pairs]})
