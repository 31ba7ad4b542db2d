"""What ended processes have left: Ray's session folders, and the scratch folders of killed jobs."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from corpora.files import is_abandoned
from ray_jobs.cleanup.deletion import Deletion, count_of
from ray_jobs.cluster.environment import private_temp_dir
from warmline.home import cache_dir

_SESSION = re.compile(r"session_[\d_-]+_(?P<pid>\d+)")


def temporary_files() -> list[Deletion]:
    deletions = []
    if sessions := _ended_sessions(folder := private_temp_dir() / "ray"):
        reason = f"logs and spilled data of {count_of(len(sessions), 'ended session')}"
        deletions.append(Deletion.of_paths("ray", str(folder), reason, sessions))
    scratch = [
        *cache_dir().rglob(".*.partial"),
        *cache_dir().glob("bundle-*"),  # Release 0.1.0's `bank import` worked in these.
        *Path(tempfile.gettempdir()).glob(".warmline-checkpoint.*.partial"),
    ]
    if abandoned := list(filter(is_abandoned, scratch)):
        name = count_of(len(abandoned), "scratch folder")
        deletions.append(Deletion.of_paths("files", name, "left by killed jobs", abandoned))
    return deletions


def _ended_sessions(folder: Path) -> list[Path]:
    """Ray's services name their session's folder on their command lines."""
    processes = psutil.process_iter(["cmdline"])
    commands = " ".join(word for process in processes for word in process.info["cmdline"] or ())
    return [
        session
        for session in sorted(folder.glob("session_*"))
        if (match := _SESSION.fullmatch(session.name))
        and session.name not in commands
        and not _is_starting(session, int(match["pid"]))
    ]


def _is_starting(session: Path, pid: int) -> bool:
    """Its folder comes before its services. A process that is newer than it has a reused id."""
    with suppress(psutil.Error):
        return psutil.Process(pid).create_time() <= session.stat().st_mtime + 1
    return False
