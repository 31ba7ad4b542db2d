"""Giving a new bundle what it retrieves with: a bank, a sentence encoder and the bank's vectors."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpora.conversation import Conversation
from models.responder import Responder
from warmline.bundle.bundle import Bundle
from warmline.bundle.provenance import Provenance
from warmline.listener.bank import DEFAULT_MODE
from warmline.listener.bank_building import build_bank
from warmline.listener.bank_migration import upgraded_bank
from warmline.listener.dictionaries import redact_dictionaries
from warmline.listener.embeddings import add_encoder, write_embeddings
from warmline.listener.sentence_encoder import MODEL

log = logging.getLogger("warmline")
_SETTING = "search_by_meaning"


def add_retrieval(
    bundle: Bundle, responder: Responder, train: Sequence[Conversation], init: Bundle | None
) -> Provenance:
    """Write into the bundle, and return the provenance that it must then be sealed with."""
    origin, folder, language = bundle.provenance, bundle.folder, bundle.family.language
    earlier = upgraded_bank(init) if init else None
    bank, notes = build_bank(train, language, origin.origin, earlier), []
    if bank.imported:
        notes.append("It keeps the reviewed bank of the model that it continues.")
    if not bank.rejections_known:
        notes.append(
            "It adds none of its training replies to the bank, because that review did not record "
            "which replies were removed. See docs/listener.md#later-rounds."
        )
    # Choosing to serve a generator of public text is no choice about one of private text.
    newly_private = init and init.provenance.origin != origin.origin == "private"
    if newly_private and bank.default_mode != DEFAULT_MODE:
        bank = replace(bank, mode=DEFAULT_MODE, mode_chosen=False)
        notes.append("It has now learnt private conversations, so it retrieves its replies again.")
    for note in notes:
        log.info("%s", note)
    origin = replace(origin, notes=[*origin.notes, *notes])
    bank.save(folder)
    redact_dictionaries(bundle)
    if origin.settings[_SETTING]:
        origin = _with_encoder(origin, folder, init.folder if init else None)
        write_embeddings(folder, bank.entries)
    return origin


def _with_encoder(origin: Provenance, folder: Path, earlier: Path | None) -> Provenance:
    substitutes = {key: value for key, value in origin.substitutes.items() if key != _SETTING}
    if add_encoder(folder, earlier):
        models = origin.base_models | {_SETTING: MODEL}
        return replace(origin, base_models=models, substitutes=substitutes)
    substitutes[_SETTING] = f"a search by words alone, in place of {MODEL}"
    return replace(origin, substitutes=substitutes)
