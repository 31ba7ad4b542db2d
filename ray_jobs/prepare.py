"""Only the Ray Data stage: `python ray_jobs/prepare.py csd`, as `warmline prepare csd`."""

from pathlib import Path
from typing import Any

from corpora.emobank import read_emobank
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.placement import survey
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.steps.lexicons import jiagu_stage, prepare_lexicons
from ray_jobs.steps.reading import read_corpus


def prepare_csd(options: JobOptions, emobank: Path | None = None) -> dict[str, Any]:
    corpus = read_corpus("csd", options)
    ratings = read_emobank(emobank) if emobank else None
    result: dict[str, Any] = {"data": corpus.name, "cache": str(jiagu_stage(ratings).folder)}
    if options.dry_run:
        return result
    cpus = survey().cpus
    with ray_session():
        prepared = prepare_lexicons(corpus, ratings, min(cpus, options.workers or cpus))
    return result | {
        "utterances": len(prepared.analyses),
        "keywords": len(prepared.lexicon.keywords),
        "scored_entities": len(prepared.lexicon.entity_sentiment),
    }


if __name__ == "__main__":
    run_as_command("prepare")
