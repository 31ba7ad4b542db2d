"""The files in `deploy/`, as far as they can be checked without Kubernetes, Docker or Slurm."""

import gzip
import os
import re
import shlex
import subprocess
from importlib import import_module

import pytest
import yaml
from jsonschema import Draft4Validator
from typer.main import get_command

from serve_apps.settings import API_KEY, CARER_KEY, ServeSettings
from tests.conftest import ROOT
from warmline.alerts.channels import ADDRESSES
from warmline_cli.main import app

DEPLOY = ROOT / "deploy"
JOB = yaml.safe_load((DEPLOY / "rayjob.yaml").read_text())
SERVICE = yaml.safe_load((DEPLOY / "rayservice.yaml").read_text())
CLUSTERS = [JOB["spec"]["rayClusterSpec"], SERVICE["spec"]["rayClusterConfig"]]
PINS = dict(re.findall(r"^(\S+)==(\S+)$", (ROOT / "constraints.txt").read_text(), re.MULTILINE))


def parse(words):
    """The options of a `warmline` command line, as its own parser reads them."""
    command, words = get_command(app), list(words)
    assert words.pop(0) == "warmline"
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    return command.make_context("warmline", words).params


def pods(cluster):
    groups = [cluster["headGroupSpec"], *cluster["workerGroupSpecs"]]
    return [group["template"]["spec"] for group in groups]


def closed(schema):
    """Kubernetes refuses a field that its schema does not name, and JSON Schema would pass it."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    return schema | {"additionalProperties": False} if "properties" in schema else schema


@pytest.mark.parametrize("manifest", [JOB, SERVICE], ids=["RayJob", "RayService"])
def test_a_manifest_passes_kuberays_schema_and_a_misspelt_one_does_not(manifest):
    file = ROOT.parent / "shared" / "schemas" / f"ray.io_{manifest['kind'].lower()}s.yaml.gz"
    if not file.exists():
        pytest.skip("KubeRay's schemas are not in ../shared/schemas")
    definition = yaml.load(gzip.decompress(file.read_bytes()), yaml.CSafeLoader)["spec"]
    versions = {f"{definition['group']}/{each['name']}": each for each in definition["versions"]}
    validator = Draft4Validator(
        closed(versions[manifest["apiVersion"]]["schema"]["openAPIV3Schema"])
    )
    validator.validate(manifest)
    misspelt = yaml.safe_dump(manifest).replace("volumeMounts", "volumeMount")
    assert not validator.is_valid(yaml.safe_load(misspelt))


@pytest.mark.parametrize("cluster", CLUSTERS, ids=["RayJob", "RayService"])
def test_a_cluster_has_the_images_ray_a_token_and_volumes_that_exist(cluster):
    assert cluster["rayVersion"] == PINS["ray"] and cluster["authOptions"] == {"mode": "token"}
    claims = yaml.safe_load_all((DEPLOY / "volumes.yaml").read_text())
    names = {claim["metadata"]["name"] for claim in claims}
    for pod in pods(cluster):
        volumes = {each["name"]: each["persistentVolumeClaim"] for each in pod.get("volumes", ())}
        for mount in pod["containers"][0].get("volumeMounts", ()):
            assert volumes[mount["name"]]["claimName"] in names


def test_the_jobs_command_asks_for_the_workers_that_its_cluster_has():
    options = parse(shlex.split(JOB["spec"]["entrypoint"]))
    assert options["resume"]
    assert options["workers"] == CLUSTERS[0]["workerGroupSpecs"][0]["replicas"]


@pytest.mark.slow
def test_the_service_passes_serves_own_schema_and_gives_every_pod_the_keys():
    from ray.serve.schema import ServeDeploySchema

    config = ServeDeploySchema.model_validate(yaml.safe_load(SERVICE["spec"]["serveConfigV2"]))
    (application,) = config.applications
    module, _, name = application.import_path.partition(":")
    assert callable(getattr(import_module(module), name))
    settings = {key: value for key, value in application.args.items() if key != "models"}
    assert ServeSettings().with_changes(settings).accelerator == "any"
    for pod in pods(CLUSTERS[1]):
        variables = {variable["name"] for variable in pod["containers"][0]["env"]}
        assert {API_KEY, CARER_KEY, ADDRESSES} <= variables


def test_the_image_has_the_tested_torch_and_calls_no_one():
    text = (DEPLOY / "Dockerfile").read_text()
    assert re.search(rf"torch=={PINS['torch']} --index-url \S+/cu126", text)
    assert "'provider: {type: local}' > ray_bootstrap_config.yaml" in text
    assert "RAY_USAGE_STATS_ENABLED=0" in text and "RAY_USAGE_STATS_REPORT_URL=disabled" in text


@pytest.fixture
def sbatch(tmp_path):
    """Runs the script as the first of three nodes, with programs that only note their arguments."""
    note = 'echo "$(printf "%q " "${0##*/}" "$@")" >> "$CALLS"; [[ "$*" != *"$FAILING"* ]]'
    programs = {
        "warmline": note,
        "ray": note,
        "sleep": "",
        "python": "echo token",
        "srun": 'while [[ $1 == --* ]]; do shift; done; "$@" && "$@"',
    }
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/bash\n{body}\n")
        (tmp_path / name).chmod(0o700)

    def run(*arguments, failing="nothing fails"):
        variables = {
            "PATH": f"{tmp_path}{os.pathsep}{os.defpath}",
            "CALLS": str(tmp_path / "calls"),
            "FAILING": failing,
            "TMPDIR": str(tmp_path),
            "WARMLINE_STORAGE": str(tmp_path),
            "SLURMD_NODENAME": "node1",
            "SLURM_JOB_NUM_NODES": "3",
        }
        command = ["bash", DEPLOY / "slurm.sh", *arguments]
        done = subprocess.run(command, env=variables, capture_output=True, timeout=60)
        lines = (tmp_path / "calls").read_text().splitlines()
        return done.returncode, [shlex.split(line) for line in lines]

    return run


def test_the_slurm_script_submits_once_every_node_has_joined(sbatch):
    status, calls = sbatch("train", "csd", "--data", "our visits/")
    assert status == 0
    steps = [call[2] for call in calls]
    assert [step for step in steps if step != "stop"] == ["start", "join", "join", "submit"]
    assert steps.count("stop") == 3 and steps[-1] == "stop"
    for call in calls:
        options = parse(call[call.index("warmline") :])
        if call[0] == "ray":
            assert str(options["data"]) == "our visits/"


@pytest.mark.parametrize("failing", ["join", "submit"])
def test_the_slurm_script_fails_with_a_node_or_the_job_and_stops_the_head(sbatch, failing):
    status, calls = sbatch("train", "csd", failing=failing)
    assert status != 0 and calls[-1] == ["warmline", "cluster", "stop"]
    assert any(call[0] == "ray" for call in calls) == (failing == "submit")
