"""Only the Ray Data stage: `python ray_jobs/prepare.py csd|dcks`, as `warmline prepare`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from corpora.emobank import read_emobank
from corpora.errors import InputError
from models.dcks.exchanges import exchanges, utterances_of
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.memory import WORKER_GIB
from ray_jobs.cluster.placement import Placement, cluster_capacity, place
from ray_jobs.cluster.preflight import preflight
from ray_jobs.data.corpus import read_corpus
from ray_jobs.data.knowledge import knowledge_stage, prepare_knowledge
from ray_jobs.data.lexicons import jiagu_stage, prepare_lexicons
from ray_jobs.entry import run_as_command
from ray_jobs.options import JobOptions
from ray_jobs.train.knowledge_source import (
    check_knowledge,
    choose_knowledge,
    naming_knowledge,
    vocabulary_exchanges,
)
from ray_jobs.train.plan import plan_job
from warmline.bundle.provenance import recorded_name

log = logging.getLogger("warmline")


def prepare_csd(options: JobOptions, emobank: Path | None = None) -> dict[str, Any]:
    corpus = read_corpus("csd", options)
    ratings = read_emobank(emobank) if emobank else None
    name = recorded_name(corpus.name, corpus.origin)
    result: dict[str, Any] = {"data": name, "cache": str(jiagu_stage(ratings).folder)}
    if options.dry_run:
        return result
    capacity = cluster_capacity()
    if options.accelerator and place(capacity, 1, options.accelerator).gpu:
        log.info("Jiagu runs on CPUs, so this stage takes no GPU")
    with preflight(capacity, Placement(1, 1, gpu=False), options.wait), ray_session():
        wanted = min(capacity.cpus, options.workers or capacity.cpus)
        actors = capacity.within_memory(wanted, WORKER_GIB)
        prepared = prepare_lexicons(corpus, ratings, actors)
    return result | {
        "utterances": len(prepared.analyses),
        "keywords": len(prepared.lexicon.keywords),
        "scored_entities": len(prepared.lexicon.entity_sentiment),
    }


def prepare_dcks(options: JobOptions, knowledge: str | None = None) -> dict[str, Any]:
    """Covers what `train dcks` learns and validates on. Scoring adds its split's to the cache."""
    corpus = read_corpus("dcks", options)
    # Planned as a dry run, since this stage has no use for a download of BART.
    plan = plan_job("dcks", replace(naming_knowledge(options, knowledge), dry_run=True), corpus)
    config, lessons = plan.settings.model, exchanges(corpus.train)
    said = utterances_of(lessons + exchanges(corpus.valid, config.schedule.max_valid))
    result: dict[str, Any] = {
        "data": plan.provenance.data,
        "knowledge": config.knowledge.model,
        "utterances": len(said),
    }
    check_knowledge(plan)
    if options.dry_run:
        return result
    plan, engine = choose_knowledge(plan, utterances_of(vocabulary_exchanges(corpus)))
    if engine is None:
        raise InputError("knowledge.enabled is false, so there is nothing to prepare.")
    with preflight(plan.capacity, plan.placement, options.wait), ray_session(plan.placement.cpus):
        stage = knowledge_stage(engine, plan.placement.device)
        found = prepare_knowledge(stage, said, plan.placement)
    return result | {
        "knowledge": config.knowledge.model,
        "inferences": sum(len(own) for each in found.values() for own in each.values()),
        "cache": str(stage.folder),
    }


if __name__ == "__main__":
    run_as_command("prepare")
