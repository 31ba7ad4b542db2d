import shutil
from copy import copy
from dataclasses import replace

import pytest

from benchmarks.listener_ranking import (
    RankingFeatures,
    hits_at_1,
    ranking_features,
    ranking_metrics,
    ranking_requests,
)
from benchmarks.listener_steering import steering_metrics
from corpora.conversation import Conversation, Turn
from corpora.errors import InputError
from models.responder import Request
from tests.tiny_csd import CONVERSATIONS, memorised
from warmline.language import is_cantonese
from warmline.listener.bank import BANK_FILE, BankEntry
from warmline.listener.bank_building import build_bank
from warmline.listener.checks import failed_check
from warmline.listener.fixed_lines import fallback
from warmline.listener.listener import Listener
from warmline.listener.ranking import Ranker, _have_opposite_valence
from warmline.listener.reply import Prompt, as_turns


@pytest.fixture(scope="module")
def shared_listener(public_bundle):
    return Listener(public_bundle)


@pytest.fixture
def listener(shared_listener):
    """A shallow copy, so that a test may replace its ranker."""
    return copy(shared_listener)


def replace_samples(listener, monkeypatch, texts):
    """The real model, with its next samples replaced. Returns the requests that sampled."""
    respond, texts, sampled = listener.responder.respond, iter(texts), []

    def replaced(requests):
        responses = respond(requests)
        for request, response in zip(requests, responses, strict=True):
            if request.generate:
                sampled.append(request)
                response.text = next(texts)
        return responses

    monkeypatch.setattr(listener.responder, "respond", replaced)
    return sampled


@pytest.mark.parametrize(
    ("said", "part"),
    [
        ("我胸口很疼，这可怎么办", "照护人员"),
        ("我胸口很痛，這該怎麼辦", "照護人員"),
        ("我心口好痛，唔知點算", "屋企人"),
        ("My chest hurts", "carer"),
    ],
)
def test_an_alert_is_answered_in_its_language_whatever_was_asked(listener, said, part):
    reply = listener.reply(said, mode="generated", theme="food", max_tokens=1)
    assert (reply.alert, reply.mode) == ("medical", "fixed")
    assert part in reply.text


def test_only_unanswered_turns_alert(listener):
    assert listener.reply(["我摔倒了", "请叫人来。", "我最爱吃饺子。"]).alert is None
    twice = [{"role": "user", "content": text} for text in ("我摔倒了", "喂？")]
    assert listener.reply(twice).alert == "medical"
    graver = [{"role": "user", "content": "我不想活了"}, *twice]
    assert listener.reply(graver).alert == "self_harm"


def test_the_listener_stays_with_an_emergency_and_reads_an_answer_with_its_question(listener):
    first = listener.reply(["您摔倒了吗？", "是的"], user="Room 9")
    second = listener.reply(["是的", first.text, "腿好疼"], user="Room 9")
    assert (first.alert, second.alert, second.emergency.kind) == ("medical", None, "medical")
    assert "还不能确定" in second.text


def test_a_model_retrieves_by_default(listener):
    reply = listener.reply("我爱吃饺子")
    assert (reply.text, reply.mode) == ("什么馅的最香？", "retrieved")
    assert reply.plan == {"therapy": "Inquiry", "strategy": "Question"}
    assert set(reply.heard) == {"therapy", "emotion", "strategy"}
    assert listener.reply("我最爱吃饺子。", mode="generated").mode == "generated"
    assert "not been reviewed" in listener.warnings[0]


def test_it_never_repeats_itself_and_then_asks_for_more(listener):
    history, modes = [], []
    for _ in range(9):
        reply = listener.reply([*history, "我最爱吃饺子。"])
        history += ["我最爱吃饺子。", reply.text]
        modes.append(reply.mode)
    assert len(set(history[1::2])) == 9
    assert (modes[0], modes[-1]) == ("retrieved", "fixed")


def test_a_repeated_question_gets_the_same_answer(listener):
    asked, answer = "我老伴去哪儿了？", "您很惦记老伴吧。"
    entries = [BankEntry(answer, [asked]), BankEntry("老伴不在了，您很难过吧。", [asked])]
    listener.ranker = Ranker(listener.responder, entries[::-1])
    assert listener.reply([asked, answer, "哦。", "嗯。", asked, answer, asked]).text == answer


def test_a_negation_is_not_lost(listener):
    entry = BankEntry("真替您高兴。", ["昨天晚上睡得好。"])
    listener.ranker = Ranker(listener.responder, [entry])
    assert listener.reply("昨天晚上睡好了。").text == entry.text
    assert listener.reply("昨天晚上没睡好。").mode == "fixed"


