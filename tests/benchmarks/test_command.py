import json
import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT

# What a machine with only torch and transformers lacks.
BARE = """
import sys
for name in ("ray", "mlflow", "ctranslate2", "cvxpy", "psutil", "jiagu", "opencc", "omegaconf",
             "platformdirs", "openpyxl", "chardet", "pooch", "sklearn", "scipy", "pyarrow"):
    sys.modules[name] = None
"""


def benchmarks(*arguments, **env):
    return subprocess.run(
        [sys.executable, "-m", "benchmarks", *arguments],
        cwd=ROOT,
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=600,
    )


@pytest.mark.slow
def test_a_benchmark_prints_its_line_with_only_torch_and_transformers(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(BARE)
    done = benchmarks("train-dcks", "--json", "--tiny", "--rounds=1", PYTHONPATH=str(tmp_path))
    assert done.returncode == 0, done.stderr
    [line] = map(json.loads, done.stdout.splitlines())
    assert (line["name"], line["unit"]) == ("train-dcks", "examples/s")
    assert line["ratio"] == pytest.approx(line["ours"] / line["baseline"], rel=0.02)


def test_an_unknown_benchmark_is_refused_with_the_choices():
    done = benchmarks("serving")
    assert done.returncode == 2
    assert "no benchmark 'serving': choose from knowledge, workspace" in done.stderr
