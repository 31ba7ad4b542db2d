"""A disk cache of scores, written one shard at a time.

A folder is keyed by the model and settings, and each record by the text that it scores. So an
interrupted run, a larger --limit or an edited corpus computes only what is new.
"""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any
from uuid import uuid4

from corpora.conversation import Conversation
from corpora.files import atomic_file
from models.responder import Likelihood
from warmline import __version__
from warmline.bundle.bundle import Bundle
from warmline.bundle.checksums import checksums
from warmline.evaluation import bertscore
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.home import cache_dir

log = logging.getLogger("warmline")
FORMAT_VERSION = 2

# A reply and its reference.
Pair = tuple[str, str]
# A scorer yields one dict for each shard, from an input's index to its result. It starts Ray, so
# it is called only when something is missing from the cache.
ConversationScorer = Callable[[Sequence[Conversation]], Iterable[Mapping[int, ScoredConversation]]]
PairScorer = Callable[[Sequence[Pair]], Iterable[Mapping[int, float]]]


def score_with_cache(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    generate: bool,
    seed: int,
    score: ConversationScorer,
) -> list[ScoredConversation]:
    """Call ``score`` on the conversations that no earlier run finished, and return them all."""
    model = _model_digest(bundle)
    # A run that generated replies also has everything that a run without them needs.
    cache = _CacheFolder({"model": model, "generate": True, "seed": seed})
    records = cache.read()
    if not generate:
        cache = _CacheFolder({"model": model, "generate": False})
        records |= cache.read()
    keys = [_digest(conversation.to_dict()) for conversation in conversations]
    missing = [index for index, key in enumerate(keys) if key not in records]
    if cached := len(keys) - len(missing):
        log.info("%s of %s conversations were scored before", f"{cached:,}", f"{len(keys):,}")
    if missing:
        for shard in score([conversations[index] for index in missing]):
            records |= cache.add({keys[missing[i]]: _to_record(s) for i, s in shard.items()})
    return [
        _from_record(records[key], conversation, generate)
        for conversation, key in zip(conversations, keys, strict=True)
    ]


def add_bertscore(
    systems: Sequence[Sequence[ScoredConversation]], language: str, score: PairScorer
) -> None:
    """Give each reply of each system its BERTScore, in place."""
    # Ordered by conversation, so that a shard embeds each reference once for all the systems.
    turns = [
        (turn, (turn.reply, turn.reference))
        for versions in zip(*systems, strict=True)
        for scored in versions
        for turn in scored.replies
        if turn.reply is not None
    ]
    cache = _CacheFolder({"bertscore": bertscore.MODELS[language]})
    records = cache.read()
    keys = {pair: _digest(pair) for _, pair in turns}
    if missing := [pair for pair, key in keys.items() if key not in records]:
        for shard in score(missing):
            records |= cache.add({keys[missing[i]]: f1 for i, f1 in shard.items()})
    for turn, pair in turns:
        turn.bertscore = records[keys[pair]]


class _CacheFolder:
    def __init__(self, key: Mapping[str, Any]) -> None:
        name = f"v{FORMAT_VERSION}-{_digest({'warmline': __version__, **key})}"
        self.folder = cache_dir() / "scores" / name

    def read(self) -> dict[str, Any]:
        records: dict[str, Any] = {}
        for file in sorted(self.folder.glob("*.json")):
            try:
                records |= json.loads(file.read_bytes())["records"]
            except (ValueError, KeyError, TypeError):
                log.warning("%s is damaged, so its scores will be computed again", file)
                file.unlink(missing_ok=True)
        return records

    def add(self, records: dict[str, Any]) -> dict[str, Any]:
        with atomic_file(self.folder / f"{uuid4().hex}.json") as partial:
            partial.write_text(json.dumps({"format_version": FORMAT_VERSION, "records": records}))
        return records


def _digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _model_digest(bundle: Bundle) -> str:
    """Hash only the model's files, since a bundle's path, card and bank change no score."""
    folder = bundle.model_folder
    names = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    return _digest(checksums(folder, names))


def _to_record(scored: ScoredConversation) -> dict[str, Any]:
    replies = [{k: v for k, v in asdict(r).items() if k != "reference"} for r in scored.replies]
    return {"replies": replies, "labels": scored.labels, "label_scope": scored.label_scope}


def _from_record(record: Any, conversation: Conversation, generate: bool) -> ScoredConversation:
    replies = []
    for fields in record["replies"]:
        turn = ScoredReply(reference=conversation.turns[fields["position"]].text, **fields)
        turn.likelihood = Likelihood(**fields["likelihood"])
        turn.reply = turn.reply if generate else None
        replies.append(turn)
    labels = [(label, gold, predicted) for label, gold, predicted in record["labels"]]
    return ScoredConversation(conversation, replies, labels, record["label_scope"])
