import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(*arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


def test_the_command_and_the_configs_load_without_torch_or_ray():
    code = "import sys, warmline_cli.main, warmline.settings; print(*sys.modules)"
    loaded = set(python("-c", code).stdout.split())
    assert "models.csd.config" in loaded
    assert not loaded & {"torch", "ray", "mlflow", "transformers"}


@pytest.mark.slow
def test_the_models_and_the_loop_need_only_torch_and_transformers():
    code = "import sys, models.csd.recipe, warmline.training.loop; print(*sys.modules)"
    loaded = set(python("-c", code).stdout.split())
    assert "torch" in loaded
    assert not loaded & {"ray", "mlflow", "jiagu", "nltk", "cvxpy", "opencc"}


def test_sigterm_ends_any_command_with_one_line(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    code = (
        "import sys; from warmline_cli.main import app, main; "
        "app.command('wait')(lambda: open(sys.argv[0]).read()); "
        f"sys.argv = [{str(pipe)!r}, 'wait']; main()"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", code]
    process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
    with pipe.open("w"):  # this returns once the command is reading
        process.terminate()
        _, said = process.communicate()
    assert (process.returncode, said) == (
        143,
        "warning: Stopped. Run the same command again to go on.\n",
    )


def test_import_says_when_models_is_shadowed(tmp_path):
    (tmp_path / "models.py").touch()
    error = python("-c", "import warmline", cwd=tmp_path).stderr
    assert f"`models` is hidden by {tmp_path / 'models.py'}" in error


@pytest.mark.slow
def test_a_job_script_names_a_bad_line_before_ray_starts(tmp_path):
    file = tmp_path / "talk.txt"
    lines = ["你好<CS>None<EMO>None<strategy>None", "您好<CS>Respcet<EMO>None<strategy>None"]
    file.write_text("\n".join(lines), encoding="utf-8")
    done = python(ROOT / "ray_jobs" / "train_csd.py", "--data", file)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(part in done.stderr for part in ("talk.txt", "2", "Respcet", "Respect"))
    assert "Traceback" not in done.stderr
    assert "Ray" not in done.stderr
