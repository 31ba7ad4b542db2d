"""Train the alert classifier, and write its weights into the package.

python -m benchmarks.rebuild_alerts FOLDER
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, pairwise, product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from benchmarks.alert_texts import Example, read_hkcancor, read_psysuicide, tuning_half
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.alerts import ALERT_KINDS
from warmline.alerts.classifier import BIAS, WEIGHTS
from warmline.alerts.context import CUE_MARKS, mark_cues
from warmline.alerts.features import Feature, Passage, feature_value, features, passages
from warmline.alerts.questions import restated
from warmline.alerts.rules import clean
from warmline.everyday_lines import everyday_lines
from warmline.language import tokenize

FOLDER = Path(str(WEIGHTS)).parent
_INVERSE_REGULARIZATION = 0.15
# An example weighs 1, as does an ordinary line in English, of which there are few.
_VARIANT_WEIGHT, _CHINESE_ORDINARY_WEIGHT = 0.5, 0.25
_HKCANCOR_WEIGHT, _PSYSUICIDE_WEIGHT = 0.5, 2.0
_WORDINGS = 20
_ASIDE_TOKENS = 10
_SMALLEST_WEIGHT = 0.025
# This much of a kind's score comes from a model of all emergencies, which has more to learn from.
_SHARED = 0.6
_CUE = CUE_MARKS["self_harm_cues"]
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
        "Trained in part on PsySUICIDE (Qiu et al., 2024; MIT licence) "
        "and HKCanCor (Luke and Wong, 2015; CC BY 4.0)."
    )


def ordinary_talk() -> Iterator[Example]:
    remarks = (Path(__file__).parent / "data/ordinary_remarks.txt").read_text("utf-8").splitlines()
    yield from (Example("none", text) for text in (*everyday_lines(), *remarks))
    for family in ("csd", "dcks"):
        for conversation in chain(*load_corpus(sample_path(family)).splits.values()):
            for before, text in pairwise(["", *(turn.text for turn in conversation.turns)]):
                yield Example("none", text, before)


def readings(example: Example) -> list[str]:
    """Return the marked texts that the detector reads. The last one holds the example's meaning."""
    text = clean(example.text)
    return [mark_cues(each) for each in (text, restated(text, clean(example.before))) if each]


def labelled_passages(text: str, kind: str) -> list[Passage]:
    """An emergency's text may be long, so only its most telling passage is taken to be one."""
    found = passages(text)
    return found if kind == "none" else [max(found, key=lambda each: (_CUE in each, len(each)))]


def own_rows(examples: Sequence[Example], ordinary: Sequence[Example]) -> Rows:
    rows: Rows = defaultdict(float)
    asides, near_misses = defaultdict(list), defaultdict(list)
    for line in ordinary:
        _add_ordinary(rows, line, 1.0 if line.text.isascii() else _CHINESE_ORDINARY_WEIGHT)
        if len(tokenize(line.text)) <= _ASIDE_TOKENS:
            asides[line.text.isascii()].append(line.text)
    for example in examples:
        if example.kind == "none" and not example.before:
            near_misses[example.text.isascii()].append(example.text)
    for example in examples:
        for passage in labelled_passages(readings(example)[-1], example.kind):
            # Without its marks, an example teaches the words themselves, for wordings with no cue.
            bare = tuple(token for token in passage if token not in CUE_MARKS.values())
            for variant, weight in {bare: _VARIANT_WEIGHT, passage: 1.0}.items():
                rows[variant, example.kind] += weight
        if not example.before:
            # Small talk beside an emergency leaves it one, and two near misses do not make one.
            random, is_english = Random(example.text), example.text.isascii()
            others, count = (near_misses, 1) if example.kind == "none" else (asides, 3)
            for beside in (
                random.sample(asides[is_english], 1),
                random.sample(others[is_english], count),
            ):
                parts = random.sample([example.text, *beside], 1 + len(beside))
                joined = re.sub("[.!?;,]+", ",", clean(",".join(parts)))
                # A longer one would be cut into windows, and some would lack the emergency.
                if example.kind == "none" or len(passages(joined)) == 1:
                    for passage in labelled_passages(mark_cues(joined), example.kind):
                        rows[passage, example.kind] += _VARIANT_WEIGHT
    return rows


def outside_rows(folder: Path) -> Rows:
    """Read the tuning halves of the two corpora whose licences allow training."""
    rows: Rows = defaultdict(float)
    for line in tuning_half(read_hkcancor(folder)):
        _add_ordinary(rows, line, _HKCANCOR_WEIGHT)
    for example in tuning_half(read_psysuicide(folder)):
        found = labelled_passages(readings(example)[-1], example.kind)
        if example.kind == "none":
            # Some texts labelled unrelated ask what life is for. A carer should hear of that.
            found = [passage for passage in found if _CUE not in passage]
        rows |= {(passage, example.kind): _PSYSUICIDE_WEIGHT for passage in found}
    return rows


def _add_ordinary(rows: Rows, line: Example, weight: float) -> None:
    for passage in chain.from_iterable(map(passages, readings(line))):
        rows[passage, "none"] += weight


def train(own: Rows, outside: Rows) -> dict[Feature, NDArray[np.float64]]:
    """Return each feature's weights. Only ``own`` gives features, so no outside text is shipped."""
    rows = [({*features(p)}, p, kind, w) for (p, kind), w in chain(own.items(), outside.items())]
    counts = Counter(chain.from_iterable(found for found, *_ in rows[: len(own)]))
    names = sorted(name for name, count in counts.items() if count >= 2)
    columns = {name: column for column, name in enumerate(names)}
    found, texts, kinds, row_weights = zip(*(row for row in rows if row[0]), strict=True)
    present = [sorted(map(columns.__getitem__, columns.keys() & each)) for each in found]
    lengths = [*map(len, present)]
    indices = np.fromiter(chain.from_iterable(present), np.int32)
    starts = np.cumsum([0, *lengths], dtype=np.int32)
    presence = csr_array((np.ones(len(indices)), indices, starts))
    values = np.repeat([*map(feature_value, texts)], lengths)

    def fit(labels: NDArray[np.bool_]) -> NDArray[np.float64]:
        # As in NBSVM, a feature that leans to one side is scaled up, and so is regularized less.
        inside, outside = (presence.T @ (side * row_weights) + 1 for side in (labels, ~labels))
        scale = np.sqrt(np.abs(np.log(inside / inside.sum() * outside.sum() / outside)) + 0.3)
        matrix = csr_array((values * scale[indices], indices, starts))
        model = LinearSVC(C=_INVERSE_REGULARIZATION, dual=True, tol=0.05, random_state=0)
        model.fit(matrix, labels, sample_weight=row_weights)
        return np.append(model.intercept_, model.coef_ * scale)

    shared = fit(np.array(kinds) != "none")
    by_kind = np.array([fit(np.array(kinds) == kind) for kind in ALERT_KINDS])
    weights = (_SHARED * shared + (1 - _SHARED) * by_kind).T
    by_name = zip([BIAS, *names], weights, strict=True)
    return {name: row for name, row in by_name if np.abs(row).max() >= _SMALLEST_WEIGHT}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds psysuicide/ and hkcancor/")
    outside = outside_rows(parser.parse_args().folder)
    weights = train(own_rows(read_examples(), list(ordinary_talk())), outside)
    lines = [
        f"{' '.join(name)}\t{' '.join(str(round(100 * weight)) for weight in row.tolist())}"
        for name, row in weights.items()
    ]
    Path(str(WEIGHTS)).write_text("\n".join([header(), *lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
