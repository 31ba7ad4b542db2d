"""Ray's token and MLflow's. They travel in files and variables, and are never shown."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from corpora.errors import InputError
from warmline.home import private_home


def token_file() -> Path:
    """Where `ray job submit` looks for the token."""
    return Path(os.environ.get("RAY_AUTH_TOKEN_PATH") or Path.home() / ".ray" / "auth_token")


def own_token() -> str | None:
    """The token that Ray would use on this machine."""
    if token := os.environ.get("RAY_AUTH_TOKEN"):
        return validate_token(token, "RAY_AUTH_TOKEN")
    file = token_file()
    if not file.exists():
        return None
    return validate_token(file.read_text(encoding="ascii", errors="replace"), str(file))


def head_token() -> str:
    """This machine's token, which is made if there is none."""
    if (token := own_token()) is None:
        token = secrets.token_hex(32)
        _write(token_file(), token)
    return token


def mlflow_token_file() -> Path:
    return private_home() / "cluster" / "mlflow-token"


def mlflow_token() -> str:
    """MLflow's own token, which is made if there is none.

    It is typed into browsers and sent over plain HTTP, so it must not be Ray's, which runs code.
    """
    file = mlflow_token_file()
    if not file.exists():
        _write(file, secrets.token_hex(32))
    return validate_token(file.read_text(encoding="ascii", errors="replace"), str(file))


def without_credentials(uri: str) -> str:
    """``uri`` without its user, password and query, any of which may be a secret."""
    parts = urlsplit(uri)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def validate_token(token: str, origin: str) -> str:
    token = token.strip()
    if not (token.isascii() and token.isprintable() and len(token.split()) == 1):
        raise InputError(f"{origin} holds no token. One is a single word of printable ASCII.")
    return token


def token_variables(token: str) -> dict[str, str]:
    """Has a node use ``token``, and leaves the user's own token file as it is."""
    file = private_home() / "cluster" / "token"
    _write(file, token)
    overridden = {"RAY_AUTH_TOKEN": token} if "RAY_AUTH_TOKEN" in os.environ else {}
    return {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN_PATH": str(file), **overridden}


def _write(file: Path, token: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file.touch(mode=0o600)
    file.chmod(0o600)
    file.write_text(token, encoding="ascii")
