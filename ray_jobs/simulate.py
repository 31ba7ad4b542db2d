"""Writes a corpus with a large model. `python ray_jobs/simulate.py` is `warmline simulate`."""

import logging
from itertools import islice
from typing import Any

from corpora.conversation import LABELS, Conversation
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.writing import check_target, choose_writer, write_conversations
from ray_jobs.data.completions import completion_stage
from ray_jobs.options import SimulateOptions
from warmline.command_line import run_script
from warmline.progress import progress_bar
from warmline.simulation.filtering import ConversationFilter
from warmline.simulation.grid import DEFAULT_GRID, Grid
from warmline.simulation.writing import expected_tokens, writing_request

log = logging.getLogger("warmline")
# A model that writes nothing usable is found out after this many requests.
_TRIAL_REQUESTS = 16
# Dropped conversations are replaced until this many have been asked for each one wanted.
_MOST_REQUESTS_EACH = 2


def simulate(options: SimulateOptions) -> dict[str, Any]:
    """Have your own large model write labelled conversations, from personas and themes."""
    choose_writer(options.out, None)
    check_target(options.out, overwrite=options.force)
    grid, wanted = Grid.read(options.grid), options.conversations
    scenarios = list(islice(grid.scenarios(options.seed), _MOST_REQUESTS_EACH * wanted))
    requests = [writing_request(grid, scenario) for scenario in scenarios]

    with completion_stage(options.model, options.asking, options) as stage:
        estimate = stage.estimate(requests[:wanted], list(map(expected_tokens, scenarios[:wanted])))
        log.info("Replacing the conversations that are dropped can at most double that.")
        if options.asking.dry_run:
            return {"grid": str(options.grid or DEFAULT_GRID), "estimate": estimate}
        corpus, asked = ConversationFilter(), 0
        while count := min(wanted - len(corpus.kept), len(requests) - asked):
            batch = slice(asked, asked + (count if asked else min(count, _TRIAL_REQUESTS)))
            with progress_bar("simulating", len(requests[batch]), "conversations") as advance:
                completions = stage.complete(requests[batch], advance)  # Ray Data
            for scenario, completion in zip(scenarios[batch], completions, strict=True):
                corpus.add(scenario, completion)
            asked = batch.stop
            if not corpus.kept and asked >= min(_TRIAL_REQUESTS, len(requests)):
                reasons = ", ".join(f"{why}: {n}" for why, n in corpus.dropped.most_common())
                raise InputError(
                    f"None of {options.model}'s first {asked} conversations could be kept "
                    f"({reasons}). Try a larger model, or another --seed."
                )

    if len(corpus.kept) < wanted:
        log.warning("Only %s of %s conversations could be kept.", len(corpus.kept), asked)
    for warning in write_conversations(
        _as_corpus(corpus.kept), options.out, overwrite=options.force
    ):
        log.warning("%s", warning)
    return {
        "file": str(options.out),
        "conversations": len(corpus.kept),
        "utterances": sum(len(conversation.turns) for conversation in corpus.kept),
        "dropped": dict(corpus.dropped.most_common()),
        "spent": stage.spent.to_dict(options.asking.prices),
    }


def _as_corpus(conversations: list[Conversation]) -> ParsedCorpus:
    labels = {
        (c.id, at, name) for c in conversations for at in range(len(c.turns)) for name in LABELS
    }
    return ParsedCorpus("simulated", conversations, model_labelled=labels)


if __name__ == "__main__":
    run_script(simulate)
