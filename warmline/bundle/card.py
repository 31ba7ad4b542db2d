"""The model card in every bundle."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from corpora.public import PUBLIC
from warmline.bundle.families import Family
from warmline.bundle.provenance import Provenance

_LANGUAGES = {"zh": "Chinese", "en": "English"}
_VARIANTS = {
    "csd": """\
`bleu_N` is unsmoothed corpus BLEU over characters. `bleu_N_method7` is the paper's, with NLTK's
smoothing method 7, which inflates it. `LABEL_majority` is the commonest value's share.""",
    "dcks": """\
`bleu_N` is unsmoothed corpus BLEU over lower-cased words and single marks, and `rouge_N` is the
mean F1 of sentences. `bleu_N_treebank` is over NLTK's Treebank tokens.
`emotion_majority` is the commonest value's share.""",
    "comet": """\
`bleu_2` is corpus BLEU-2 of the best beam against all of a query's tails, over lower-cased words.
Any `published/` rows score the generations that `--compare` gave, and not this model.""",
}
_FLOORS = """\
`perplexity` is over all of the model's own tokens; `perplexity_reply_mean` averages each reply's.
These are of the raw replies, from one run. One constant sentence can score a higher BLEU than a
trained model: `warmline evaluate` gives that floor and others, with intervals."""
_LISTENER_LIMITS = """\
This is not a medical device and not a crisis service, and it has not been clinically tested.
Its replies can be wrong or unkind, and it can repeat the text that it was trained on.
Its labels are guesses, and no assessment of a person. It has the biases of its data.
Its alerts for self-harm and medical emergencies will miss things.
A bank of replies, where the bundle has one, holds utterances from the training conversations.
A person should be responsible for whoever talks to it."""
_KNOWLEDGE_LIMITS = """\
Its inferences are guesses about people in general, and no assessment of a person. They can be
wrong or unkind, and can repeat the stereotypes in its data. Nothing checks them."""


def _plain(text: object) -> str:
    """Names come from users, and must not turn into Markdown or HTML."""
    return re.sub(r"([\\`*\[\]<>|~&]|\b_|_\b)", r"\\\1", " ".join(str(text).split()))


def _credit(origin: Provenance) -> str:
    return "; ".join(
        each.credit
        for each in PUBLIC.values()
        if each.name in origin.data.casefold() and each.licence in origin.licences
    )


def _licences(origin: Provenance) -> str:
    """A team's private records must not seem to be under the licence of the model they continue."""
    if not origin.licences:
        return "not stated"
    stated = "; ".join(origin.licences)
    if origin.init:
        return f"{stated} (this may be of the earlier model's data only)"
    if "knowledge.model" in origin.base_models:
        return f"{stated} (with that of the knowledge model's data, if it states one)"
    return stated


def _bases(origin: Provenance) -> str:
    """A card is passed on, so a model that was given as a folder goes by the folder's name."""
    names = (
        f"the folder {PurePath(each).name}" if each.startswith(("/", ".", "~")) else each
        for each in origin.base_models.values()
    )
    if named := ", ".join(dict.fromkeys(names)):
        return f"{named} (whose own licences also apply)"
    return "none"


def model_card(family: Family, origin: Provenance, metrics: Mapping[str, float]) -> str:
    origin = origin.without_private_names()
    facts = {
        "Language": _LANGUAGES[family.language],
        "Data": f"{origin.data} (fingerprint {origin.fingerprint[:12]})",
        "Data by": _credit(origin),
        "Splits": ", ".join(f"{split} {count:,}" for split, count in origin.sizes.items()),
        "Data licence": _licences(origin),
        "Preset": origin.preset,
        "Base models": _bases(origin),
        "Substitutes": "; ".join(origin.substitutes.values()),
        "Starts from": origin.init,
        "Switched off": ", ".join(origin.ablations),
    }
    lines = [f"# Warmline `{family.name}`", "", f"{family.summary}.", ""]
    lines += [f"- **{name}:** {_plain(fact)}" for name, fact in facts.items() if fact]
    lines += [f"- {_plain(note)}" for note in origin.notes]
    if origin.untrained_labels:
        untrained = ", ".join(origin.untrained_labels)
        lines.append(f"- Its classifiers of {untrained} were never trained, and are not scored.")
    lines += ["", "`warmline.json` has every setting and the packages' versions.", "", "## Metrics"]
    if metrics:
        lines += ["", "| Metric | Value |", "|---|---|"]
        # Adding 0 turns -0.0 into 0.0.
        lines += [f"| {name} | {round(value, 2) + 0:,} |" for name, value in metrics.items()]
        lines += ["", _VARIANTS[family.name], *([_FLOORS] if family.replies else [])]
    else:
        lines += ["", "It has not been scored."]
    limits = _LISTENER_LIMITS if family.replies else _KNOWLEDGE_LIMITS
    return "\n".join([*lines, "", "## Limits", "", limits, ""])
