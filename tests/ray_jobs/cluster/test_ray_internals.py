"""Ray's private API is used in one file, so that an upgrade of Ray has one place to check."""

import ast
import re
import tomllib

from tests.conftest import ROOT

PRIVATE = re.compile(r"ray(\.\w+)*\.(_[a-zA-Z]\w*|v2)\b")


def private_names(file):
    """The private names of Ray that a file imports or reaches through attributes."""
    source = file.read_text(encoding="utf-8")
    names = []
    for node in ast.walk(ast.parse(source)) if re.search(r"\bray\b", source) else ():
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.Attribute):
            names.append(ast.unparse(node))
    return [name for name in names if PRIVATE.match(name)]


def test_only_one_source_file_uses_rays_private_api():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["mypy"]["packages"]
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    users = [str(file.relative_to(ROOT)) for file in files if private_names(file)]
    assert users == ["ray_jobs/cluster/ray_internals.py"]
