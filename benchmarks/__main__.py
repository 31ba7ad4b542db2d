"""python -m benchmarks [NAME ...] [--json] [--device cuda]
python -m benchmarks gpu [--json]
"""

import argparse
import json
import pkgutil
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.speed.harness import PROJECT, BenchmarkOptions, measure, prepare
from corpora.errors import InputError

BENCHMARKS = {
    "knowledge": "knowledge:benchmarks",
    "workspace": "workspace:benchmarks",
    "train-dcks": "training:dcks_benchmarks",
    "train-csd": "training:csd_benchmarks",
    "ray-overhead": "ray_overhead:benchmarks",
    "serve": "serving:serve_benchmarks",
    "latency": "serving:latency_benchmarks",
    "ceiling": "plain_decoders:benchmarks",
}
NAMES = (*BENCHMARKS, "gpu")
_DEFAULT_DATA = PROJECT.parent / "shared" / "data"
# On a slow machine fewer rounds are run, so that each benchmark ends within five minutes.
_SECONDS = 255


def parse_arguments() -> argparse.Namespace:
    """This uses argparse, since a bare GPU machine has only torch and transformers."""
    parser = argparse.ArgumentParser("python -m benchmarks", description="See docs/speed.md.")
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)} (default), gpu")
    add("--json", action="store_true", help="print a JSON line for each family")
    add("--device", choices=("cpu", "cuda"), help="default: cuda for gpu, and otherwise cpu")
    add("--family", choices=("csd", "dcks"), help="default: each")
    add("--data", type=Path, help="holds empatheticdialogues/ and xdailydialog_zh/")
    add("--fp32", action="store_true", help="train in fp32, even where 16 bits are native")
    add("--int8", action="store_true", help="ours replies in int8, as does CTranslate2 in ceiling")
    add("--direct", action="store_true", help="serve and latency use neither Ray nor HTTP")
    add("--rounds", type=int, default=5)
    add("--tiny", action="store_true", help="tiny models, only to see that a benchmark runs")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(NAMES)}")
    if args.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if args.data is None and _DEFAULT_DATA.is_dir():
        args.data = _DEFAULT_DATA
    return args


def format_result(result: dict[str, Any]) -> str:
    def against(name: str, figure: float, ratio: float, spread: list[float]) -> str:
        return f"  {ratio:g}× ({spread[0]:g} to {spread[1]:g}) {name}, at {figure:g}"

    heading = "{name}, {family}: {ours:g} {unit}, in {peak_gib[ours]:g} GiB".format(**result)
    peers = [against(p["name"], p["peer"], p["peer_ratio"], p["spread"]) for p in result["peers"]]
    if (result["baseline"], result["ratio"]) != (result["peer"], result["peer_ratio"]):
        peers.append(against("the baseline", result["baseline"], result["ratio"], result["spread"]))
    facts = [f"  {name}: {value}" for name, value in result["facts"].items()]
    return "\n".join([heading, *peers, *facts])


def run_gpu_checks(args: argparse.Namespace) -> bool:
    from benchmarks.gpu import run_checks

    def report(result: dict[str, Any]) -> None:
        line = "  ".join(f"{name}: {value}" for name, value in result.items())
        print(json.dumps({"name": "gpu"} | result) if args.json else line, flush=True)

    with tempfile.TemporaryDirectory(prefix="warmline-benchmark-") as scratch:
        options = BenchmarkOptions(Path(scratch), args.data, args.device or "cuda", tiny=args.tiny)
        return run_checks([args.family] if args.family else ["csd", "dcks"], options, report)


def run_benchmark(name: str, args: argparse.Namespace) -> None:
    deadline = time.monotonic() + _SECONDS
    with tempfile.TemporaryDirectory(prefix="warmline-benchmark-") as scratch:
        options = BenchmarkOptions(
            Path(scratch),
            args.data,
            args.device or "cpu",
            fp32=args.fp32,
            direct=args.direct,
            tiny=args.tiny,
            int8=args.int8,
        )
        benchmarks = pkgutil.resolve_name(f"benchmarks.speed.{BENCHMARKS[name]}")(options)
        benchmarks = [b for b in benchmarks if args.family in (None, b.family)]
        prepare(benchmarks)
        for done, benchmark in enumerate(benchmarks):
            seconds = (deadline - time.monotonic()) / (len(benchmarks) - done)
            result = {"name": name} | measure(benchmark, args.rounds, seconds)
            print(json.dumps(result) if args.json else format_result(result), flush=True)


def main() -> int:
    """A benchmark that cannot run here does not stop the others."""
    args, status = parse_arguments(), 0
    # SIGTERM must unwind the stack, so that a suspended side is resumed and can end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if args.data is None:
        print("Without --data, the inputs are the model-written samples.", file=sys.stderr)
    for name in args.names or BENCHMARKS:
        try:
            if name != "gpu":
                run_benchmark(name, args)
            elif not run_gpu_checks(args):
                status = 1
        except (InputError, ModuleNotFoundError) as error:
            print(f"error: {name} cannot run. {error}", file=sys.stderr)
            status = 2
    return status


if __name__ == "__main__":
    sys.exit(main())
