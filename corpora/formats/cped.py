"""CPED (Chen et al., 2022): television dialogue, with one subtitle per row."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from corpora.formats.delimited import Row
from corpora.options import ReadOptions
from corpora.public import CPED
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn, join_text
from corpora.read_report import ReadReport, excerpt
from corpora.roles import name_key, named_roles
from corpora.word_matching import fold, spellings

_COLUMNS = ("dialogueid", "speaker", "emotion", "da", "utterance")
# We map CPED's labels to the nearest of CSConv's. Its two catch-all emotions have none.
_EMOTIONS = spellings(
    {
        "None": "neutral",
        "Happiness": "happy relaxed",
        "Like": "grateful",
        "Anger": "anger",
        "Sadness": "sadness depress",
        "Fear": "fear worried",
        "Disgust": "disgust",
        "Surprise": "astonished",
    }
)
_STRATEGIES = spellings(
    {
        "Question": "question",
        "Information": "statement-non-opinion statement-opinion answer",
        "Providing suggestions": "command",
        "Others": "acknowledge agreement apology appreciation comfort conventional-closing "
        "disagreement greeting interjection irony other quotation reject thanking",
    }
)


def is_cped(header: list[str]) -> bool:
    return set(_COLUMNS) <= set(map(fold, header))


def read_cped(
    header: list[str], rows: Iterable[Row], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    if not is_cped(header):
        raise report.error("CPED has the columns Dialogue_ID, Speaker, Emotion, DA and Utterance.")
    headings = list(map(fold, header))
    columns = [headings.index(name) for name in _COLUMNS]
    conversations: dict[str, list[RawTurn]] = {}
    dialogue_id = ""
    for number, raw_cells in rows:
        cells = [cell.strip() for cell in raw_cells]
        if not any(cells) or cells == header:
            continue
        if sum(map(bool, cells)) <= 2:
            report.note("Skipped a row with no text", number, excerpt(" ".join(cells).strip()))
        elif len(cells) <= max(columns) or any(cells[len(header) :]):
            report.problem(f"expected {len(header)} fields but found {len(cells)}.", number)
        else:
            row_id, name, emotion, act, text = (cells[column] for column in columns)
            dialogue_id = row_id or dialogue_id
            labels = _labels(emotion, act, report, number)
            conversations.setdefault(dialogue_id, []).append(RawTurn(number, name, text, labels))
    report.note(
        "CPED has no roles, so whoever opens is the speaker unless --speaker or --listener names "
        "someone. Consecutive subtitles are joined, and take the labels of the longest"
    )
    named = named_roles(options)
    licence = CPED.licence if "tvid" in headings else None
    for dialogue_id, subtitles in conversations.items():
        if not any(name_key(subtitle.name) in named for subtitle in subtitles):
            opener = subtitles[0].name
            for subtitle in subtitles:
                subtitle.name = UNNAMED[0] if subtitle.name == opener else UNNAMED[1]
        turns = [_merge(list(run)) for _, run in groupby(subtitles, key=lambda turn: turn.name)]
        yield RawConversation(report, turns, dialogue_id, licence=licence)


def _labels(emotion: str, act: str, report: ReadReport, number: int) -> dict[str, str]:
    labels = {}
    for name, value, mapping in (("emotion", emotion, _EMOTIONS), ("strategy", act, _STRATEGIES)):
        if fold(value) in mapping:
            labels[name] = mapping[fold(value)]
        elif value:
            report.note("Left out a label that has no CSConv equal", number, value)
    return labels


def _merge(subtitles: list[RawTurn]) -> RawTurn:
    longest = max(subtitles, key=lambda subtitle: len(subtitle.text))
    text = join_text(subtitle.text for subtitle in subtitles)
    return RawTurn(subtitles[0].number, longest.name, text, longest.labels)
