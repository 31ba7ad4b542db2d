"""The model cards of a bundle and of an exported decoder."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from corpora.public import PUBLIC
from warmline.bundle.families import Family
from warmline.bundle.provenance import Provenance

_LANGUAGES = {"zh": "Chinese", "en": "English"}
_REPLY_METRIC_NOTES = """\
`perplexity` is over all of the model's own tokens; `perplexity_reply_mean` averages each reply's.
These are of the raw replies, from one run. One constant sentence can score a higher BLEU than a
trained model: `warmline evaluate` gives that floor and others, with intervals."""
_LISTENER_LIMITS = """\
This is not a medical device and not a crisis service, and it has not been clinically tested.
Its replies can be wrong or unkind, and it can repeat the text that it was trained on.
Its labels are guesses, and no assessment of a person. It has the biases of its data.
Its alerts for emergencies will miss things.
A bank of replies, where the bundle has one, holds utterances from the training conversations.
A person should be responsible for whoever talks to it."""
_KNOWLEDGE_LIMITS = """\
Its inferences are guesses about people in general, and no assessment of a person. They can be
wrong or unkind, and can repeat the stereotypes in its data. Nothing checks them."""
_EXPORT = """\
---
library_name: transformers
pipeline_tag: text-generation
---
# A Warmline listener's decoder

This is a chat model that was tuned to listen to older people. It needs no code but transformers.

**Warmline's alerts and reply checks stay behind.** This model notices no emergency and tells no
carer, and nothing stops a reply that is wrong, unkind or unsafe. It has no classifiers, plans or
bank of replies either. To keep them, serve the bundle with `warmline serve`.

It is not a medical device and not a crisis service, and it has not been clinically tested."""
_PRIVATE_EXPORT = "**It learnt from private conversations, and can repeat them.**"


def _escape(text: object) -> str:
    """Names come from users, and must not turn into Markdown or HTML."""
    return re.sub(r"([\\`*\[\]<>|~&]|\b_|_\b)", r"\\\1", " ".join(str(text).split()))


def _credit(provenance: Provenance) -> str:
    return "; ".join(
        corpus.credit
        for corpus in PUBLIC.values()
        if corpus.name in provenance.data.casefold() and corpus.licence in provenance.licences
    )


def _licences(provenance: Provenance) -> str:
    """A team's private records must not seem to be under the licence of the model they continue."""
    if not provenance.licences:
        return "not stated"
    stated = "; ".join(provenance.licences)
    if provenance.init:
        return f"{stated} (this may be of the earlier model's data only)"
    if "knowledge.model" in provenance.base_models:
        return f"{stated} (with that of the knowledge model's data, if it states one)"
    return stated


def _base_models(provenance: Provenance) -> str:
    """A card is shared with others, so it gives a local model's folder name and not its path."""
    names = (
        f"the folder {PurePath(name).name}" if name.startswith(("/", ".", "~")) else name
        for name in provenance.base_models.values()
    )
    if named := ", ".join(dict.fromkeys(names)):
        return f"{named} (whose own licences also apply)"
    return "none"


def describe_batches(provenance: Provenance) -> str:
    """For example, "decoder 128 at a learning rate of 7.35e-05"."""
    return "; ".join(
        f"{key.removesuffix('schedule').replace('.', ' ')}{each['global_batch_size']:,} "
        f"at a learning rate of {each['scaled_learning_rate']:.3g}"
        for key, each in provenance.batches.items()
    )


def _facts(provenance: Provenance) -> list[str]:
    facts = {
        "Data": f"{provenance.data} (fingerprint {provenance.fingerprint[:12]})",
        "Data by": _credit(provenance),
        "Splits": ", ".join(f"{split} {count:,}" for split, count in provenance.sizes.items()),
        "Data licence": _licences(provenance),
        "Preset": provenance.preset,
        "Examples in a step": describe_batches(provenance),
        "Base models": _base_models(provenance),
        "Substitutes": "; ".join(provenance.substitutes.values()),
        "Starts from": provenance.init,
        "Switched off": ", ".join(provenance.ablations),
    }
    return [f"- **{name}:** {_escape(fact)}" for name, fact in facts.items() if fact]


def export_card(provenance: Provenance) -> str:
    """The card of a chat decoder that leaves its bundle."""
    private = [_PRIVATE_EXPORT] if provenance.origin == "private" else []
    facts = "\n".join(_facts(provenance.without_private_names()))
    return "\n\n".join([_EXPORT, *private, facts]) + "\n"


def model_card(family: Family, provenance: Provenance, metrics: Mapping[str, float]) -> str:
    provenance = provenance.without_private_names()
    lines = [f"# Warmline `{family.name}`", "", f"{family.summary}.", ""]
    lines += [f"- **Language:** {_LANGUAGES[family.language_of(provenance.settings)]}"]
    lines += _facts(provenance)
    lines += [f"- {_escape(note)}" for note in provenance.notes]
    if provenance.untrained_labels:
        untrained = ", ".join(provenance.untrained_labels)
        lines.append(f"- Its classifiers of {untrained} were never trained, and are not scored.")
    lines += ["", "`warmline.json` has every setting and the packages' versions.", "", "## Metrics"]
    if metrics:
        lines += ["", "| Metric | Value |", "|---|---|"]
        # Adding 0 turns -0.0 into 0.0, and leaves a count an integer.
        lines += [f"| {name} | {round(value, 2) + 0:,} |" for name, value in metrics.items()]
        lines += ["", family.metric_notes]
        if family.replies:
            lines.append(_REPLY_METRIC_NOTES)
    else:
        lines += ["", "It has not been scored."]
    limits = _LISTENER_LIMITS if family.replies else _KNOWLEDGE_LIMITS
    return "\n".join([*lines, "", "## Limits", "", limits, ""])
