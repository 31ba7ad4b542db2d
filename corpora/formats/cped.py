"""CPED (Chen et al., 2022): television dialogue, with one subtitle per row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from corpora.formats.delimited import Row
from corpora.options import ReadOptions
from corpora.public import CPED
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.report import Report, excerpt
from corpora.roles import name_key, named_roles
from corpora.spelling import fold, spellings

COLUMNS = ("dialogueid", "speaker", "emotion", "da", "utterance")
# Our mapping to the nearest CSConv label. The two catch-all emotions have none.
EMOTIONS = spellings(
    {
        "None": "neutral",
        "Happiness": "happy relaxed",
        "Like": "grateful",
        "Anger": "anger",
        "Sadness": "sadness depress",
        "Fear": "fear worried",
        "Disgust": "disgust",
        "Surprise": "astonished",
        "": "positive-other negative-other",
    }
)
STRATEGIES = spellings(
    {
        "Question": "question",
        "Information": "statement-non-opinion statement-opinion answer",
        "Providing suggestions": "command",
        "Others": "acknowledge agreement apology appreciation comfort conventional-closing "
        "disagreement greeting interjection irony other quotation reject thanking",
    }
)


def is_cped(headings: Sequence[str]) -> bool:
    return set(COLUMNS) <= set(map(fold, headings))


def read_cped(
    headings: Sequence[str], rows: Iterable[Row], options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    if not is_cped(headings):
        raise report.error("CPED has the columns Dialogue_ID, Speaker, Emotion, DA and Utterance.")
    folded = list(map(fold, headings))
    columns = [folded.index(name) for name in COLUMNS]
    conversations: dict[str, list[RawTurn]] = {}
    identity = ""
    for number, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if not filled or cells == headings:
            continue
        if len(filled) <= 2:
            report.note("Skipped a row with no text", number, excerpt(" ".join(filled)))
        elif len(cells) <= max(columns) or any(cells[len(headings) :]):
            report.problem(f"expected {len(headings)} fields but found {len(cells)}.", number)
        else:
            written, who, emotion, act, text = (cells[column].strip() for column in columns)
            identity = written or identity
            labels = _labels(emotion, act, report, number)
            conversations.setdefault(identity, []).append(RawTurn(number, who, text, labels))
    report.note(
        "CPED has no roles, so whoever opens is the speaker unless --speaker or --listener names "
        "someone. Subtitles in a row are joined, with the nearest CSConv labels to the longest's"
    )
    named = named_roles(options)
    licence = CPED.licence if "tvid" in folded else None
    for identity, lines in conversations.items():
        if not any(name_key(line.who) in named for line in lines):
            opener = lines[0].who
            for line in lines:
                line.who = UNNAMED[line.who != opener]
        turns = [
            _merge_subtitles(list(run)) for _, run in groupby(lines, key=lambda line: line.who)
        ]
        yield RawConversation(report, turns, identity, licence=licence)


def _labels(emotion: str, act: str, report: Report, number: int) -> dict[str, str]:
    labels = {}
    for name, written, meanings in (("emotion", emotion, EMOTIONS), ("strategy", act, STRATEGIES)):
        if label := meanings.get(fold(written)):
            labels[name] = label
        elif written:
            report.note("Left out a label that has no CSConv equal", number, written)
    return labels


def _merge_subtitles(run: list[RawTurn]) -> RawTurn:
    longest = max(run, key=lambda line: len(line.text))
    return RawTurn(
        run[0].number, run[0].who, join_text([line.text for line in run]), longest.labels
    )
