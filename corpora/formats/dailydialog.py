"""DailyDialog and XDailyDialog: one conversation per line, each utterance ended by ``__eou__``."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora.public import XDAILYDIALOG
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.report import Report, excerpt
from corpora.text_file import TextFile

END = "__eou__"
EMOTIONS = dict(
    zip(
        "0123456",
        ("None", "Anger", "Disgust", "Fear", "Happiness", "Sadness", "Surprise"),
        strict=True,
    )
)
# The nearest CSConv strategies to inform, question, directive and commissive.
STRATEGIES = {"1": "Information", "2": "Question", "3": "Providing suggestions", "4": "Others"}
_RESAVED = re.compile(r'([\t,;]) ?"?\d{1,2}"?\1[\d" ]*\1[\d" ]*\1*$')
_LABEL_FILE = re.compile(r"dialogues_(act|emotion|topic)(_\w+)?\.txt")


def is_label_file(path: Path) -> bool:
    """DailyDialog keeps its labels in files of their own, which are read with the text."""
    return _LABEL_FILE.fullmatch(path.name) is not None


def read_dailydialog(file: TextFile, path: Path) -> Iterator[RawConversation]:
    report = file.report
    beside = [_labels_beside(path, kind, report) for kind in ("act", "emotion")]
    started = False
    for number, line in file.lines():
        if END not in line:
            if line.strip() and started:
                report.problem(f"no utterance on this line ends with {END}.", number)
            elif line.strip():
                report.note("Skipped a title", number, excerpt(line))
            continue
        started = True
        text, *fields = _fields(line.strip())
        utterances = text.strip().removesuffix(END).split(END)
        if len(fields) not in (0, 3):
            report.problem("expected a topic, acts and emotions, each after a tab.", number)
            continue
        acts, emotions = fields[1:] or [labels.get(number, "") for labels in beside]
        yield dailydialog_conversation(utterances, acts.split(), emotions.split(), report, number)


def _fields(line: str) -> list[str]:
    """A spreadsheet may have quoted the fields or changed their separator."""
    match = _RESAVED.search(line, line.rindex(END))
    if match is None:
        return line.split("\t")
    text = line[: match.start(1)]
    if text.endswith('"') and text.startswith('"'):
        text = text[1:-1].replace('""', '"')
    return [text, *(field.strip('" ') for field in line[match.end(1) :].split(match[1])[:3])]


def dailydialog_conversation(
    utterances: Sequence[str],
    acts: Sequence[str],
    emotions: Sequence[str],
    report: Report,
    number: int,
) -> RawConversation:
    labels: list[dict[str, str]] = [{} for _ in utterances]
    for name, kind, codes, meanings in (
        ("strategy", "act", acts, STRATEGIES),
        ("emotion", "emotion", emotions, EMOTIONS),
    ):
        if unknown := [code for code in codes if code not in meanings]:
            span = f"{min(meanings)} to {max(meanings)}"
            report.problem(f"{excerpt(unknown[0])} is not an {kind}; they run {span}.", number)
        elif codes and len(codes) != len(utterances):
            # The published files have such lines, and their users cannot be asked to mend them.
            report.note(f"Left out {kind}s that do not match the number of utterances", number)
        else:
            for turn, code in zip(labels, codes, strict=False):
                turn[name] = meanings[code]
    lines = [
        RawTurn(number, UNNAMED[at % 2], text, labels[at]) for at, text in enumerate(utterances)
    ]
    return RawConversation(report, lines, licence=XDAILYDIALOG.licence)


def _labels_beside(path: Path, kind: str, report: Report) -> dict[int, str]:
    match = re.fullmatch(r"dialogues(?:_text|(_\w+))\.txt", path.name)
    beside = path.with_name(f"dialogues_{kind}{match[1] or ''}.txt") if match else None
    if beside is None or not beside.is_file():
        return {}
    return dict(TextFile.open(beside, report.within(str(beside))).lines())
