"""The old place of ``sample_replies``, kept until its importers have moved."""

from warmline.evaluation.scoring import sample_replies

__all__ = ["sample_replies"]
