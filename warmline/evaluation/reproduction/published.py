"""The tables of the two papers, with their figures exactly as printed."""

from collections.abc import Mapping
from typing import Any

from corpora.errors import InputError, did_you_mean
from models.csd.config import RANDOM_GPT2
from models.csd.presets import VARIANTS as CSD_VARIANTS
from models.dcks.presets import VARIANTS as DCKS_VARIANTS
from warmline.evaluation.reproduction.table import ModelPart, Paper, PaperRow, PaperTable

_DCKS = Paper(
    "dcks",
    "Cai et al., ACL 2023",
    DCKS_VARIANTS["paper"],
    "EmpatheticDialogues",
    {"train": 19_533, "valid": 2_770, "test": 2_547},
)
_CSD = Paper("csd", "Jiang et al., ACL 2023", CSD_VARIANTS["paper"], "CSConv", None)

# With both of these off, CSD's decoder reads nothing from its classifiers.
_NEEDS_CLASSIFIERS = ("decoder.input_layer", "decoder.cross_attention")
# A bundle must hold a decoder, so the classifiers get one that costs nothing.
_NO_DECODER = {
    "decoder.model": RANDOM_GPT2,
    "decoder.layers": 0,
    "decoder.cross_attention": False,
    "evaluation.generate": False,
}

_DISTINCT = "the share of different n-grams in all the replies together"
_DCKS_EXTRA_COLUMNS = {
    "perplexity": "Token PPL",
    "bleu_2_treebank": "TB B-2",
    "bleu_4_treebank": "TB B-4",
}
_DCKS_METRICS = (
    "PPL is the mean of each reply's own perplexity, as the authors compute it. Token PPL is the "
    "usual one, over all tokens. BLEU is the corpus's, unsmoothed. The paper names no tokens: "
    "ours are lower-cased words and single marks, and for TB B-n Treebank tokens. R-n is the mean "
    "sentence ROUGE F1, over unstemmed words. Acc is of the emotion, at each listener's turn. "
    "Ours keep each split's last two conversations, which the authors' preprocessing loses."
)
_CSD_OVERLAP = {"bleu_2_method7": "Bleu-2", "bleu_4_method7": "Bleu-4", "bertscore": "BERTScore"}
_STANDARD_BLEU = {"bleu_2": "Corpus BLEU-2", "bleu_4": "Corpus BLEU-4"}
_CSD_METRICS = (
    "Bleu-n is the mean sentence BLEU under NLTK's smoothing method 7, the paper's, which rewards "
    f"even no overlap. Corpus BLEU is the standard one. Distinct-n is {_DISTINCT}. The paper names "
    "no tokens: ours are characters. BERTScore is F1 by bert-base-chinese, not rescaled."
)


def _figures(columns: Mapping[str, str], printed: str) -> dict[str, str]:
    """``printed`` has a figure for each column, or - where the paper has none."""
    return {m: text for m, text in zip(columns, printed.split(), strict=True) if text != "-"}


def _dcks_ablations() -> PaperTable:
    columns = {
        "perplexity_reply_mean": "PPL",
        **{f"bleu_{n}": f"B-{n}" for n in (1, 2, 3, 4)},
        **{f"rouge_{n}": f"R-{n}" for n in (1, 2)},
        **{f"distinct_{n}": f"Dist-{n}" for n in (1, 2)},
        "emotion_accuracy": "Acc",
    }
    titles = {
        "dcks": "DCKS",
        "without_selection": "w/o A*",
        "emotion_without_knowledge": "w/o Knowledge",
        "emotion_without_context": "w/o Context",
        "bart_with_emotion": "BART with an emotion head",
        "bart": "BART",
    }
    printed = {
        "dcks": "16.08 21.73 10.62 6.24 4.09 19.77 5.65 2.19 9.61 49.16",
        "without_selection": "15.41 19.50 9.54 5.52 3.62 19.35 5.57 2.16 8.87 46.47",
        "emotion_without_knowledge": "15.24 20.11 9.86 5.72 3.73 19.72 5.82 2.08 8.59 44.87",
        "emotion_without_context": "15.62 20.45 9.98 5.78 3.74 19.88 5.78 1.82 7.41 46.34",
    }
    quoted = {
        "Transformer": "37.62 18.07 8.34 4.57 2.86 17.22 4.21 0.36 1.35 -",
        "Multi-TRS": "37.50 18.78 8.55 4.70 2.95 16.85 4.21 0.35 1.27 33.95",
        "MoEL": "36.60 18.07 8.30 4.37 2.65 18.24 4.81 0.59 2.64 31.74",
        "MIME": "37.24 18.60 8.39 4.54 2.81 17.08 4.05 0.47 1.66 30.96",
        "EmpDG": "37.43 19.96 9.11 4.74 2.80 18.02 4.43 0.46 1.99 31.65",
        "CEM": "36.33 16.12 7.29 4.06 2.03 15.77 4.50 0.62 2.39 36.84",
    }
    figures = {name: _figures(columns, text) for name, text in printed.items()}
    return PaperTable(
        name="dcks-ablations",
        paper=_DCKS,
        title="DCKS and its ablations, Table 1",
        columns=columns | _DCKS_EXTRA_COLUMNS,
        rows=[
            PaperRow(n, title, figures.get(n, {}), DCKS_VARIANTS.get(n, {}))
            for n, title in titles.items()
        ],
        quoted={title: _figures(columns, text) for title, text in quoted.items()},
        notes=[
            _DCKS_METRICS,
            f"Dist-n is {_DISTINCT}.",
            "A* is the adaptive selection of knowledge.",
        ],
    )


