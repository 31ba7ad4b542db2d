"""Scores models and replies. `python ray_jobs/evaluate_model.py` is `warmline evaluate`."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from ray_jobs.cluster.memory import WORKER_GIB, inference_gib
from ray_jobs.evaluate.plan import EvaluationPlan, plan_evaluation
from ray_jobs.evaluate.scoring_pool import ScoringPool
from ray_jobs.options import EvaluationOptions
from warmline.bundle.provenance import DataDigests, data_digests, package_versions
from warmline.command_line import run_script
from warmline.evaluation import bertscore
from warmline.evaluation.comparison import compare
from warmline.evaluation.floors import floors_for
from warmline.evaluation.outputs import OutputFolder
from warmline.evaluation.report.attention import attention_figure
from warmline.evaluation.report.page import render_report
from warmline.evaluation.score_cache import add_bertscore, score_with_cache
from warmline.evaluation.systems import System, score_replies_file
from warmline.evaluation.terminal import format_evaluation
from warmline.evaluation.untrained import without_untrained
from warmline.home import ensure_private_home
from warmline.printing import FormattedResult

log = logging.getLogger("warmline")
FORMAT_VERSION = 1


def evaluate(options: EvaluationOptions) -> dict[str, Any]:
    """Score models or files of replies beside trivial floors, and compare them in pairs."""
    plan = plan_evaluation(options)
    name = f"evaluate-{datetime.now():%Y%m%d-%H%M%S}-{uuid4().hex[:4]}"
    folder = options.out or ensure_private_home() / "evaluations" / name
    outputs = OutputFolder(folder, list(plan.bundles), options.generate, plan.inputs, options.force)

    local = not (plan.bundles or options.workers or options.accelerator)
    worker_gib = [inference_gib(bundle.folder) for bundle in plan.bundles.values()]
    try:
        with ScoringPool(options, local, max(worker_gib, default=2 * WORKER_GIB)) as pool:
            systems = _score_systems(plan, options, pool)
            log.info("Working out the floors")
            floors, notes = floors_for(
                systems, plan.corpus, options.split, plan.language, options.seed
            )
            generated = [each.scored for each in (*systems, *floors) if each.has_replies]
            if options.bertscore and generated and bertscore.is_available(plan.language):
                add_bertscore(generated, plan.language, partial(pool.score_pairs, plan.language))
    except KeyboardInterrupt:
        log.warning("Stopped. The finished shards are kept: the same command goes on from here.")
        raise

    log.info("Resampling, and writing the report")
    result = {
        "format_version": FORMAT_VERSION,
        **plan.to_dict(),
        "seed": options.seed,
        "notes": plan.notes + notes,
        **compare([*systems, *floors], plan.language, options.seed),
    }
    if options.judge:
        from ray_jobs.evaluate.judge import judge  # Files of replies otherwise need no Ray.

        result = judge(options.judge, systems, result, options)
        if options.asking.dry_run:
            return result
    attention = {
        model: figure
        for model, bundle in plan.bundles.items()
        if bundle.family.name == "csd"
        and (figure := attention_figure(bundle, plan.conversations, plan.ratings))
    }
    outputs.write(systems, result, render_report(result, systems, attention))
    log.info("Wrote %s", outputs.folder)
    files_with_text = [] if plan.private else [outputs.report, *outputs.replies.values()]
    files = [outputs.results, *files_with_text]
    digests = data_digests(plan.corpus, [bundle.provenance for bundle in plan.bundles.values()])
    result |= {
        "run_id": _log_to_mlflow(name, pool.ray_tags, result, files, digests),
        "report": str(outputs.report),
        "results": str(outputs.results),
        "replies": {model: str(file) for model, file in outputs.replies.items()},
    }
    return FormattedResult(result, format_evaluation(result))


def _score_systems(
    plan: EvaluationPlan, options: EvaluationOptions, pool: ScoringPool
) -> list[System]:
    systems = []
    for name, bundle in plan.bundles.items():
        log.info("Evaluating %s, from %s", name, bundle.folder)
        scorer = partial(pool.score_conversations, bundle, options.generate, options.seed)
        scored = score_with_cache(
            bundle, plan.conversations, options.generate, options.seed, scorer
        )
        scored = without_untrained(scored, bundle)
        systems.append(System(name, "model", plan.descriptions[name], scored))
    for name, replies in plan.files.items():
        scored = score_replies_file(plan.conversations, replies, name in plan.files_with_emotions)
        systems.append(System(name, "file", plan.descriptions[name], scored))
    return systems


def _log_to_mlflow(
    name: str,
    tags: Mapping[str, str],
    result: Mapping[str, Any],
    files: Sequence[Path],
    digests: DataDigests,
) -> str:
    """Log a run that holds the files, with a child for each system so that MLflow charts them."""
    from warmline.tracking.run import Run

    with Run(name, {"job": "evaluate", **tags}) as run:
        run.log_digests(digests)
        keys = ("data", "fingerprint", "split", "conversations", "seed")
        packages = {f"packages.{package}": v for package, v in package_versions().items()}
        run.log_parameters({key: result[key] for key in keys} | packages)
        for file in files:
            run.log_file(file)
        for system, scores in result["systems"].items():
            with run.child(system) as child:
                child.log_parameters({key: scores[key] for key in ("kind", "description")})
                if "empty_replies" in scores:
                    child.log_metrics({f"{result['split']}/empty_replies": scores["empty_replies"]})
                child.log_metrics(
                    {
                        f"{result['split']}/{metric}{'' if part == 'value' else f'_{part}'}": value
                        for metric, estimate in scores["metrics"].items()
                        for part, value in estimate.items()
                    }
                )
    return run.id


if __name__ == "__main__":
    run_script(evaluate)
