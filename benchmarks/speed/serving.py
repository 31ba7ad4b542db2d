"""`serve` and `latency`: `warmline serve` with its defaults, against batched `generate`."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmarks.speed import baseline_csd, random_models
from benchmarks.speed.baseline_dcks import BaselineDcks
from benchmarks.speed.harness import (
    WARM_UP,
    Benchmark,
    BenchmarkOptions,
    TimedWorkload,
    isolated_environment,
)
from benchmarks.speed.inputs import History, client_histories
from models.comet.network import Seq2Seq
from models.dcks.responder import DcksResponder
from models.knowledge import PROMPTS
from models.responder import Request, Responder
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.precision import load_responder
from warmline.bundle.provenance import Provenance
from warmline.listener.bank import Bank

CLIENTS = 16
_ROLES = {"speaker": "user", "listener": "assistant"}


def write_bundle(family: str, options: BenchmarkOptions, decoder_only: bool = False) -> None:
    model: Responder
    if family == "csd" or decoder_only:
        model = getattr(random_models, family)(options, decoder_only)
    else:
        from warmline.knowledge.building import build_source
        from warmline.knowledge.engine import KnowledgeEngine

        comet = options.scratch / "comet"
        random_models.save_published_comet(options, comet)
        query = random_models.query_settings(options)
        source = build_source(comet, PROMPTS["comet"], query, options.scratch)
        model = random_models.dcks(options, source=KnowledgeEngine(source))
    provenance = Provenance(preset="full", data="nothing: its weights are random")

    def fill(folder: Path) -> None:
        model.save(folder / "model")
        Bank(FAMILIES[family].language, "generated", mode_chosen=True).save(folder)

    Bundle.write(options.scratch / family, FAMILIES[family], provenance, fill)


def run_clients(port: int, family: str, by_client: Sequence[Sequence[History]]) -> int:
    """Run the clients at once and count the full-length replies, which leaves out alerts' lines."""

    def client(histories: Sequence[History]) -> int:
        replies, connection = 0, HTTPConnection("127.0.0.1", port, timeout=300)
        for history in histories:
            messages = [{"role": _ROLES[turn.role], "content": turn.text} for turn in history]
            body = json.dumps({"model": family, "messages": messages, "mode": "generated"})
            headers = {"Content-Type": "application/json"}
            connection.request("POST", "/v1/chat/completions", body, headers)
            response = connection.getresponse()
            answer = json.loads(response.read())
            if response.status != 200:
                raise RuntimeError(f"The endpoint answered {response.status}: {answer}")
            replies += answer["usage"]["completion_tokens"] == random_models.REPLY_TOKENS
        connection.close()
        return replies

    with ThreadPoolExecutor(len(by_client)) as pool:
        return sum(pool.map(client, by_client))


class ReplyWorkload(TimedWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__()
        self.family, self.clients, self.options = family, clients, options
        self.histories = partial(client_histories, family, options.data, clients)

    def facts(self) -> dict[str, Any]:
        facts = {"precision": self.options.reply_precision, "http": not self.options.direct}
        if self.family == "dcks" and self.options.device == "cpu" and find_spec("ctranslate2"):
            facts["comet"] = "ours is in int8, and the peer's in fp32"
        return facts


class WarmlineServer(ReplyWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port, self.not_counted = probe.getsockname()[1], 0
        command = [sys.executable, "-m", "warmline_cli", "serve", str(options.scratch / family)]
        command += ["--json", f"--port={self.port}", f"--precision={options.reply_precision}"]
        command += ["--timeout=300", *(["--accelerator=cpu"] if options.device == "cpu" else [])]
        environment = os.environ | isolated_environment(options)
        server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
        self.enter_context(server)
        self.callback(server.terminate)
        if not (server.stdout and server.stdout.readline()):
            raise RuntimeError("`warmline serve` did not start; its error is above.")

    def run(self, round_number: int) -> float:
        by_client = self.histories(round_number)
        replies = run_clients(self.port, self.family, by_client)
        self.not_counted += sum(map(len, by_client)) - replies
        return replies

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"replies_not_counted": self.not_counted}


class BatchWorkload(ReplyWorkload):
    """This answers the clients' requests as batches, with neither Ray nor HTTP."""

    model: Any

    def run(self, round_number: int) -> float:
        batches = list(zip(*self.histories(round_number), strict=True))
        for histories in batches:
            self.respond(histories)
        return len(batches) * self.clients

    def respond(self, histories: tuple[History, ...]) -> None:
        self.model.respond([Request(turns) for turns in histories])


class DirectResponder(BatchWorkload):
    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        bundle = Bundle.open(options.scratch / family)
        self.model = load_responder(bundle, options.device, options.reply_precision)


class BatchedGenerate(BatchWorkload):
    """It is handed each batch whole, so it pays for no server and waits for no client."""

    def __init__(self, family: str, clients: int, options: BenchmarkOptions) -> None:
        super().__init__(family, clients, options)
        bundle = Bundle.open(options.scratch / family)
        self.replies: Callable[[Sequence[History]], object]
        if family == "csd":
            self.replies = partial(baseline_csd.replies, bundle.load_model(options.device))
        else:
            comet = Seq2Seq.from_name(str(options.scratch / "comet"))
            comet.module.to(options.device)
            model = BaselineDcks(DcksResponder.load(bundle.model_folder, None, options.device))
            self.replies = partial(model.replies, comet=comet, query=random_models.QUERY)

    def run(self, round_number: int) -> float:
        if round_number != WARM_UP:
            return super().run(round_number)
        self.replies(self.histories(WARM_UP)[0])  # it has no cache to fill
        return 1

    def respond(self, histories: tuple[History, ...]) -> None:
        self.replies(histories)


def _benchmarks(clients: int, unit: str, options: BenchmarkOptions) -> list[Benchmark]:
    options = replace(options, direct=options.direct or not find_spec("ray"))
    ours = DirectResponder if options.direct else WarmlineServer
    return [
        Benchmark.against(
            {"batched generate": partial(BatchedGenerate, family, clients, options)},
            family,
            unit,
            ours=partial(ours, family, clients, options),
            prepare=partial(write_bundle, family, options),
        )
        for family in ("csd", "dcks")
    ]


serve_benchmarks = partial(_benchmarks, CLIENTS, "replies/s")
latency_benchmarks = partial(_benchmarks, 1, "ms")
