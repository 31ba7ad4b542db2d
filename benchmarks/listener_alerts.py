"""The alert rules' recall and false alarms on held-out phrases, and how often corpora alert.

python benchmarks/listener_alerts.py [--split test] [CORPUS ...]
"""

import argparse
import csv
from collections import defaultdict
from itertools import chain
from pathlib import Path

from corpora.loading import load_corpus
from warmline.alerts.detector import AlertDetector
from warmline.home import corpora_dir

PHRASES = Path(__file__).parent / "data" / "listener_alert_phrases.tsv"


def report(name: str, alerted: list[bool]) -> None:
    print(f"{name:<44}{sum(alerted):>5} of {len(alerted):<7}{sum(alerted) / len(alerted):>8.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="*")
    parser.add_argument("--split", choices=("train", "valid", "test", "all"), default="test")
    parser.add_argument("--errors", action="store_true", help="print the phrases judged wrongly")
    options = parser.parse_args()
    detector, groups = AlertDetector(), defaultdict(list)
    lines = [line for line in PHRASES.read_text("utf-8").splitlines() if not line.startswith("#")]
    for row in csv.DictReader(lines, delimiter="\t"):
        alert = detector.find(row["text"])
        if row["alert"] == "none":
            groups["false alarms, on near misses"].append(alert is not None)
        else:
            for group in ("", f", {row['alert']}", f", in {row['language']}"):
                groups[f"recall{group}"].append(alert == row["alert"])
        if options.errors and (alert or "none") != row["alert"]:
            print(f"{row['alert']} taken for {alert or 'none'}: {row['text']}")
    for name in sorted(groups):
        report(name, groups[name])
    for data in options.corpora:
        corpus = load_corpus(data, fetched=corpora_dir())
        splits = [split for name, split in corpus.splits.items() if options.split in (name, "all")]
        texts = [turn.text for conversation in chain(*splits) for turn in conversation.turns]
        report(f"alerts, {corpus.name} {options.split}", [bool(detector.find(t)) for t in texts])


if __name__ == "__main__":
    main()
