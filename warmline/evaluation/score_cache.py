"""Scores kept a shard at a time, so that an evaluation computes only what no earlier one has.

A folder is keyed by whatever shapes all of its records, and a record by what it scores. So an
interrupted run, a larger --limit and an edited corpus each compute only what is new.
"""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any
from uuid import uuid4

from corpora.conversation import Conversation
from models.responder import Likelihood
from warmline import __version__
from warmline.bundle.bundle import Bundle
from warmline.bundle.checksums import checksums
from warmline.evaluation import bertscore
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.home import cache_dir

log = logging.getLogger("warmline")
FORMAT_VERSION = 1

# A reply and its reference.
Pair = tuple[str, str]
# Both yield each shard's results by the places of their items, and are not called with no items.
Scorer = Callable[[Sequence[Conversation]], Iterable[Mapping[int, ScoredConversation]]]
PairScorer = Callable[[Sequence[Pair]], Iterable[Mapping[int, float]]]


def _digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


class _Shards:
    def __init__(self, key: Mapping[str, Any]) -> None:
        name = f"v{FORMAT_VERSION}-{_digest({'warmline': __version__, **key})}"
        self.folder = cache_dir() / "scores" / name

    def read(self) -> dict[str, Any]:
        records: dict[str, Any] = {}
        for file in sorted(self.folder.glob("*.json")):
            try:
                records |= json.loads(file.read_bytes())["records"]
            except (ValueError, KeyError, TypeError):
                log.warning("%s is damaged, so its scores will be made again", file)
                file.unlink(missing_ok=True)
        return records

    def add(self, records: dict[str, Any]) -> dict[str, Any]:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{uuid4().hex}.partial"
        partial.write_text(json.dumps({"format_version": FORMAT_VERSION, "records": records}))
        partial.rename(partial.with_suffix(".json"))
        return records


def _model_digest(bundle: Bundle) -> str:
    """Of the model alone: a copy, a new card or a reviewed bank changes no score."""
    folder = bundle.model_folder
    names = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    return _digest(checksums(folder, names))


def _stored(record: ScoredConversation) -> dict[str, Any]:
    replies = [{k: v for k, v in asdict(r).items() if k != "reference"} for r in record.replies]
    return {"replies": replies, "labels": record.labels, "label_scope": record.label_scope}


def _restored(conversation: Conversation, stored: Any, generate: bool) -> ScoredConversation:
    record = ScoredConversation(conversation, label_scope=stored["label_scope"])
    record.labels = [(name, gold, predicted) for name, gold, predicted in stored["labels"]]
    for each in stored["replies"]:
        reply = ScoredReply(reference=conversation.turns[each["position"]].text, **each)
        reply.likelihood = Likelihood(**each["likelihood"])
        reply.reply = reply.reply if generate else None
        record.replies.append(reply)
    return record


def scored_by_model(
    bundle: Bundle, conversations: Sequence[Conversation], generate: bool, seed: int, score: Scorer
) -> list[ScoredConversation]:
    """``score`` is asked for the conversations that no earlier run finished."""
    model = _model_digest(bundle)
    written = _Shards({"model": model, "generate": True, "seed": seed})
    shards = written if generate else _Shards({"model": model, "generate": False})
    # A run that wrote replies did all that one which writes none would do.
    records = written.read() | ({} if generate else shards.read())
    keys = [_digest(each.to_dict()) for each in conversations]
    missing = [row for row, key in enumerate(keys) if key not in records]
    if kept := len(keys) - len(missing):
        log.info("%s of %s conversations were scored before", f"{kept:,}", f"{len(keys):,}")
    for shard in score([conversations[row] for row in missing]) if missing else ():
        records |= shards.add({keys[missing[at]]: _stored(each) for at, each in shard.items()})
    return [
        _restored(c, records[key], generate) for c, key in zip(conversations, keys, strict=True)
    ]


def add_bertscore(
    systems: Sequence[Sequence[ScoredConversation]], language: str, score: PairScorer
) -> None:
    """Give each reply of each system its BERTScore."""
    # By conversation, so that a shard embeds a reference once for all the systems.
    replies = [
        (each, (each.reply, each.reference))
        for records in zip(*systems, strict=True)
        for record in records
        for each in record.replies
        if each.reply is not None
    ]
    shards = _Shards({"bertscore": bertscore.MODELS[language]})
    records, keys = shards.read(), {pair: _digest(pair) for _, pair in replies}
    missing = [pair for pair, key in keys.items() if key not in records]
    for shard in score(missing) if missing else ():
        records |= shards.add({keys[missing[at]]: f1 for at, f1 in shard.items()})
    for reply, pair in replies:
        reply.bertscore = records[keys[pair]]
