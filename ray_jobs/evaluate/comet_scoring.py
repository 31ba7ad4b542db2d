"""Scores a knowledge model against ATOMIC's tails, alone or beside published generations."""

import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nltk.translate.bleu_score import corpus_bleu

from corpora.atomic_triples import Triple
from corpora.errors import InputError
from corpora.text_file import read_text
from models.knowledge import RELATIONS, is_empty_inference
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.knowledge import knowledge_actors
from ray_jobs.data.triples import stable_sample
from ray_jobs.evaluate.scoring import EvaluationResult
from ray_jobs.evaluate.shards import map_shards
from warmline.bundle.bundle import Bundle
from warmline.evaluation.overlap import tokenize
from warmline.knowledge.engine import KnowledgeEngine
from warmline.progress import ProgressLog

_QUERIES_PER_SHARD = 256

HeadAndRelation = tuple[str, str]
# What a model generated for a query, best first.
Beams = Sequence[str]


@dataclass(frozen=True)
class Query:
    key: HeadAndRelation
    tails: tuple[str, ...]
    published: tuple[str, ...] = ()


def evaluate_comet(
    bundle: Bundle,
    split: str,
    held_out: Sequence[Query],
    published: Sequence[Query],
    placement: WorkerPlacement,
) -> EvaluationResult:
    """Score the model on the held-out queries, and beside the published generations on theirs."""
    beams = _generate(bundle.load_model(), [*held_out, *published], placement)
    metrics: dict[str, float] = {}
    for name, queries, answers in (
        (split, held_out, [beams[query.key] for query in held_out]),
        ("compared", published, [beams[query.key] for query in published]),
        ("published", published, [query.published for query in published]),
    ):
        if queries:
            scores = {"queries": len(queries), **tail_scores(queries, answers)}
            metrics |= {f"{name}/{metric}": value for metric, value in scores.items()}
    samples = [
        {"query": " ".join(query.key), "reference": list(query.tails), "beams": beams[query.key]}
        for query in stable_sample(held_out, 10)
    ]
    return EvaluationResult(metrics, samples)


def group_queries(triples: Sequence[Triple]) -> list[Query]:
    tails = defaultdict(list)
    for head, relation, tail in triples:
        tails[head, relation].append(tail)
    return [Query(key, tuple(texts)) for key, texts in tails.items()]


def read_published(file: Path) -> list[Query]:
    """Read JSON Lines of `head`, `relation`, `tails` and `generations`, as COMET's authors give."""
    queries = []
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            key, tails, published = (row["head"], row["relation"]), row["tails"], row["generations"]
            is_valid = all(isinstance(text, str) for text in [*key] + tails + published)  # noqa: RUF005
        except (ValueError, KeyError, TypeError):
            is_valid = False
        if not is_valid:
            raise InputError(
                f"{file}, line {number}: expected a JSON object with a head, a relation, "
                "and lists of tails and generations."
            )
        if key[1] in RELATIONS and tails:
            queries.append(Query(key, tuple(tails), tuple(published)))
    if not queries:
        raise InputError(f"{file} has no query of {', '.join(RELATIONS)}.")
    return queries


def _generate(
    engine: KnowledgeEngine, queries: Sequence[Query], placement: WorkerPlacement
) -> dict[HeadAndRelation, Beams]:
    keys = sorted({query.key for query in queries}, key=lambda key: (len(key[0]), key))
    progress, beams = ProgressLog("scoring", len(keys), "queries"), {}
    make_generator = partial(_load_generator, RemoteFolder.of(engine.folder))
    for shard in map_shards(make_generator, keys, _QUERIES_PER_SHARD, knowledge_actors(placement)):
        beams.update({keys[index]: answers for index, answers in shard.items()})
        progress.advance(len(shard))
    return beams


def _load_generator(
    folder: RemoteFolder, device: str
) -> Callable[[Sequence[HeadAndRelation]], Sequence[Beams]]:
    return KnowledgeEngine(folder.fetch(), device).generate_beams


def tail_scores(queries: Sequence[Query], beams: Sequence[Beams]) -> dict[str, float]:
    """Corpus BLEU-2 of the best beam against all of a query's tails.

    The second form scores what DCKS is given: `none` is taken out of the beams and of the tails,
    and a query with no other tail is left out.
    """
    pairs = list(zip((query.tails for query in queries), beams, strict=True))
    without_none = [(_drop_none(tails), _drop_none(answers)) for tails, answers in pairs]
    without_none = [(tails, answers) for tails, answers in without_none if tails]
    return {"bleu_2": _bleu_2(pairs), "bleu_2_without_none": _bleu_2(without_none)}


def _drop_none(texts: Sequence[str]) -> list[str]:
    return [text for text in texts if not is_empty_inference(text)]


def _bleu_2(pairs: Sequence[Sequence[Sequence[str]]]) -> float:
    def words(text: str) -> list[str]:
        return [token for token in tokenize(text, "en") if token.isalnum()]

    if not pairs:
        return 0.0
    references = [[words(tail) for tail in tails] for tails, _ in pairs]
    best_beams = [words(beams[0]) if beams else [] for _, beams in pairs]
    with warnings.catch_warnings(action="ignore"):  # NLTK warns of an order with no match
        return 100 * round(float(corpus_bleu(references, best_beams, (0.5, 0.5))), 12)
