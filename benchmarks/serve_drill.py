"""Hold clients on a service of two replicas while it is redeployed, broken and overloaded.

python benchmarks/serve_drill.py [MODEL] [--clients 32] [--pause 0] [--stages killed overload]

It copies the model into a registry of its own, on a private Ray, prints a JSON line for each
stage, and exits 1 if any check fails.
"""

import argparse
import asyncio
import json
import os
import shutil
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp
import psutil
from ray import serve

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.deploy import deploy
from serve_apps.settings import APPLICATION
from warmline.bundle.bundle import Bundle
from warmline.model_lookup import find_bundle
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run

# Memory counts as flat if the overload's last third uses at most this multiple of its middle third.
MAX_MEMORY_GROWTH = 1.02
STAGES = ("promotion", "broken", "killed", "overload")


class ClientPool:
    """Clients that each send their next request ``pause`` seconds after an answer."""

    def __init__(self, session: aiohttp.ClientSession, bodies: Iterator[Any], pause: float) -> None:
        self.session, self.bodies, self.pause = session, bodies, pause
        self.statuses: Counter[str] = Counter()
        self.versions: Counter[int] = Counter()
        self._size = 0
        self._clients: list[asyncio.Task[None]] = []

    async def resize(self, size: int) -> None:
        """Clients that leave wait for their last reply, so that every request is counted."""
        self._size = size
        await asyncio.gather(*self._clients[size:])
        joining = range(len(self._clients), size)
        self._clients[size:] = [asyncio.create_task(self._run_client(number)) for number in joining]

    async def _run_client(self, number: int) -> None:
        while number < self._size:
            body = next(self.bodies)
            try:
                async with self.session.post("/v1/chat/completions", json=body) as response:
                    status, content = str(response.status), await response.read()
            except (aiohttp.ClientError, TimeoutError) as error:
                status = type(error).__name__
            self.statuses[status] += 1
            if status == "200":
                self.versions[json.loads(content)["warmline"]["version"]] += 1
            # A refused client waits as long as Retry-After says.
            await asyncio.sleep(self.pause if status == "200" else max(1, self.pause))


def promote(bundle: Bundle) -> None:
    registry = Registry()
    with Run("drill") as run:
        registry.set_alias(registry.register(bundle, run), CHAMPION)


def corrupt(bundle: Bundle) -> Bundle:
    """Zero a file of weights and renew the checksums, so that only loading it shows the harm."""
    weights = next(bundle.folder.rglob("*.safetensors"))
    weights.write_bytes(bytes(weights.stat().st_size))
    bundle.write_manifest()
    return bundle


def replica_process(family: str) -> psutil.Process:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"ServeReplica:{APPLICATION}:{family}" in " ".join(process.cmdline()):
                return process
    raise RuntimeError(f"No replica of {family} is running.")


def megabytes() -> float:
    """Sum the memory of Ray's processes, counting shared pages once where the system can."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def redeploy() -> dict[str, Any]:
    try:
        return {"deployed": deploy()["models"]}
    except InputError as error:
        return {"refused": str(error)[:120]}


def kill_a_replica(family: str) -> dict[str, Any]:
    def running() -> int:
        deployment = serve.status().applications[APPLICATION].deployments[family]
        return sum(n for state, n in deployment.replica_states.items() if state == "RUNNING")

    replica_process(family).kill()
    deadline, seen = time.monotonic() + 300, [running()]
    while not (1 in seen and seen[-1] == 2) and time.monotonic() < deadline:
        time.sleep(0.25)
        if (now := running()) != seen[-1]:
            seen.append(now)
    return {"replicas": seen}


def watch_memory(seconds: float) -> dict[str, Any]:
    thirds = []
    for _ in range(3):
        end, samples = time.monotonic() + seconds / 3, []
        while time.monotonic() < end:
            time.sleep(2)
            samples.append(megabytes())
        thirds.append(round(median(samples)))
    return {"megabytes_by_third": thirds}


async def drill(bundle: Bundle, port: int, options: argparse.Namespace) -> dict[str, bool]:
    family, clients, seconds = bundle.family.name, options.clients, options.seconds
    conversations = load_corpus(str(sample_path(family))).train
    texts = [
        turn.text for dialogue in conversations for turn in dialogue.turns if turn.role == "speaker"
    ]
    unlimited = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=unlimited) as session:
        # Generating is the heavier load, but a model of private conversations may not allow it.
        async with session.get(f"/v1/models/{family}") as response:
            modes = (await response.json())["warmline"]["modes"]
        mode = "generated" if "generated" in modes else "retrieved"
        bodies = [{"messages": [{"role": "user", "content": text}], "mode": mode} for text in texts]
        pool = ClientPool(session, cycle(bodies), options.pause)

        async def stage(name: str, action: Callable[[], Any], size: int) -> dict[str, Any]:
            pool.statuses, pool.versions = Counter(), Counter()
            await pool.resize(size)
            details = await asyncio.to_thread(action)
            await asyncio.sleep(2)
            await pool.resize(0)
            counts = {"statuses": pool.statuses, "versions": pool.versions}
            print(json.dumps({"stage": name, "clients": size} | counts | details), flush=True)
            return counts | details | {"all_ok": set(pool.statuses) == {"200"}}

        checks = {}
        if "promotion" in options.stages:
            promote(bundle)
            new = await stage("promotion", redeploy, clients)
            checks["a promotion drops nothing"] = new["all_ok"] and set(new["versions"]) == {1, 2}
        if "broken" in options.stages:
            promote(corrupt(bundle))
            broken = await stage("broken", redeploy, clients)
            checks["a broken bundle drops nothing"] = broken["all_ok"] and "refused" in broken
        if "killed" in options.stages:
            killed = await stage("killed", lambda: kill_a_replica(family), clients)
            checks["a killed replica is replaced"] = killed["replicas"][-2:] == [1, 2]
        if "overload" in options.stages:
            overload = await stage("overload", lambda: watch_memory(seconds), 10 * clients)
            _, middle, last = overload["megabytes_by_third"]
            checks["overload gets 429s"] = set(overload["statuses"]) == {"200", "429"}
            checks["memory is flat"] = last <= MAX_MEMORY_GROWTH * middle
        after = await stage("afterwards", lambda: watch_memory(seconds / 4), clients)
    return checks | {"the usual load is served afterwards": after["all_ok"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", nargs="?", default="csd")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--pause", type=float, default=0, help="seconds that a client thinks")
    parser.add_argument("--seconds", type=float, default=60, help="how long the overload lasts")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    options = parser.parse_args()
    original = find_bundle(options.model)
    # The drill must reach no real cluster, registry or carer.
    for name in list(os.environ):
        if name.startswith("WARMLINE_") or name in ("RAY_ADDRESS", "MLFLOW_TRACKING_URI"):
            del os.environ[name]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        tempfile.TemporaryDirectory(prefix="warmline-drill-") as scratch,
        environment_variables({"WARMLINE_HOME": scratch, "RAY_worker_niceness": "0"}),
    ):
        bundle = Bundle.open(shutil.copytree(original.folder, Path(scratch) / "bundle"))
        promote(bundle)
        with ray_session():
            two = {"min_replicas": 2, "max_replicas": 2, "queue": 2 * options.clients}
            deploy(changes=two, port=port)
            checks = asyncio.run(drill(bundle, port, options))
    print(json.dumps(checks))
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
