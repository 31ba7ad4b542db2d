import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from ray_jobs.evaluate.plan import plan_evaluation
from ray_jobs.evaluate_model import evaluate
from ray_jobs.options import EvaluationOptions
from tests import tiny_csd, tiny_dcks
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.evaluation.metrics import summarise
from warmline.evaluation.replies_file import reply_record, reply_turns
from warmline.evaluation.score_cache import score_with_cache
from warmline.evaluation.scoring import score_conversations
from warmline.evaluation.settings import EvaluationSettings


def write_lines(file, records):
    file.write_text("".join(json.dumps(each) + "\n" for each in records))
    return file


def copies(conversations, count):
    return [replace(c, id=f"{c.id}-{number}") for number in range(count) for c in conversations]


def write_corpus(folder, conversations, test_copies):
    folder.mkdir()
    for at, (split, count) in enumerate((("train", 4), ("valid", 1), ("test", test_copies))):
        own = copies([replace(c, id=f"{at}{c.id}") for c in conversations], count)
        write_lines(folder / f"{split}.jsonl", [each.to_dict() for each in own])
    return str(folder)


@pytest.fixture
def data(tmp_path):
    return write_corpus(tmp_path / "talks", tiny_dcks.CONVERSATIONS, 5)


def answers(file, emotion):
    """Every reference, word for word."""
    lines = [
        {
            "conv_id": f"2{each.id}",
            "utterance_idx": at + 1,
            "reply": each.turns[at].text,
            "emotion": emotion(each),
        }
        for each in copies(tiny_dcks.CONVERSATIONS, 5)
        for at in each.reply_positions
    ]
    return write_lines(file, lines)


def test_files_of_replies_are_compared_without_ray_and_logged(home, data, tmp_path, monkeypatch):
    import ray

    from warmline.tracking.store import connect

    monkeypatch.delattr(ray, "init")
    right = answers(tmp_path / "echo.jsonl", lambda each: each.emotion.upper())
    shy = answers(tmp_path / "shy.jsonl", lambda each: "proud" if each.emotion == "proud" else None)
    options = EvaluationOptions(data, fraction=0.5, replies=[right, shy], out=tmp_path / "out")
    result = evaluate(options)

    systems = result["systems"]
    assert (result["language"], result["conversations"], result["turns"]) == ("en", 20, 30)
    assert systems["echo-2"]["metrics"]["bleu_4"] == {"value": 100, "low": 100, "high": 100}
    assert systems["echo-2"]["metrics"]["emotion_accuracy"]["value"] == 100
    assert systems["shy"]["metrics"]["emotion_accuracy"]["value"] == pytest.approx(100 / 3)
    assert "from 8 training conversations" in systems["tf-idf"]["description"]
    printed = result.text
    for words in ("above every floor", "echo-2 is better", "no emotion on 20 turns", "unsmoothed"):
        assert words in printed

    assert json.loads(Path(result["results"]).read_bytes())["systems"] == systems
    client, experiment = connect()
    logged = {each.path for each in client.list_artifacts(result["run_id"])}
    assert logged == {"digests.json", "results.json"}
    runs = {run.info.run_name: run.data.metrics for run in client.search_runs([experiment])}
    assert runs["shy"]["test/emotion_accuracy_low"] < runs["shy"]["test/emotion_accuracy"]
    with pytest.raises(InputError, match="--force"):
        evaluate(options)


def test_private_words_and_file_names_stay_in_the_out_folder(home, tmp_path, caplog):
    data = write_corpus(tmp_path / "Edna Marsh", tiny_dcks.CONVERSATIONS, 5)
    file = answers(tmp_path / "theirs.jsonl", lambda _: None)
    result = evaluate(EvaluationOptions(data, replies=[file], out=tmp_path / "out"))
    assert result["systems"]["constant"]["description"].startswith("always the same reply")
    records = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    records += [json.dumps(result).encode(), caplog.text.encode()]
    texts = [turn.text for each in tiny_dcks.CONVERSATIONS for turn in each.turns]
    assert not [text for text in ("Edna", *texts) for each in records if text.encode() in each]
    assert any(text in Path(result["report"]).read_text(encoding="utf-8") for text in texts)

    file.write_text("".join(file.read_text().splitlines(keepends=True)[1:]))
    with pytest.raises(InputError, match=r"such as utterance 2 of conversation 1\."):
        evaluate(EvaluationOptions(data, replies=[file]))


def test_the_samples_report_is_tracked_and_empty_replies_are_counted(home, tmp_path):
    from warmline.tracking.store import connect

    turns = reply_turns(load_corpus(sample_path("dcks")).test)
    texts = ["", " \n", *["Oh dear."] * (len(turns) - 2)]
    lines = [reply_record(turn, text, None) for turn, text in zip(turns, texts, strict=True)]
    file = write_lines(tmp_path / "quiet.jsonl", lines)
    result = evaluate(EvaluationOptions(str(sample_path("dcks")), replies=[file]))
    assert result["systems"]["quiet"]["empty_replies"] == 2
    assert f"empty replies: 2 of {len(turns)}" in result.text
    assert "report.html" in {each.path for each in connect()[0].list_artifacts(result["run_id"])}


