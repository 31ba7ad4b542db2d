"""Reading a manifest of format version 1, which records less than today's. No file is changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from corpora.conversation import LABELS
from corpora.corpus import Origin
from corpora.public import PUBLIC
from warmline.bundle.provenance import TRAINED_ON, Provenance, classifier_epochs

# Stands for the fingerprint of an earlier model's data, which version 1 does not record.
_UNKNOWN = "unknown"
# The names that version 1 gave to the samples. They must not follow any later renaming.
_SAMPLES = (
    "the bundled csd sample (model-written and model-labelled)",
    "the bundled dcks sample (model-written and model-labelled)",
    "the bundled comet sample (model-written)",
)


def provenance_of_version_1(record: Mapping[str, Any], family: str) -> Provenance:
    stored = Provenance(**record)
    continues_other_data = stored.init and stored.init.partition(TRAINED_ON)[2] not in _SAMPLES
    untrained = []
    if not stored.init and classifier_epochs(stored, family) == 0:
        untrained = list(LABELS) if family == "csd" else ["emotion"]
    return replace(
        stored,
        origin=_origin(stored),
        earlier_data=[_UNKNOWN] if continues_other_data else [],
        untrained_labels=untrained,
    )


def _origin(stored: Provenance) -> Origin:
    """Whatever is in doubt is private."""
    # Only the last model that it continues is named, and an earlier one may have been private.
    if stored.init:
        return "private"
    if stored.data in _SAMPLES and "Apache-2.0" in stored.licences:
        return "sample"
    # The name is a folder's, and the licence shows that its files had that corpus's layout.
    public = PUBLIC.get(stored.data)
    return "public" if public and public.licence in stored.licences else "private"
