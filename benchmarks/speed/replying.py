"""`serve` and `latency`: `warmline serve`, against `generate` behind a one-thread HTTP server."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import Any

from benchmarks.speed import blank_models, plain_csd
from benchmarks.speed.crowd import ROLES, History, converse, scripts
from benchmarks.speed.plain_dcks import PlainDcks
from benchmarks.speed.private import private_home
from benchmarks.speed.race import WARM_UP, Conditions, Race, Side
from corpora.conversation import Turn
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
# Of a round's requests, the slow way answers those of so many clients, who change each round.
_PLAIN_CLIENTS = {"csd": 3, "dcks": 1}


def write_bundle(family: str, conditions: Conditions) -> None:
    model: Responder
    if family == "csd":
        model = blank_models.csd(conditions)
    else:
        from warmline.knowledge.building import build_source
        from warmline.knowledge.engine import KnowledgeEngine

        blank_models.published_comet(conditions, comet := conditions.scratch / "comet")
        query = blank_models.query_for(conditions)
        source = build_source(comet, PROMPTS["comet"], query, conditions.scratch)
        model = blank_models.dcks(conditions, KnowledgeEngine(source))
    origin = Provenance(preset="full", data="nothing: its weights are random")

    def fill(folder: Path) -> None:
        model.save(folder / "model")
        Bank(FAMILIES[family].language, "generated", mode_chosen=True).save(folder)

    Bundle.write(conditions.scratch / family, FAMILIES[family], origin, fill)


def precision(conditions: Conditions) -> str:
    return "int8" if conditions.device == "cpu" and not conditions.fp32 else "fp32"


class _Replier(Side):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__()
        self.family, self.clients, self.conditions = family, clients, conditions
        self.bundle = Bundle.open(conditions.scratch / family)
        self.talks = partial(scripts, family, conditions, clients)

    def facts(self) -> dict[str, Any]:
        return {"precision": precision(self.conditions), "http": not self.conditions.direct}


class Served(_Replier):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__(family, clients, conditions)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port, self.refused = probe.getsockname()[1], 0
        options = {"port": self.port, "precision": precision(conditions), "timeout": 300}
        options |= {"max-replicas": 1, "batch": CLIENTS}
        if conditions.device == "cpu":
            options |= {"accelerator": "cpu", "cpus": os.cpu_count()}
        arguments = [f"--{name}={value}" for name, value in options.items()]
        server = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "warmline_cli",
                "serve",
                self.bundle.folder,
                "--json",
                *arguments,
            ],
            env=os.environ | private_home(conditions),
            stdout=subprocess.PIPE,
        )
        self.enter_context(server)
        self.callback(server.terminate)
        if not (server.stdout and server.stdout.readline()):
            raise RuntimeError("`warmline serve` did not start; its error is above.")

    def run(self, number: int) -> float:
        whole = converse(self.port, self.family, talks := self.talks(number))
        self.refused += sum(map(len, talks)) - whole
        return whole

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"replies_not_counted": self.refused}


class Direct(_Replier):
    """The clients' requests as batches, with neither Ray nor HTTP."""

    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__(family, clients, conditions)
        self.model = load_responder(self.bundle, conditions.device, precision(conditions))

    def run(self, number: int) -> float:
        batches = zip(*self.talks(number), strict=True)
        return sum(len(self.model.respond([Request(turns) for turns in each])) for each in batches)


class Plain(_Replier):
    def __init__(self, family: str, clients: int, conditions: Conditions) -> None:
        super().__init__(family, clients, conditions)
        self.reply: Callable[[History], list[int]]
        if family == "csd":
            self.reply = partial(plain_csd.reply, self.bundle.load_model(conditions.device))
        else:
            comet = Seq2Seq.named(str(conditions.scratch / "comet"))
            comet.module.to(conditions.device)
            model = DcksResponder.load(self.bundle.model_folder, None, conditions.device)
            self.reply = partial(PlainDcks(model).reply, comet=comet, query=blank_models.QUERY)
        if not conditions.direct:
            server = self.enter_context(HTTPServer(("127.0.0.1", 0), partial(_Handler, self.reply)))
            Thread(target=server.serve_forever, daemon=True).start()
            self.callback(server.shutdown)
            self.port = server.server_port

    def run(self, number: int) -> float:
        talks = self.talks(number)
        count = 1 if number == WARM_UP else min(_PLAIN_CLIENTS[self.family], len(talks))
        talks = [talks[(number * count + at) % len(talks)] for at in range(count)]
        if self.conditions.direct:
            return len([self.reply(history) for talk in talks for history in talk])
        return converse(self.port, self.family, talks)


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, reply: Callable[[History], list[int]], *arguments: Any) -> None:
        self.reply = reply
        super().__init__(*arguments)

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        roles: dict[str, Any] = {theirs: ours for ours, theirs in ROLES.items()}
        ids = self.reply(tuple(Turn(roles[each["role"]], each["content"]) for each in messages))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"usage": {"completion_tokens": len(ids)}}).encode())


def _races(clients: int, unit: str, conditions: Conditions) -> list[Race]:
    conditions = replace(conditions, direct=conditions.direct or not find_spec("ray"))
    return [
        Race(
            family,
            unit,
            partial(Direct if conditions.direct else Served, family, clients, conditions),
            partial(Plain, family, clients, conditions),
            partial(write_bundle, family, conditions),
        )
        for family in ("csd", "dcks")
    ]


serve_races = partial(_races, CLIENTS, "replies/s")
latency_races = partial(_races, 1, "ms")
