"""Measures how many names masking finds, and how much ordinary talk it changes.

    python -m benchmarks.names [--tuning] [--cped FOLDER]

No list of names is given, and each marked turn is a conversation by itself.
"""

import csv
import json
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated
from zlib import crc32

import typer

from corpora.conversation import Conversation, Turn
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.deidentification.masking import Masker
from warmline.language import HAN

_DATA = Path(__file__).parent / "data"
_MARK = re.compile(r"\{(?P<name>.*?)}|<(?P<number>.*?)>")


def missed_details(lines: Sequence[str]) -> dict[str, list[tuple[str, bool]]]:
    """Return each marked detail, and whether any of a name or any digit of a number is left."""
    texts = [re.sub("[{}<>]", "", line) for line in lines]
    masker = Masker(Conversation("", (Turn("speaker", text),)) for text in texts)
    details: dict[str, list[tuple[str, bool]]] = {}
    for line, text in zip(lines, texts, strict=True):
        masked = {index for span in masker.find([text])[0] for index in range(*span)}
        for count, mark in enumerate(_MARK.finditer(line)):
            detail, start = mark[0][1:-1], mark.start() - 2 * count
            # The 阿 of 阿贵 tells nothing.
            telling = r"[^\s阿]" if mark["name"] else r"[\d零幺二八十@]"
            is_missed = any(
                start + part.start() not in masked for part in re.finditer(telling, detail)
            )
            kind = "numbers" if mark["number"] else "Chinese" if HAN.search(text) else "English"
            details.setdefault(kind, []).append((detail, is_missed))
    return details


def cped_lines(folder: Path, tuning: bool) -> list[str]:
    """Mark the characters' names in CPED's subtitles. Half of the names are for tuning."""
    with next(folder.glob("valid*.csv")).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    # 其他 is "other". 果然, "sure enough", is one man's name, and 孙总 holds a title.
    names = {row["Speaker"] for row in rows if len(row["Speaker"]) > 1} - {"其他", "果然", "孙总"}
    names = {name for name in names if (crc32(name.encode()) % 2 == 0) == tuning}
    name = re.compile("|".join(sorted(names, key=len, reverse=True)))
    return [name.sub(r"{\g<0>}", row["Utterance"]) for row in rows if name.search(row["Utterance"])]


def main(
    tuning: Annotated[
        bool, typer.Option(help="Use the tuning turns, and list the errors.")
    ] = False,
    cped: Annotated[Path | None, typer.Option(help="A folder with valid_split.csv.")] = None,
) -> None:
    file = _DATA / ("names_tuning.txt" if tuning else "names_held_out.txt")
    lines = file.read_text("utf-8").splitlines()
    results = missed_details([line for line in lines if not line.startswith("#")])
    if cped:
        results["CPED"] = missed_details(cped_lines(cped, tuning))["Chinese"]
    for kind, details in results.items():
        missed = [detail for detail, is_missed in details if is_missed]
        row = {"marked": kind, "masked": len(details) - len(missed), "of": len(details)}
        print(json.dumps(row | ({"missed": missed} if tuning else {}), ensure_ascii=False))
    for family in ("csd", "dcks"):
        corpus = load_corpus(sample_path(family))
        talks = corpus.train if tuning else [*corpus.valid, *corpus.test]
        masker, started = Masker(talks), time.process_time()
        changed = [
            a != b for talk in talks for a, b in zip(talk.turns, masker(talk).turns, strict=True)
        ]
        each = round(1000 * (time.process_time() - started) / len(changed), 2)
        row = {"sample": family, "changed": sum(changed), "of": len(changed), "ms_a_turn": each}
        print(json.dumps(row | (masker.masked if tuning else {}), ensure_ascii=False))


if __name__ == "__main__":
    typer.run(main)
