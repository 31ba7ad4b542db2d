"""The Ray Data stage that asks the user's large model. Each answer is kept, and paid for once."""

import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

import pyarrow as pa

from corpora.errors import InputError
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
from warmline.llm.completion import Answer, ChatModel, ChatRequest, Completion, Refused
from warmline.llm.journal import FORMAT_VERSION, Journal, TextToKeep, whole_text

log = logging.getLogger("warmline")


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
    """With a ``journal``, it saves each answer as that comes, and not when the batch ends."""

    def __init__(self, make_model: Callable[[], ChatModel], journal: Journal | None) -> None:
        self.model, self.journal, self.has_failed = make_model(), journal, False

    def __call__(self, block: pa.Table) -> pa.Table:
        """After a failure nothing more is asked, since it would most likely fail too."""
        requests, answers = list(map(pickle.loads, block["request"].to_pylist())), []
        for request, result in () if self.has_failed else self.model.complete(requests):
            if self.journal and isinstance(result, Completion):
                self.journal.append(request, result)
            self.has_failed |= not isinstance(result, Completion | Refused)
            answers.append((request, result))
        return pa.table({"answers": [pickle.dumps(answers)]})


@dataclass
class CompletionStage:
    make_model: Callable[[], ChatModel]
    # An API has none. Its one actor runs beside the driver, where the journal and the key are.
    placement: WorkerPlacement | None
    options: LargeModelOptions
    journal: Journal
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
        """A request that was refused gets an empty answer, and is sent again by a later run."""
        missing = {r.digest: r for r in requests if r.digest not in self.answers}
        advance(len(requests) - len(missing))
        failures = []
        for request, result in self._ask(list(missing.values())):
            advance(1)
            if isinstance(result, Exception):
                failures.append(result)
                continue
            if self.placement:
                self.journal.append(request, result)
            self.answers[request.digest] = result
            self.spent.add(result.prompt_tokens, result.completion_tokens)
        for failure in failures:
            if isinstance(failure, Fault):
                raise Fault(f"{failure} The answers so far are kept: run the command again.")
            if not isinstance(failure, Refused) or not self.answers:
                raise InputError(str(failure))
        return [self.answers.get(request.digest, Completion("")) for request in requests]

    def _ask(self, requests: Sequence[ChatRequest]) -> Iterator[Answer]:
        if not requests:
            return
        self.start_ray()
        table = pa.table({"request": list(map(pickle.dumps, requests))})
        size = self.options.concurrency
        blocks = [table.slice(at, size) for at in range(0, len(table), size)]
        arguments = [self.make_model, None if self.placement else self.journal]
        for shard in map_in_pool(_CompletionActor, arguments, blocks, self.placement):
            for answers in shard["answers"].to_pylist():
                yield from pickle.loads(answers)


@contextmanager
def completion_stage(
    model: str,
    options: LargeModelOptions,
    resources: ResourceOptions,
    text_to_keep: TextToKeep = whole_text,
) -> Iterator[CompletionStage]:
    """``model`` is `api:NAME`, or a chat model's name or folder. A bad one is refused at once."""
    make_model: Callable[[], ChatModel]
    if model.startswith(PREFIX):
        endpoint = Endpoint.from_environment(model)
        log.info("Asking %s at %s", endpoint.name, endpoint.host)
        placement, source = None, f"{model} {endpoint.base_url}"
        make_model = partial(ApiModel, endpoint, options.rpm)
    else:
        from warmline.llm.local import LocalModel, check_chat_model

        source = str(Path(model).resolve()) if Path(model).is_dir() else model
        check_chat_model(source)
        # Half-precision weights are doubled on a CPU.
        gib = 2 * inference_gib(locate(source))
        capacity = cluster_capacity()
        placement = place(capacity, resources.workers, resources.accelerator, gib)
        make_model = partial(LocalModel, source, placement.device, placement.cpus_each)

    name = f"v{FORMAT_VERSION}-{sha256(source.encode()).hexdigest()[:16]}.jsonl"
    journal = Journal(cache_dir() / "completions" / name, text_to_keep)
    with ExitStack() as stack:

        @cache
        def start_ray() -> None:
            if placement:
                stack.enter_context(preflight(capacity, placement, resources.wait))
            stack.enter_context(ray_session(placement.cpus if placement else 0))

        yield CompletionStage(make_model, placement, options, journal, start_ray, journal.read())
