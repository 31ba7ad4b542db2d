"""A real MLflow server, and a TCP relay in front of it that fails as networks and servers do."""

import os
import select
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

from mlflow.server import constants

LOOPBACK = "127.0.0.1"


@contextmanager
def mlflow_server(folder):
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    # `mlflow server` would start this same application, after importing MLflow a second time.
    command = [sys.executable, "-P", "-m", "uvicorn", "mlflow.server.fastapi_app:app"]
    variables = {
        constants.BACKEND_STORE_URI_ENV_VAR: f"sqlite:///{folder}/db",
        constants.ARTIFACT_ROOT_ENV_VAR: "mlflow-artifacts:/",
        constants.ARTIFACTS_DESTINATION_ENV_VAR: str(folder),
        constants.SERVE_ARTIFACTS_ENV_VAR: "true",
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(
            [*command, f"--host={LOOPBACK}", f"--port={port}", "--lifespan=off"],
            env=os.environ | variables,
            cwd=folder,
            stdout=log,
            stderr=log,
        )
    try:
        while b"Uvicorn running" not in (folder / "log").read_bytes():
            assert server.poll() is None, (folder / "log").read_text()
            time.sleep(0.2)
        yield port
    finally:
        server.kill()
        server.wait()


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target):
        super().__init__((LOOPBACK, 0), _Connection)
        self.target, self.port = target, self.server_address[1]
        # While it is down, every connection is dropped.
        self.down, self.dropped = False, 0
        # The next request that holds these bytes reaches the server, but its answer is lost.
        self.unanswered = None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.down = True
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client, drop_answer = self.server, self.request, False
        with suppress(OSError), socket.create_connection((LOOPBACK, relay.target)) as server:
            while data := (source := select.select([client, server], [], [])[0][0]).recv(1 << 16):
                if relay.down or (drop_answer and source is server):
                    relay.dropped += 1
                    return
                if source is client and relay.unanswered and relay.unanswered in data:
                    relay.unanswered, drop_answer = None, True
                (server if source is client else client).sendall(data)
