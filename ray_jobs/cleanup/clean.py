"""Finding the versions, checkpoints and temporary files that are no longer needed."""

import time
from collections.abc import Sequence
from functools import partial

from rich.filesize import decimal

from ray_jobs.cleanup.deletion import Deletion, DeletionPlan
from ray_jobs.cleanup.run_folders import RunFolder, run_folders, storages
from ray_jobs.cleanup.temporary_files import temporary_files
from warmline.bundle.provenance import TRAINED_ON
from warmline.tracking.registry import Registry, Version
from warmline.tracking.stored_runs import StoredRun, stored_runs

_DAY_SECONDS = 86_400


def plan_cleaning(storage: str | None, checkpoint_days: float) -> DeletionPlan:
    """Runs stay, with their scores and digests. So does whatever a run needs to go on."""
    plan, unfinished = DeletionPlan(), []
    for folder in (folder for each in storages(storage) for folder in run_folders(each)):
        if folder.is_running:
            unfinished.append(folder)
        elif files := folder.checkpoint_files:
            days = (time.time() - max(file.mtime_ns for file in files) / 1e9) / _DAY_SECONDS
            if folder.record.get("result"):
                state = "its run has finished"
            elif days >= checkpoint_days:
                state = f"saved {days:.0f} days ago; its run could then only start again"
            else:
                unfinished.append(folder)
                continue
            reason = f"{decimal(sum(file.size for file in files))}, {state}"
            delete = folder.delete_checkpoints
            plan.deletions.append(Deletion("checkpoints", folder.name, reason, delete))
    if unfinished:
        names = ", ".join(folder.name for folder in unfinished)
        plan.warnings.append(f"These runs are running or recent, and keep what they need: {names}.")
    if versions := _old_versions(unfinished):
        plan.warnings.append(
            "Every champion stays. If you serve one of the listed versions by its number, its "
            "server cannot start again without it."
        )
    plan.deletions = [*versions, *plan.deletions, *temporary_files()]
    return plan


def _old_versions(unfinished: Sequence[RunFolder]) -> list[Deletion]:
    registry = Registry()
    runs = {run.id: run for run in stored_runs(registry.client)}
    # A run's identity names the model that it continues, and its knowledge model.
    values = (value for each in unfinished for value in each.record.get("identity", {}).values())
    needed = {str(value).partition(TRAINED_ON)[0] for value in values}
    needed.update(folder.run_id for folder in unfinished if folder.run_id)
    reason = "it has no alias, and is not the previous champion"
    return [
        Deletion("version", str(each), reason, partial(_delete, registry, each, runs))
        for each in registry.all_versions()
        if not each.aliases
        and needed.isdisjoint((str(each), each.run_id))
        and not registry.is_previous_champion(each)
    ]


def _delete(registry: Registry, version: Version, runs: dict[str, StoredRun]) -> None:
    registry.delete(version)
    # In MLflow's pages, a person can register one run's files as a second version.
    is_shared = any(other.run_id == version.run_id for other in registry.all_versions())
    if version.run_id in runs and not is_shared:
        runs[version.run_id].delete_model()
