"""Hold clients on a service of two replicas while it is redeployed, broken and overloaded.

python benchmarks/serve_drill.py [MODEL] [--clients 32] [--pause 0] [--stages killed overload]

It copies the model into a registry of its own, on a private Ray, prints a JSON line for each
stage, and exits 1 if the service broke a promise.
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
from collections.abc import Callable
from contextlib import suppress
from itertools import count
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
from warmline.reference import find_bundle
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.run import Run

# Memory is flat if the overload's last third uses no more than this over its middle third.
FLAT = 1.02
STAGES = ("promotion", "broken", "killed", "overload")


class Crowd:
    """Clients that each send their next request ``pause`` seconds after an answer."""

    def __init__(self, session: aiohttp.ClientSession, texts: list[str], pause: float) -> None:
        self.session, self.texts, self.pause = session, texts, pause
        self.statuses: Counter[str] = Counter()
        self.versions: Counter[int] = Counter()
        self._size, self._clients, self._sent = 0, list[asyncio.Task[None]](), count()

    async def resize(self, size: int) -> None:
        """Those who leave wait for their last reply, so that every request is counted."""
        self._size = size
        await asyncio.gather(*self._clients[size:])
        joining = range(len(self._clients), size)
        self._clients[size:] = [asyncio.create_task(self._talk(number)) for number in joining]

    async def _talk(self, number: int) -> None:
        while number < self._size:
            text = self.texts[next(self._sent) % len(self.texts)]
            body = {"messages": [{"role": "user", "content": text}], "mode": "generated"}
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


def spoil(bundle: Bundle) -> Bundle:
    """Zero a file of weights. It keeps its size, so only loading it shows the harm."""
    weights = next(bundle.folder.rglob("*.safetensors"))
    weights.write_bytes(bytes(weights.stat().st_size))
    return bundle


def replicas(family: str) -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"ServeReplica:{APPLICATION}:{family}" in " ".join(process.cmdline()):
                found.append(process)
    return found


def megabytes() -> float:
    """Of all of Ray's processes, with shared pages counted once where the system can tell."""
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

    replicas(family)[0].kill()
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
    texts = [t.text for each in conversations for t in each.turns if t.role == "speaker"]
    unlimited = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=unlimited) as session:
        crowd = Crowd(session, texts, options.pause)

        async def stage(name: str, action: Callable[[], Any], size: int) -> dict[str, Any]:
            crowd.statuses, crowd.versions = Counter(), Counter()
            await crowd.resize(size)
            facts = await asyncio.to_thread(action)
            await asyncio.sleep(2)
            await crowd.resize(0)
            counts = {"statuses": crowd.statuses, "versions": crowd.versions}
            print(json.dumps({"stage": name, "clients": size} | counts | facts), flush=True)
            return counts | facts | {"clean": set(crowd.statuses) == {"200"}}

        kept = {}
        if "promotion" in options.stages:
            promote(bundle)
            new = await stage("promotion", redeploy, clients)
            kept["a promotion drops nothing"] = new["clean"] and set(new["versions"]) == {1, 2}
        if "broken" in options.stages:
            promote(spoil(bundle))
            broken = await stage("broken", redeploy, clients)
            kept["a broken bundle drops nothing"] = broken["clean"] and "refused" in broken
        if "killed" in options.stages:
            killed = await stage("killed", lambda: kill_a_replica(family), clients)
            kept["a killed replica is replaced"] = killed["replicas"][-2:] == [1, 2]
        if "overload" in options.stages:
            flood = await stage("overload", lambda: watch_memory(seconds), 10 * clients)
            _, middle, last = flood["megabytes_by_third"]
            kept["overload gets 429s"] = set(flood["statuses"]) == {"200", "429"}
            kept["memory is flat"] = last <= FLAT * middle
        after = await stage("afterwards", lambda: watch_memory(seconds / 4), clients)
    return kept | {"the usual load is served afterwards": after["clean"]}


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
            promises = asyncio.run(drill(bundle, port, options))
    print(json.dumps(promises))
    sys.exit(not all(promises.values()))


if __name__ == "__main__":
    main()
