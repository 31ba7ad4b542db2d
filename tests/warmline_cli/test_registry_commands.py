import json
import os
import shutil
import stat
from dataclasses import replace

import pytest

import warmline
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.tracking.registry import CANDIDATE, CHAMPION, Registry
from warmline.tracking.run import Run
from warmline_cli.export_command import export
from warmline_cli.registry_commands import models, promote


@pytest.mark.slow
def test_versions_are_listed_promoted_rolled_back_and_exported(home, csd_bundle, capsys, tmp_path):
    with pytest.raises(warmline.InputError, match="Run `warmline train csd`"):
        warmline.load("csd")
    registry = Registry()
    for alias, perplexity in ((CHAMPION, 20.0), (CANDIDATE, 30.0)):
        with Run(alias) as run:
            run.log_metrics({"test/perplexity": perplexity})
            registry.set_alias(registry.register(csd_bundle, run), alias)

    models(as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert [(row["aliases"], row["metrics"]) for row in listed] == [
        (["champion"], {"test/perplexity": 20.0}),
        (["candidate"], {"test/perplexity": 30.0}),
    ]
    promote("csd@candidate")
    assert [version.aliases for version in registry.versions("csd")] == [(), ("champion",)]
    assert warmline.load("csd").reply("你好").version == 2
    promote("csd/1")
    assert registry.champion("csd").number == 1
    with pytest.raises(warmline.InputError, match=r"no version 7.*csd/1@champion"):
        promote("csd/7")

    export("csd/2", tmp_path / "out")
    assert warmline.load(tmp_path / "out").reply("我最爱吃饺子。", seed=0).text == "什么馅的最香？"
    with pytest.raises(warmline.InputError, match="exists already"):
        export("csd/1", tmp_path / "out")


@pytest.mark.slow
def test_a_bundles_folder_is_registered_without_its_other_files(home, empty_home, tmp_path):
    shutil.copytree(empty_home, home)
    bundle = Bundle.write(
        tmp_path / "model", FAMILIES["csd"], Provenance(), lambda to: (to / "weights").touch()
    )
    replace(bundle, metrics={"test/perplexity": 9.0}).write_manifest()
    (bundle.folder / "notes.txt").touch()
    promote(str(bundle.folder))
    registry = Registry()
    champion = registry.champion("csd")
    assert registry.promoted_by(champion) == "person"
    assert registry.metrics(champion) == {"test/perplexity": 9.0}
    files = {file.name for file in registry.bundle(champion).folder.iterdir()}
    assert files == {"README.md", "warmline.json", "weights"}

    manifest = json.loads((bundle.folder / "warmline.json").read_bytes())
    manifest["files"]["../model/notes.txt"] = 0
    (bundle.folder / "warmline.json").write_text(json.dumps(manifest))
    with pytest.raises(warmline.InputError, match="outside the bundle"):
        promote(str(bundle.folder))
    (bundle.folder / "weights").write_text("changed")
    for folder, cause in ((bundle.folder, "is not whole"), (tmp_path, "is not a model bundle")):
        with pytest.raises(warmline.InputError, match=cause):
            promote(str(folder))
    assert registry.all_versions() == [champion]


@pytest.mark.parametrize("umask", [0o022, 0o027])
def test_an_exported_bundle_follows_the_umask(tmp_path, umask):
    def fill(folder):
        (folder / "model").mkdir()
        (folder / "model" / "weights").touch()

    closed = Bundle.write(tmp_path / "closed", FAMILIES["csd"], Provenance(), fill).folder
    for path in (closed, *closed.rglob("*")):
        path.chmod(0o700 if path.is_dir() else 0o600)
    before = os.umask(umask)
    try:
        export(str(closed), out := tmp_path / "out")
    finally:
        os.umask(before)
    for path in (out, *out.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o777 if path.is_dir() else 0o666) & ~umask
