"""Settling which knowledge model a DCKS job uses, and recording it, before Ray starts."""

import json
import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from corpora.corpus import Corpus
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.comet.config import RANDOM_T5
from models.comet.network import PROMPTS_FILE, Seq2Seq, seq2seq_tokenizer
from models.dcks.config import KnowledgeSettings
from models.dcks.exchanges import Exchange, exchanges
from models.hub import ModelUnavailable, locate
from models.knowledge import KNOWLEDGE_FOLDER, PROMPTS, QuerySettings
from ray_jobs.options import JobOptions
from ray_jobs.train.base_models import folder_to_check
from ray_jobs.train.plan import Plan
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.knowledge.backends import ctranslate2_runs_on
from warmline.knowledge.building import build_random_source, build_source
from warmline.knowledge.engine import KnowledgeEngine
from warmline.reference import find_bundle
from warmline.settings import read_overrides
from warmline.tracking.registry import Registry

log = logging.getLogger("warmline")
LAST_RESORT = "google/flan-t5-small"
_SETTING = "knowledge.model"


@dataclass(frozen=True)
class _Choice:
    name: str
    folder: Path
    licences: tuple[str, ...] = ()
    # Set when it stands in for the preset's model.
    substitute: str | None = None


def naming_knowledge(options: JobOptions, model: str | None) -> JobOptions:
    """`--knowledge MODEL` is `--set knowledge.model=MODEL`."""
    named = () if model is None else (f"{_SETTING}={json.dumps(model, ensure_ascii=False)}",)
    return replace(options, assignments=options.assignments + named)


def vocabulary_exchanges(corpus: Corpus) -> list[Exchange]:
    """What a random model learns its tokenizer from. Tokens are whole words, so never private."""
    source = load_corpus(sample_path("dcks")) if corpus.origin == "private" else corpus
    return exchanges(source.train)


def check_knowledge(plan: Plan) -> None:
    """Refuse a named knowledge model that could not be used. No weights are fetched."""
    settings: KnowledgeSettings = plan.settings.model.knowledge
    overrides = read_overrides(plan.options.config, plan.options.assignments)
    if not settings.enabled or _SETTING not in overrides or settings.model == RANDOM_T5:
        return
    if _is_bundle(settings.model):
        _comet_bundle(settings.model)
    elif folder := folder_to_check(settings.model, named=True):
        seq2seq_tokenizer(folder, settings.model)


def choose_knowledge(plan: Plan, texts: Iterable[str]) -> tuple[Plan, KnowledgeEngine | None]:
    """The engine, and the plan with it recorded. ``texts`` are a random model's vocabulary."""
    settings: KnowledgeSettings = plan.settings.model.knowledge
    if not settings.enabled:
        return plan, None
    overrides = read_overrides(plan.options.config, plan.options.assignments)
    query = settings.query
    # Without CTranslate2 a GPU runs the full weights, so the bundle then holds both forms.
    both = not ctranslate2_runs_on(plan.placement.device)
    if plan.init and _SETTING not in overrides:
        choice = _inherited(plan.init, settings, overrides)
    elif settings.model == RANDOM_T5:
        prompts = PROMPTS["questions"]
        model = Seq2Seq.named(RANDOM_T5, [*texts, *prompts.values()])
        choice = _Choice(RANDOM_T5, build_random_source(model, prompts, query, both_forms=both))
    elif _SETTING in overrides:
        choice = _named(settings.model, settings.prompt, query, both)
    else:
        choice = _named_or_substitute(settings, both)

    engine, origin = KnowledgeEngine(choice.folder), plan.provenance
    settings.model, settings.query = choice.name, engine.settings
    log.info("Knowledge comes from %s", choice.name)
    substitutes = {key: text for key, text in origin.substitutes.items() if key != _SETTING}
    origin = replace(
        origin,
        settings=plan.settings.to_dict(),
        base_models=origin.base_models | {_SETTING: choice.name},
        substitutes=substitutes | ({_SETTING: choice.substitute} if choice.substitute else {}),
        licences=list(dict.fromkeys([*origin.licences, *choice.licences])),
    )
    return replace(plan, provenance=origin), engine


def _inherited(init: Bundle, settings: KnowledgeSettings, changed: Mapping[str, object]) -> _Choice:
    """A model goes on with the knowledge that it has learnt to read."""
    for key in changed:
        if key.startswith(("knowledge.query.", "knowledge.prompt")):
            raise InputError(f"With --init, {key} can change only together with --knowledge.")
    origin = init.provenance
    settings.prompt = origin.settings.get("knowledge", {}).get("prompt", settings.prompt)
    name = origin.base_models.get(_SETTING, "the --init model's own")
    return _Choice(name, init.model_folder / KNOWLEDGE_FOLDER, (), origin.substitutes.get(_SETTING))


def _is_bundle(name: str) -> bool:
    return bool(re.fullmatch(r"comet(@[\w-]+|/\d+)?", name)) or (Path(name) / MANIFEST).is_file()


def _comet_bundle(name: str) -> Bundle:
    bundle = find_bundle(name)
    if bundle.family.name != "comet":
        raise InputError(f"--knowledge is a {bundle.family.name} model, and not a comet.")
    return bundle


def _named(name: str, prompt: str, query: QuerySettings, both_forms: bool) -> _Choice:
    if _is_bundle(name):
        return _ours(_comet_bundle(name), query, both_forms)
    folder = locate(name)
    if prompt == "auto":
        kind = json.loads((folder / "config.json").read_text(encoding="utf-8")).get("model_type")
        prompt = "comet" if kind == "bart" else "questions"
    return _Choice(name, build_source(folder, PROMPTS[prompt], query, both_forms=both_forms))


def _ours(bundle: Bundle, query: QuerySettings, both_forms: bool) -> _Choice:
    asking = json.loads((bundle.model_folder / PROMPTS_FILE).read_text(encoding="utf-8"))
    return _Choice(
        bundle.name,
        build_source(bundle.model_folder, asking["prompts"], query, both_forms=both_forms),
        tuple(bundle.provenance.licences),
    )


def _comet_champion() -> Bundle | None:
    registry = Registry()
    champion = registry.champion("comet")
    try:
        return registry.bundle(champion) if champion else None
    except InputError as error:  # its files were deleted with its MLflow run, or are damaged
        log.warning("The comet champion cannot be used. %s", error)
        return None


def _named_or_substitute(settings: KnowledgeSettings, both_forms: bool) -> _Choice:
    """The preset's model; else our champion, unless it is a test's; else the last resort."""
    query = settings.query
    try:
        return _named(settings.model, settings.prompt, query, both_forms)
    except ModelUnavailable as error:
        if (bundle := _comet_champion()) and bundle.provenance.base_models:
            choice = _ours(bundle, query, both_forms)
            stand_in, advice = f"our own {choice.name}", ""
        else:
            choice = _named(LAST_RESORT, "questions", query, both_forms)
            stand_in = f"{LAST_RESORT}, prompted"
            advice = " It often only echoes the speaker: `warmline train comet` makes a better one."
        log.warning("%s Using %s instead.%s", error, stand_in, advice)
        return replace(choice, substitute=f"{stand_in}, in place of {settings.model}")
