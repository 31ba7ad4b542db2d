"""The chat decoder beside TRL in training, and beside llama.cpp in replying.

python -m benchmarks.chat_speed train [--base NAME]     # needs `pip install trl`
python -m benchmarks.chat_speed reply MODEL GGUF        # needs llama-server on PATH
"""

import json
import math
import socket
import subprocess
import tempfile
import time
from abc import abstractmethod
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import requests
import torch
import typer

from benchmarks.chat_parts import bare, decoder_phase
from benchmarks.speed.harness import Benchmark, TimedWorkload, measure
from corpora.conversation import Turn
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.batching import IGNORED
from models.hub import locate
from models.responder import Request
from warmline.bundle.families import FAMILIES
from warmline.bundle.precision import load_responder
from warmline.model_lookup import find_bundle
from warmline.settings import resolve
from warmline.training.batches import epoch_batches
from warmline.training.distributed import DistributedContext
from warmline.training.optimizer_step import OptimizerStep
from warmline.training.precision import native_precision

app = typer.Typer(add_completion=False)
_CONVERSATIONS = 64
_REPLIES_PER_ROUND = 4
_REPLY_CHARACTERS = 30
_PRECISION = native_precision(torch.device("cpu"))


def _decoder_phase(base: str) -> Any:
    small = {"decoder.model": base, "encoder.model": "random-bert"}
    config = resolve(FAMILIES["csd"], "chat", small).model
    train = load_corpus(sample_path("csd"), limit=_CONVERSATIONS).train
    return decoder_phase(config, train)


def _plain_row(phase: Any, window: Any) -> dict[str, list[int]]:
    """A window as TRL reads it. Both sides count these tokens, and not our label tokens."""
    batch = phase.layout.collate([bare(window)])
    is_learnt = (batch["next"][0] != IGNORED).roll(1)
    return {"input_ids": batch["ids"][0].tolist(), "assistant_masks": is_learnt.int().tolist()}


class OurTraining(TimedWorkload):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.phase = phase = _decoder_phase(base)
        self.step = OptimizerStep(phase, DistributedContext(), _PRECISION)
        phase.module.train()
        lengths = list(map(phase.length, phase.train_examples))
        self.batches = cycle(epoch_batches(lengths, phase.schedule.batch_size, "0"))

    def run(self, round_number: int) -> float:
        rows = next(self.batches)
        windows = [self.phase.train_examples[row] for row in rows]
        self.step.step([self.phase.collate(windows, list(map(Random, rows)), 0.0)], 1e-5)
        return sum(len(_plain_row(self.phase, window)["input_ids"]) for window in windows)


class TrlTraining(TimedWorkload):
    """`SFTTrainer`'s batches and step, without the gradient checkpointing that would slow it."""

    def __init__(self, base: str) -> None:
        from datasets import Dataset
        from peft import LoraConfig
        from trl import SFTConfig, SFTTrainer

        super().__init__()
        phase = _decoder_phase(base)
        rank = phase.config.decoder.lora_rank
        self.trainer: Any = SFTTrainer(
            str(locate(base)),
            SFTConfig(
                self.enter_context(tempfile.TemporaryDirectory()),
                per_device_train_batch_size=phase.schedule.batch_size,
                model_init_kwargs={"dtype": torch.float32},
                bf16=_PRECISION == "bf16",
                gradient_checkpointing=False,
                use_cpu=True,
                report_to="none",
            ),
            train_dataset=Dataset.from_list([_plain_row(phase, w) for w in phase.train_examples]),
            peft_config=LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear"),
        )
        self.trainer.create_optimizer()
        self.trainer.current_gradient_accumulation_steps = 1
        self.batches = cycle(self.trainer.get_train_dataloader())

    def run(self, round_number: int) -> float:
        batch, trainer = next(self.batches), self.trainer
        tokens = int(batch["attention_mask"].sum())
        trainer.training_step(trainer.model, batch)
        torch.nn.utils.clip_grad_norm_(trainer.model.parameters(), 1.0)
        trainer.optimizer.step()
        trainer.optimizer.zero_grad()
        return tokens


class _Replying(TimedWorkload):
    """Greedy replies, one at a time. The time includes reading the speaker's line."""

    def __init__(self) -> None:
        super().__init__()
        valid = load_corpus(sample_path("csd"), limit=_CONVERSATIONS).valid
        self.lines = cycle(c.turns[0].text for c in valid if c.turns[0].role == "speaker")

    def run(self, round_number: int) -> float:
        replies = [self.reply(next(self.lines)) for _ in range(_REPLIES_PER_ROUND)]
        return sum(map(len, replies)) / _REPLY_CHARACTERS

    @abstractmethod
    def reply(self, line: str) -> str: ...


class OurReplies(_Replying):
    def __init__(self, model: str) -> None:
        super().__init__()
        self.responder = load_responder(find_bundle(model), "cpu", "int8")

    def reply(self, line: str) -> str:
        return self.responder.respond([Request((Turn("speaker", line),), temperature=0)])[0].text


class LlamaCppReplies(_Replying):
    def __init__(self, gguf: Path) -> None:
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        threads = ["--threads", str(torch.get_num_threads())]
        command = ["llama-server", "-m", str(gguf), "--port", str(port), "-c", "512", *threads]
        server = self.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self.callback(server.terminate)
        self.url = f"http://127.0.0.1:{port}"
        while server.poll() is None:
            with suppress(requests.ConnectionError):
                if requests.get(f"{self.url}/health").ok:
                    return
            time.sleep(0.2)
        raise InputError(f"llama-server could not load {gguf}.")

    def reply(self, line: str) -> str:
        body = {"messages": [{"role": "user", "content": line}], "temperature": 0, "max_tokens": 96}
        answer = requests.post(f"{self.url}/v1/chat/completions", json=body).json()
        return str(answer["choices"][0]["message"]["content"])


@app.command()
def train(base: str = "ibm-granite/granite-4.0-350m", rounds: int = 4) -> None:
    sides = partial(OurTraining, base), partial(TrlTraining, base)
    print(json.dumps(measure(Benchmark("csd", "tokens/s", *sides), rounds, math.inf)))


@app.command()
def reply(model: str, gguf: Path, rounds: int = 5) -> None:
    sides = partial(OurReplies, model), partial(LlamaCppReplies, gguf)
    print(json.dumps(measure(Benchmark("csd", "ms", *sides), rounds, math.inf)))


if __name__ == "__main__":
    app()
