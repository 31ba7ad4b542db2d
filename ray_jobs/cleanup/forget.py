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

_FILES_OF_RUN = ("failures/{}.txt", "cache/unsent/{}.json")
_RUN_ID = "[0-9a-f]" * 32
# Other names are not one run's. A server keeps a whole experiment in `artifacts/2`, for example.
_NAMED_AFTER_A_RUN = (f"artifacts/{_RUN_ID}", f"failures/{_RUN_ID}.txt", "evaluations/evaluate-*")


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
            plan.warnings += [line for line in finding.warnings if line not in plan.warnings]
            plan.obstacles += [
                f"The run {folder.name} is still running. Stop it first."
                for folder in finding.folders
                if folder.is_running
            ]
    if not any(finding.deletions for finding in findings):
        plan.warnings.append(
            f"No version or run of {home()} matches these conversations. If you trained with "
            "--names, give the same list here."
        )
    caveats = list(_caveats(plan.deletions, index))
    deleted = {deletion.name for deletion in plan.deletions}
    kept = {version.run_id for version in registry.all_versions() if str(version) not in deleted}
    manifests = {run.manifest for run in runs if run.id in kept}
    plan.deletions += [*cached(index, manifests), *temporary_files()]
    plan.warnings += [
        f"{path} is only a link. Delete what is in {path.resolve()} yourself, if it may hold "
        "these conversations."
        for deletion in plan.deletions
        for path in filter(Path.is_symlink, deletion.paths)
    ]
    plan.warnings += caveats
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
        if run.reviewed_bank:
            warnings.append(
                f"{version} has a reviewed bank. To save the review of other people's replies, "
                f"first run `warmline bank export {version} review.xlsx`, and delete this "
                "person's rows from that workbook."
            )
    candidates = [folder for each in folders.values() for folder in each]
    if run.storage and run.storage not in folders:
        if Path(run.storage).is_dir():
            candidates += run_folders(Storage(run.storage))
        else:
            warnings.append(
                f"The record and checkpoints of {run.name} in {run.storage} are out of reach. "
                "Give that as --storage, or delete them yourself."
            )
    own = [folder for folder in candidates if folder.run_id in run.ids]
    files = [path for path in home().glob("reports/*") if path.name in run.files]
    files += [path for path in home().glob("evaluations/*") if path.name == run.name]
    files += [home() / path.format(run_id) for run_id in run.ids for path in _FILES_OF_RUN]
    paths = [*files, *(path for folder in own for path in folder.paths)]
    delete_run = partial(_delete_run, run, own, files)
    return _Finding(
        [*deletions, Deletion("run", run.name, reason, delete_run, paths)], own, warnings
    )


def _delete_run(run: StoredRun, folders: Sequence[RunFolder], files: Sequence[Path]) -> None:
    """MLflow's rows go last, so that a deletion that is cut short finds the rest again."""
    for folder in folders:
        folder.delete()
    remove(files)
    run.delete()
    remove(home() / "artifacts" / run_id for run_id in run.ids)


def _without_a_run(runs: Sequence[StoredRun], folders: Sequence[RunFolder]) -> Iterator[_Finding]:
    """What remains of runs that MLflow does not have, as after `mlflow gc`."""
    runs = [run for run in runs if not run.awaits_gc]
    known = {name for run in runs for name in (run.name, *run.ids)}
    warnings = [
        "Some of the listed files belong to runs that this MLflow does not have. If your jobs use "
        "MLFLOW_TRACKING_URI, set it and list them again before you delete anything."
    ]
    for folder in folders:
        # A job that has yet to open its MLflow run has saved nothing but its settings.
        if folder.run_id in known or (folder.record and not folder.run_id):
            continue
        if folder.storage.is_default:
            deletion = Deletion("files", folder.location, UNKNOWN, folder.delete, folder.paths)
            yield _Finding([deletion], [folder], warnings)
        else:
            stays = (
                f"{folder.location} cannot be checked. It stays, since it may be someone else's."
            )
            yield _Finding([], warnings=[stays])
    for pattern in _NAMED_AFTER_A_RUN:
        for path in sorted(home().glob(pattern)):
            if path.stem not in known:
                deletion = Deletion.of_paths("files", str(path), UNKNOWN, [path])
                yield _Finding([deletion], warnings=warnings)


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
            "What cannot be ruled out is deleted too, such as the private runs of release 0.1.0 "
            "and bundles from elsewhere. If you know that one is free of these conversations, add "
            "--keep and its name in the list."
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
        "bundles, backups, other machines, and the memory and logs of a server, job or cluster "
        "that is running. Take these conversations out of your data before you train again."
    )
