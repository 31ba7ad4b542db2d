import json
import os
import pkgutil
import subprocess
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.__main__ import BENCHMARKS, parse_arguments
from benchmarks.speed.harness import PROJECT, BenchmarkOptions, compare_rates


def modules_beyond(*distributions):
    """The installed top-level modules that these distributions do not bring with them."""
    required, pending = set(), list(distributions)
    while pending:
        if (name := canonicalize_name(pending.pop())) not in required:
            required.add(name)
            for requirement in map(Requirement, metadata.requires(name) or ()):
                if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                    pending.append(requirement.name)
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if required.isdisjoint(map(canonicalize_name, owners)) and not (PROJECT / module).is_dir()
    ]


def run_with_only_torch_and_transformers(folder, *arguments):
    blocked = modules_beyond("torch", "transformers")
    assert {"ray", "mlflow", "pytest"} <= set(blocked)
    (folder / "sitecustomize.py").write_text(
        f"import sys\nsys.modules.update(dict.fromkeys({blocked}))\n"
        "print('modules blocked', file=sys.stderr)\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", *arguments, "--json", "--tiny"],
        cwd=PROJECT,
        env=os.environ | {"PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("modules blocked") >= 3, "in the command and in its two processes"
    return list(map(json.loads, done.stdout.splitlines()))


@pytest.mark.slow
def test_a_benchmark_runs_with_only_torch_and_transformers(tmp_path):
    [line] = run_with_only_torch_and_transformers(tmp_path, "train-dcks", "--rounds=1")
    assert (line["name"], line["unit"], line["rounds"]) == ("train-dcks", "examples/s", 1)
    assert line["facts"]["step_gflop"] > 0


@pytest.mark.slow
def test_the_checks_of_a_card_pass_on_a_cpu(tmp_path):
    lines = run_with_only_torch_and_transformers(tmp_path, "gpu", "--family=dcks", "--device=cpu")
    passed = {line["check"] for line in lines if line["ok"]}
    assert passed >= {"speed", "resume", "two workers", "replies"}


def test_the_ratio_is_the_median_of_the_rounds_ratios_and_a_time_is_a_rates_inverse():
    result = compare_rates(ours=[10, 40, 20], baseline=[5, 4, 8], unit="ms")
    assert (result["ratio"], result["spread"]) == (2.5, [2, 10])
    assert (result["ours"], result["baseline"]) == (50, 200)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_every_name_leads_to_its_benchmarks(name, tmp_path):
    assert pkgutil.resolve_name(f"benchmarks.speed.{BENCHMARKS[name]}")(BenchmarkOptions(tmp_path))


def test_an_unknown_benchmark_is_refused_with_the_choices(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["benchmarks", "serving"])
    with pytest.raises(SystemExit, match="2"):
        parse_arguments()
    assert "no benchmark 'serving': choose from knowledge, workspace" in capsys.readouterr().err
