"""Long-lived processes, started in the background and later stopped by their own ids.

`ray stop` is no use here: it kills every Ray on the machine, whoever started it.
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
from warmline.home import home, private_home

_SECONDS_TO_START = 180
_SECONDS_TO_STOP = 30


def listening(host: str, port: int) -> bool:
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
    def _record(self) -> Path:
        return self.log.with_suffix(".json")

    def process(self) -> psutil.Process | None:
        """The running process. Its start time is compared, since ids are used again."""
        with suppress(FileNotFoundError, psutil.Error):
            record = json.loads(self._record.read_text(encoding="utf-8"))
            process = psutil.Process(record["pid"])
            same = abs(process.create_time() - record["started"]) < 2
            if same and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def start(self, command: Sequence[str], environment: Mapping[str, str], folder: Path) -> None:
        (private_home() / "cluster").mkdir(exist_ok=True)
        self.log.touch(mode=0o600)
        self.log.chmod(0o600)
        with self.log.open("wb") as output:
            process = psutil.Popen(
                command,
                env=environment,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        record = {"pid": process.pid, "started": process.create_time()}
        self._record.write_text(json.dumps(record), encoding="utf-8")

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not ready():
            if self.process() is None or time.monotonic() > deadline:
                last = self.log.read_text(encoding="utf-8", errors="replace").splitlines()[-8:]
                raise InputError("\n".join([f"{self.name} did not start. From {self.log}:", *last]))
            time.sleep(0.5)

    def stop(self) -> bool:
        """Whether there was anything to stop."""
        if (process := self.process()) is None:
            return False
        family = [process, *process.children(recursive=True)]
        process.terminate()
        psutil.wait_procs([process], timeout=_SECONDS_TO_STOP)
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self._record.unlink()
        return True