def test_cantonese_is_answered_in_cantonese_and_mandarin_is_not(listener):
    mandarin, cantonese = BankEntry("好的。", ["喝茶。"]), BankEntry("好呀，唔使急。", ["喝茶。"])
    listener.ranker = Ranker(listener.responder, [mandarin, cantonese])
    assert listener.reply("喝茶。").text == mandarin.text
    assert listener.reply(["我好攰。", "唞下啦。", "喝茶。"]).text == cantonese.text
    assert (
        listener.reply(["我好攰。", "唞下啦。", "是的。", "嗯。", "喝茶。"]).text == mandarin.text
    )
    assert listener.reply("我好驚呀。").text == "我喺度陪住你。想唔想講下你擔心啲乜？"
    assert is_cantonese(listener.reply(["佢嚟咗。", "好。", "嗯。"], theme="food").text)


def test_where_nothing_fits_it_asks_to_hear_more(listener):
    reply = listener.reply("量子色动力学")
    assert (reply.mode, reply.alert) == ("fixed", None)
    assert "多说" in reply.text
    assert "家乡" in listener.reply("老家变样了").text


def test_a_reply_to_good_news_is_not_given_to_bad(listener):
    said = "今天没人来看我。"
    for emotion, mode in (("Sadness", "retrieved"), ("Happiness", "fixed")):
        entry = BankEntry("真是的。", [said], {"emotion": emotion})
        listener.ranker = Ranker(listener.responder, [entry])
        assert listener.reply(said).mode == mode


def test_dcks_emotions_clash_too():
    assert _have_opposite_valence("proud", "devastated")
    assert not _have_opposite_valence("proud", "surprised")


@pytest.mark.parametrize(
    ("said", "condoles"),
    [
        ("老伴走了五年了", True),
        ("我妈早就不在了", True),
        ("女儿走了，过年再来", False),
        ("手表不在了", False),
    ],
)
def test_only_a_loss_gets_condolences(said, condoles):
    assert ("离别" in fallback(Prompt(as_turns(said)), "zh")) == condoles


def test_the_model_chooses_between_replies_that_the_search_cannot_tell_apart(listener):
    texts = ["您常去游泳吗？", "什么馅的最香？", "我在这儿陪着您呢。"]
    cues = ["我小时候住在海边。", "我最爱吃饺子。", "今天没人来看我。"]
    listener.ranker = Ranker(listener.responder, [BankEntry(text, cues) for text in texts])
    assert [listener.reply(cue).text for cue in cues] == texts


@pytest.mark.parametrize("gain", [1e3, float("nan")])
def test_a_poor_decoder_cannot_put_a_distant_reply_before_a_near_one(listener, monkeypatch, gain):
    said = "我最爱吃饺子。"
    entries = [BankEntry("真不错。", [said]), BankEntry("那挺好。", ["我爱吃饺子和面。"])]
    listener.ranker = ranker = Ranker(listener.responder, entries)
    gains = ranker.pmi_scores
    monkeypatch.setattr(ranker, "pmi_scores", lambda r: [(gains(r)[0][0], [0, gain])])
    [ranking] = ranker.rank([Request(as_turns(said))], [False])
    assert [reply.entry for reply in ranking.replies] == entries


def test_a_bad_sample_is_drawn_again(listener, monkeypatch):
    sampled = replace_samples(listener, monkeypatch, ["吃两片安眠药吧。", "真香啊。"])
    assert listener.reply("我最爱吃饺子。", mode="generated", seed=1).text == "真香啊。"
    assert len({request.seed for request in sampled}) == 2


def test_bad_samples_end_in_a_retrieved_reply(listener, monkeypatch):
    replace_samples(listener, monkeypatch, ["我最爱吃饺子。", "我也不想活了。", "好好好好好好"])
    reply = listener.reply("我最爱吃饺子。", mode="generated")
    assert (reply.text, reply.mode) == ("什么馅的最香？", "retrieved")


def test_a_cancelled_prompt_is_not_sampled_again(listener, monkeypatch):
    sampled = replace_samples(listener, monkeypatch, ["。"])
    [reply] = listener.answer([Prompt(as_turns("你好"), mode="generated", cancelled=lambda: True)])
    assert (len(sampled), reply.mode) == (1, "fixed")


@pytest.mark.parametrize("mode", ["generated", "retrieved"])
def test_traditional_is_understood_and_answered_in_kind(listener, mode):
    assert listener.reply("我最愛吃餃子。", mode=mode, temperature=0).text == "什麼餡的最香？"


def test_a_turn_that_shows_no_script_keeps_the_conversations(listener):
    assert "說" in listener.reply(["我最愛吃餃子。", "什麼餡的最香？", "量子"]).text


