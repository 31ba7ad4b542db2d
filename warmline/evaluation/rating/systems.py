"""The old place of ``read_systems``, kept until its importer has moved."""

from warmline.evaluation.rating.study import read_systems

__all__ = ["read_systems"]