def test_a_classifier_that_was_never_trained_is_not_scored(home, csd_bundle, tmp_path):
    data = write_corpus(tmp_path / "talks", tiny_csd.CONVERSATIONS, 1)
    folder = shutil.copytree(csd_bundle.folder, tmp_path / "csd")
    provenance = replace(csd_bundle.provenance, untrained_labels=["emotion", "therapy"])
    (bundle := replace(csd_bundle, folder=folder, provenance=provenance)).write_manifest()
    options = EvaluationOptions(data, models=[folder], bertscore=False)
    test = plan_evaluation(options).conversations
    scored = score_conversations(tiny_csd.memorised(), test, EvaluationSettings(), 0)
    assert summarise(scored, "zh")["empty_replies"] == 0
    score_with_cache(bundle, test, True, 0, lambda _: [dict(enumerate(scored))])  # Now kept.

    result = evaluate(options)
    metrics = {name for each in result["systems"].values() for name in each["metrics"]}
    classified = {name for name in metrics if name.endswith("accuracy") and "next_" not in name}
    assert classified == {"strategy_accuracy"}
    assert any("not scored on emotion, therapy" in note for note in result["notes"])


def test_a_limit_cuts_the_scored_split_and_not_what_the_floors_learn_from(data, tmp_path):
    file = answers(tmp_path / "all.replies.jsonl", lambda _: None)
    plan = plan_evaluation(EvaluationOptions(data, limit=3, replies=[file]))
    assert len({name for name, _ in plan.files["all"]}) == 3
    assert [len(each) for each in plan.corpus.splits.values()] == [16, 4, 3]
    assert not plan.files_with_emotions


def test_systems_are_named_apart_and_by_no_path(data, tmp_path):
    origin = Provenance(data="talks", sizes={"train": 16}, ablations=["knowledge"])
    one, other = (
        str(
            Bundle.write(tmp_path / run / "bundle", FAMILIES["dcks"], origin, lambda _: None).folder
        )
        for run in ("rate=1", "rate=2")
    )
    file = answers(tmp_path / "dcks, shuffled.jsonl", lambda _: None)
    models, replies = [one, other, f"bart={other}"], [Path(f"theirs={file}"), file]
    options = EvaluationOptions(data, models=models, replies=replies)
    plan = plan_evaluation(options)
    assert list(plan.descriptions) == ["dcks", "dcks-2", "bart", "theirs", "dcks shuffled"]
    assert plan.bundles["bart"].folder == plan.bundles["dcks-2"].folder == Path(other)
    assert plan.descriptions["bart"].endswith("16 conversations of private data; without knowledge")
    assert tmp_path.name not in json.dumps([plan.to_dict(), plan.descriptions, plan.notes])
    assert plan.inputs == [file, file]


@pytest.mark.slow
def test_what_a_dcks_evaluation_writes_is_scored_again_and_rated(home, command, data, tmp_path):
    bundle = tiny_dcks.dcks_bundle(tmp_path / "bundle")
    models = [str(bundle.folder), f"twin={bundle.folder}"]
    test = plan_evaluation(EvaluationOptions(data, models=models)).conversations
    scored = score_conversations(bundle.load_model(), test, EvaluationSettings(), 0)
    score_with_cache(bundle, test, True, 0, lambda _: [dict(enumerate(scored))])  # Now kept.

    first = evaluate(EvaluationOptions(data, models=models, out=tmp_path / "out"))
    assert not any(str(tmp_path) in f.read_text("utf-8") for f in (tmp_path / "out").iterdir())
    file = Path(first["replies"]["dcks"])
    lines = map(json.loads, file.read_text("utf-8").splitlines())
    assert {tuple(line) for line in lines} == {("conv_id", "utterance_idx", "reply", "emotion")}

    again = evaluate(EvaluationOptions(data, models=models, replies=[file], generate=False))[
        "systems"
    ]
    assert not again["dcks"]["metrics"].keys() & {"bleu_2", "distinct_1"}
    assert (
        again["dcks"]["metrics"] | again["dcks-2"]["metrics"] == first["systems"]["dcks"]["metrics"]
    )

    files = [word for each in first["replies"].values() for word in ("--replies", each)]
    made = command("rate", "sheets", "dcks", tmp_path / "study", "--data", data, *files, "--json")
    assert json.loads(made.stdout)["systems"] == ["dcks", "twin"]


