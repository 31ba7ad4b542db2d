"""Lets `python ray_jobs/NAME.py` take exactly the options of its `warmline` command."""

import runpy
import sys


def run_as_command(*words: str) -> None:
    sys.argv[1:1] = words
    runpy.run_module("warmline_cli", run_name="__main__")
