"""WebVTT and SubRip subtitles, as Teams, Zoom and WhisperX write them."""

import html
import re
from collections.abc import Iterator

from corpora.formats.line_patterns import split_speaker_prefix
from corpora.formats.transcript_lines import find_participants
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation, RawTurn, join_text
from corpora.read_report import excerpt
from corpora.roles import name_key, named_roles
from corpora.text_file import TextFile

CUE_TIMING = re.compile(r"^ *[\d:]+[.,]\d+ *--> *[\d:]+[.,]\d+(?: +\w+:[^\s:]+)* *$", re.MULTILINE)
_DISPLAY_NAME = re.compile(r"((?:\b(?:[A-Z]|Dr|Mrs?|Ms|St)\.|[^\[:：.?!。？！]){1,64}): (.*)")


def read_subtitles(file: TextFile, options: ReadOptions) -> Iterator[RawConversation]:
    report = file.report
    cues = list(_cues(file))
    people, _ = find_participants([_split_name(text) for _, _, text in cues], named_roles(options))
    turns: list[RawTurn] = []
    for number, voice, text in cues:
        name, speech = _split_name(text)
        if voice or name_key(name) in people:
            turns.append(RawTurn(number, voice or name, text if voice else speech))
        elif turns:
            report.note("Gave a subtitle that names nobody to the person above", number)
            turns.append(RawTurn(number, turns[-1].name, text))
        else:
            report.note("Skipped a subtitle above the first name", number, excerpt(text))
    if not turns:
        raise report.error("these subtitles do not say who speaks. Export them with speakers.")
    yield RawConversation(report, turns)


def _split_name(text: str) -> tuple[str, str]:
    """A meeting's display name may hold more than a typed one does, as "Lee, Bo 🌻" shows."""
    match = _DISPLAY_NAME.match(text)
    return (match[1], match[2]) if match else split_speaker_prefix(text)


def _cues(file: TextFile) -> Iterator[tuple[int, str | None, str]]:
    """Yield the line number, the ``<v>`` tag's name and the text of each voice in each cue."""
    import webvtt

    # With points for its commas, SubRip is WebVTT, whose parser allows lines above the first cue.
    text = CUE_TIMING.sub(lambda timing: timing[0].replace(",", "."), file.text)
    try:
        captions = webvtt.from_string("WEBVTT\n\n" + re.sub(r"(?m)[ \t]+$", "", text)).captions
    except webvtt.errors.MalformedCaptionError as error:
        raise file.report.error(f"the subtitles are damaged: {error}.") from None
    # The library drops what lies outside a cue without a word.
    read = {"", "WEBVTT", *(line.strip() for cue in captions for line in cue.lines)}
    read.update(name for cue in captions if re.search(r"\d", name := cue.identifier or ""))
    for number, line in file.lines():
        if line.strip() not in read and not CUE_TIMING.match(line):
            file.report.note("Skipped a line that is in no subtitle", number, excerpt(line))
    numbers = (number for number, line in file.lines() if "-->" in line)
    for number, cue, previous in zip(numbers, captions, [None, *captions], strict=False):
        # WhisperX's --highlight_words repeats a cue once for each word, and for each pause.
        if previous and previous.text == cue.text and "<u>" in previous.raw_text + cue.raw_text:
            continue
        for part in filter(str.strip, re.split(r"(?=<v[ .])|(?m:^(?:-|>>) )", cue.raw_text)):
            voice = webvtt.Caption(text=part.split("\n"))
            speech = join_text(map(str.strip, html.unescape(voice.text).split("\n")), wrapped=True)
            yield number, voice.voice and html.unescape(voice.voice), speech