def test_what_cannot_be_evaluated_is_refused_before_any_work(home, csd_bundle, data, tmp_path):
    csd, file = str(csd_bundle.folder), answers(tmp_path / "dcks.replies.jsonl", lambda _: None)
    dcks, comet = (
        str(Bundle.write(tmp_path / name, FAMILIES[name], Provenance(), lambda _: None).folder)
        for name in ("dcks", "comet")
    )
    for source, options, message in (
        (data, {}, "Give a MODEL"),
        (None, {"replies": [file]}, "needs --data"),
        (data, {"replies": [tmp_path / "absent"]}, "absent: cannot be read"),
        (data, {"replies": [file], "split": "valid"}, "Check --data and --split"),
        (data, {"models": [dcks], "split": "train"}, "valid or test"),
        (f"{data}/train.jsonl", {"models": [dcks]}, "name it `test`"),
        (data, {"models": [comet]}, "knowledge and not replies"),
        (data, {"models": [csd, dcks]}, "evaluate them apart"),
        (data, {"models": [dcks], "out": file / "below"}, "not a folder"),
        (data, {"models": [dcks], "replies": [file], "out": tmp_path, "force": True}, "be lost"),
    ):
        with pytest.raises(InputError, match=message):
            evaluate(EvaluationOptions(source, **options))


@pytest.mark.slow
def test_a_model_is_scored_over_ray_once_and_its_replies_read_back(
    home, command, csd_bundle, tmp_path, monkeypatch
):
    import ray

    from warmline.tracking.store import connect

    data = write_corpus(tmp_path / "talks", tiny_csd.CONVERSATIONS, 9)  # two unequal shards
    arguments = "--data", data, "--no-bertscore", "--workers", 1, "--out", tmp_path / "out"
    first = json.loads(command("evaluate", csd_bundle.folder, *arguments, "--json").stdout)
    test = plan_evaluation(EvaluationOptions(data, models=[csd_bundle.folder])).conversations
    alone = summarise(
        score_conversations(tiny_csd.memorised(), test, EvaluationSettings(), 0), "zh"
    )
    ours = {name: each["value"] for name, each in first["systems"]["csd"]["metrics"].items()}
    assert ours == pytest.approx({name: alone[name] for name in ours}, rel=1e-4)
    assert {"bleu_4_method7", "perplexity", "therapy_macro_f1"} <= ours.keys()

    logged = [each.path for each in connect()[0].list_artifacts(first["run_id"])]
    assert logged == ["digests.json", "results.json"]
    page = Path(first["report"]).read_text(encoding="utf-8")
    assert all(words in page for words in ("Attention against η", "csd: strategy", 'lang="zh"'))
    lines = Path(first["replies"]["csd"]).read_text(encoding="utf-8").splitlines()
    assert len(lines) == 63
    assert list(json.loads(lines[0])) == ["conv_id", "utterance_idx", "reply", "emotion"]

    monkeypatch.delattr(ray, "init")
    copy = shutil.copytree(csd_bundle.folder, tmp_path / "copy")
    files = [tmp_path / "out" / f"csd.{kind}.jsonl" for kind in ("replies", "turns")]
    again = evaluate(EvaluationOptions(data, models=[copy], replies=files, bertscore=False))[
        "systems"
    ]
    assert again["copy"]["metrics"] == first["systems"]["csd"]["metrics"]
    for name in ("csd", "csd-2"):
        assert (
            again[name]["metrics"]["bleu_2_method7"] == again["copy"]["metrics"]["bleu_2_method7"]
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"judge": "api:large"}, "needs OPENAI_BASE_URL"),
        ({"judge": "large"}, "api:NAME"),
        ({"judge": "api:large", "generate": False}, "--no-generate"),
    ],
)
def test_a_judge_that_cannot_work_is_refused_before_any_scoring(options, message):
    with pytest.raises(InputError, match=message):
        plan_evaluation(EvaluationOptions(models=["csd"], **options))


@pytest.mark.slow
def test_a_judge_is_asked_in_both_orders_and_only_once(home, data, tmp_path, service, command):
    def prefer_words(body):
        shown = json.loads(body["messages"][1]["content"])
        criteria = body["response_format"]["json_schema"]["schema"]["required"]
        return json.dumps(dict.fromkeys(criteria, "A" if shown["A"] else "B"))

    service.answer = prefer_words
    right = answers(tmp_path / "right.jsonl", lambda _: None)
    lines = [json.loads(line) | {"reply": ""} for line in right.read_text().splitlines()]
    mute = write_lines(tmp_path / "mute.jsonl", lines)
    arguments = ["evaluate", f"--data={data}", f"--replies={right}", f"--replies={mute}"]
    printed = command(*arguments, "--judge=api:large").stdout
    assert "model-judged by api:large" in printed
    assert "right is better (30 won, 0 lost, 0 tied)" in printed
    # The copies of a conversation make the same requests.
    assert len(service.paid_for) == 2 * 6

    result = evaluate(EvaluationOptions(data, replies=[right, mute], judge="api:large"))
    assert result["judgements"]["spent"]["requests"] == 0
    assert "model-judged" in Path(result["report"]).read_text(encoding="utf-8")
