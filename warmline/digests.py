"""Recognising conversations by digests of their text, so that a run need not store their words.

A conversation is read as one string, without punctuation or spaces, and cut into windows. A few
windows make a passage. Files hold a passage if two of its windows are anywhere in their text. So
another format, other roles, rejoined lines, a corrected word or a masked name changes little.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from heapq import nlargest

from corpora.conversation import Conversation
from warmline.language import tokenize

# This is 12 Chinese characters, or about 8 English words. Nothing shorter gets a digest, since it
# could be found by trying every text. It is part of the stored format.
WINDOW_BYTES = 36
_PASSAGE_WINDOWS = 8
_FEWEST_WINDOWS = 3
# What masking leaves in a name's place. A window with it would not match the user's own file.
_MASK = "某某|name"
_UNMASKED_WINDOW = re.compile(f"(?s){_MASK}|((?:(?!{_MASK}).){{{WINDOW_BYTES}}})".encode())

# The digests of its windows, with spaces between. A conversation that is too short has none.
Passage = str


def passages(conversations: Iterable[Conversation]) -> list[Passage]:
    found = []
    for conversation in conversations:
        digests = list(map(_digest, _recorded_windows(conversation)))
        # A long conversation has several, since a file may hold only one person's part of it.
        count = max(1, len(digests) // _PASSAGE_WINDOWS)
        for number in range(count):
            part = digests[number * len(digests) // count : (number + 1) * len(digests) // count]
            found.append(" ".join(sorted(set(part))))
    return sorted(set(found))


class TextIndex:
    """The text of some conversations and their masked copies, in which other text is looked up."""

    def __init__(
        self, conversations: Sequence[Conversation], masked: Sequence[Conversation] = ()
    ) -> None:
        turns = (turn for each in (*conversations, *masked) for turn in each.turns)
        tokens = [token for turn in turns for token in tokenize(turn.text)]
        self._text = "".join(tokens).encode()
        self._digests = set(map(_digest, _all_windows(self._text)))
        self._trigrams = set(_trigrams(tokens))
        # No run has a record of these. Masking can make a conversation too short.
        self.too_short = sum(not _recorded_windows(each) for each in masked or conversations)
        self._has_windows = self.too_short < len(conversations)

    def can_check(self, recorded: Sequence[Passage]) -> bool:
        """Not if both sides have conversations that are too short, or one side has no others."""
        return self._has_windows and any(recorded) and (all(recorded) or not self.too_short)

    def holds(self, passage: Passage) -> bool:
        """One window of several is not enough, since anyone may say a dozen common characters."""
        digests = passage.split()
        return len(self._digests.intersection(digests)) >= (2 if len(digests) > 1 else 1)

    def holds_pieces(self, pieces: Iterable[str]) -> bool:
        """Whether it has every one of these texts, and they add up to a window."""
        texts = list(map(_letters, pieces))
        return sum(map(len, texts)) >= WINDOW_BYTES and all(text in self._text for text in texts)

    def resembles(self, text: str) -> bool:
        """A loose test for cached text, which may have been masked, and can be made again."""
        tokens = tokenize(text)
        letters = "".join(tokens).encode()
        if len(tokens) < 3:
            return letters in self._text
        starts = [at for at, trigram in enumerate(_trigrams(tokens)) if trigram in self._trigrams]
        if 2 * len({at + step for at in starts for step in range(3)}) >= len(tokens):
            return True
        return bool(starts) and not self._digests.isdisjoint(map(_digest, _all_windows(letters)))


def _recorded_windows(conversation: Conversation) -> list[bytes]:
    """Only the last one overlaps another, or each would give away the next letter by letter."""
    turns = [(_letters(turn.text), turn.role == "speaker") for turn in conversation.turns]
    text = b"".join(letters for letters, _ in turns)
    if (last := len(text) - WINDOW_BYTES) < 0:
        return []
    # A carer says the same things to everyone, so the speaker's words tell people apart best.
    is_speakers = [is_speaker for letters, is_speaker in turns for _ in letters]
    starts = [match.start() for match in _UNMASKED_WINDOW.finditer(text) if match[1]]
    starts = sorted({*(starts or range(0, last, WINDOW_BYTES)), last})
    shares = {at: sum(is_speakers[at : at + WINDOW_BYTES]) / WINDOW_BYTES for at in starts}
    count = max(_FEWEST_WINDOWS, sum(share >= 1 / 3 for share in shares.values()))
    chosen = sorted(nlargest(count, starts, key=shares.__getitem__))
    return [text[at : at + WINDOW_BYTES] for at in chosen]


def _all_windows(text: bytes) -> Iterator[bytes]:
    return (text[at : at + WINDOW_BYTES] for at in range(len(text) - WINDOW_BYTES + 1))


def _trigrams(tokens: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    return zip(tokens, tokens[1:], tokens[2:], strict=False)


def _letters(text: str) -> bytes:
    return "".join(tokenize(text)).encode()


def _digest(window: bytes) -> str:
    return sha256(window).hexdigest()[:12]
