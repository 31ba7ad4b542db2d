"""`warmline prepare` on one conversation, on N and on ten times N: its time and its peak memory.

python -m benchmarks.preparation csd|dcks --data CORPUS [--conversations N]

DCKS runs the `tiny` preset's knowledge model, so that the pipeline's own growth is not hidden.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil
import typer

from benchmarks.speed.harness import BenchmarkOptions, isolated_environment, memory_of
from corpora.conversation import Conversation
from corpora.loading import load_corpus
from warmline.home import corpora_dir


def prepare(family: str, conversations: Sequence[Conversation]) -> dict[str, float]:
    with tempfile.TemporaryDirectory(prefix="warmline-benchmark-") as scratch:
        file = Path(scratch) / "train.jsonl"
        file.write_text("".join(json.dumps(c.to_dict()) + "\n" for c in conversations))
        arguments = ["prepare", family, f"--data={file}", "--preset=tiny", "--json"]
        started, peak = time.monotonic(), 0
        with psutil.Popen(
            [sys.executable, "-m", "warmline_cli", *arguments],
            env=os.environ | isolated_environment(BenchmarkOptions(Path(scratch))),
            stdout=subprocess.PIPE,
        ) as job:
            while job.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, memory_of([job, *job.children(recursive=True)]))
                time.sleep(1)
            if job.returncode:
                raise typer.Exit(job.returncode)
            return {
                "conversations": len(conversations),
                "utterances": json.load(job.stdout)["utterances"],
                "seconds": round(time.monotonic() - started),
                "peak_gib": round(peak / 2**30, 2),
            }


def main(family: str, data: str = typer.Option(), conversations: int = 700) -> None:
    train = load_corpus(data, fetched=corpora_dir()).train
    if 10 * conversations > len(train):
        raise typer.BadParameter(f"{data} has only {len(train):,} training conversations.")
    for count in (1, conversations, 10 * conversations):
        print(json.dumps(prepare(family, train[:count])), flush=True)


if __name__ == "__main__":
    typer.run(main)
