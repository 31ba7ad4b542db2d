"""Runs only the Ray Data stage. `python ray_jobs/prepare.py csd` is `warmline prepare csd`."""

import logging
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from corpora.errors import InputError
from models.dcks.exchanges import all_asked, exchanges
from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.placement import WorkerPlacement, cluster_capacity, place
from ray_jobs.cluster.preflight import preflight
from ray_jobs.data.corpus import read_corpus
from ray_jobs.data.knowledge import knowledge_stage, write_knowledge
from ray_jobs.data.lexicons import build_lexicons, jiagu_stage, read_ratings
from ray_jobs.data.text_keys import text_keys
from ray_jobs.data.training_data import training_folder
from ray_jobs.options import CsdOptions, DcksOptions
from ray_jobs.train.knowledge_source import (
    check_knowledge_model,
    choose_knowledge_model,
    with_knowledge_setting,
)
from ray_jobs.train.plan import plan_job
from warmline.command_line import run_script

log = logging.getLogger("warmline")


def prepare_csd(options: CsdOptions) -> dict[str, Any]:
    """Cache Jiagu's words, sentiment and keywords."""
    corpus, ratings = read_corpus("csd", options), read_ratings(options.emobank)
    result = {"data": corpus.name, "cache": str(jiagu_stage(ratings).folder)}
    if options.dry_run:
        return result
    capacity = cluster_capacity()
    if options.accelerator and place(capacity, 1, options.accelerator).gpu:
        log.info("Jiagu runs on CPUs, so this stage takes no GPU")
    with (
        preflight(capacity, WorkerPlacement(1, 1, gpu=False), options.wait),
        ray_session(),
        training_folder() as folder,
    ):
        file = folder / "jiagu.arrow"
        analyses, lexicon = build_lexicons(corpus, ratings, capacity, file, options.workers)
    return {
        **result,
        "utterances": len(analyses),
        "keywords": len(lexicon.keywords),
        "scored_entities": len(lexicon.entity_sentiment),
    }


def prepare_dcks(options: DcksOptions) -> dict[str, Any]:
    """Cache COMET's inferences for training and validation. Scoring adds those of its split."""
    corpus = read_corpus("dcks", options)
    # Planned as a dry run, since this stage has no use for a download of BART.
    plan = plan_job("dcks", replace(with_knowledge_setting(options), dry_run=True), corpus)
    check_knowledge_model(plan)
    config, placement = plan.settings.model, plan.placement
    valid = exchanges(corpus.valid, config.schedule.max_valid)
    utterances = all_asked(chain(exchanges(corpus.train), valid))
    result = {"data": corpus.name, "knowledge": config.knowledge.model}
    if options.dry_run:
        return {**result, "utterances": len(np.unique(text_keys(utterances)))}
    plan = choose_knowledge_model(plan, corpus)
    if plan.knowledge is None:
        raise InputError("knowledge.enabled is false, so there is nothing to prepare.")
    with (
        preflight(plan.capacity, placement, options.wait),
        ray_session(placement.cpus),
        training_folder() as folder,
    ):
        known = write_knowledge(plan.knowledge, utterances, placement, folder / "knowledge.arrow")
        inferences = sum(len(tails) for row in known.values() for tails in row.values())
        cache = knowledge_stage(plan.knowledge, placement.device).folder
    return {
        **result,
        "knowledge": plan.settings.model.knowledge.model,
        "utterances": len(known),
        "inferences": inferences,
        "cache": str(cache),
    }


if __name__ == "__main__":
    run_script({"csd": prepare_csd, "dcks": prepare_dcks})
