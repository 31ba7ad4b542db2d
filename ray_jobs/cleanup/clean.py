"""Finding the versions, checkpoints and temporary files that are no longer needed."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from rich.filesize import decimal

from corpora.errors import InputError
from ray_jobs.cleanup.deletion import Deletion, DeletionPlan
from ray_jobs.cleanup.run_folders import RunFolder, run_folders, storages
from ray_jobs.cleanup.temporary_files import temporary_files
from warmline.bundle.provenance import TRAINED_ON
from warmline.listener.bank import reply_hash
from warmline.tracking.registry import Registry, Version
from warmline.tracking.stored_runs import StoredRun, stored_runs

_DAY_SECONDS = 86_400


def plan_cleaning(
    storage: str | None, checkpoint_days: float, keep: Collection[str]
) -> DeletionPlan:
    """Runs stay, with their scores and digests. So does whatever a run needs to go on."""
    searched, registry = storages(storage), Registry()
    runs = {run_id: run for run in stored_runs(registry.client) for run_id in run.ids}
    plan, unfinished = DeletionPlan(), []
    for folder in (folder for each in searched for folder in run_folders(each)):
        # Other people's runs may share a storage outside the home.
        is_ours = folder.storage.is_default or folder.run_id in runs
        if folder.is_running or folder.name in keep:
            unfinished.append(folder)
        elif is_ours and (files := folder.checkpoint_files):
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
    names = [folder.name for folder in unfinished]
    if wrong := set(keep).difference(names, map(str, registry.all_versions())):
        raise InputError(f"--keep takes the name of a version or a run. {min(wrong)!r} is not one.")
    if unfinished:
        plan.warnings.append(f"These runs keep what they need to go on: {', '.join(names)}.")
    uris = {None, *(each.uri for each in searched)}
    elsewhere = [run for run in runs.values() if run.storage not in uris and not run.is_finished]
    if versions := list(_old_versions(registry, runs, {*keep, *_needed(unfinished, elsewhere)})):
        plan.warnings.append(
            "Every champion stays. A server that still uses one of the listed versions cannot "
            "start again without it, so add --keep and that version's name."
        )
    plan.deletions = [*versions, *plan.deletions, *temporary_files()]
    return plan


def _needed(folders: Iterable[RunFolder], runs: Iterable[StoredRun]) -> set[str]:
    """These runs' ids and settings, which name the models that they continue or consult."""
    values = []
    for folder in folders:
        values += [folder.run_id, *folder.record.get("identity", {}).values()]
    for run in runs:
        values += [run.id, *run.run.data.params.values()]
    return {str(value).partition(TRAINED_ON)[0] for value in values}


def _old_versions(
    registry: Registry, runs: Mapping[str, StoredRun], needed: set[str]
) -> Iterator[Deletion]:
    versions = registry.all_versions()
    old = [
        each
        for each in versions
        if not each.aliases
        and needed.isdisjoint((str(each), each.run_id))
        and not registry.is_previous_champion(each)
    ]
    # Training can be repeated, but a person's review is lost with the last version that has it.
    decided = {each: _reviewed_replies(runs.get(each.run_id)) for each in versions}
    staying = set(versions)
    for version in old:
        others = (decided[each] for each in staying if each != version)
        if not decided[version].difference(*others):
            staying.remove(version)
            reason = "it is not the champion, the one before it, or the newest candidate"
            yield Deletion(
                "version", str(version), reason, partial(_delete, registry, version, runs)
            )


def _reviewed_replies(run: StoredRun | None) -> set[str]:
    bank = (run and run.reviewed_bank) or {}
    approved = [entry["text"] for entry in bank.get("entries", ()) if entry.get("reviewed")]
    return {*map(reply_hash, approved), *bank.get("rejected", ())}


def _delete(registry: Registry, version: Version, runs: Mapping[str, StoredRun]) -> None:
    registry.delete(version)
    # In MLflow's pages, a person can register one run's files as a second version.
    is_shared = any(other.run_id == version.run_id for other in registry.all_versions())
    if version.run_id in runs and not is_shared:
        runs[version.run_id].delete_model()
