"""Train the alert classifier, and write its weights into the package.

python -m benchmarks.rebuild_alerts PSYSUICIDE_VALIDATION_FILE
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, pairwise, product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from benchmarks.alert_texts import Example, is_held_out, read_psysuicide
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.alerts import ALERT_KINDS
from warmline.alerts.classifier import BIAS, WEIGHTS, AlertClassifier
from warmline.alerts.context import mark_cues, unmarked
from warmline.alerts.features import Passage, could_alert, feature_value, features, passages
from warmline.alerts.questions import restated
from warmline.alerts.rules import clean
from warmline.everyday_lines import everyday_lines
from warmline.language import tokenize
from warmline.listener.remarks import remark_examples

FOLDER = Path(str(WEIGHTS)).parent
_CLASSES = ("none", *ALERT_KINDS)
_INVERSE_REGULARIZATION = 0.7
# An ordinary line weighs 1. The examples weigh more, since they are few and lie near the boundary.
_EXAMPLE_WEIGHT = 4.0
# There are few ordinary lines in English, which would make all English seem alarming.
_ENGLISH_WEIGHT = 4.0
_WORDINGS = 20
_ASIDE_TOKENS = 10
_SMALLEST_WEIGHT = 0.1
# The weight of each passage and kind.
Rows = dict[tuple[Passage, str], float]


def read_examples() -> list[Example]:
    _, *lines = (FOLDER / "alert_examples.txt").read_text("utf-8").splitlines()
    return [Example(*wording.split("\t")) for line in lines for wording in _wordings(line)]


def _wordings(line: str) -> list[str]:
    """Draw some of the lines that a line with choices, such as `I (fell|slipped)`, stands for."""
    choices = [part.split("|") for part in re.split("[()]", line)]
    wordings = ["".join(parts).strip() for parts in product(*choices)]
    return Random(line).sample(wordings, min(len(wordings), _WORDINGS))


def header() -> str:
    """The weights' first line, with a hash that shows whether they are out of date."""
    sources = ("alert_examples.txt", "alert_rules.yaml", "alert_words.yaml")
    digest = sha256("".join((FOLDER / name).read_text("utf-8") for name in sources).encode())
    return (
        f"# Written by benchmarks/rebuild_alerts.py from sources {digest.hexdigest()[:12]}. "
        "Trained in part on PsySUICIDE (Qiu et al., 2024; MIT licence)."
    )


def ordinary_talk() -> Iterator[Example]:
    yield from (Example("none", text) for text in (*everyday_lines(), *remark_examples()))
    for family in ("csd", "dcks"):
        for conversation in chain(*load_corpus(sample_path(family)).splits.values()):
            for before, text in pairwise(["", *(turn.text for turn in conversation.turns)]):
                yield Example("none", text, before)


def readings(example: Example) -> list[str]:
    """Return the marked texts that the detector reads. The last one holds the example's meaning."""
    text = clean(example.text)
    return [mark_cues(each) for each in (text, restated(text, clean(example.before))) if each]


def own_rows(examples: Sequence[Example], ordinary: Sequence[Example]) -> Rows:
    rows: Rows = defaultdict(float)
    for text in chain.from_iterable(map(readings, ordinary)):
        weight = _ENGLISH_WEIGHT if text.isascii() else 1.0
        rows |= {(each, "none"): weight for each in passages(text) if could_alert(each)}
    random = Random(0)
    asides = defaultdict(list)
    for line in ordinary:
        if len(tokenize(line.text)) <= _ASIDE_TOKENS:
            asides[line.text.isascii()].append(line.text)
    for example in examples:
        text = readings(example)[-1]
        # Without its marks, an example teaches the words themselves, for wordings with no cue.
        variants = [text, text, unmarked(text)]
        if not example.before:
            # An emergency is one still when small talk comes before it or after it.
            first, last = random.sample(asides[example.text.isascii()], 2)
            for parts in ((first, example.text), (example.text, last)):
                variants.append(mark_cues(re.sub("[.!?;,]+", ",", clean(",".join(parts)))))
        for variant in variants:
            whole = max(passages(variant), key=len)
            for passage in passages(variant) if example.kind == "none" else [whole]:
                rows[passage, example.kind] += _EXAMPLE_WEIGHT / 2
    return rows


def outside_rows(examples: Iterable[Example], classifier: AlertClassifier) -> Rows:
    """A text of risk may be long, so only its most alarming passage is taken to be one."""
    rows: Rows = {}
    for example in examples:
        found = passages(readings(example)[-1])
        if example.kind != "none":
            found = [max(found, key=lambda passage: classifier.probabilities(passage).sum())]
        rows |= dict.fromkeys(((passage, example.kind) for passage in found), 2 * _EXAMPLE_WEIGHT)
    return rows


def choose_features(rows: Rows) -> list[str]:
    """An example gives at least three passages, so this drops only what the asides brought."""
    counts = Counter(name for passage, _ in rows for name in features(passage))
    return sorted(name for name, count in counts.items() if count >= 3)


def fit(rows: Rows, names: Sequence[str]) -> tuple[list[str], NDArray[np.float64]]:
    """Return the features that matter, and their [features, kinds] weights against no alert."""
    columns = {name: column for column, name in enumerate(names)}
    present = [sorted(columns[n] for n in features(p) if n in columns) for p, _ in rows]
    lengths = [len(row) for row in present]
    values = np.repeat([feature_value(passage) for passage, _ in rows], lengths)
    matrix = csr_array(
        (values, list(chain(*present)), np.cumsum([0, *lengths])), (len(rows), len(names))
    )
    labels = [_CLASSES.index(kind) for _, kind in rows]
    model = LogisticRegression(C=_INVERSE_REGULARIZATION, max_iter=300)
    model.fit(matrix, labels, sample_weight=list(rows.values()))
    weights = np.vstack([model.intercept_, model.coef_.T])
    weights = weights[:, 1:] - weights[:, :1]
    kept = np.abs(weights).max(1) >= _SMALLEST_WEIGHT
    return [name for name, keep in zip([BIAS, *names], kept, strict=True) if keep], weights[kept]


def train(outside: Iterable[Example]) -> None:
    """The features come from Warmline's own lines alone, so no outside text is shipped."""
    rows = own_rows(read_examples(), list(ordinary_talk()))
    names = choose_features(rows)
    rows |= outside_rows(outside, AlertClassifier(*fit(rows, names)))
    lines = [
        f"{name}\t{' '.join(str(round(100 * weight)) for weight in weights)}"
        for name, weights in zip(*fit(rows, names), strict=True)
    ]
    Path(str(WEIGHTS)).write_text("\n".join([header(), *lines, ""]), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("psysuicide", type=Path, help="PsySUICIDE's validation file")
    examples = read_psysuicide(parser.parse_args().psysuicide)
    train(example for example in examples if not is_held_out(example.text))


if __name__ == "__main__":
    main()
