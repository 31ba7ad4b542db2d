import json

import pytest

from corpora.errors import InputError
from warmline.evaluation.rating.study import read_systems
from warmline.evaluation.replies_file import json_lines, reply_record


@pytest.fixture
def files(tmp_path, monkeypatch, conversations, systems):
    monkeypatch.chdir(tmp_path)
    lines = (json.dumps(each.to_dict()) for each in conversations)
    (tmp_path / "test.jsonl").write_text("\n".join(lines))
    for name, replies in systems.items():
        records = [reply_record(turn, text, None) for turn, text in replies.items()]
        (tmp_path / f"{name}.jsonl").write_text(json_lines(records[:20]))
    return tmp_path


@pytest.mark.slow
def test_from_replies_files_to_figures_without_torch_or_ray(files, command, fill):
    def run(line):
        done = command(*line.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
        imported = {entry.rpartition("|")[2].strip() for entry in done.stderr.splitlines()}
        assert "typer" in imported and not imported & {"torch", "ray"}
        return done

    make = "rate sheets dcks out --data test.jsonl --replies new=ours.jsonl --replies"
    make += f" {(files / 'plain.jsonl').rename('plain.replies.jsonl')}"  # as `evaluate` names it
    made = json.loads(run(f"{make} --with-corpus --json").stdout)
    assert (made["systems"], made["items"], made["rows"]) == (["new", "plain", "corpus"], 10, 30)
    fill(made["sheets"][0], lambda reply: {"Kind": 4, "Curt": 2, "Turn": 5}[reply[:4]])
    (files / "out" / "rater-2.xlsx").unlink()
    done = run("rate score out.key.json out")
    assert "no sheet from rater 2" in done.stderr
    assert "rater-3.xlsx leaves 120 of 120 blank" in done.stderr
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert lines.count("plain 2.00 2.00 to 2.00 10 10 0 0 0.002") == 4
    assert lines.count("corpus 5.00 5.00 to 5.00 10 0 10 0 0.002") == 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["ours.jsonl", "ours=plain.jsonl"], "Two systems are named 'ours'"),
        (["corpus=ours.jsonl"], "Two systems are named 'corpus'"),
        (["=ours.jsonl"], "needs a name before the ="),
        (["runs/rate=3.jsonl"], "runs/rate=3.jsonl: cannot be read"),
        (["x=absent.jsonl"], "absent.jsonl: cannot be read"),
    ],
)
def test_systems_need_a_file_and_a_name_of_their_own(files, conversations, given, cause):
    with pytest.raises(InputError, match=cause):
        read_systems(given, conversations, with_corpus=True)
