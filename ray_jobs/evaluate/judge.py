"""Has the user's large model judge an evaluation's replies, on Ray Data."""

from collections.abc import Mapping, Sequence
from typing import Any

from ray_jobs.data.completions import completion_stage
from ray_jobs.options import EvaluationOptions
from warmline.evaluation.judging import EXPECTED_TOKENS, choices_alone, pair_systems, questions
from warmline.evaluation.systems import System
from warmline.progress import progress_bar


def judge(
    model: str, systems: Sequence[System], result: Mapping[str, Any], options: EvaluationOptions
) -> dict[str, Any]:
    """Return ``result`` with the judgements added, or only a dry run's estimate."""
    pairs = pair_systems(systems, result["language"])
    turns = (turn for pair in pairs for conversation in pair.requests() for turn in conversation)
    requests = list({request.digest: request for turn in turns for request in turn}.values())
    with completion_stage(model, options.asking, options, choices_alone) as stage:
        estimate = stage.estimate(requests, [EXPECTED_TOKENS] * len(requests))
        if options.asking.dry_run:
            return {"estimate": estimate}
        with progress_bar("judging", len(requests), "requests") as advance:
            stage.complete(requests, advance)
    comparisons = [pair.summarise(stage.answers, options.seed) for pair in pairs]
    notes = list(result["notes"])
    if unusable := sum(comparison["unusable"] for comparison in comparisons):
        notes.append(f"{unusable:,} pairs are left out, as the judge gave no usable answer.")
    return {
        **result,
        "notes": notes,
        "definitions": result["definitions"] | questions(pairs[0].criteria),
        "judgements": {
            "label": "model-judged",
            "judge": model,
            "comparisons": comparisons,
            "spent": stage.spent.to_dict(options.asking.prices),
        },
    }
