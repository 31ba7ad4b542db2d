"""The old place of these functions, kept until their importers have moved."""

from warmline.evaluation.systems import name_and_file, split_name

__all__ = ["name_and_file", "split_name"]
