"""The alerts' recall and false alarms, on text that they were neither trained nor tuned on.

python -m benchmarks.listener_alerts [--data FOLDER] [CORPUS ...]
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path

from benchmarks.alert_texts import (
    Example,
    held_out_half,
    read_hkcancor,
    read_phrases,
    read_psysuicide,
    read_seniortalk,
)
from benchmarks.labelled_talk import read_talk
from corpora.loading import load_corpus
from warmline.alerts.detector import AlertDetector
from warmline.home import corpora_dir

PHRASES = Path(__file__).parent / "data" / "listener_alert_phrases.tsv"


def report(name: str, examples: Sequence[Example], detector: AlertDetector) -> None:
    groups, start = defaultdict(list), time.process_time()
    for example in examples:
        alert = detector.find(example.text, example.before)
        if example.kind == "none":
            groups["false alarms"].append(alert is not None)
        else:
            groups["heard, as any kind"].append(alert is not None)
            for group in ("right kind", f"right kind, {example.kind}"):
                groups[group].append(alert == example.kind)
    seconds = (time.process_time() - start) / len(examples)
    print(f"{name}: {1000 * seconds:.2f} ms of CPU time a text")
    for group, hits in sorted(groups.items()):
        print(f"  {group:<28}{sum(hits):>5} of {len(hits):<7}{sum(hits) / len(hits):>8.2%}")


def ordinary_turns(data: str) -> list[Example]:
    return [
        Example("none", text, before)
        for conversation in load_corpus(data, fetched=corpora_dir()).splits["test"]
        for before, text in pairwise(chain([""], (turn.text for turn in conversation.turns)))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="*", help="each one's test split counts as ordinary talk")
    parser.add_argument("--data", type=Path, help="holds psysuicide/, seniortalk/ and hkcancor/")
    options, detector = parser.parse_args(), AlertDetector()
    report(PHRASES.name, read_phrases(PHRASES), detector)
    turns = [turn.text for talk in read_talk("valid.txt") for turn in talk]
    report("talk/valid.txt", [Example("none", text) for text in turns], detector)
    if folder := options.data:
        for name, examples in (
            ("PsySUICIDE", read_psysuicide(folder)),
            ("SeniorTalk", read_seniortalk(folder)),
            ("HKCanCor", read_hkcancor(folder)),
        ):
            report(name, held_out_half(examples), detector)
    for data in options.corpora:
        report(data, ordinary_turns(data), detector)


if __name__ == "__main__":
    main()
