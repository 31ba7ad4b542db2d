"""Finding everything that was made from some conversations, or that may have been."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from corpora.errors import InputError
from ray_jobs.cleanup.caches import cached
from ray_jobs.cleanup.deletion import Deletion, DeletionPlan, remove
from ray_jobs.cleanup.run_folders import RunFolder, run_folders, storages
from ray_jobs.cleanup.temporary_files import temporary_files
from ray_jobs.cluster.storage import Storage
from warmline.digests import TextIndex
from warmline.home import home
from warmline.tracking.lineage import MADE, UNKNOWN, affected_runs
from warmline.tracking.registry import CHAMPION, Registry
from warmline.tracking.store import SQLITE, server_name, tracking_uri, uses_tracking_server
from warmline.tracking.stored_runs import StoredRun, stored_runs, vacuum

_FILES_OF_RUN = ("artifacts/{}", "failures/{}.txt", "cache/unsent/{}.json")


@dataclass
class _Finding:
    """A run with its version, or some files. They go or stay together."""

    deletions: list[Deletion]
    folders: Sequence[RunFolder] = ()
    warnings: list[str] = field(default_factory=list)

    @property
    def names_to_keep_by(self) -> set[str]:
        return {deletion.name for deletion in self.deletions if deletion.reason != MADE}


def plan_forgetting(index: TextIndex, storage: str | None, keep: Collection[str]) -> DeletionPlan:
    """``keep`` names listed things that the user knows to be free of these conversations."""
    searched, registry = storages(storage), Registry()
    runs = stored_runs(registry.client)
    folders = {each.uri: list(run_folders(each)) for each in searched}
    findings = [_of_run(*each, registry, folders) for each in affected_runs(runs, index)]
    if not _home_has_another_store():
        findings += _without_a_run(runs, [folder for each in folders.values() for folder in each])
    if wrong := set(keep).difference(*(finding.names_to_keep_by for finding in findings)):
        raise InputError(
            f"--keep takes a name from the list, of something that is not known to be {MADE}. "
            f"{min(wrong)!r} is not one."
        )

    plan = DeletionPlan(finish=vacuum)
    for finding in findings:
        if finding.names_to_keep_by.isdisjoint(keep):
            plan.deletions += finding.deletions
            plan.warnings += finding.warnings
            plan.obstacles += [
                f"The run {folder.name} is still running. Stop it first."
                for folder in finding.folders
                if folder.is_running
            ]
    if not findings:
        plan.warnings.append(f"No version or run of {home()} matches these conversations.")
    plan.warnings += _caveats(plan.deletions, index)
    deleted = {deletion.name for deletion in plan.deletions}
    kept = {version.run_id for version in registry.all_versions() if str(version) not in deleted}
    manifests = {run.manifest for run in runs if run.id in kept}
    plan.deletions += [*cached(index, manifests), *temporary_files()]
    return plan


def _of_run(
    run: StoredRun, reason: str, registry: Registry, folders: dict[str, list[RunFolder]]
) -> _Finding:
    deletions, warnings = [], []
    for version in (each for each in registry.all_versions() if each.run_id == run.id):
        delete = partial(registry.delete, version)
        deletions.append(Deletion("version", str(version), reason, delete))
        if CHAMPION in version.aliases:
            warnings.append(
                f"{version} is the champion. Without it there is no {version.name} to serve, until "
                "you train or promote another. A server that is running goes on answering from "
                "it until then, so stop that server."
            )
    candidates = [folder for each in folders.values() for folder in each]
    if run.storage and run.storage not in folders:
        if Path(run.storage).is_dir():
            candidates += run_folders(Storage(run.storage))
        else:
            warnings.append(
                f"The record and checkpoints of {run.name} in {run.storage} are out of reach. "
                "Give that as --storage."
            )
    own = [folder for folder in candidates if folder.run_id in run.ids]
    deletions.append(Deletion("run", run.name, reason, partial(_delete_run, run, own)))
    return _Finding(deletions, own, warnings)


def _delete_run(run: StoredRun, folders: Sequence[RunFolder]) -> None:
    """MLflow's rows go last, so that a deletion that is cut short finds the rest again."""
    for folder in folders:
        folder.delete()
    remove(path for path in home().glob("reports/*") if path.name in run.files)
    remove(path for path in home().glob("evaluations/*") if path.name == run.name)
    remove(home() / path.format(run_id) for run_id in run.ids for path in _FILES_OF_RUN)
    run.delete()


def _without_a_run(runs: Sequence[StoredRun], folders: Sequence[RunFolder]) -> Iterator[_Finding]:
    """What remains of runs that MLflow does not have, as after `mlflow gc`."""
    runs = [run for run in runs if not run.awaits_gc]
    known = {name for run in runs for name in (run.name, *run.ids)}
    for folder in folders:
        # A job that has yet to open its MLflow run has saved nothing but its settings.
        if folder.run_id not in known and (folder.run_id or not folder.record):
            yield _Finding([Deletion("files", folder.location, UNKNOWN, folder.delete)], [folder])
    for part in ("artifacts", "evaluations", "failures"):
        for path in sorted(home().glob(f"{part}/[!.]*")):
            if path.stem not in known:
                yield _Finding([Deletion.of_paths("files", str(path), UNKNOWN, [path])])


def _home_has_another_store() -> bool:
    file = home() / "mlflow.db"
    return file.exists() and tracking_uri() != f"{SQLITE}{file}"


def _caveats(deletions: Sequence[Deletion], index: TextIndex) -> Iterator[str]:
    if index.too_short:
        yield (
            f"Conversations under 12 Chinese characters, or about 8 words, cannot be looked for in "
            f"runs and versions. These files have {index.too_short:,}."
        )
    if any(deletion.reason != MADE for deletion in deletions):
        yield (
            "What cannot be ruled out is deleted too. Runs of release 0.1.0, bundles from "
            "elsewhere, and files whose run is not in this MLflow have no record of their "
            "conversations. If you know that one is free of these, add --keep NAME."
        )
    if _home_has_another_store():
        yield (
            "This home also has an MLflow store of its own. To search that, and to rewrite its "
            "file, run this again without MLFLOW_TRACKING_URI."
        )
    if uses_tracking_server():
        yield f"{server_name()} keeps deleted runs' parameters until `mlflow gc` is run there."
    yield (
        "Out of reach are your own files (transcripts, workbooks and --out folders), exported "
        "bundles, backups, other machines, and the memory of a running server or job. Take these "
        "conversations out of your data before you train again."
    )
