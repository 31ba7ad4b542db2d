"""Long-lived processes, started in the background and later stopped by their process ids.

`ray stop` cannot be used, because it kills every Ray on the machine, whoever started it.
"""

import json
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from corpora.errors import InputError
from warmline.home import ensure_private_home, home

_START_TIMEOUT_SECONDS = 180
_STOP_TIMEOUT_SECONDS = 30


def is_listening(host: str, port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((host, port)) == 0


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass(frozen=True)
class Service:
    name: str

    @property
    def log(self) -> Path:
        return home() / "cluster" / f"{self.name}.log"

    @property
    def _pid_file(self) -> Path:
        return self.log.with_suffix(".json")

    def process(self) -> psutil.Process | None:
        """The running process. Its start time is compared, since process ids are reused."""
        with suppress(FileNotFoundError, psutil.Error):
            record = json.loads(self._pid_file.read_text(encoding="utf-8"))
            process = psutil.Process(record["pid"])
            is_same = abs(process.create_time() - record["started"]) < 2
            if is_same and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def start(self, command: Sequence[str], environment: Mapping[str, str], cwd: Path) -> None:
        (ensure_private_home() / "cluster").mkdir(exist_ok=True)
        self.log.touch(mode=0o600)
        self.log.chmod(0o600)
        with self.log.open("wb") as output:
            process = psutil.Popen(
                command,
                env=environment,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        record = {"pid": process.pid, "started": process.create_time()}
        self._pid_file.write_text(json.dumps(record), encoding="utf-8")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _START_TIMEOUT_SECONDS
        while not ready():
            if self.process() is None or time.monotonic() > deadline:
                tail = self.log.read_text(encoding="utf-8", errors="replace").splitlines()[-8:]
                raise InputError("\n".join([f"{self.name} did not start. From {self.log}:", *tail]))
            time.sleep(0.5)

    def stop(self) -> bool:
        """Stop the process and its descendants. Return whether it was running."""
        if (process := self.process()) is None:
            return False
        process_tree = [process, *process.children(recursive=True)]
        process.terminate()
        psutil.wait_procs([process], timeout=_STOP_TIMEOUT_SECONDS)
        for member in process_tree:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._pid_file.unlink()
        return True
