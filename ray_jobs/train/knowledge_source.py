"""Chooses the knowledge model of a DCKS job, and records it in the plan, before Ray starts."""

import json
import logging
import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from corpora.corpus import Corpus, Origin
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.samples import sample_path
from models.comet.config import RANDOM_T5
from models.comet.network import PROMPTS_FILE, Seq2Seq, seq2seq_tokenizer
from models.dcks.config import KnowledgeSettings
from models.dcks.exchanges import Exchange, exchanges, utterances_of
from models.hub import ModelUnavailable, locate
from models.knowledge import KNOWLEDGE_FOLDER, PROMPTS, QuerySettings
from ray_jobs.options import DcksOptions
from ray_jobs.train.base_models import folder_to_check
from ray_jobs.train.plan import Plan
from warmline.bundle.bundle import MANIFEST, Bundle
from warmline.knowledge.backends import ctranslate2_runs_on
from warmline.knowledge.building import build_random_source, build_source
from warmline.knowledge.engine import KnowledgeEngine
from warmline.model_lookup import find_bundle
from warmline.settings import Overrides
from warmline.tracking.registry import Registry

log = logging.getLogger("warmline")
LAST_RESORT = "google/flan-t5-small"
_SETTING = "knowledge.model"


@dataclass(frozen=True)
class _Source:
    name: str
    folder: Path
    licences: tuple[str, ...] = ()
    # Describes the substitution, if it takes the place of the preset's model.
    substitute: str | None = None


def with_knowledge_setting(options: DcksOptions) -> DcksOptions:
    """`--knowledge MODEL` is short for `--set knowledge.model=MODEL`."""
    if options.knowledge is None:
        return options
    return options.with_settings({_SETTING: options.knowledge})


def tokenizer_exchanges(training: Sequence[Exchange], origin: Origin) -> Sequence[Exchange]:
    """Return the text from which a random model learns its tokenizer.

    Its tokens are whole words, so the sample is used in place of a private corpus.
    """
    return exchanges(load_corpus(sample_path("dcks")).train) if origin == "private" else training


def check_knowledge_model(plan: Plan) -> None:
    """Refuse a named knowledge model that could not be used. No weights are fetched."""
    settings: KnowledgeSettings = plan.settings.model.knowledge
    if not settings.enabled or _SETTING not in plan.overrides or settings.model == RANDOM_T5:
        return
    if _is_bundle(settings.model):
        _comet_bundle(settings.model)
    elif folder := folder_to_check(settings.model, named=True):
        seq2seq_tokenizer(folder, settings.model)


def choose_knowledge_model(plan: Plan, corpus: Corpus) -> Plan:
    """Fetch and convert the knowledge model, and return the plan with its engine."""
    if not plan.settings.model.knowledge.enabled:
        return plan
    plan = replace(plan, settings=deepcopy(plan.settings))
    settings: KnowledgeSettings = plan.settings.model.knowledge
    is_named = _SETTING in plan.overrides
    # Without CTranslate2 a GPU runs the full weights, so the bundle then holds both forms.
    both_forms = not ctranslate2_runs_on(plan.placement.device)
    if plan.init and not is_named:
        source = _inherited(plan.init, settings, plan.overrides)
    elif settings.model == RANDOM_T5:
        source = _random(corpus, settings.query, both_forms)
    elif is_named:
        source = _named(settings.model, settings.prompt, settings.query, both_forms)
    else:
        source = _default_or_substitute(settings, both_forms)

    log.info("Knowledge comes from %s", source.name)
    engine, provenance = KnowledgeEngine(source.folder), plan.provenance
    settings.model, settings.query = source.name, engine.settings
    substitutes = {key: text for key, text in provenance.substitutes.items() if key != _SETTING}
    provenance = replace(
        provenance,
        settings=plan.settings.to_dict(),
        base_models=provenance.base_models | {_SETTING: source.name},
        substitutes=substitutes | ({_SETTING: source.substitute} if source.substitute else {}),
        licences=list(dict.fromkeys([*provenance.licences, *source.licences])),
    )
    return replace(plan, provenance=provenance, knowledge=engine)


def _inherited(init: Bundle, settings: KnowledgeSettings, overrides: Overrides) -> _Source:
    """A continued model keeps the knowledge model that it was trained with."""
    for key in overrides:
        if key.startswith(("knowledge.query.", "knowledge.prompt")):
            raise InputError(f"With --init, {key} can change only together with --knowledge.")
    provenance = init.provenance
    settings.prompt = provenance.settings.get("knowledge", {}).get("prompt", settings.prompt)
    name = provenance.base_models.get(_SETTING, "the --init model's own")
    substitute = provenance.substitutes.get(_SETTING)
    return _Source(name, init.model_folder / KNOWLEDGE_FOLDER, substitute=substitute)


def _random(corpus: Corpus, query: QuerySettings, both_forms: bool) -> _Source:
    prompts = PROMPTS["questions"]
    vocabulary = tokenizer_exchanges(exchanges(corpus.train), corpus.origin)
    texts = [*utterances_of(vocabulary), *prompts.values()]
    model = Seq2Seq.from_name(RANDOM_T5, texts)
    return _Source(RANDOM_T5, build_random_source(model, prompts, query, both_forms=both_forms))


def _is_bundle(name: str) -> bool:
    return bool(re.fullmatch(r"comet(@[\w-]+|/\d+)?", name)) or (Path(name) / MANIFEST).is_file()


def _comet_bundle(name: str) -> Bundle:
    bundle = find_bundle(name)
    if bundle.family.name != "comet":
        raise InputError(f"--knowledge is a {bundle.family.name} model, and not a comet.")
    return bundle


def _named(name: str, prompt: str, query: QuerySettings, both_forms: bool) -> _Source:
    if _is_bundle(name):
        return _from_bundle(_comet_bundle(name), query, both_forms)
    folder = locate(name)
    if prompt == "auto":
        kind = json.loads((folder / "config.json").read_text(encoding="utf-8")).get("model_type")
        prompt = "comet" if kind == "bart" else "questions"
    return _Source(name, build_source(folder, PROMPTS[prompt], query, both_forms=both_forms))


def _from_bundle(bundle: Bundle, query: QuerySettings, both_forms: bool) -> _Source:
    record = json.loads((bundle.model_folder / PROMPTS_FILE).read_text(encoding="utf-8"))
    return _Source(
        bundle.name,
        build_source(bundle.model_folder, record["prompts"], query, both_forms=both_forms),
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


def _default_or_substitute(settings: KnowledgeSettings, both_forms: bool) -> _Source:
    """Try the preset's model, then the comet champion unless it is random, then the last resort."""
    query = settings.query
    try:
        return _named(settings.model, settings.prompt, query, both_forms)
    except ModelUnavailable as error:
        if (bundle := _comet_champion()) and bundle.provenance.base_models:
            source = _from_bundle(bundle, query, both_forms)
            substitute, advice = f"our own {source.name}", ""
        else:
            source = _named(LAST_RESORT, "questions", query, both_forms)
            substitute = f"{LAST_RESORT}, prompted"
            advice = " It often only echoes the speaker: `warmline train comet` makes a better one."
        log.warning("%s Using %s instead.%s", error, substitute, advice)
        return replace(source, substitute=f"{substitute}, in place of {settings.model}")
