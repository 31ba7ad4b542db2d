"""Ray's token and MLflow's. They are passed in files and variables, and are never printed."""

import os
import secrets
from pathlib import Path

from corpora.errors import InputError
from warmline.home import ensure_private_home


def ray_token_file() -> Path:
    """The file in which `ray job submit` looks for the token."""
    return Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or Path.home() / ".ray" / "auth_token")


def find_ray_token() -> str | None:
    """The token that Ray would use on this machine, if there is one."""
    if token := os.environ.get("RAY_AUTH_TOKEN"):
        return validate_token(token, "RAY_AUTH_TOKEN")
    return _read(ray_token_file())


def ensure_ray_token() -> str:
    return find_ray_token() or _write(ray_token_file(), secrets.token_hex(32))


def mlflow_token_file() -> Path:
    return ensure_private_home() / "cluster" / "mlflow-token"


def ensure_mlflow_token() -> str:
    """This token is sent over plain HTTP, so it must differ from Ray's, which can run code."""
    return _read(mlflow_token_file()) or _write(mlflow_token_file(), secrets.token_hex(32))


def token_variables(token: str) -> dict[str, str]:
    """The variables that make a Ray node use ``token``. The user's own token file is untouched."""
    file = ensure_private_home() / "cluster" / "token"
    _write(file, token)
    variables = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN_PATH": str(file)}
    if "RAY_AUTH_TOKEN" in os.environ:  # Ray prefers this variable to the file.
        variables["RAY_AUTH_TOKEN"] = token
    return variables


def validate_token(token: str, source: str) -> str:
    token = token.strip()
    if not (token.isascii() and token.isprintable() and len(token.split()) == 1):
        raise InputError(f"{source} holds no token. A token is a single word of printable ASCII.")
    return token


def _read(file: Path) -> str | None:
    if not file.exists():
        return None
    return validate_token(file.read_text(encoding="ascii", errors="replace"), str(file))


def _write(file: Path, token: str) -> str:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file.touch(mode=0o600)
    file.chmod(0o600)
    file.write_text(token, encoding="ascii")
    return token
