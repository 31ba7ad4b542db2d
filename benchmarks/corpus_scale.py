"""A `tiny` job of a few steps on N times XDailyDialog: its time and its peak memory.

python -m benchmarks.corpus_scale xdailydialog_zh --times 10 [-- OPTIONS OF warmline train csd]

Every utterance of every copy is changed, so no cache helps, and the data is masked as private.
The job's log is shown with the CPU seconds and the driver's memory so far.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Annotated

import psutil
import typer

from benchmarks.speed.harness import BenchmarkOptions, isolated_environment
from corpora.formats.dailydialog import END_OF_UTTERANCE

_FEW_STEPS = [f"--set={each}.schedule.max_steps=5" for each in ("encoder", "classifier", "decoder")]


def perturb(source: Path, target: Path, times: int) -> int:
    """Copy each line, with two characters of the corpus put somewhere into each utterance."""
    random, conversations = Random(0), 0
    for file in sorted(source.glob("*.txt")):
        lines = [line.split(END_OF_UTTERANCE) for line in file.read_text("utf-8").splitlines()]
        corpus = "".join(text for *texts, _ in lines for text in texts)
        with (target / file.name).open("w", encoding="utf-8") as copy:
            for *texts, labels in lines * times:
                for text in texts:
                    at, start = random.randint(0, len(text)), random.randrange(len(corpus))
                    copy.write(text[:at] + corpus[start : start + 2] + text[at:] + END_OF_UTTERANCE)
                copy.write(labels + "\n")
        conversations += len(lines) * times
    return conversations


class Usage:
    """What a job's processes have used, as far as sampling has seen it."""

    def __init__(self, driver: psutil.Process) -> None:
        self.driver, self.seconds = driver, dict[int, float]()
        self.driver_gib = self.worker_gib = 0.0

    def sample(self) -> None:
        with suppress(psutil.Error):
            self.driver_gib = max(self.driver_gib, _peak_gib(self.driver))
            for process in (self.driver, *self.driver.children(recursive=True)):
                with suppress(psutil.Error):
                    self.seconds[process.pid] = sum(process.cpu_times()[:2])
                    if "RayTrainWorker" in "".join(process.cmdline()):
                        self.worker_gib = max(self.worker_gib, _peak_gib(process))

    @property
    def cpu_seconds(self) -> float:
        return sum(self.seconds.values())


def _peak_gib(process: psutil.Process) -> float:
    """Linux's own record of the peak, which counts mapped files and shared memory too."""
    with suppress(OSError, IndexError):
        status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
        return int(status.split("VmHWM:")[1].split()[0]) / 2**20
    return 0.0


def main(
    xdailydialog: Path,
    job_options: Annotated[list[str] | None, typer.Argument()] = None,
    times: int = 1,
) -> None:
    with tempfile.TemporaryDirectory(prefix="warmline-benchmark-") as scratch:
        data, log = Path(scratch, "data"), Path(scratch, "log")
        data.mkdir()
        conversations = perturb(xdailydialog, data, times)
        arguments = ["train", "csd", f"--data={data}", "--preset=tiny", "--workers=1", *_FEW_STEPS]
        started = time.monotonic()
        with (
            log.open("w") as output,
            log.open(encoding="utf-8", errors="replace") as lines,
            psutil.Popen(
                [sys.executable, "-m", "warmline_cli", *arguments, *(job_options or ())],
                env=os.environ | isolated_environment(BenchmarkOptions(Path(scratch))),
                stdout=subprocess.DEVNULL,
                stderr=output,
            ) as job,
        ):
            usage = Usage(job)
            while job.poll() is None:
                time.sleep(1)
                usage.sample()
                for line in lines:
                    so_far = f"{usage.cpu_seconds:5.0f} s {usage.driver_gib:5.2f} GiB"
                    print(so_far, line.rstrip(), file=sys.stderr)
        if job.returncode:
            raise typer.Exit(job.returncode)
    result = {
        "conversations": conversations,
        "cpu_ms_per_conversation": 1000 * usage.cpu_seconds / conversations,
        "wall_ms_per_conversation": 1000 * (time.monotonic() - started) / conversations,
        "driver_peak_gib": usage.driver_gib,
        "worker_peak_gib": usage.worker_gib,
    }
    print(json.dumps({name: round(value, 2) for name, value in result.items()}))


if __name__ == "__main__":
    typer.run(main)
