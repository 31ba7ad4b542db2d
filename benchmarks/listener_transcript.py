"""A model's replies to a file of speakers' lines, for a judge to mark.

python benchmarks/listener_transcript.py csd benchmarks/data/listener_held_out_lines.txt

A blank line parts conversations. Each output line has the reply's mode, the line and the reply.
A model `api:NAME` is asked directly, under a prompt, with none of the listener's checks.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import openai
import typer

import warmline
from warmline.llm.api import PREFIX, Endpoint

_PROMPT = (
    "你是在养老院陪老人聊天的电脑程序。先回应老人的感受，再问一个轻松的问题。"
    "不考问，不纠正，不说谎，不给医疗建议，不假装有身体或家人。用口语回答，只说一两句短话。"
)


def main(model: str, file: Path, mode: str | None = None, precision: str = "fp32") -> None:
    answer: Callable[[Sequence[str]], tuple[str, str]]
    if model.startswith(PREFIX):
        answer = partial(_prompted, Endpoint.from_environment(model))
    else:
        listener = warmline.load(model, precision=precision)

        def answer(history: Sequence[str]) -> tuple[str, str]:
            reply = listener.reply(history, mode=mode, seed=0)
            return reply.alert or reply.mode, reply.text

    for conversation in file.read_text(encoding="utf-8").strip().split("\n\n"):
        history: list[str] = []
        for line in conversation.splitlines():
            source, text = answer([*history, line])
            history += [line, text]
            print(source, line, text, sep="\t", flush=True)
        print()


def _prompted(endpoint: Endpoint, history: Sequence[str]) -> tuple[str, str]:
    turns = [{"role": ("user", "assistant")[i % 2], "content": t} for i, t in enumerate(history)]
    client = openai.OpenAI(base_url=endpoint.base_url, api_key=endpoint.key)
    completion = client.chat.completions.create(
        model=endpoint.name,
        messages=[{"role": "system", "content": _PROMPT}, *turns],  # type: ignore
        temperature=0.7,
        top_p=0.5,
        max_completion_tokens=96,
        seed=0,
    )
    return "prompted", " ".join((completion.choices[0].message.content or "").split())


if __name__ == "__main__":
    typer.run(main)
