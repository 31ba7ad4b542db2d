"""Forking a private Ray's workers from one process that has already done their imports.

Ray starts a new Python for every actor, and one training job has a dozen of them. Each would spend
seconds on importing Ray Data, Ray Train or torch. The raylet runs `fork_client.py` instead, which
hands its command line to this server.
"""

import atexit
import fcntl
import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from uuid import uuid4

from ray_jobs.cluster.environment import environment_variables, private_temp_dir, ray_home
from ray_jobs.cluster.fork_client import SOCKET_VARIABLE


@contextmanager
def fork_server(modules: Sequence[str], environment: Mapping[str, str]) -> Iterator[None]:
    """Run the server. It imports ``modules`` in the background, in Ray's ``environment``."""
    path = private_temp_dir() / f"fork-{uuid4().hex[:8]}"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen(socket.SOMAXCONN)
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(listener.fileno()), *modules],
            pass_fds=[listener.fileno()],
            # As Ray does for an actor with one CPU. Those with more set their own threads.
            env={"OMP_NUM_THREADS": "1", **os.environ, **environment},
            cwd=ray_home(),
            # The pipe closes when the driver ends, however it ends.
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the driver to handle.
        )
    with server, environment_variables({SOCKET_VARIABLE: str(path)}):
        try:
            yield
        finally:
            server.kill()
            path.unlink(missing_ok=True)


def _serve(listener: socket.socket) -> socket.socket:
    """Fork for each client until the driver ends. Only a child returns, with its client."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that an ended worker leaves no zombie
    with listener:
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            client, _ = listener.accept()
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return client
            client.close()
        Path(listener.getsockname()).unlink()
    sys.exit()


def _become_worker(client: socket.socket) -> None:
    """Run as the raylet would have run it. The client ends when this process does."""
    with client.makefile("rb") as stream:
        sys.argv, environment = json.loads(stream.readline())
    # The client is the raylet's child. If it is killed, the kernel kills this process too.
    fcntl.fcntl(client, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(client, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(client, fcntl.F_SETFL, os.O_ASYNC)
    client.sendall(b"\n")
    client.detach()
    os.environ.clear()
    os.environ.update(environment)
    os.setpgid(0, 0)  # The raylet may kill an ended worker's whole group.
    with suppress(OSError):  # If memory runs out, the kernel should kill a worker, as Ray asks.
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    # This runs after the other exit handlers. Unloading torch would take each worker a second.
    atexit.register(os._exit, 0)
    # Imports make little garbage, and a collection in a child would copy the pages that it shares.
    gc.disable()
    for module in sys.argv[2:]:
        import_module(module)
    gc.freeze()
    gc.enable()
    _become_worker(_serve(socket.socket(fileno=int(sys.argv[1]))))
