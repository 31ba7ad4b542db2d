import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer import Typer
from typer.main import get_command
from typer.testing import CliRunner

from corpora.options import ReadOptions
from ray_jobs.options import CsdOptions, SweepOptions
from warmline.command_line import job_command
from warmline.printing import FormattedResult
from warmline_cli.main import app as warmline_app


def run(job, *arguments):
    app = Typer()
    app.command()(job_command(job))
    return CliRunner().invoke(app, arguments)


def test_flat_options_arrive_as_typed_objects():
    received = []

    def job(options: CsdOptions, search: SweepOptions):
        print("a library's chatter")
        received.extend((options, search))
        return {"done": "好"}

    arguments = "--set a=1 --set b=2 --column Text=Words --emobank bank --time-budget 2h --json"
    result = run(job, *arguments.split(), "--accelerator", "a100")
    assert json.loads(result.stdout) == {"done": "好"}
    assert received == [
        CsdOptions(
            reading=ReadOptions(columns={"text": "Words"}),
            assignments=["a=1", "b=2"],
            emobank=Path("bank"),
            accelerator="A100",
        ),
        SweepOptions(time_budget=7200),
    ]
    received.clear()
    run(job)
    assert received == [CsdOptions(), SweepOptions()]
    refused = run(job, "--time-budget", "soon")
    assert refused.exit_code == 2 and "90m" in refused.stderr


def test_a_formatted_result_has_its_own_text_and_exit_status():
    def job():
        return FormattedResult({"ok": False}, "not \x1b[2J ok", exit_status=1)

    text, as_json = run(job), run(job, "--json")
    assert (text.exit_code, text.stdout) == (1, "not \ufffd[2J ok\n")
    assert (as_json.exit_code, json.loads(as_json.stdout)) == (1, {"ok": False})


@pytest.mark.parametrize("name", get_command(warmline_app).commands)
def test_every_command_has_help(name):
    result = CliRunner().invoke(warmline_app, [name, "--help"])
    assert result.exit_code == 0 and f" {name} " in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="It writes to /dev/full")
def test_a_full_disk_is_named_without_a_traceback():
    script = (
        "import pathlib, typer; from warmline.command_line import run_app; app = typer.Typer()\n"
        "app.command()(lambda: pathlib.Path('/dev/full').write_text('x')); run_app(app)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.startswith("error: A disk is full")
