import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from corpora.errors import InputError

TURNS = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "b"}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"messages": TURNS}),
        json.dumps({"messages": TURNS}, indent=2),
        json.dumps([TURNS]),
        json.dumps(TURNS),
        json.dumps({"version": 1, "data": [{"messages": TURNS}]}),
        "\n".join(map(json.dumps, TURNS)),
        f"```json\n{json.dumps([{'messages': TURNS}], indent=1)}\n```",
        '{"dialog": ["a", "b", NaN]}',
        '{"prompt": "a", "response": "b"}',
        '{"Messages": [{"Role": "USER", "Content": [{"type": "text", "text": "a"}]},'
        ' {"role": "assistant", "tool_calls": []}, {"role": "tool", "content": "x"},'
        ' {"role": "assistant", "content": "b"}]}',
    ],
)
def test_shapes_of_json(read, dialogue, text):
    assert dialogue(read(text, "talk.json")) == [["S:a", "L:b"]]


def test_a_wrapper_may_name_the_splits(read):
    record = {"messages": TURNS}
    assert read(json.dumps({"train": [record], "dev": [record]})).splits == {
        "1": "train",
        "2": "valid",
    }


def test_every_bad_line_is_reported(read):
    lines = [
        json.dumps({"messages": TURNS}),
        '{"turns": [{"role": "user"}]}',
        '{"turns": 3}',
        '{"turns": [{"role": "user", "text": "a"}, {"text": "b"}]}',
        '{"turns": [{"role": "user", "text": "a", "emotion": "Bliss"}]}',
        '{"turns": [',
    ]
    with pytest.raises(InputError) as refusal:
        read("\n".join(lines))
    found = [line.split(": ")[0][-6:] for line in str(refusal.value).splitlines()[:-1]]
    assert found == [f"line {number}" for number in range(2, 7)]


def test_an_array_cut_short_is_refused(read):
    with pytest.raises(InputError, match="cut short"):
        read(json.dumps([{"messages": TURNS}], indent=1)[:-1])


def test_keys_left_out_are_reported(read):
    assert "source" in read(json.dumps({"messages": TURNS, "source": "x"})).notes[0]


@pytest.mark.slow
def test_a_hub_dataset_keeps_its_splits(tmp_path):
    folder = tmp_path / "talks"
    folder.mkdir()
    record = {"dialog": ["a", "b"], "act": [2, 1], "emotion": [0, 4]}
    for split in ("train", "validation"):
        (folder / f"{split}.jsonl").write_text(json.dumps(record))
    code = (
        "import sys; from corpora.loading import load_corpus\n"
        "corpus = load_corpus('hf:' + sys.argv[1])\n"
        "print(len(corpus.train), corpus.valid[0].turns[1].emotion, corpus.licence)"
    )
    # A process of its own, as `datasets` reads these settings once, on import.
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-c", code, folder]
    printed = subprocess.check_output(
        command, env=offline, cwd=Path(__file__).parents[3], text=True
    )
    assert printed.strip() == "1 Happiness CC BY-NC-SA 4.0"
