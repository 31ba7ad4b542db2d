"""The model card in every bundle."""

import re
from collections.abc import Mapping

from warmline.bundle.families import Family
from warmline.bundle.provenance import Provenance

LIMITS = """\
This is not a medical device and not a crisis service, and it has not been clinically tested.
Its replies can be wrong or unkind, and it can repeat the text that it was trained on.
Its alerts for self-harm and medical emergencies come from a list of phrases, and will miss things.
A bank of replies, where the bundle has one, holds utterances from the training conversations.
A person should be responsible for whoever talks to it."""


def _plain(text: object) -> str:
    """Names come from users, and must not turn into Markdown or HTML."""
    return re.sub(r"([\\`*\[\]<>|])", r"\\\1", " ".join(str(text).split()))


def model_card(family: Family, origin: Provenance, metrics: Mapping[str, float]) -> str:
    facts = {
        "Data": f"{origin.data} (fingerprint {origin.fingerprint[:12]})",
        "Splits": ", ".join(f"{split} {count:,}" for split, count in origin.sizes.items()),
        "Data licence": "; ".join(origin.licences) or "not stated",
        "Preset": origin.preset,
        "Base models": ", ".join(dict.fromkeys(origin.base_models.values())) or "none",
        "Substitutes": "; ".join(origin.substitutes.values()),
        "Continues": origin.init,
        "Switched off": ", ".join(origin.ablations),
    }
    lines = [f"# Warmline `{family.name}`", "", f"{family.summary}.", ""]
    lines += [f"- **{name}:** {_plain(fact)}" for name, fact in facts.items() if fact]
    lines += [f"- {_plain(note)}" for note in origin.notes]
    if metrics:
        lines += ["", "## Metrics", "", "| Metric | Value |", "|---|---|"]
        lines += [f"| {name} | {value:.6g} |" for name, value in metrics.items()]
    return "\n".join([*lines, "", "## Limits", "", LIMITS, ""])
