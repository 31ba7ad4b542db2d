"""A corpus, before and after it is split into train, valid and test."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal, get_args

from corpora.conversation import Conversation, LabelScheme

SPLITS = ("train", "valid", "test")

# A key names one label by the conversation's id, the turn's position and the label's name.
LabelKey = tuple[str, int, str]

# Data is the bundled sample, a public corpus, or the user's own and therefore private.
Origin = Literal["sample", "public", "private"]


def most_private(*origins: Origin) -> Origin:
    """Return the origin of something that is made from data of all these origins."""
    return max(origins, key=get_args(Origin).index)


@dataclass
class ParsedCorpus:
    """Conversations in the order of their files, with what is known about them.

    ``splits`` maps the id of each conversation whose file or record names a split to that split.
    ``split_by_name`` is set when a file's or folder's name gave any of them.
    """

    name: str
    conversations: Sequence[Conversation] = field(default_factory=list)
    splits: dict[str, str] = field(default_factory=dict)
    model_labelled: set[LabelKey] = field(default_factory=set)
    licence: str | None = None
    notes: tuple[str, ...] = ()
    note_counts: dict[str, int] = field(default_factory=dict)
    split_by_name: bool = False
    participants: frozenset[str] = frozenset()
    origin: Origin = "private"
    labels: LabelScheme = field(default_factory=LabelScheme)


@dataclass(frozen=True)
class Corpus:
    """Conversations divided into train, valid and test.

    ``notes`` say what reading skipped or guessed. They quote the data and name its files, so a
    job logs only the ``note_counts`` of private data. ``model_labelled`` holds the labels that a
    model gave and no person has marked reviewed. ``participants`` are the files' own names for
    those who speak.
    """

    name: str
    train: Sequence[Conversation]
    valid: Sequence[Conversation]
    test: Sequence[Conversation]
    licence: str | None = None
    notes: tuple[str, ...] = ()
    model_labelled: frozenset[LabelKey] = frozenset()
    origin: Origin = "private"
    note_counts: dict[str, int] = field(default_factory=dict)
    labels: LabelScheme = field(default_factory=LabelScheme)
    participants: frozenset[str] = frozenset()
    # This is the fingerprint that a run from before masking has for the same data.
    unmasked_fingerprint: str = ""
    # Set when private text is left as it is, because such a run is resumed.
    kept_unmasked: bool = False

    @property
    def conversations(self) -> Iterator[Conversation]:
        return chain(self.train, self.valid, self.test)

    @property
    def splits(self) -> dict[str, Sequence[Conversation]]:
        return {"train": self.train, "valid": self.valid, "test": self.test}

    @property
    def left_out(self) -> dict[str, int]:
        """How often reading left something out, by reason. This is safe to log."""
        counts = self.note_counts.items()
        return {note: count for note, count in counts if note.startswith(("Skipped", "Left out"))}

    @property
    def unreviewed(self) -> dict[str, int]:
        """How many labels of each split are a model's and still await review."""
        counts = dict.fromkeys(SPLITS, 0)
        for split, conversations in self.splits.items() if self.model_labelled else ():
            ids = {conversation.id for conversation in conversations}
            counts[split] = sum(key[0] in ids for key in self.model_labelled)
        return counts

    @cached_property
    def fingerprint(self) -> str:
        """A hex digest of each split's conversations, in order."""
        digest = hashlib.sha256()
        for split, conversations in self.splits.items():
            digest.update(split.encode())
            for conversation in conversations:
                digest.update(json.dumps(conversation.to_dict()).encode())
        return digest.hexdigest()
