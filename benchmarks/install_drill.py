"""Install Warmline as a user would, then train and serve with it, far from this checkout.

    python benchmarks/install_drill.py [--source wheel|git] [--borrow] [--dry-run]

Each source gets a new environment, and runs in a folder whose own `models` and `corpora` fail if
they are imported. Both sources are the last commit, so nothing uncommitted can make up for a gap.
"""

import argparse
import json
import os
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("wheel", "git")
TINY = ("--preset=tiny", "--limit=16", "--json")


class Installation:
    def __init__(self, folder: Path) -> None:
        self.folder, self.project = folder, folder / "project"
        self.python, self.warmline = (folder / "venv" / "bin" / n for n in ("python", "warmline"))
        dropped = ("PYTHONPATH", "VIRTUAL_ENV", "RAY_ADDRESS", "MLFLOW_", "WARMLINE_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
        self.environment["WARMLINE_HOME"] = str(folder / "home")
        for name in ("models", "corpora"):
            (self.project / name).mkdir(parents=True)
            (self.project / name / "__init__.py").write_text(f"raise SystemExit('my own {name}')")

    def run(self, *command: object, cwd: Path | None = None) -> str:
        return subprocess.run(
            list(map(str, command)),
            cwd=cwd or self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    def pip(self, *arguments: object) -> None:
        self.run(self.python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)

    def install(self, source: str, borrow: bool) -> None:
        venv_options = ["--without-pip"] if borrow else []
        self.run(sys.executable, "-m", "venv", *venv_options, self.folder / "venv")
        constraints = ROOT / "constraints.txt"
        if borrow:
            # Python ignores the .pth files in a folder that is itself added by a .pth file, so
            # this borrows every package except an editable Warmline.
            packages = next(self.folder.glob("venv/lib/*/site-packages"))
            (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
            options = ["--no-deps", "--ignore-installed"]
        else:
            self.pip("install", *re.findall(r"^torch==\S+", constraints.read_text(), re.MULTILINE))
            options = [f"--constraint={constraints}"]
        build_options = ["--no-build-isolation"] if borrow else []
        if source == "git":
            self.pip("install", *options, *build_options, f"git+{ROOT.as_uri()}")
        else:
            self.run("git", "clone", "--quiet", ROOT, "clone")
            self.pip("wheel", "--no-deps", *build_options, "--wheel-dir=dist", "./clone")
            self.pip("install", *options, *self.folder.glob("dist/*.whl"))

    def check_import_paths(self) -> None:
        script = "import warmline, models; print(warmline.__file__); print(models.__file__)"
        for file in self.run(self.python, "-P", "-c", script, cwd=self.project).splitlines():
            assert Path(file).is_relative_to(self.folder / "venv"), f"{file} is not the new one"

    def train(self, *options: str) -> dict[str, object]:
        output = self.run(self.warmline, "train", "csd", *TINY, *options, cwd=self.project)
        return dict(json.loads(output))

    def serve(self) -> str:
        """Fetch the page and what it links to, and return a reply."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        url, fetch = f"http://127.0.0.1:{port}", build_opener(ProxyHandler({})).open
        command = [str(self.warmline), "serve", f"--port={port}", "--json"]
        with subprocess.Popen(
            command, cwd=self.project, env=self.environment, stdout=subprocess.PIPE
        ) as server:
            try:
                assert server.stdout and server.stdout.readline(), "the server did not start"
                page = fetch(url, timeout=60).read().decode()
                linked = set(re.findall(r'"(page/[^"]+)"', page))
                assert linked and all(fetch(f"{url}/{name}", timeout=60).read() for name in linked)
                body = {"model": "csd", "messages": [{"role": "user", "content": "我想家了。"}]}
                headers = {"Content-Type": "application/json"}
                request = Request(f"{url}/v1/chat/completions", json.dumps(body).encode(), headers)
                reply = json.load(fetch(request, timeout=120))["choices"][0]["message"]["content"]
            finally:
                server.send_signal(signal.SIGTERM)
        assert reply and server.returncode == 0
        return str(reply)


def drill(source: str, borrow: bool, dry_run: bool) -> dict[str, object]:
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="warmline-install-") as scratch:
        installation = Installation(Path(scratch).resolve())
        installation.install(source, borrow)
        installation.check_import_paths()
        if dry_run:
            result = {"sample": installation.train("--dry-run")["sizes"]}
        else:
            result = {"version": installation.train()["version"], "reply": installation.serve()}
        left = sorted(path.name for path in installation.project.iterdir())
        assert left == ["corpora", "models"], f"the user's folder now holds {left}"
    seconds = round(time.monotonic() - started)
    return {"source": source, "borrowed": borrow, **result, "seconds": seconds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--source", choices=SOURCES, help="only this one")
    parser.add_argument(
        "--borrow",
        action="store_true",
        help="use this environment's other packages, which does not test the list of dependencies",
    )
    parser.add_argument("--dry-run", action="store_true", help="install and plan, but start no Ray")
    arguments = parser.parse_args()
    for source in [arguments.source] if arguments.source else SOURCES:
        result = drill(source, arguments.borrow, arguments.dry_run)
        print(json.dumps(result, ensure_ascii=False), flush=True)
