"""`warmline chat`: one reply, or a conversation in the terminal. It needs no Ray."""

import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

import warmline
from corpora.conversation import Turn
from warmline_cli.printing import AsJson, inert, print_json

Model = Annotated[str, Argument(help="csd, csd@ALIAS, csd/VERSION or a bundle's folder.")]


def chat(
    model: Model,
    text: Annotated[str | None, Argument(help="Leave it out for a conversation.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same reply.")] = None,
    temperature: Annotated[float | None, Option(help="0 takes the likeliest words.")] = None,
    therapy: Annotated[str | None, Option(help="The therapy that replies should have.")] = None,
    strategy: Annotated[str | None, Option(help="The strategy that replies should have.")] = None,
    as_json: AsJson = False,
) -> None:
    """Talk to a model."""
    listener = warmline.load(model)
    turns: list[Turn] = []
    for said in _typed_lines() if text is None else [text]:
        turns.append(Turn("speaker", said))
        reply = listener.reply(
            turns, seed=seed, temperature=temperature, therapy=therapy, strategy=strategy
        )
        turns.append(Turn("listener", reply.text))
        if as_json:
            print_json(reply.to_dict())
        else:
            print(inert(reply.text), flush=True)


def _typed_lines() -> Iterator[str]:
    interactive = sys.stdin.isatty()
    if interactive:
        print("Type, and press Enter. Ctrl-D ends the conversation.", file=sys.stderr)
    while True:
        if interactive:
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        if line.strip():
            yield line.strip()
