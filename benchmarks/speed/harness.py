"""Timing workloads in alternating rounds, each in a process of its own."""

import multiprocessing
import os
import resource
import signal
import sys
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from corpora.errors import InputError

WARM_UP = 0  # the number of the round that is not counted
PROJECT = Path(__file__).resolve().parents[2]
_MIN_ROUNDS = 3


@dataclass(frozen=True)
class BenchmarkOptions:
    scratch: Path
    data: Path | None = None
    device: str = "cpu"
    fp32: bool = False
    direct: bool = False
    tiny: bool = False
    int8: bool = False

    @property
    def reply_precision(self) -> str:
        return "int8" if self.int8 else "fp32"

    @property
    def accelerator(self) -> str:
        return "cpu" if self.device == "cpu" else "any"


class TimedWorkload(ExitStack):
    """One side of a benchmark. Its ``__init__`` is not timed."""

    @abstractmethod
    def run(self, round_number: int) -> float:
        """Do one round's work, and return how many units of work that was."""

    def facts(self) -> dict[str, Any]:
        """Anything else to report after the last round."""
        return {}


@dataclass(frozen=True)
class Benchmark:
    family: str
    unit: str  # a rate such as "replies/s", or "ms" for the time that one unit of work takes
    ours: Callable[[], TimedWorkload]
    baseline: Callable[[], TimedWorkload]
    prepare: Callable[[], object] | None = None  # this writes the files that the sides load
    # What a user would pick instead of ours, by name. The baseline itself may be one of them.
    peers: Mapping[str, Callable[[], TimedWorkload]] = field(default_factory=dict)

    @classmethod
    def against(
        cls,
        peers: Mapping[str, Callable[[], TimedWorkload]],
        family: str,
        unit: str,
        ours: Callable[[], TimedWorkload],
        prepare: Callable[[], object] | None = None,
    ) -> "Benchmark":
        """A benchmark whose baseline is its first peer."""
        return cls(family, unit, ours, next(iter(peers.values())), prepare, peers)


def rounded(value: float) -> float:
    """Round to three significant digits."""
    return float(f"{value:.3g}")


def isolated_environment(options: BenchmarkOptions) -> dict[str, str]:
    """Variables that keep a benchmark away from the user's registry, cluster and alert channels."""
    unset = ["MLFLOW_TRACKING_URI", *(name for name in os.environ if name.startswith("WARMLINE_"))]
    return dict.fromkeys(unset, "") | {
        "WARMLINE_HOME": str(options.scratch / "home"),
        "RAY_ADDRESS": "local",
        # Ray's workers must be able to import this package too.
        "PYTHONPATH": os.pathsep.join(filter(None, [str(PROJECT), os.environ.get("PYTHONPATH")])),
    }


def prepare(benchmarks: Sequence[Benchmark]) -> None:
    """Prepare the benchmarks in parallel, since building a model keeps only one core busy."""
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for future in [pool.submit(b.prepare) for b in benchmarks if b.prepare]:
            future.result()


def measure(benchmark: Benchmark, rounds: int, seconds: float) -> dict[str, Any]:
    """Run the sides in turn for ``rounds``, or for fewer if the next would pass ``seconds``."""
    deadline = time.monotonic() + seconds
    with ExitStack() as stack:
        makers = dict.fromkeys([benchmark.ours, *benchmark.peers.values(), benchmark.baseline])
        sides = {make: stack.enter_context(_WorkloadProcess(make)) for make in makers}
        for side in sides.values():
            side.receive()  # wait until it is ready
        for round_number in range(rounds + 1):
            began = time.monotonic()
            _run_round(list(sides.values()), round_number)
            now = time.monotonic()
            if round_number >= _MIN_ROUNDS and now + (now - began) > deadline:
                break
        ours, baseline = sides[benchmark.ours], sides[benchmark.baseline]
        peers = {name: sides[make] for name, make in benchmark.peers.items()}
        return compare_rates(ours.rates, baseline.rates, benchmark.unit) | {
            **_compare_with_peers(ours, peers, benchmark.unit),
            "family": benchmark.family,
            "peak_gib": {"ours": ours.peak_gib(), "baseline": baseline.peak_gib()},
            "facts": ours.call("facts"),
        }


def _run_round(sides: Sequence["_WorkloadProcess"], round_number: int) -> None:
    for side in reversed(sides) if round_number % 2 else sides:
        with ExitStack() as waiting:
            for other in sides:
                if other is not side:
                    waiting.enter_context(other.suspended())
            rate = side.call("rate", round_number)
        if round_number != WARM_UP:
            side.rates.append(rate)


