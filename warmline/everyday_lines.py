"""A few thousand model-written lines of ordinary talk, in Chinese and English.

The alerts learn from them what is no emergency, and redaction which words give nothing away. They
are kept apart from the samples, because more of them would make alerts rarer and redaction looser.
After an edit, run benchmarks/rebuild_alerts.py, and measure with benchmarks/listener_alerts.py.
"""

from importlib.resources import files


def everyday_lines() -> list[str]:
    return (files(__package__) / "everyday_lines.txt").read_text(encoding="utf-8").splitlines()
