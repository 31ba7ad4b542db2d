"""The old place of ``warmline.errors``, kept until its last importers have moved."""

from warmline.errors import redacted_errors

__all__ = ["redacted_errors"]
