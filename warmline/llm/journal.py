"""The answers that a large model has given, kept so that none is paid for twice."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from corpora.files import atomic_file
from warmline.llm.completion import ChatRequest, Completion

FORMAT_VERSION = 1
# Returns the text to keep of an answer, or None to ask again in a later run.
TextToKeep = Callable[[ChatRequest, Completion], str | None]


def whole_text(_: ChatRequest, completion: Completion) -> str:
    return completion.text


@dataclass(frozen=True)
class Journal:
    """A file with a line for each answer, under its request's digest. It holds no request."""

    file: Path
    text_to_keep: TextToKeep = whole_text

    def append(self, request: ChatRequest, completion: Completion) -> None:
        if (text := self.text_to_keep(request, completion)) is None:
            return
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("a", encoding="utf-8") as stream:
            stream.write(_line(request.digest, replace(completion, text=text)))

    def read(self) -> dict[str, Completion]:
        answers = {}
        for line in self.file.read_text(encoding="utf-8").split("\n") if self.file.exists() else ():
            with suppress(ValueError):
                record = json.loads(line)
                digest = record.pop("digest")
                answers[digest] = Completion(**record)
        return answers

    def delete(self, digests: Collection[str]) -> None:
        kept = [_line(*answer) for answer in self.read().items() if answer[0] not in digests]
        with atomic_file(self.file) as partial:
            partial.write_text("".join(kept), encoding="utf-8")


def _line(digest: str, completion: Completion) -> str:
    """The line break comes first, to close any line that a killed job left half written."""
    return "\n" + json.dumps({"digest": digest, **asdict(completion)})
