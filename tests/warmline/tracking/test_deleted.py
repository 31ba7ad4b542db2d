"""What people delete in MLflow's pages breaks no later run. The store is a real SQLite one."""

import shutil
from pathlib import Path
from urllib.parse import urlparse

import pytest

from corpora.errors import InputError
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run
from warmline.tracking.store import connect

pytestmark = pytest.mark.slow


@pytest.fixture
def bundle(home, tmp_path):
    return Bundle.write(tmp_path / "bundle", FAMILIES["comet"], Provenance(), lambda _: None)


def finish_as_champion(bundle, run):
    with run:
        run.log_parameters({"seed": 0})
        run.log_metrics({"test/bleu_2": 1.0})
        run.log_json({}, "settings.yaml")
        version = Registry().register(bundle, run)
    Registry().promote(version, by="job")
    return version


def test_runs_go_on_after_an_experiment_a_run_or_a_model_is_deleted(bundle):
    first = finish_as_champion(bundle, Run("first"))
    for name in ("warmline-2", "warmline-3"):
        client, experiment = connect()
        client.delete_experiment(experiment)
        latest = finish_as_champion(bundle, Run("later", run_id=first.run_id))
        assert client.get_experiment(client.get_run(latest.run_id).info.experiment_id).name == name
    assert client.get_run(first.run_id).info.lifecycle_stage == "deleted"
    assert Registry().bundle(first).version == 1

    training = Run("deleted while it trains")
    client.delete_run(training.id)
    assert finish_as_champion(bundle, training).number == 4

    client.delete_registered_model("comet")
    assert Registry().champion("comet") is None
    again = finish_as_champion(bundle, Run("again"))
    assert Registry().champion("comet").run_id == again.run_id


def test_a_version_whose_run_was_purged_is_still_listed(bundle):
    version, registry = finish_as_champion(bundle, Run("first")), Registry()
    registry.client.delete_run(version.run_id)
    # These two steps are what `mlflow gc` does.
    registry.client._tracking_client.store._hard_delete_run(version.run_id)
    shutil.rmtree(Path(urlparse(version.source).path))
    assert registry.metrics(version) == {}
    with pytest.raises(InputError, match="comet/1 were deleted"):
        registry.bundle(version)
