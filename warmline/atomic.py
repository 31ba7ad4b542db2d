"""The old place of ``corpora.files``, kept until its last importers have moved."""

from corpora.files import atomic_folder, scratch_folder

__all__ = ["atomic_folder", "scratch_folder"]
