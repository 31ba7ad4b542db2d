import json
from pathlib import Path

import pytest

from corpora.options import ReadOptions
from corpora.reading import read_conversations


@pytest.fixture
def inputs():
    """Model-written files, saved in the ways that people save them."""
    return Path(__file__).parent / "inputs"


@pytest.fixture
def expected(inputs):
    """The conversations, without ids, that every file of ``inputs/same`` holds."""
    lines = (inputs / "same.expected.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["turns"] for line in lines]


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read the file."""

    def read(content, name="talk.txt", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_conversations(path, ReadOptions(**options))

    return read


@pytest.fixture
def dialogue():
    """Give each conversation as ``["S:text", "L:text"]``."""
    return lambda parsed: [
        [f"{turn.role[0].upper()}:{turn.text}" for turn in conversation.turns]
        for conversation in parsed.conversations
    ]


@pytest.fixture
def turns():
    return lambda parsed: [talk.to_dict()["turns"] for talk in parsed.conversations]
