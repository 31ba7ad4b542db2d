"""The Ray Data stage that asks the user's large model. Each answer is kept, and paid for once."""

import json
import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import pyarrow as pa

from models.hub import locate
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.memory import inference_gib
from ray_jobs.cluster.placement import WorkerPlacement, cluster_capacity, place
from ray_jobs.cluster.preflight import preflight
from ray_jobs.data.actor_pool import map_in_pool
from ray_jobs.options import LargeModelOptions, ResourceOptions
from warmline.errors import Fault
from warmline.home import cache_dir
from warmline.llm.api import PREFIX, ApiModel, Endpoint
from warmline.llm.completion import ChatModel, ChatRequest, Completion

log = logging.getLogger("warmline")
FORMAT_VERSION = 1


@dataclass
class Usage:
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def add(self, prompt_tokens: int, completion_tokens: int) -> None:
        self.requests += 1
        self.prompt_tokens += prompt_tokens
        self.completion_tokens += completion_tokens

    def to_dict(self, prices: tuple[float, float] | None) -> dict[str, float]:
        if not prices:
            return asdict(self)
        cost = (prices[0] * self.prompt_tokens + prices[1] * self.completion_tokens) / 1e6
        return asdict(self) | {"cost": round(cost, 4)}


class _CompletionActor:
    def __init__(self, make_model: Callable[[], ChatModel]) -> None:
        self.model = make_model()
        self.failure: Exception | None = None

    def __call__(self, block: pa.Table) -> pa.Table:
        """After a failure nothing more is asked, since it would most likely fail too."""
        requests = list(map(pickle.loads, block["request"].to_pylist()))
        results = [self.failure] * len(requests) if self.failure else self.model.complete(requests)
        self.failure = next((each for each in results if isinstance(each, Exception)), None)
        return pa.table({"digest": block["digest"], "result": list(map(pickle.dumps, results))})


@dataclass
class CompletionStage:
    make_model: Callable[[], ChatModel]
    placement: WorkerPlacement
    options: LargeModelOptions
    # It has a line for each answer, under its request's digest. It holds no request's text.
    journal: Path
    # Ray starts only once something has to be asked.
    start_ray: Callable[[], None]
    answers: dict[str, Completion] = field(default_factory=dict)
    spent: Usage = field(default_factory=Usage)

    def estimate(self, requests: Sequence[ChatRequest], lengths: Sequence[int]) -> dict[str, float]:
        """Log and return what the unanswered requests will take, given their answers' lengths."""
        usage = Usage()
        for request, length in zip(requests, lengths, strict=True):
            if request.digest not in self.answers:
                usage.add(request.estimated_tokens, length)
        estimate = usage.to_dict(self.options.prices)
        log.info(
            "Estimate: %s requests, with about %s prompt and %s completion tokens%s",
            *(f"{number:,}" for number in asdict(usage).values()),
            f", which cost {estimate['cost']:,.2f}" if "cost" in estimate else "",
        )
        return estimate

    def complete(
        self, requests: Sequence[ChatRequest], advance: Callable[[int], None]
    ) -> list[Completion]:
        digests = [request.digest for request in requests]
        missing = {d: r for d, r in zip(digests, requests, strict=True) if d not in self.answers}
        advance(len(requests) - len(missing))
        if missing:
            self.start_ray()
        table = pa.table(
            {"digest": list(missing), "request": list(map(pickle.dumps, missing.values()))}
        )
        size, failure = self.options.concurrency, None
        blocks = [table.slice(at, size) for at in range(0, len(table), size)]
        for shard in map_in_pool(_CompletionActor, [self.make_model], blocks, self.placement):
            for row in shard.to_pylist():
                if isinstance(result := pickle.loads(row["result"]), Exception):
                    failure = failure or result
                else:
                    self._keep(row["digest"], result)
                    advance(1)
        if isinstance(failure, Fault):
            raise Fault(f"{failure} The answers so far are kept: run the same command to go on.")
        if failure:
            raise failure
        return [self.answers[digest] for digest in digests]

    def _keep(self, digest: str, completion: Completion) -> None:
        self.journal.parent.mkdir(parents=True, exist_ok=True)
        with self.journal.open("a", encoding="utf-8") as file:
            # The line break comes first, to close any line that a killed job left half written.
            file.write("\n" + json.dumps({"digest": digest, **asdict(completion)}))
        self.answers[digest] = completion
        self.spent.add(completion.prompt_tokens, completion.completion_tokens)


@contextmanager
def completion_stage(
    model: str, options: LargeModelOptions, resources: ResourceOptions
) -> Iterator[CompletionStage]:
    """``model`` is `api:NAME`, or a chat model's name or folder. A bad one is refused at once."""
    capacity = cluster_capacity()
    make_model: Callable[[], ChatModel]
    if model.startswith(PREFIX):
        endpoint = Endpoint.from_environment(model)
        log.info("Asking %s at %s", endpoint.name, endpoint.host)
        # One actor sends every request, so that it can keep to the rate limit.
        placement, source = WorkerPlacement(1, 1, gpu=False), f"{model} {endpoint.base_url}"
        make_model = partial(ApiModel, endpoint, options.rpm)
    else:
        from warmline.llm.local import LocalModel, check_chat_model

        source = str(Path(model).resolve()) if Path(model).is_dir() else model
        check_chat_model(source)
        # Half-precision weights are doubled on a CPU.
        gib = 2 * inference_gib(locate(source))
        placement = place(capacity, resources.workers, resources.accelerator, gib)
        make_model = partial(LocalModel, source, placement.device)

    name = f"v{FORMAT_VERSION}-{sha256(source.encode()).hexdigest()[:16]}.jsonl"
    journal = cache_dir() / "completions" / name
    with ExitStack() as stack:

        @cache
        def start_ray() -> None:
            stack.enter_context(preflight(capacity, placement, resources.wait))
            stack.enter_context(ray_session(placement.cpus))

        yield CompletionStage(make_model, placement, options, journal, start_ray, _read(journal))


def _read(journal: Path) -> dict[str, Completion]:
    answers = {}
    for line in journal.read_text(encoding="utf-8").splitlines() if journal.exists() else ():
        with suppress(ValueError):
            record: dict[str, Any] = json.loads(line)
            digest = record.pop("digest")
            answers[digest] = Completion(**record)
    return answers
