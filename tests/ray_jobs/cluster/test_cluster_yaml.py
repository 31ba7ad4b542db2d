"""`cluster.yaml`, as far as it can be checked without a cloud."""

import re
import socket
import subprocess
from pathlib import Path

import pytest
import yaml
from ray.autoscaler._private.util import prepare_config, validate_config
from typer.main import get_command

from ray_jobs.cluster.nodes import Node, launchable_nodes
from ray_jobs.cluster.placement import Capacity, place
from warmline_cli.main import app

ROOT = Path(__file__).parents[3]
# vCPUs, cards and their name, from the EC2 User Guide.
INSTANCES = {
    "m6i.2xlarge": (8, 0, None),
    "p3dn.24xlarge": (96, 8, "V100"),
    "p4d.24xlarge": (96, 8, "A100"),
}


@pytest.fixture
def config(monkeypatch):
    """With Ray's defaults filled in, and validated as `ray up` does, calling no one."""

    def refuse(*arguments):
        pytest.fail(f"Validation reached for the network: {arguments}")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    prepared = prepare_config(yaml.safe_load((ROOT / "cluster.yaml").read_text()))
    validate_config(prepared)
    return prepared


def commands(config, *keys):
    keys = keys or [key for key in config if key.endswith("_commands")]
    return [command for key in keys for command in config[key]]


def test_each_node_type_declares_what_its_instance_has(config):
    for name, node_type in config["available_node_types"].items():
        cpus, gpus, card = INSTANCES[node_type["node_config"]["InstanceType"]]
        assert node_type["min_workers"] == 0
        if name == config["head_node_type"]:
            assert not gpus and 0 < node_type["resources"]["CPU"] < cpus
        else:
            assert node_type["resources"] == {
                "CPU": cpus,
                "GPU": gpus,
                f"accelerator_type:{card}": 1,
            }
            assert node_type["labels"] == {"ray.io/accelerator-type": card}


@pytest.mark.parametrize("card", ["V100", "A100"])
def test_a_job_on_the_bare_head_asks_for_one_machine_of_its_card(config, card):
    running = (Node(6, 0, head=True),)
    capacity = Capacity(running, False, *launchable_nodes(config, running))
    placement = place(capacity, None, card)
    assert (placement.workers, placement.gpu) == (8, True)
    assert {node.name for node in capacity.launchable if placement.workers_on(node)} == {
        card.lower()
    }


def test_the_token_is_on_and_no_port_is_opened_beyond_rays_own_ssh(config):
    assert config["auth_mode"] == "token"
    assert "security_group" not in config["provider"]
    for node_type in config["available_node_types"].values():
        assert not {"SecurityGroupIds", "NetworkInterfaces"} & node_type["node_config"].keys()


def test_torch_has_v100_kernels_before_the_project_would_bring_its_own(config):
    for key in ("head_setup_commands", "worker_setup_commands"):
        torch, project = [command for command in config[key] if "pip install" in command]
        assert "$(grep '^torch==' " in torch and torch.endswith("/cu126")
        assert "constraints.txt --editable ~/warmline" in project
    # The last release with a cu126 build is 2.14.
    assert re.search(r"^torch==2\.1[34]\.", (ROOT / "constraints.txt").read_text(), re.MULTILINE)


def test_every_command_is_shell_and_gives_warmline_options_that_it_has(config):
    drivers = config["available_node_types"]["v100"]["initialization_commands"]
    for command in commands(config) + drivers:
        subprocess.run(["bash", "-n", "-c", command], check=True)
        assert "ray stop" not in command
    subcommands = get_command(app).commands["cluster"].commands
    calls = re.findall(r"warmline cluster (\w+)(.*)", "\n".join(commands(config)))
    assert {name for name, _ in calls} == {"start", "join", "stop"}
    for name, arguments in calls:
        known = {option for parameter in subcommands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= known


def test_the_head_starts_in_the_project_with_the_stacks_bucket_and_roles(config):
    start = commands(config, "head_start_ray_commands")[-1]
    assert config["file_mounts"] == {"~/warmline": "."} and "cd ~/warmline &&" in start
    assert "--autoscaling-config ~/ray_bootstrap_config.yaml" in start

    stack = yaml.safe_load((ROOT / "cluster-stack.yaml").read_text())["Resources"]
    bucket = stack["Bucket"]["Properties"]["BucketName"]["Fn::Sub"]
    assert f"--storage s3://{bucket.replace('${AWS::AccountId}', '$account')}/" in start
    made = {resource["Properties"].get("InstanceProfileName") for resource in stack.values()}
    for node_type in config["available_node_types"].values():
        assert node_type["node_config"]["IamInstanceProfile"]["Name"] in made
