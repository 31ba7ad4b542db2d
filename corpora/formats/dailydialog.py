"""DailyDialog and XDailyDialog: one conversation per line, each utterance ended by ``__eou__``."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpora.public import XDAILYDIALOG
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import TextFile

END_OF_UTTERANCE = "__eou__"
# DailyDialog keeps its labels in files of their own, which are read with the text.
LABEL_FILE = re.compile(r"dialogues_(act|emotion|topic)(_\w+)?\.txt")
_EMOTION_NAMES = ("None", "Anger", "Disgust", "Fear", "Happiness", "Sadness", "Surprise")
_EMOTIONS = {str(code): name for code, name in enumerate(_EMOTION_NAMES)}
# These are the nearest CSConv strategies to inform, question, directive and commissive.
_STRATEGIES = {"1": "Information", "2": "Question", "3": "Providing suggestions", "4": "Others"}
# This matches the topic, acts and emotions, even if a spreadsheet changed their separator.
_LABEL_FIELDS = re.compile(r'([\t,;]) ?"?\d{1,2}"?\1[\d" ]*\1[\d" ]*\1*$')


def read_dailydialog(file: TextFile, path: Path) -> Iterator[RawConversation]:
    report = file.report
    label_files = [_read_label_file(path, kind, report) for kind in ("act", "emotion")]
    has_started = False
    for number, line in file.lines():
        if END_OF_UTTERANCE in line:
            has_started = True
            text, *fields = _split_fields(line.strip())
            if len(fields) not in (0, 3):
                report.problem("expected a topic, acts and emotions, each after a tab.", number)
                continue
            texts = text.strip().removesuffix(END_OF_UTTERANCE).split(END_OF_UTTERANCE)
            acts, emotions = fields[1:] or [lines.get(number, "") for lines in label_files]
            yield dailydialog_conversation(texts, acts.split(), emotions.split(), report, number)
        elif line.strip() and has_started:
            report.problem(f"no utterance on this line ends with {END_OF_UTTERANCE}.", number)
        elif line.strip():
            report.note("Skipped a title", number, excerpt(line))


def _split_fields(line: str) -> list[str]:
    match = _LABEL_FIELDS.search(line, line.rindex(END_OF_UTTERANCE))
    if match is None:
        return line.split("\t")
    text = line[: match.start(1)]
    if text.endswith('"') and text.startswith('"'):
        text = text[1:-1].replace('""', '"')
    return [text, *(field.strip('" ') for field in line[match.end(1) :].split(match[1])[:3])]


def dailydialog_conversation(
    texts: list[str], acts: list[str], emotions: list[str], report: ReadReport, number: int
) -> RawConversation:
    turns = [RawTurn(number, UNNAMED[index % 2], text) for index, text in enumerate(texts)]
    for name, kind, codes, mapping in (
        ("strategy", "act", acts, _STRATEGIES),
        ("emotion", "emotion", emotions, _EMOTIONS),
    ):
        if unknown := [code for code in codes if code not in mapping]:
            span = f"{min(mapping)} to {max(mapping)}"
            report.problem(f"{excerpt(unknown[0])} is not an {kind}; they run {span}.", number)
        elif codes and len(codes) != len(turns):
            # The published files have such lines, and their users cannot be asked to mend them.
            report.note(f"Left out {kind}s that do not match the number of utterances", number)
        else:
            for turn, code in zip(turns, codes, strict=False):
                turn.labels[name] = mapping[code]
    return RawConversation(report, turns, licence=XDAILYDIALOG.licence)


def _read_label_file(path: Path, kind: str, report: ReadReport) -> dict[int, str]:
    match = re.fullmatch(r"dialogues(?:_text|(_\w+))\.txt", path.name)
    label_file = path.with_name(f"dialogues_{kind}{match[1] or ''}.txt") if match else None
    if label_file is None or not label_file.is_file():
        return {}
    return dict(TextFile.open(label_file, report.within(str(label_file))).lines())
