"""`warmline chat`: one reply, or a conversation in the terminal. It needs no Ray."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any
from uuid import uuid4

from typer import Argument, Option

from corpora.conversation import Turn
from corpora.errors import InputError
from warmline.printing import AsJson, print_json, print_notices, replace_control_characters

if TYPE_CHECKING:
    from warmline.listener.reply import Reply

Model = Annotated[str, Argument(help="csd, csd@ALIAS, csd/VERSION or a bundle's folder.")]


def chat(
    model: Model,
    text: Annotated[str | None, Argument(help="Leave it out for a conversation.")] = None,
    mode: Annotated[
        str | None,
        Option(metavar="generated|retrieved", help="Write replies, or choose them from the bank."),
    ] = None,
    theme: Annotated[
        str | None, Option(help="Have the listener open on a theme, such as childhood or food.")
    ] = None,
    activity: Annotated[
        str | None,
        Option(metavar="ID", help="Have the listener lead a guided session, such as food."),
    ] = None,
    language: Annotated[
        str | None,
        Option(help="A session's language: simplified, traditional, cantonese or english."),
    ] = None,
    therapy: Annotated[str | None, Option(help="The therapy that replies should have.")] = None,
    strategy: Annotated[str | None, Option(help="The strategy that replies should have.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same reply.")] = None,
    temperature: Annotated[float | None, Option(help="0 takes the likeliest words.")] = None,
    compare: Annotated[
        bool, Option("--compare", help="Answer each line by itself, in both modes, side by side.")
    ] = False,
    as_served: Annotated[
        bool,
        Option("--as-served", help="Say only what a server would: nothing unreviewed of yours."),
    ] = False,
    writer: Annotated[
        str | None, Option(metavar="api:NAME", help="Have this large model word the replies.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Talk to a model."""
    if compare and (mode or theme):
        raise InputError("--compare answers in both modes, so it takes no --mode or --theme.")
    if activity is not None:
        if compare or theme or text is not None:
            raise InputError("--activity is a conversation, with no TEXT, --theme or --compare.")
        from warmline.activities.loading import load_activities
        from warmline.listener.reply import check_choice

        check_choice("session", activity, list(load_activities()))
    elif language:
        raise InputError("--language is for a guided session, so it needs --activity.")
    from warmline.listener.writer import Writer
    from warmline.llm.api import Endpoint
    from warmline.model_lookup import find_bundle

    large_model = Writer(Endpoint.from_environment(writer)) if writer else None
    bundle = find_bundle(model)
    # Importing this here lets a mistyped name be refused without the wait for torch.
    from warmline.listener.listener import Listener

    listener = Listener(bundle, unrestricted=not as_served, writer=large_model)
    print_notices("warning", listener.warnings)
    ask = partial(
        listener.reply, seed=seed, temperature=temperature, therapy=therapy, strategy=strategy
    )
    lines = _typed_lines(keep_empty=bool(activity)) if text is None else [text]
    if compare:
        _compare(ask, lines, as_json)
        return
    turns: list[Turn] = []
    conversation = uuid4().hex

    def answer(theme: str | None = None) -> "Reply":
        reply = ask(
            turns,
            mode=mode,
            theme=theme,
            activity=activity,
            language=language,
            conversation=conversation,
        )
        turns.append(Turn("listener", reply.text))
        if reply.alert:
            print(f"alert: {reply.alert}", file=sys.stderr)
        if as_json:
            print_json(reply.to_dict())
        else:
            print(replace_control_characters(reply.text), flush=True)
            if reply.activity and reply.activity["answers"]:
                print(_progress_and_answers(reply.activity), file=sys.stderr)
        return reply

    if theme is not None or activity:
        answer(theme)
    for line in lines:
        turns.append(Turn("speaker", line))
        reply = answer()
        if reply.activity and reply.activity["finished"]:
            return


def _progress_and_answers(activity: Mapping[str, Any]) -> str:
    answers = replace_control_characters(" | ".join(activity["answers"]))
    return f"[{activity['step']}/{activity['steps']}] {answers}"


def _compare(ask: Callable[..., "Reply"], lines: Iterable[str], as_json: bool) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(show_lines=True)
    for heading in ("said", "retrieved", "generated"):
        table.add_column(heading, overflow="fold")
    for line in lines:
        retrieved = ask(line, mode="retrieved")
        # An alert is the same in both modes, and asking again would tell the carer twice.
        generated = retrieved if retrieved.alert else ask(line, mode="generated")
        replies = {"retrieved": retrieved, "generated": generated}
        if as_json:
            print_json({"said": line} | {mode: reply.to_dict() for mode, reply in replies.items()})
        # A reply that did not come from its column's mode says so.
        cells = [
            reply.text if reply.mode == mode else f"({reply.alert or reply.mode}) {reply.text}"
            for mode, reply in replies.items()
        ]
        table.add_row(*(Text(replace_control_characters(cell)) for cell in (line, *cells)))
    if not as_json:
        Console().print(table)


def _typed_lines(keep_empty: bool) -> Iterator[str]:
    """In a session, an empty line is a silence."""
    interactive = sys.stdin.isatty()
    if interactive:
        print("Type, and press Enter. Ctrl-D ends the conversation.", file=sys.stderr)
    while True:
        if interactive:
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        # Bytes that are not UTF-8 arrive as half surrogate pairs, which cannot be printed.
        if (text := line.encode("utf-8", "replace").decode().strip()) or keep_empty:
            yield text
