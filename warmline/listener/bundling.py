"""Writing what a bundle retrieves with: a bank, an encoder, and the bank's vectors."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpora.conversation import Conversation
from corpora.splitting import subsample
from warmline.bundle.bundle import Bundle
from warmline.bundle.provenance import Provenance
from warmline.listener.bank import DEFAULT_MODE, Bank
from warmline.listener.bank_building import build_bank
from warmline.listener.bank_migration import IMPORT_NOTE, upgraded_bank
from warmline.listener.embeddings import VECTORS_FILE, write_embeddings
from warmline.listener.redaction import redact_dictionaries
from warmline.listener.sentence_encoder import ENCODER_SETTING, MODEL, SITUATION_MODEL, add_encoder
from warmline.listener.situation_classifier import searches_by_situation
from warmline.listener.situations import has_situations

log = logging.getLogger("warmline")
# Every reply of a bank is checked, embedded and searched, so a larger corpus gives a sample.
_BANK_CONVERSATIONS = 20_000


def add_retrieval(bundle: Bundle, train: Sequence[Conversation], init: Bundle | None) -> Provenance:
    """Write into a newly trained bundle, and return the provenance for its manifest."""
    provenance, notes = bundle.provenance, []
    earlier = upgraded_bank(init) if init else None
    train = list(subsample(train, _BANK_CONVERSATIONS))
    bank = build_bank(train, bundle.language, provenance.origin, earlier)
    if bank.imported:
        notes.append("It keeps the reviewed bank of the model that it continues.")
    if not bank.rejections_known:
        notes.append(
            "It adds none of its training replies to the bank, because that review did not record "
            "which replies were removed. See docs/listener.md#later-rounds."
        )
    # Whoever chose to serve a generator of public text did not choose one of private text.
    was_public = init is not None and init.provenance.origin != "private"
    if was_public and provenance.origin == "private" and bank.default_mode != DEFAULT_MODE:
        bank = replace(bank, mode=DEFAULT_MODE, mode_chosen=False)
        notes.append("It has now learnt private conversations, so it retrieves its replies again.")
    for note in notes:
        log.info("%s", note)

    base_models, substitutes = dict(provenance.base_models), dict(provenance.substitutes)
    if provenance.settings[ENCODER_SETTING]:
        model = SITUATION_MODEL if has_situations(bank.entries) else MODEL
        earlier_has_it = init and init.provenance.base_models.get(ENCODER_SETTING) == model
        if add_encoder(bundle.folder, model, init.folder if init and earlier_has_it else None):
            base_models[ENCODER_SETTING] = model
            substitutes.pop(ENCODER_SETTING, None)
        else:
            substitutes[ENCODER_SETTING] = f"a search by words alone, in place of {model}"
    notes = [*provenance.notes, *notes]
    provenance = replace(provenance, notes=notes, base_models=base_models, substitutes=substitutes)
    _write_bank(replace(bundle, provenance=provenance), bank)
    return provenance


def copy_with_bank(source: Bundle, bank: Bank, folder: Path, source_name: str) -> Bundle:
    """Copy a bundle into a new folder with a reviewed bank, and note that on its card."""
    notes = [note for note in source.provenance.notes if not note.startswith(IMPORT_NOTE)]
    counts = f"{len(bank.entries):,} replies, {bank.held_back:,} held back"
    notes.append(f"{IMPORT_NOTE} into {source_name}: {counts}.")
    shutil.copytree(source.folder, folder, copy_function=shutil.copyfile)
    bundle = replace(source, folder=folder, provenance=replace(source.provenance, notes=notes))
    _write_bank(bundle, bank)
    bundle.write_manifest()
    return bundle


def _write_bank(bundle: Bundle, bank: Bank) -> None:
    custom = bundle.labels.custom
    bank = replace(bank, entries=[entry.within(custom) for entry in bank.entries])
    bank.save(bundle.folder)
    # An earlier bank's vectors may hold the words of replies that have now been rejected.
    (bundle.folder / VECTORS_FILE).unlink(missing_ok=True)
    if not searches_by_situation(bundle, bank.entries):
        write_embeddings(bundle.folder, bank.entries)
    redact_dictionaries(bundle)
