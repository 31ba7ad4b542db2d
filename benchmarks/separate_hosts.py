"""Hosts on one Linux machine, each with its own network, processes, name, /tmp and /dev/shm.

They are joined by a bridge that has no route out, and see the installed code read-only.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil

from ray_jobs.cluster.services import Service

ROOT = Path(__file__).resolve().parents[1]
_NAMESPACES = ("--net", "--mount", "--pid", "--uts", "--ipc")
# This script is the host's first process. When it is killed, so are all the others.
_BOOT = """
set -e
name=$1 disk=$2; shift 2
hostname "$name"
ip link set lo up
mount -t tmpfs tmpfs /dev/shm
printf '127.0.0.1 localhost\\n127.0.1.1 %s\\n' "$name" > "$disk/hosts"
mount --bind "$disk/hosts" /etc/hosts
for code in "$@"; do
  case $code in /tmp/*) seen=$disk${code#/tmp} ;; *) seen=$code ;; esac
  mkdir -p "$seen"
  mount --bind -o ro "$code" "$seen"
done
mount --rbind "$disk" /tmp
echo booted
sleep infinity & wait
"""

Value = TypeVar("Value")


class DrillFailed(Exception):
    pass


def expect(condition: object, message: str) -> None:
    if not condition:
        raise DrillFailed(message)


def eventually(condition: Callable[[], Value], what: str, seconds: float = 600) -> Value:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        expect(time.monotonic() < deadline, f"Waited {seconds:g} seconds for {what}.")
        time.sleep(1)
    return value


@dataclass(frozen=True)
class Host:
    name: str
    address: str
    # The host sees this folder as /tmp, and has its HOME in it.
    disk: Path
    variables: Mapping[str, str]

    @property
    def home(self) -> Path:
        """The host's HOME, as seen from outside it."""
        return self.disk / self.name

    def boot(self, code: Sequence[Path]) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        service = Service(self.name)
        command = ["unshare", *_NAMESPACES, "--fork", "--kill-child", "--mount-proc"]
        command += ["bash", "-c", _BOOT, "boot", self.name, str(self.disk), *map(str, code)]
        service.start(command, os.environ, Path("/"))
        service.wait_until(lambda: b"booted" in service.log.read_bytes())

    def become_switch(self) -> None:
        self.run("ip", "link", "add", "switch", "up", "type", "bridge")
        self.run("ip", "address", "add", f"{self.address}/24", "dev", "switch")

    def plug_into(self, switch: "Host") -> None:
        switch.run("ip", "link", "delete", self.name, check=False)  # from before a loss of power
        # The link is made from outside, where both hosts' processes have ids.
        ends = [self.name, "netns", switch._pid, "type", "veth", "peer", "eth0", "netns", self._pid]
        subprocess.run(["ip", "link", "add", *ends], check=True)
        switch.run("ip", "link", "set", self.name, "master", "switch", "up")
        self.run("ip", "address", "add", f"{self.address}/24", "dev", "eth0")
        self.run("ip", "link", "set", "eth0", "up")

    def lose_power(self) -> None:
        """Its link goes first, so that no peer is told that a connection has closed."""
        if (first := self._first_process()) is None:
            return
        self.run("ip", "link", "set", "eth0", "down", check=False)
        first.kill()
        psutil.wait_procs([first], timeout=30)

    def command_lines(self) -> set[str]:
        """Ray rewrites each worker's command line to name what it runs."""
        first, command_lines = self._first_process(), set()
        for process in first.children(recursive=True) if first else ():
            with suppress(psutil.Error):
                command_lines.add(" ".join(process.cmdline()).strip())
        return command_lines

    def spawn(self, *command: object, log: Path) -> "subprocess.Popen[bytes]":
        with log.open("wb") as output:
            return subprocess.Popen(
                self._nsenter(command),
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def run(
        self,
        *command: object,
        text: str = "",
        check: bool = True,
        env: Mapping[str, str] | None = None,
    ) -> "subprocess.CompletedProcess[str]":
        """Runs in the project's folder, with ``text`` as its input."""
        done = subprocess.run(
            self._nsenter(command),
            env=self._environment() | dict(env or {}),
            input=text,
            capture_output=True,
            text=True,
            timeout=900,
        )
        if check and done.returncode:
            shown = " ".join(map(str, command))
            raise DrillFailed(f"On {self.name}, {shown} failed:\n{done.stdout}{done.stderr}")
        return done

    def http(self, url: str, headers: Sequence[str] = (), body: Any = None) -> tuple[int, str]:
        """Return the status and the body. The status is 0 if nothing answered."""
        data = [] if body is None else ["--json", json.dumps(body)]
        options = ["--silent", "--max-time", 120, "--header", "@-", "--write-out", "%{http_code}"]
        answer = self.run("curl", *options, *data, url, text="\n".join(headers), check=False).stdout
        return int(answer[-3:]), answer[:-3]

    @property
    def _pid(self) -> str:
        if (first := self._first_process()) is None:
            raise DrillFailed(f"{self.name} is not running. Begin with the first stage.")
        return str(first.pid)

    def _first_process(self) -> psutil.Process | None:
        unshare = Service(self.name).process()
        return next(iter(unshare.children()), None) if unshare else None

    def _nsenter(self, command: Sequence[object]) -> list[str]:
        prefix = ["nsenter", "--target", self._pid, *_NAMESPACES, "env", "--chdir", ROOT]
        return list(map(str, [*prefix, *command]))

    def _environment(self) -> dict[str, str]:
        return {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "LANG": "C.UTF-8",
            "HOME": f"/tmp/{self.name}",
            "WARMLINE_HOME": f"/tmp/{self.name}/warmline",
            **self.variables,
        }
