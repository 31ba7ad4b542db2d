"""The environment in which a local Ray talks to this machine and to nobody else."""

import os
import site
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import InputError
from warmline.home import ensure_private_home, home


def ray_home() -> Path:
    """Create the folder that Ray's processes get as their HOME.

    Even with usage statistics off, Ray asks the clouds' metadata addresses where it is, unless
    HOME holds `ray_bootstrap_config.yaml`. That file does not belong in the user's own home.
    """
    folder = ensure_private_home() / "ray-home"
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    bootstrap = folder / "ray_bootstrap_config.yaml"
    if not bootstrap.exists():
        bootstrap.write_text("provider: {type: local}\n", encoding="utf-8")
    return folder


def private_temp_dir() -> Path:
    """A folder that only this account can enter, in which Ray makes its `ray` folder.

    Ray makes its own folder, with its logs, spilled data and uploaded code, readable by everyone.
    It cannot go in Warmline's home, because the paths of its sockets are limited to 100 bytes.
    """
    linux_default = os.environ.get("TMPDIR") if sys.platform == "linux" else None
    base = Path(os.environ.get("RAY_TMPDIR") or linux_default or "/tmp").absolute()
    if base.exists() and _is_private(base):
        return base
    folder = base / f"warmline-{os.getuid()}"
    if not os.path.lexists(folder):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not _is_private(folder):
        raise InputError(
            f"Ray's logs go in {folder}, but that is not a folder which only this account can "
            "open. Remove it, or set RAY_TMPDIR to another place."
        )
    return folder


def _is_private(folder: Path) -> bool:
    info = folder.lstat()
    return stat.S_ISDIR(info.st_mode) and info.st_uid == os.getuid() and not info.st_mode & 0o077


def local_environment() -> dict[str, str]:
    """The variables to set before Ray starts on this machine."""
    user_home = Path.home()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or user_home / ".cache")
    # These default to places under the user's HOME, which Ray's processes do not get.
    defaults = {
        "HF_HOME": cache / "huggingface",
        "AWS_SHARED_CREDENTIALS_FILE": user_home / ".aws" / "credentials",
        "AWS_CONFIG_FILE": user_home / ".aws" / "config",
        "PYTHONUSERBASE": site.getuserbase(),
    }
    return {name: os.environ.get(name, str(path)) for name, path in defaults.items()} | {
        "WARMLINE_HOME": str(home()),
        "HOME": str(ray_home()),
        "RAY_TMPDIR": str(private_temp_dir()),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "disabled",
        # Despite its name, this keeps every port on 127.0.0.1, on Linux too.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        # Otherwise gloo looks up this machine's name, and gloo and NCCL listen on the network.
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
        "NCCL_SOCKET_IFNAME": "lo",
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "HF_HUB_DISABLE_TELEMETRY": "1",
    }


@contextmanager
def environment_variables(values: Mapping[str, str]) -> Iterator[None]:
    """Set environment variables for a block."""
    previous = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in previous.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
