"""Scoring a knowledge model against ATOMIC's tails, alone or beside published generations."""

import json
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from nltk.translate.bleu_score import corpus_bleu

from corpora.atomic import Triple
from corpora.errors import InputError
from models.knowledge import RELATIONS, says_nothing
from ray_jobs.cluster.placement import Placement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.actor_pool import map_in_pool
from ray_jobs.data.knowledge import Inferrer, pool_for
from warmline.evaluation.overlap import tokenize
from warmline.knowledge.engine import KnowledgeEngine
from warmline.progress import ProgressLog

_QUERIES_PER_SHARD = 256

# A head and a relation; and what a model gave for them, best first.
Key = tuple[str, str]
Beams = Sequence[str]


@dataclass(frozen=True)
class Query:
    key: Key
    tails: tuple[str, ...]
    published: tuple[str, ...] = ()


def queries_of(triples: Sequence[Triple]) -> list[Query]:
    tails = defaultdict(list)
    for head, relation, tail in triples:
        tails[head, relation].append(tail)
    return [Query(key, tuple(own)) for key, own in tails.items()]


def read_published(file: Path) -> list[Query]:
    """JSON Lines of `head`, `relation`, `tails` and `generations`, as COMET-ATOMIC-2020 has."""
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {file}: {error}") from None
    queries = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            key, tails, published = (row["head"], row["relation"]), row["tails"], row["generations"]
            fits = all(isinstance(text, str) for text in [*key] + tails + published)  # noqa: RUF005
        except (ValueError, KeyError, TypeError):
            fits = False
        if not fits:
            raise InputError(
                f"{file}, line {number}: expected a JSON object with a head, a relation, "
                "and lists of tails and generations."
            )
        if key[1] in RELATIONS and tails:
            queries.append(Query(key, tuple(tails), tuple(published)))
    if not queries:
        raise InputError(f"{file} has no query of {', '.join(RELATIONS)}.")
    return queries


class _Asker:
    def __init__(self, shipment: RemoteFolder, device: str) -> None:
        self.inferrer = Inferrer(shipment, device)

    def __call__(self, block: pa.Table) -> pa.Table:
        keys = list(zip(block["head"].to_pylist(), block["relation"].to_pylist(), strict=True))
        beams = pa.array(self.inferrer.engine.ask(keys), pa.list_(pa.string()))
        return block.append_column("beams", beams)


def ask(
    engine: KnowledgeEngine, queries: Sequence[Query], placement: Placement
) -> dict[Key, Beams]:
    keys = sorted({query.key for query in queries}, key=lambda key: (len(key[0]), key))
    table = pa.Table.from_pylist([{"head": head, "relation": name} for head, name in keys])
    blocks = [table.slice(at, _QUERIES_PER_SHARD) for at in range(0, len(keys), _QUERIES_PER_SHARD)]
    meter, answers = ProgressLog("scoring", len(keys), "queries"), {}
    arguments = RemoteFolder.of(engine.folder), placement.device
    for shard in map_in_pool(_Asker, arguments, blocks, *pool_for(placement)):
        answers.update({(row["head"], row["relation"]): row["beams"] for row in shard.to_pylist()})
        meter.advance(len(shard))
    return answers


def tail_scores(queries: Sequence[Query], beams: Sequence[Beams]) -> dict[str, float]:
    """Corpus BLEU-2 of the best beam against all of a query's tails.

    The second form scores what DCKS is given: `none` is taken out of the beams and of the tails,
    and a query with no other tail is left out.
    """
    pairs = [(query.tails, own) for query, own in zip(queries, beams, strict=True)]
    said = [[[text for text in texts if not says_nothing(text)] for texts in p] for p in pairs]
    return {"bleu_2": _bleu_2(pairs), "bleu_2_without_none": _bleu_2([p for p in said if p[0]])}


def _bleu_2(pairs: Sequence[Sequence[Sequence[str]]]) -> float:
    def words(text: str) -> list[str]:
        return [token for token in tokenize(text, "en") if token.isalnum()]

    if not pairs:
        return 0.0
    references = [[words(tail) for tail in tails] for tails, _ in pairs]
    firsts = [words(beams[0]) if beams else [] for _, beams in pairs]
    with warnings.catch_warnings(action="ignore"):  # NLTK warns of an order with no match
        return 100 * round(float(corpus_bleu(references, firsts, (0.5, 0.5))), 12)
