"""`simulate` and `label --with`, through real Ray Data and HTTP."""

import json
from dataclasses import replace
from random import Random

import pytest
from transformers import AutoTokenizer

from corpora.errors import InputError
from corpora.reading import read_conversations
from ray_jobs.cluster.connection import ray_session
from ray_jobs.data.completions import completion_stage
from ray_jobs.label import label
from ray_jobs.options import LabelOptions, LargeModelOptions, ResourceOptions, SimulateOptions
from ray_jobs.simulate import simulate
from tests import stand_ins
from tests.chat_service import written
from warmline.errors import Fault
from warmline.llm.completion import ChatRequest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_ray", "home")]


@pytest.fixture(scope="module")
def shared_ray():
    with ray_session(2):
        yield


@pytest.fixture
def options(tmp_path):
    (tmp_path / "grid.yaml").write_text("languages: {mandarin: 1}")
    return SimulateOptions(
        out=tmp_path / "talk.jsonl",
        model="api:big",
        conversations=12,
        grid=tmp_path / "grid.yaml",
        asking=LargeModelOptions(concurrency=4, prices=(2.0, 10.0)),
    )


def conversation(body):
    random = Random(body["messages"][1]["content"])
    return written(*("".join(random.sample("山水草木风云雨雪日月星河湖海鸟鱼", 9)) for _ in "ab"))


def test_a_run_that_loses_its_service_goes_on_without_paying_twice(service, options, home):
    service.answer = lambda body: 503 if len(service.paid_for) >= 6 else conversation(body)
    with pytest.raises(Fault, match=r"answered 503.*run the command again"):
        simulate(options)
    assert not options.out.exists()
    with next(home.glob("cache/completions/*")).open("a") as journal:
        journal.write('\n{"digest": "half writ')

    estimate = simulate(replace(options, asking=replace(options.asking, dry_run=True)))["estimate"]
    assert estimate["requests"] == len(service.paid_for) == 6 and estimate["cost"] > 0

    service.answer = lambda body: 400 if len(service.paid_for) >= 7 else conversation(body)
    short = simulate(replace(options, out=options.out.with_name("short.csv")))
    assert (short["conversations"], short["dropped"]) == (7, {"refused": 17})

    service.answer = lambda body: "No." if len(service.paid_for) in (7, 9) else conversation(body)
    result = simulate(options)
    assert (result["conversations"], result["dropped"]) == (12, {"not the JSON asked for": 2})
    assert result["spent"]["requests"] == 7 and result["spent"]["cost"] == 0.0049
    assert len({json.dumps(body) for body in service.paid_for}) == len(service.paid_for) == 14
    corpus = read_conversations(options.out)
    assert len(corpus.conversations) == 12 and len(corpus.model_labelled) == 12 * 2 * 3

    first = options.out.read_bytes()
    with pytest.raises(InputError, match="--force"):
        simulate(options)
    assert simulate(replace(options, force=True))["spent"]["requests"] == 0
    assert options.out.read_bytes() == first


def test_a_model_that_writes_nothing_usable_is_not_paid_for_long(service, options):
    service.answer = lambda _: "No."
    with pytest.raises(InputError, match="not the JSON asked for: 16"):
        simulate(replace(options, conversations=5000))
    assert len(service.paid_for) == 16


def test_only_unlabelled_talk_is_sent_for_labelling_and_none_of_it_is_kept(service, tmp_path, home):
    def answer(body):
        labels = {"therapy": "Comfort", "emotion": "Fear", "strategy": "None", "confidence": 0.5}
        lines = json.loads(body["messages"][1]["content"])
        return json.dumps({"lines": [labels | line for line in lines]})  # It quotes each text.

    service.answer = answer
    done = "\n".join(f"{text}<CS>None<EMO>Like<strategy>None" for text in ("你好", "您好"))
    long = "\n".join(f"这是第{number}句。" for number in range(25))
    (tmp_path / "visits.txt").write_text(f"{done}\n\n{long}", encoding="utf-8")
    out = tmp_path / "out.xlsx"
    result = label(LabelOptions(model=str(tmp_path / "visits.txt"), large_model="api:big", out=out))
    assert (result["labels_added"], result["turns_unlabelled"]) == (75, 0)
    emotions = [[turn.emotion for turn in c.turns] for c in read_conversations(out).conversations]
    assert emotions == [["Like"] * 2, ["Fear"] * 25]
    assert len(service.paid_for) == 2 and "你好" not in str(service.paid_for)
    assert "\\u53e5" not in next(home.glob("cache/completions/*")).read_text()


def test_a_local_model_needs_a_chat_template_and_answers_in_batches(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    stand_ins.chinese_gpt2(folder)
    stage = (str(folder), LargeModelOptions(), ResourceOptions(workers=1))
    with pytest.raises(InputError, match="no chat template"), completion_stage(*stage):
        pass
    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }}{% endfor %}"
    tokenizer.save_pretrained(folder)
    requests = [ChatRequest("我", "海边" * n, {}, max_tokens=4) for n in (1, 3)]
    with completion_stage(*stage) as asking:
        completions = asking.complete(requests, lambda _: None)
    assert [each.prompt_tokens for each in completions] == [3, 7]
    assert (completions[1].completion_tokens, completions[1].cut_off) == (4, True)