def _dcks_fractions() -> PaperTable:
    columns = {
        "perplexity_reply_mean": "PPL",
        **{f"bleu_{n}": f"B-{n}" for n in (2, 4)},
        **{f"rouge_{n}": f"R-{n}" for n in (1, 2)},
        "emotion_accuracy": "Acc",
    }
    rows = [
        PaperRow(name, title, _figures(columns, text), DCKS_VARIANTS.get(name, {}), fraction)
        for name, title, fraction, text in (
            ("dcks", "DCKS", 1.0, "16.08 10.62 4.09 19.77 5.65 49.16"),
            ("half", "1/2 Data", 1 / 2, "16.57 10.00 3.58 19.56 5.35 40.00"),
            ("quarter", "1/4 Data", 1 / 4, "16.43 9.72 3.32 18.61 4.83 34.24"),
            ("eighth", "1/8 Data", 1 / 8, "18.51 9.33 3.29 18.61 4.82 33.80"),
            ("sixteenth", "1/16 Data", 1 / 16, "44.71 8.77 2.56 17.04 4.06 25.29"),
            # This row reads the training split only for the names of the emotions.
            ("untrained", "Zero Data", 1.0, "100+ 3.99 0.86 10.20 1.09 2.60"),
        )
    ]
    title, columns = "DCKS on less training data, Table 2", columns | _DCKS_EXTRA_COLUMNS
    return PaperTable("dcks-fractions", _DCKS, title, columns, rows, notes=[_DCKS_METRICS])


def _csd_rows(columns: Mapping[str, str], *entries: tuple[str, str, str]) -> list[PaperRow]:
    rows = []
    for name, title, text in entries:
        settings: dict[str, Any] = CSD_VARIANTS.get(name, {})
        part: ModelPart = "whole"
        if "emotion_accuracy" in columns:
            settings, part = settings | _NO_DECODER, "classifiers"
        elif not any(settings.get(switch, True) for switch in _NEEDS_CLASSIFIERS):
            part = "decoder"
        rows.append(PaperRow(name, title, _figures(columns, text), settings, part=part))
    return rows


def _csd_classifiers() -> PaperTable:
    labels = ("therapy", "emotion", "strategy")
    columns = {f"{label}_accuracy": f"{label.title()} Acc" for label in labels}
    rows = _csd_rows(
        columns,
        ("transformer", "Transformer", "83.67 85.10 91.63"),
        ("bert", "BERT", "85.71 87.76 94.49"),
        ("bert_cnn", "BERT+CNN", "84.90 87.35 94.29"),
        ("csd_linear", "CSD", "87.14 88.37 94.69"),
        ("csd_cnn", "CSD (+CNN)", "85.92 88.57 94.08"),
    )
    columns |= {f"{label}_macro_f1": f"{label.title()} F1" for label in labels}
    notes = ["F1 is macro-F1, which the paper does not give."]
    return PaperTable(
        "csd-classifiers", _CSD, "CSD's classifiers, Table 4", columns, rows, notes=notes
    )


def _csd_decoders() -> PaperTable:
    columns = _CSD_OVERLAP | {"distinct_1": "Distinct-1", "distinct_2": "Distinct-2"}
    rows = _csd_rows(
        columns,
        ("cdial_base", "CDialGPT base", "17.55 6.22 57.70 8.61 29.34"),
        ("cdial_large", "CDialGPT large", "15.05 5.47 57.81 9.61 32.62"),
        ("gpt2_chitchat", "GPT2-chitchat", "34.61 21.04 66.37 5.29 17.85"),
        ("distil_cluecorpus", "Distil-cluecorpus small", "39.94 25.30 69.41 6.44 22.47"),
        ("cluecorpus", "Cluecorpus small", "41.04 26.59 68.65 6.79 23.75"),
        ("csd", "CSD", "45.53 30.90 74.61 6.90 27.04"),
    )
    title, columns = "CSD and plain decoders, Table 5", columns | _STANDARD_BLEU
    notes = [_CSD_METRICS, "The paper's three columns of human ratings are left out."]
    return PaperTable("csd-decoders", _CSD, title, columns, rows, notes=notes)


def _csd_ablations() -> PaperTable:
    columns = _CSD_OVERLAP | {"distinct_2": "Distinct-2"}
    il, ca, al = "42.88 30.53 73.22 22.71", "43.39 28.73 72.79 29.54", "43.66 28.91 70.97 23.20"
    rows = _csd_rows(
        columns,
        ("csd", "CSD", "45.53 30.90 74.61 27.04"),
        ("without_progressive_mask", "w/o NM", "44.75 30.42 74.27 26.77"),
        ("without_input_layer", "w/o IL", il),
        ("only_input_layer", "w/o IL, read as only IL", il),
        ("without_cross_attention", "w/o CA", ca),
        ("only_cross_attention", "w/o CA, read as only CA", ca),
        ("without_attention_loss", "w/o AL", al),
        ("only_attention_loss", "w/o AL, read as only AL", al),
    )
    ambiguity = (
        "NM is the progressive mask, IL the input layer, CA cross-attention and AL the attention "
        "loss. The paper names three rows for a part that they lack, and describes each as having "
        "only that part. Both readings are run, beside the same published figures."
    )
    title, columns = "CSD's ablations, Table 6", columns | _STANDARD_BLEU
    return PaperTable("csd-ablations", _CSD, title, columns, rows, notes=[_CSD_METRICS, ambiguity])


TABLES = {
    table.name: table
    for table in (
        _dcks_ablations(),
        _dcks_fractions(),
        _csd_classifiers(),
        _csd_decoders(),
        _csd_ablations(),
    )
}


def find_table(name: str) -> PaperTable:
    if name not in TABLES:
        raise InputError(
            f"There is no table {name!r}: choose from {', '.join(TABLES)}."
            + did_you_mean(name, TABLES)
        )
    return TABLES[name]
