"""`warmline clean`, on a real MLflow store."""

import os
import subprocess
import sys

import pytest

from warmline.model_lookup import find_bundle
from warmline.tracking.registry import Registry

pytestmark = pytest.mark.slow


def names(result):
    return [(item["kind"], item["name"]) for item in result["items"]]


def test_old_versions_and_checkpoints_go_and_what_is_needed_stays(
    store, home, warmline, train, interrupt, new_job
):
    old = [train(f"run{number}", limit=2) for number in range(1, 6)][2]
    warmline("promote", "csd/2")
    recent, stale = interrupt("recent", limit=2, init="csd/4"), interrupt("stale", limit=2)
    running = interrupt("running", limit=2)
    for file in (stale, running):
        os.utime(file, (0, 0))
    (leftover := home / "runs" / "run1" / "checkpoints").mkdir()
    (leftover / "weights").touch()

    with new_job("running", limit=2, resume=True)[0].tracked():
        expected = [("version", "csd/3"), ("checkpoints", "run1"), ("checkpoints", "stale")]
        assert names(warmline("clean")) == expected
        assert stale.exists() and find_bundle("csd/3")
        assert names(warmline("clean", "--yes")) == expected
    assert [each.exists() for each in (leftover, stale, recent, running)] == [0, 0, 1, 1]
    registry = Registry()
    assert [find_bundle(str(each)).version for each in registry.all_versions()] == [1, 2, 4, 5]
    assert "model" not in [file.path for file in registry.client.list_artifacts(old["run_id"])]
    assert registry.client.get_run(old["run_id"]).data.metrics == old["metrics"]
    assert ("version", "csd/4") in names(warmline("clean", "--checkpoint-days=0"))


def test_only_ended_ray_sessions_go_and_neither_ray_nor_torch_is_imported(store, temp):
    # No process has the first two ids. The third session is this process's, and has no service yet.
    ended, served, starting = (
        temp / "ray" / f"session_2026-01-01_00-00-00_000000_{pid}"
        for pid in (99999998, 99999999, os.getpid())
    )
    for session in (ended, served, starting):
        (session / "logs").mkdir(parents=True)
    (file := temp / "talk.txt").write_text("王奶奶：想家。\n小李：我陪您。", encoding="utf-8")
    code = (
        "import sys; from warmline_cli.main import app; "
        "app(['forget', sys.argv[1]], standalone_mode=False); "
        "app(['clean', '--yes'], standalone_mode=False); "
        "assert not {'ray', 'torch'} & sys.modules.keys()"
    )
    with subprocess.Popen(["sh", "-c", "read line", served], stdin=subprocess.PIPE):
        said = subprocess.check_output([sys.executable, "-c", code, file], text=True)
    assert "1 ended session\nDeleted." in said
    assert [each.exists() for each in (ended, served, starting)] == [False, True, True]
