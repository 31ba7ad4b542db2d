"""A model's default replies to a file of speakers' lines, for a judge to mark.

python benchmarks/listener_transcript.py csd benchmarks/data/listener_held_out_lines.txt

A blank line parts conversations. Each output line has the reply's mode, the line and the reply.
"""

from pathlib import Path

import typer

import warmline


def main(model: str, file: Path) -> None:
    listener = warmline.load(model)
    for conversation in file.read_text(encoding="utf-8").strip().split("\n\n"):
        history: list[str] = []
        for line in conversation.splitlines():
            reply = listener.reply([*history, line])
            history += [line, reply.text]
            print(reply.alert or reply.mode, line, reply.text, sep="\t")
        print()


if __name__ == "__main__":
    typer.run(main)
