"""What progressive masking changes: filling in masked words, and learning from few labels.

python benchmarks/masking.py --data CORPUS [--fraction 0.125] [--labelled 64]
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import torch
import typer
from transformers import BertForPreTraining

from corpora.conversation import Conversation
from corpora.loading import load_corpus
from corpora.splitting import subsample
from models.csd.classifier import Classifier
from models.csd.classifier_phase import labelled_inputs
from models.csd.lexicon import Dictionary
from models.csd.recipe import CsdRecipe
from models.metrics import label_scores
from models.phase import Weights
from models.weights import load_weights
from warmline.bundle.families import FAMILIES
from warmline.evaluation.bootstrap import Bootstrap, Estimate
from warmline.evaluation.metrics import AdditiveMetrics
from warmline.home import corpora_dir
from warmline.knowledge.jiagu_analyser import JiaguAnalyser, analysis_of, build_lexicon
from warmline.settings import resolve
from warmline.training.checkpoint import RunState
from warmline.training.loop import Loop

# Each dictionary's encoder, and a label whose classifier starts from it.
LABEL_OF: dict[Dictionary, str] = {"keyword": "strategy", "emotion": "emotion"}
SETTINGS = {
    "encoder.schedule.max_steps": 0,
    "classifier.schedule.min_steps": 40,
    # No decoder is trained, so none is downloaded.
    "decoder.model": "random-gpt2",
    "decoder.cross_attention": False,
}
Confusion = Counter[tuple[int, int]]


@torch.no_grad()
def fill_in(
    recipe: CsdRecipe, encoder: Any, dictionary: Dictionary, conversation: Conversation
) -> Confusion:
    """Mask one of the dictionary's words in each turn, and count (gold, predicted) tokens."""
    confusion: Confusion = Counter()
    vocabulary, threshold = recipe.bases[0].vocabulary, recipe.config.mask.emotion_threshold
    for turn in conversation.turns:
        analysis, tokens = recipe.analyses[turn.text], vocabulary.encode(turn.text)
        if not (words := recipe.lexicon.entries(dictionary, analysis.words, threshold)[0]):
            continue
        word = Random(turn.text).choice(words).start
        masked = torch.tensor([-1, *analysis.word_indices(tokens.starts), -1]) == word
        ids = torch.tensor([vocabulary.start, *tokens.ids, vocabulary.end])
        states = encoder.bert(ids.masked_fill(masked, vocabulary.mask)[None]).last_hidden_state
        predicted = encoder.cls.predictions(states[0, masked]).argmax(-1)
        confusion.update(zip(ids[masked].tolist(), predicted.tolist(), strict=True))
    return confusion


def classify(classifier: Classifier, label: str, conversation: Conversation) -> Confusion:
    examples = labelled_inputs(label, classifier.config.labels[label], [conversation])
    outputs = classifier.predict([item for item, _ in examples])
    return Counter(
        (gold, output.value) for (_, gold), output in zip(examples, outputs, strict=True)
    )


def main(
    data: str = typer.Option(), fraction: float = 0.125, labelled: int = 64, valid: int = 150
) -> None:
    corpus = load_corpus(data, fraction=fraction, fetched=corpora_dir())
    held_out, few = subsample(corpus.valid, valid), subsample(corpus.train, labelled)
    analyser, bootstrap = JiaguAnalyser(), Bootstrap(len(held_out), seed=0)
    rows = {t.text: analyser.analyse(t.text) for c in (*corpus.train, *held_out) for t in c.turns}
    analyses = {text: analysis_of(row) for text, row in rows.items()}
    lexicon = build_lexicon(rows[turn.text] for c in corpus.train for turn in c.turns)

    def train(
        phase: str, on: Sequence[Conversation], progressive: bool, finished: Mapping[str, Weights]
    ) -> tuple[CsdRecipe, Weights]:
        settings = resolve(FAMILIES["csd"], "cpu", SETTINGS | {"mask.progressive": progressive})
        recipe = CsdRecipe(settings.model, on, held_out[:1], analyses, lexicon)
        state = Loop(settings.run.loop, 0).run(recipe, RunState(finished=dict(finished)), [phase])
        return recipe, state.finished[phase]

    def estimate(confusions: list[Confusion]) -> dict[str, Estimate]:
        return bootstrap.estimate(AdditiveMetrics(confusions, lambda n: label_scores(Counter(n))))

    def score(dictionary: Dictionary, weights: Weights) -> dict[str, Estimate]:
        label = LABEL_OF[dictionary]
        recipe, trained = train(label, few, True, {f"{dictionary}_encoder": weights})
        encoder = recipe.bases[0].build(BertForPreTraining).eval()
        classifier = Classifier(label, recipe.config, recipe.bases[0]).eval()
        load_weights(encoder, weights)
        load_weights(classifier, trained)
        filled = estimate([fill_in(recipe, encoder, dictionary, c) for c in held_out])
        labels = estimate([classify(classifier, label, c) for c in held_out])
        scores = {f"{label}_{name}": value for name, value in labels.items()}
        return {f"masked_{dictionary}_accuracy": filled["accuracy"], **scores}

    # Plain masking reads no dictionary, so one such encoder serves both comparisons.
    _, plain = train("keyword_encoder", corpus.train, False, {})
    for dictionary in LABEL_OF:
        _, progressive = train(f"{dictionary}_encoder", corpus.train, True, {})
        before, after = score(dictionary, plain), score(dictionary, progressive)
        for name in before:
            change = (after[name] - before[name]).to_dict()
            line = {"plain": before[name].value, "progressive": after[name].value, "change": change}
            print(json.dumps({"metric": name} | line), flush=True)


if __name__ == "__main__":
    typer.run(main)