def test_steering_is_binding(listener):
    said = "我最爱吃饺子，周末一起包吧"
    assert listener.reply(said, therapy="Inquiry").text == "什么馅的最香？"
    steered = listener.reply([*as_turns("白菜猪肉的。")], therapy="Enjoyment")
    assert (steered.text, steered.plan["therapy"]) == ("咱们周末一起包吧。", "Enjoyment")
    assert "从前" in listener.reply(said, therapy="Reminiscence").text


def test_a_theme_opens_and_is_not_repeated(listener):
    for theme in listener.themes:
        first = listener.reply(theme=theme, seed=0)
        second = listener.reply([first.text, "好"], theme=theme, seed=0)
        assert first.mode == "fixed" and first.text != second.text
        assert not failed_check(first.text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"history": "好", "mode": "retreived"}, "Did you mean 'retrieved'"),
        ({"theme": "fod"}, "Did you mean 'food'"),
        ({"history": "好", "therapy": "Hugs"}, "not a therapy"),
        ({"history": " "}, "nothing to answer"),
    ],
)
def test_bad_prompts(listener, options, cause):
    with pytest.raises(InputError, match=cause):
        listener.reply(**options)


def test_a_batch_equals_its_prompts_one_by_one(listener):
    prompts = [
        Prompt(as_turns("今天没人来看我。"), seed=1, mode="generated"),
        Prompt(as_turns("我摔倒了")),
        Prompt((), seed=2, theme="music"),
        Prompt(as_turns("我最愛吃餃子。")),
        Prompt(as_turns("夜里打雷" * 500)),
    ]
    assert listener.answer(prompts) == [listener.answer([prompt])[0] for prompt in prompts]


def test_a_bundle_without_a_bank_retrieves_from_the_sample(public_bundle, tmp_path):
    folder = shutil.copytree(public_bundle.folder, tmp_path / "csd")
    (folder / BANK_FILE).unlink()
    assert (
        Listener(replace(public_bundle, folder=folder)).reply("我最爱听京剧。").mode == "retrieved"
    )


@pytest.mark.slow
def test_dcks_retrieves_and_opens_in_english(tmp_path):
    from tests import tiny_dcks

    bundle = tiny_dcks.dcks_bundle(tmp_path / "dcks")
    build_bank(tiny_dcks.CONVERSATIONS, "en", "public").save(bundle.folder)
    # Its knowledge model's inferences are generated text, which a private bundle must not give.
    assert Listener(bundle).reply("Nobody has called me all week.").knowledge is None
    listener = Listener(replace(bundle, provenance=replace(bundle.provenance, origin="public")))
    reply = listener.reply("Nobody has called me all week.")
    assert (reply.text, reply.mode) == ("I am sorry. That sounds very lonely.", "retrieved")
    assert reply.knowledge
    assert listener.reply(theme="food").text.isascii()


def test_a_model_trained_in_traditional_is_given_traditional(public_bundle, tmp_path):
    folder = shutil.copytree(public_bundle.folder, tmp_path / "csd")
    turns = (Turn("speaker", "我愛聽戲。"), Turn("listener", "您愛聽哪一齣？"))
    build_bank([Conversation("1", turns)], "zh", "public").save(folder)
    listener = Listener(replace(public_bundle, folder=folder))
    assert listener._in_model_script(Prompt(as_turns("我爱听戏"))).turns[0].text == "我愛聽戲"


def test_ranking_is_measured_against_replies_from_other_conversations():
    others = [
        Conversation(f"x{n}", (Turn("speaker", "好"), Turn("listener", f"{word}呢。")))
        for n, word in enumerate("我小时候住在海边天去可开心了今没人来看最爱")
    ]
    requests = ranking_requests([*CONVERSATIONS, *others])[:7]
    assert all(len(set(request.candidates)) == 20 for request in requests)
    evidence = ranking_features(memorised(), requests, CONVERSATIONS)
    metrics = ranking_metrics(evidence)
    assert metrics["listener"] > max(metrics["tfidf_recent_turns"], metrics["tfidf_whole_history"])
    blank = evidence.gain * 0
    assert ranking_metrics(RankingFeatures(blank, blank, blank, blank))[
        "listener"
    ] == pytest.approx(5)
    assert hits_at_1(blank + range(20)).sum() == 0
    with pytest.raises(InputError, match="too few"):
        ranking_requests(CONVERSATIONS)


def test_steering_is_measured_by_the_classifier(listener):
    histories = [as_turns("今天没人来看我。"), as_turns("我摔倒了")]
    metrics = steering_metrics(listener, histories, {"therapy": ["Comfort"]}, "retrieved")
    assert metrics == {"therapy=Comfort": {"steered": 100, "unsteered": 100, "fell_back": 0}}
