import json

import pytest

from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from corpora.loading import load_corpus
from warmline.evaluation.replies_file import (
    FileReply,
    json_lines,
    read_replies,
    reply_record,
    reply_turns,
)

PAIR = Turn("speaker", "Hello."), Turn("listener", "Hello there.")
TALKS = [Conversation("a", PAIR * 2), Conversation("7", PAIR)]
LINES = [
    {"conv_id": "a", "utterance_idx": 2, "reply": "你好\u2028x", "emotion": "proud"},
    {"conv_id": "a", "utterance_idx": 4, "reply": "", "emotion": None},
    {"conv_id": "7", "utterance_idx": 2, "reply": "Oh.", "emotion": "sad"},
]


@pytest.fixture
def read(tmp_path):
    def read(lines, *needed):
        text = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
        (tmp_path / "theirs.jsonl").write_text(text)
        return read_replies(tmp_path / "theirs.jsonl", TALKS, *needed)

    return read


def test_any_order_is_read_and_the_four_keys_are_written_back(read, tmp_path):
    replies = read([LINES[2] | {"conv_id": 7, "note": 1}, "", LINES[1], LINES[0]])
    assert list(replies) == [("a", 1), ("a", 3), ("7", 1)]
    assert replies["7", 1] == FileReply("Oh.", "sad")
    records = (reply_record(turn, reply.text, reply.emotion) for turn, reply in replies.items())
    (tmp_path / "ours.jsonl").write_text(json_lines(records), "utf-8")
    with (tmp_path / "ours.jsonl").open(encoding="utf-8") as written:
        assert list(map(json.loads, written)) == LINES
    assert read_replies(tmp_path / "ours.jsonl", TALKS) == replies


def test_only_the_needed_conversations_must_be_answered(read):
    assert len(read(LINES[:2], TALKS[:1])) == 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "no replies|empty"),
        (LINES[:2], "1 of 3 turns have no reply, such as utterance 2 of '7'"),
        ([*LINES, LINES[0]], "line 4: utterance 2 of 'a' is on line 1 too"),
        ([*LINES, LINES[0] | {"conv_id": "b"}], "line 4: utterance 2 of 'b' is not in the split"),
        ([LINES[0] | {"utterance_idx": 1}], "not a listener's turn.*: 2, 4"),
        ([LINES[0] | {"utterance_idx": True}], "utterance_idx must be a whole number"),
        ([LINES[0] | {"reply": None}], "reply must be text"),
        ([LINES[0] | {"format_version": 2}], "Upgrade"),
        ([{"conv_id": "a"}], "no utterance_idx or reply"),
        ([LINES[0], '{"conv_id": "a", "utt'], "line 2: expected one JSON object"),
    ],
)
def test_a_faulty_file_is_explained(read, lines, message):
    with pytest.raises(InputError, match=message):
        read(lines)


@pytest.mark.parametrize(
    "change",
    [{"conv_id": "Edna"}, {"conv_id": ["Edna"]}, {"reply": ["Edna"]}, {"emotion": ["Edna"]}],
)
def test_an_error_quotes_nothing_from_a_private_file(read, change):
    with pytest.raises(InputError, match="line 1") as error:
        read([LINES[0] | change], None, "private")
    assert "Edna" not in str(error.value)


@pytest.mark.slow
def test_turns_are_numbered_as_in_empatheticdialogues(shared_data):
    file = shared_data / "empatheticdialogues" / "valid.csv"
    rows = [line.split(",") for line in file.read_text(encoding="utf-8").split("\n")[1:] if line]
    theirs = {(row[0], int(row[1])) for row in rows if int(row[1]) % 2 == 0}
    assert {(name, at + 1) for name, at in reply_turns(load_corpus(file).valid)} == theirs
