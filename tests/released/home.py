"""The home that release 0.1.0 stored. `make_home.py` packed it with that release's code."""

import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path


def unpack_home(home):
    with tarfile.open(Path(__file__).with_name("home-0.1.0.tar.xz")) as archive:
        archive.extractall(home, filter="data")
    home.chmod(0o755)
    with closing(sqlite3.connect(home / "mlflow.db")) as store:
        script = (home / "mlflow.sql").read_text(encoding="utf-8")
        store.executescript(script.replace("@HOME@", home.as_uri()))
