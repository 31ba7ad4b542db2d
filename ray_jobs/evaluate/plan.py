"""Resolves what `warmline evaluate` will score, and refuses bad input before Ray starts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from corpora.conversation import LABELS, Conversation
from corpora.corpus import Corpus
from corpora.emobank import read_emobank
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.splitting import subsample
from corpora.statistics import detect_language, label_counts
from ray_jobs.data.corpus import read_corpus, require_same_labels, without_private_details
from ray_jobs.options import DataOptions, EvaluationOptions, LargeModelOptions
from warmline.bundle.bundle import Bundle
from warmline.bundle.provenance import recorded_name
from warmline.evaluation.comparison import interval_notes
from warmline.evaluation.floors import FLOOR_NAMES, MAX_TRAIN_CONVERSATIONS
from warmline.evaluation.named_arguments import name_and_file, parse_named_argument
from warmline.evaluation.replies_file import FileReply, TurnKey, read_replies, reply_turns
from warmline.evaluation.systems import distinct_names
from warmline.home import corpora_dir
from warmline.knowledge.jiagu_analyser import Ratings
from warmline.model_lookup import find_bundle


@dataclass
class EvaluationPlan:
    corpus: Corpus
    split: str
    language: str
    ratings: Ratings | None
    # These are keyed by the names that the results use.
    bundles: dict[str, Bundle] = field(default_factory=dict)
    files: dict[str, Mapping[TurnKey, FileReply]] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    files_with_emotions: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    # The files of replies, which no output may replace.
    inputs: list[Path] = field(default_factory=list)

    @property
    def conversations(self) -> Sequence[Conversation]:
        return self.corpus.splits[self.split]

    @property
    def data(self) -> str:
        return recorded_name(self.corpus.name, self.corpus.origin)

    @property
    def private(self) -> bool:
        """Whether the replies or the report may quote private text, as a model can repeat it."""
        models = (bundle.provenance.origin for bundle in self.bundles.values())
        return "private" in (self.corpus.origin, *models)

    def to_dict(self) -> dict[str, Any]:
        return {
            "data": self.data,
            "fingerprint": self.corpus.fingerprint,
            "licence": self.corpus.licence,
            "language": self.language,
            "split": self.split,
            "conversations": len(self.conversations),
            "turns": len(reply_turns(self.conversations)),
        }


def plan_evaluation(options: EvaluationOptions) -> EvaluationPlan:
    if not (options.models or options.replies):
        raise InputError("Give a MODEL to evaluate, or --replies FILE.")
    if options.split not in ("valid", "test"):
        raise InputError(f"--split must be valid or test, not {options.split!r}.")
    _check_judge(options)
    models = list(map(parse_named_argument, options.models))
    files = list(map(name_and_file, options.replies))
    bundles = _bundles([model for _, model in models])
    # A file may answer conversations that --limit leaves out, so it is read against them all.
    uncut = corpus = _read(replace(options, limit=None), bundles)
    if options.limit:
        # Only the scored split is cut: floors that learnt from less would flatter the model.
        kept = subsample(uncut.splits[options.split], options.limit)
        corpus = (
            replace(uncut, test=kept) if options.split == "test" else replace(uncut, valid=kept)
        )
    conversations = corpus.splits[options.split]
    if not reply_turns(conversations):
        raise InputError(
            f"The {options.split} split has no listener's reply to score. "
            f"To score a whole file, name it `{options.split}`, as in {options.split}.csv."
        )
    for bundle in bundles:
        require_same_labels(bundle, corpus.labels, LABELS.keys() & label_counts(conversations))
    language = bundles[0].language if bundles else detect_language(conversations)
    ratings = read_emobank(options.emobank, []) if options.emobank else None
    plan = EvaluationPlan(corpus, options.split, language, ratings, inputs=[f for _, f in files])

    wanted = [name or _name(bundle) for (name, _), bundle in zip(models, bundles, strict=True)]
    names = iter(distinct_names([*wanted, *(name for name, _ in files)], FLOOR_NAMES))
    for bundle in bundles:
        plan.bundles[name := next(names)] = bundle
        plan.descriptions[name] = _describe(bundle)
    for file in plan.inputs:
        replies = read_replies(file, uncut.splits[options.split], conversations, corpus.origin)
        plan.files[name := next(names)] = {t: replies[t] for t in reply_turns(conversations)}
        plan.descriptions[name] = f"the replies in {file.name}"
        plan.notes += _check_emotions(plan, name)
    plan.notes += _caveats(plan)
    return plan


def _check_judge(options: EvaluationOptions) -> None:
    if not options.judge:
        if options.asking != LargeModelOptions():
            raise InputError("--concurrency, --rpm, --prices and --dry-run need --judge.")
        return
    if options.models and not options.generate:
        raise InputError("--judge compares replies, so it cannot go with --no-generate.")
    from warmline.llm.api import Endpoint

    Endpoint.from_environment(options.judge)


def _bundles(models: Sequence[str | Path]) -> list[Bundle]:
    bundles = [find_bundle(model) for model in models]
    for model, bundle in zip(models, bundles, strict=True):
        if not bundle.family.replies:
            raise InputError(
                f"{model} writes knowledge and not replies. Its training job scores it."
            )
        if bundle.family is not bundles[0].family:
            raise InputError(
                f"{models[0]} is a {bundles[0].family.name} model and {model} is a "
                f"{bundle.family.name} model. They speak different languages: evaluate them apart."
            )
        if bundle.language != bundles[0].language:
            raise InputError(f"{models[0]} and {model} differ in language. Evaluate them apart.")
    return bundles


def _read(options: DataOptions, bundles: Sequence[Bundle]) -> Corpus:
    if bundles:
        return read_corpus(bundles[0].family.name, options, bundles[0])
    if options.data is None:
        raise InputError("--replies needs --data: the conversations that the file answers.")
    corpus = load_corpus(
        options.data, options.reading, fraction=options.fraction, fetched=corpora_dir()
    )
    return without_private_details(corpus, options)


def _name(bundle: Bundle) -> str:
    if bundle.version:
        return f"{bundle.family.name}/{bundle.version}"
    # Every folder in the registry is called "bundle".
    return bundle.family.name if bundle.folder.name == "bundle" else bundle.folder.name


def _describe(bundle: Bundle) -> str:
    """Results are passed on, so they hold no path of the machine that made them."""
    provenance = bundle.provenance.without_private_names()
    model = _name(bundle) if bundle.version else f"a {bundle.family.name} bundle"
    count = (
        f"{provenance.sizes['train']:,} conversations of " if "train" in provenance.sizes else ""
    )
    parts = [f"{model}, trained on {count}{provenance.data}", *provenance.substitutes.values()]
    if provenance.ablations:
        parts.append(f"without {', '.join(provenance.ablations)}")
    return "; ".join(parts)


def _check_emotions(plan: EvaluationPlan, name: str) -> Iterator[str]:
    """Mark the file's emotions for scoring if they can be scored, and yield any caveat."""
    replies = plan.files[name].values()
    if not (given := sum(each.emotion is not None for each in replies)):
        return
    by_turn = any(bundle.family.labels_turns for bundle in plan.bundles.values())
    if by_turn or not any(each.emotion for each in plan.conversations):
        yield f"The emotions of {name} are not scored: that needs one label for a conversation."
        return
    plan.files_with_emotions.add(name)
    if given < len(replies):
        yield f"{name} gives no emotion on {len(replies) - given:,} turns, which count as wrong."


def _caveats(plan: EvaluationPlan) -> Iterator[str]:
    yield from interval_notes(len(plan.conversations))
    if count := plan.corpus.unreviewed[plan.split]:
        yield (
            f"{count:,} labels are model-labelled and not reviewed. Scores against them measure "
            "agreement with the model that gave them."
        )
    for name, bundle in plan.bundles.items():
        provenance = bundle.provenance.without_private_names()
        if provenance.untrained_labels:
            labels = ", ".join(provenance.untrained_labels)
            yield f"{name} is not scored on {labels}: it was never trained to classify them."
        model_size = provenance.sizes.get("train")
        floor_size = min(len(plan.corpus.train), MAX_TRAIN_CONVERSATIONS)
        if model_size and floor_size and model_size != floor_size and provenance.data == plan.data:
            yield (
                f"The floors learn from {floor_size:,} conversations, and {name} learnt from "
                f"{model_size:,}. --fraction sets the floors' share, of which they take "
                f"{MAX_TRAIN_CONVERSATIONS:,} at most."
            )
