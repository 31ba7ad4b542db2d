"""The old place of ``MlflowUnavailable``, kept until its last importer has moved."""

from warmline.tracking.store import MlflowUnavailable as Outage

__all__ = ["Outage"]
