from functools import partial
from html.parser import HTMLParser

import pytest

from corpora.conversation import Conversation, Turn
from models.csd.attention_map import AttendedUtterance, attention_map
from models.csd.classifier import classify
from models.csd.decoder_phase import DecoderPhase
from models.knowledge import RELATIONS
from models.responder import Likelihood
from tests.tiny_csd import CONVERSATIONS, memorised, tiny_recipe
from warmline.evaluation.comparison import compare
from warmline.evaluation.report.attention import AttentionFigure, scatter_plot
from warmline.evaluation.report.elimination import elimination_plots
from warmline.evaluation.report.page import render_report
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.evaluation.systems import System

HOSTILE = "\"'></title><script>{{ 7 * 7 }}</script><img src=x onerror=go()>你好"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.markup, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.markup.append((tag, *(name for name, _ in attributes)))

    def handle_data(self, data):
        self.text += data


def record(text, emotion, order):
    talk = Conversation(text, (Turn("speaker", text), Turn("listener", text)), emotion)
    knowledge = {
        "inferences": {name: [text] for name in RELATIONS},
        "eliminated": list(order[:-1]),
        "selected": order[-1],
    }
    reply = ScoredReply(1, text, text, Likelihood(1, 1, 1), {"emotion": text}, {}, knowledge)
    return ScoredConversation(talk, [reply], [("emotion", emotion, text)])


def page(text):
    """A report with ``text`` wherever a user's words can go."""
    scored = [record(text, text, RELATIONS)]
    systems = [System(text + number, "model", text, scored) for number in "12"]
    facts = {"data": text, "licence": text, "notes": [text], "split": "test", "language": "zh"}
    result = facts | {"conversations": 1, "turns": 1, "seed": 0}
    result |= compare([*systems, System("constant", "floor", text, scored)], "zh", 0)
    utterance = AttendedUtterance([text, "。"], [1.5, 0.5], {"emotion": [2, 0], "keyword": [1, 1]})
    figure = AttentionFigure(
        1, False, [scatter_plot([utterance], name) for name in utterance.etas], [utterance]
    )
    return Page(render_report(result, systems, {text: figure}))


def test_a_hostile_string_stays_text_and_nothing_is_loaded():
    hostile, harmless = page(HOSTILE), page("calm")
    assert hostile.markup == harmless.markup
    assert hostile.text.count(HOSTILE) > 20
    assert not {"script", "img", "link", "src", "href"} & {n for tag in hostile.markup for n in tag}
    for part in ("Paired comparison", "Labels", "Selection of knowledge", "Attention against η"):
        assert part in hostile.text


def test_the_stackplot_counts_each_round_by_emotion():
    orders = [("sad", RELATIONS), ("sad", RELATIONS[::-1]), ("glad", RELATIONS)]
    every, glad, sad = elimination_plots([record("hello", *each) for each in orders])
    assert (every.turns, glad.emotion, sad.emotion) == (3, "glad", "sad")
    assert sad.shares[0].tolist() == [50, 0, 0, 0, 50]
    assert glad.shares[:, -1].tolist() == [0, 0, 0, 0, 100]
    assert [top for _, top in every.polygons()[-1][:5]] == pytest.approx([100] * 5)


def test_the_attention_shown_is_what_the_loss_trains():
    model, analyses = memorised(), tiny_recipe().analyses
    talk = CONVERSATIONS[0]
    utterances = attention_map(model, talk.turns, analyses.__getitem__)
    assert ["".join(each.tokens) for each in utterances] == [turn.text for turn in talk.turns]

    predict = partial(classify, model.classifiers)
    phase = DecoderPhase(model.config, model.decoder, analyses, predict, [talk], [])
    losses = phase.loss_sums(model.layout.collate(phase.train_examples))
    for name in ("emotion", "keyword"):
        error = sum(
            ((weight - eta) / len(each.tokens)) ** 2
            for each in utterances
            for weight, eta in zip(each.attention, each.etas[name], strict=True)
            if any(each.etas[name])
        )
        assert error == pytest.approx(losses[f"eta_{name}"].item(), rel=1e-4)
