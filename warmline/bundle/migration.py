"""Reading a manifest of format version 1, which records less than today's. No file is changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from corpora.corpus import Origin
from corpora.public import PUBLIC
from warmline.bundle.families import Family
from warmline.bundle.provenance import TRAINED_ON, Provenance, classifier_epochs

# Version 1 does not record the fingerprint of an earlier model's data.
_UNKNOWN_FINGERPRINT = "unknown"
# These are the names that version 1 gave to the samples, so they must never change.
_SAMPLE_NAMES = (
    "the bundled csd sample (model-written and model-labelled)",
    "the bundled dcks sample (model-written and model-labelled)",
    "the bundled comet sample (model-written)",
)


def provenance_of_version_1(record: Mapping[str, Any], family: Family) -> Provenance:
    stored = Provenance(**record)
    continues_other_data = stored.init and stored.init.partition(TRAINED_ON)[2] not in _SAMPLE_NAMES
    never_trained = not stored.init and classifier_epochs(stored, family.name) == 0
    return replace(
        stored,
        origin=_infer_origin(stored),
        earlier_data=[_UNKNOWN_FINGERPRINT] if continues_other_data else [],
        untrained_labels=list(family.labels) if never_trained else [],
    )


def _infer_origin(stored: Provenance) -> Origin:
    """The data counts as private unless the manifest shows that it is not."""
    # Only the last model that it continues is named, and an earlier one may have been private.
    if stored.init:
        return "private"
    if stored.data in _SAMPLE_NAMES and "Apache-2.0" in stored.licences:
        return "sample"
    # Any folder can have a public corpus's name. The licence shows that it had its layout too.
    public = PUBLIC.get(stored.data)
    return "public" if public and public.licence in stored.licences else "private"