def _compare_with_peers(
    ours: "_WorkloadProcess", peers: Mapping[str, "_WorkloadProcess"], unit: str
) -> dict[str, Any]:
    """``peer`` and ``peer_ratio`` are those of the first peer, if there is one."""
    rows = []
    for name, side in peers.items():
        result = compare_rates(ours.rates, side.rates, unit)
        figures = {"peer": result["baseline"], "peer_ratio": result["ratio"]}
        rows.append({"name": name, **figures, "spread": result["spread"], "gib": side.peak_gib()})
    first = rows[0] if rows else {}
    return {"peer": first.get("peer"), "peer_ratio": first.get("peer_ratio"), "peers": rows}


def compare_rates(ours: Sequence[float], baseline: Sequence[float], unit: str) -> dict[str, Any]:
    """The ratio is the median of each round's ratio, so a machine's slow spell cancels out."""

    def typical(rates: Sequence[float]) -> float:
        return rounded(1000 / median(rates) if unit == "ms" else median(rates))

    ratios = [a / b for a, b in zip(ours, baseline, strict=True)]
    return {
        "ours": typical(ours),
        "baseline": typical(baseline),
        "unit": unit,
        "ratio": rounded(median(ratios)),
        "spread": [rounded(min(ratios)), rounded(max(ratios))],
        "rounds": len(ratios),
    }


def memory_of(processes: list[Any]) -> int:
    """The bytes that psutil's processes hold. Shared pages count once where the OS can tell."""
    total = 0
    for process in processes:
        with suppress(sys.modules["psutil"].Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total


class _WorkloadProcess(ExitStack):
    def __init__(self, make_workload: Callable[[], TimedWorkload]) -> None:
        super().__init__()
        context = multiprocessing.get_context("spawn")
        self._pipe, child_pipe = context.Pipe()
        self._process = context.Process(target=_serve_calls, args=(make_workload, child_pipe))
        self._process.start()
        child_pipe.close()
        self.callback(self._process.join)
        self.callback(self._pipe.close)
        self._tree_peak = 0
        self.rates: list[float] = []

    def call(self, name: str, *arguments: object) -> Any:
        self._pipe.send((name, arguments))
        result = self.receive()
        self._tree_peak = max(self._tree_peak, memory_of(self._process_tree()))
        return result

    def receive(self) -> Any:
        try:
            result = self._pipe.recv()
        except EOFError:
            raise RuntimeError("A side of the benchmark died; its error is above.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def peak_gib(self) -> float:
        return rounded(self.call("peak", self._tree_peak) / 2**30)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Stop this side's processes, since even an idle Ray would slow the others."""
        processes = self._process_tree()
        try:
            _send_signal(processes, signal.SIGSTOP)
            yield
        finally:
            _send_signal(processes, signal.SIGCONT)

    def _process_tree(self) -> list[Any]:
        try:
            import psutil
        except ModuleNotFoundError:  # then there is no Ray either
            return []
        root = psutil.Process(self._process.pid)
        return [root, *root.children(recursive=True)]


def _send_signal(processes: list[Any], number: int) -> None:
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


def _serve_calls(make_workload: Callable[[], TimedWorkload], pipe: Connection) -> None:
    """The main function of a workload's process."""
    os.dup2(2, 1)  # standard output is kept for the results
    import torch

    def rate(round_number: int) -> float:
        began = time.perf_counter()
        units = workload.run(round_number)
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        return units / (time.perf_counter() - began)

    def peak(tree_peak: int) -> float:
        """The GPU's peak bytes if it is in use, or else those of this process or of its tree."""
        if torch.cuda.is_initialized():
            return torch.cuda.max_memory_allocated()
        if sys.platform == "darwin":
            return max(tree_peak, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        # On Linux, ru_maxrss starts at the parent's value.
        kib = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
        return max(tree_peak, 1024 * int(kib))

    try:
        with make_workload() as workload, suppress(EOFError, BrokenPipeError):
            calls: dict[str, Any] = {"rate": rate, "peak": peak, "facts": workload.facts}
            pipe.send(None)
            while True:
                name, arguments = pipe.recv()
                pipe.send(calls[name](*arguments))
    except (InputError, ModuleNotFoundError) as error:
        pipe.send(error)
