"""The old place of ``warmline.errors``, kept until its last importers have moved."""

from warmline.errors import Fault

__all__ = ["Fault"]
