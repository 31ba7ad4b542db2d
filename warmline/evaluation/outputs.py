"""The files that `warmline evaluate` writes."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpora.errors import InputError
from corpora.files import atomic_file
from warmline.evaluation.replies_file import FORMAT_VERSION, json_lines, reply_record
from warmline.evaluation.systems import System, file_stem


class OutputFolder:
    """The output folder. It is checked before any scoring, so an unusable one wastes no time."""

    def __init__(
        self,
        folder: Path,
        models: Sequence[str],
        generate: bool,
        inputs: Sequence[Path],
        force: bool,
    ) -> None:
        self.folder = folder = folder.expanduser().resolve()
        self.report = folder / "report.html"
        self.results = folder / "results.json"
        self.turns = {name: folder / f"{file_stem(name)}.turns.jsonl" for name in models}
        self.replies = {n: folder / f"{file_stem(n)}.replies.jsonl" for n in models if generate}
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise InputError(f"--out cannot be made: {nearest} is not a folder that you can write.")
        for file in (self.report, self.results, *self.replies.values(), *self.turns.values()):
            if file.exists() and any(map(file.samefile, inputs)):
                raise InputError(f"{file} is given as --replies and would be lost. Change --out.")
            if file.exists() and not force:
                raise InputError(f"{file} exists. Add --force to replace it, or change --out.")

    def write(self, systems: Sequence[System], result: Mapping[str, Any], report: str) -> None:
        texts = {}
        for system in systems:
            if file := self.replies.get(system.name):
                texts[file] = json_lines(
                    reply_record(key, turn.reply, turn.heard.get("emotion"))
                    for key, turn in system.replies.items()
                )
            if file := self.turns.get(system.name):
                texts[file] = json_lines(_turn_records(system))
        texts[self.results] = json.dumps(result, ensure_ascii=False, indent=1)
        texts[self.report] = report
        try:
            for file, text in texts.items():
                with atomic_file(file) as partial:
                    partial.write_text(text, "utf-8")
        except OSError as error:
            raise InputError(
                f"Cannot write to {self.folder}: {error.strerror}. The scores are cached, so a run "
                "with another --out will be quick."
            ) from None


def _turn_records(system: System) -> Iterator[dict[str, Any]]:
    """The lines of a replies file, each with everything else that is known about its turn."""
    for record in system.scored:
        for turn in record.replies:
            key = record.conversation.id, turn.position
            details = {k: v for k, v in asdict(turn).items() if v not in (None, {})}
            del details["position"]
            yield {
                "format_version": FORMAT_VERSION,
                **reply_record(key, turn.reply, turn.heard.get("emotion")),
                "said": record.conversation.turns[turn.position - 1].text,
                **details,
            }
