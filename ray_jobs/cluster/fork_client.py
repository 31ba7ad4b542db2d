"""What the raylet runs in place of Ray's `setup_worker.py`. See `fork_server.py`.

It starts once for each worker, so it imports only the standard library.
"""

import argparse
import json
import os
import socket
import sys
from contextlib import suppress

SOCKET_VARIABLE = "WARMLINE_FORK_SERVER"


def run_forked(command: list[str], variables: dict[str, str]) -> bool:
    """Wait until a forked worker has ended. Returns False if the server did not start one."""
    with socket.socket(socket.AF_UNIX) as server, suppress(ConnectionError, FileNotFoundError):
        server.connect(os.environ[SOCKET_VARIABLE])
        server.sendall(json.dumps([command, os.environ | variables]).encode() + b"\n")
        return bool(server.makefile("rb").read())
    return False


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--serialized-runtime-env-context", type=json.loads, default={})
    parser.add_argument("--language")
    options, command = parser.parse_known_args()
    context = options.serialized_runtime_env_context
    script = next(word for word in command if word.endswith("default_worker.py"))
    # A runtime environment with its own folder or Python, as under `uv run`, needs a new process.
    is_plain = not context.get("command_prefix") and (
        context.get("py_executable", sys.executable) == sys.executable
    )
    if is_plain and run_forked(command[command.index(script) :], context.get("env_vars", {})):
        return
    setup_worker = script.removesuffix("default_worker.py") + "setup_worker.py"
    os.execv(sys.executable, [sys.executable, setup_worker, *sys.argv[1:]])


if __name__ == "__main__":
    main()
