"""The one path from an utterance to its inferences, in preparation and in service alike."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from tokenizers import Tokenizer

from corpora.errors import InputError
from models.knowledge import RELATIONS, Inferences, QuerySettings, says_nothing
from models.stored_config import config_from
from warmline.knowledge.backends import (
    CTranslate2Backend,
    GenerateBackend,
    Ids,
    ctranslate2_runs_on,
)

FORMAT_VERSION = 2
RECORD = "knowledge.json"
# The record's `query.engine` says what is stored. WEIGHTS holds that engine's form of the model.
# With `auto` it holds CTranslate2's, and FULL_WEIGHTS holds the form that `generate` runs.
WEIGHTS = "weights"
FULL_WEIGHTS = "full_weights"
_REMEMBERED = 4096
_CHARACTERS_PER_WORD = 8
_LONGEST_QUERY = 256


class KnowledgeEngine:
    """A ``KnowledgeSource`` over a folder that ``build_source`` wrote. It loads on first use."""

    def __init__(self, folder: Path, device: str = "cpu", threads: int = 1) -> None:
        self.folder, self.device, self.threads = folder, device, threads
        self.record = json.loads((folder / RECORD).read_text(encoding="utf-8"))
        if self.record["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder} was written by a newer Warmline. Upgrade to open it.")
        self.settings = config_from(QuerySettings, self.record["query"])
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_LONGEST_QUERY, direction="left")
        added = self.tokenizer.get_added_tokens_decoder().values()
        self._marks = re.compile("|".join(re.escape(t.content) for t in added if t.special) or "$")
        self._recent: dict[str, Inferences] = {}
        self._prepared: dict[str, Inferences] = {}

    def __getstate__(self) -> dict[str, object]:
        """A recipe carries its source to the workers, which have no use for the loaded model."""
        return {name: value for name, value in vars(self).items() if name != "backend"}

    @property
    def fingerprint(self) -> str:
        """A digest of the weights and of every setting that shapes an inference."""
        return str(self.record["fingerprint"])

    @cached_property
    def backend(self) -> CTranslate2Backend | GenerateBackend:
        """The fastest that this machine can run, unless the user named an engine."""
        weights, engine = self.folder / WEIGHTS, self.settings.engine
        fast = ctranslate2_runs_on(self.device)
        if engine == "auto" and not fast:
            return GenerateBackend(self.folder / FULL_WEIGHTS, self.device)
        if engine == "generate":
            from warmline.knowledge.conversion import cached_conversion

            # Format 1 also stored this when only the training machine lacked CTranslate2.
            migrate = fast and self.record["format_version"] == 1
            converted = cached_conversion(weights, self.fingerprint) if migrate else None
            if converted is None:
                return GenerateBackend(weights, self.device)
            weights = converted
        precision = self.record["gpu_precision"]
        return CTranslate2Backend(weights, self.tokenizer, self.device, precision, self.threads)

    def remember(self, prepared: Mapping[str, Inferences]) -> None:
        """Take what this same source inferred before, by utterance."""
        self._prepared |= {self._shortened(text): found for text, found in prepared.items()}

    def infer(self, utterances: Sequence[str]) -> list[Inferences]:
        """An utterance that is repeated, or was heard lately, is not asked about again."""
        texts = [self._shortened(text) for text in utterances]
        known = {text: self._recent.pop(text) for text in set(texts) if text in self._recent}
        known |= {text: self._prepared[text] for text in texts if text in self._prepared}
        known[""] = {relation: [] for relation in RELATIONS}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        answers = iter(self.ask([(text, relation) for text in new for relation in RELATIONS]))
        for text in new:
            known[text] = {relation: _distinct(next(answers)) for relation in RELATIONS}
        self._recent.update(known)
        for text in list(islice(self._recent, max(0, len(self._recent) - _REMEMBERED))):
            del self._recent[text]
        return [{name: list(found) for name, found in known[text].items()} for text in texts]

    def ask(self, queries: Sequence[tuple[str, str]]) -> list[list[str]]:
        """Every beam of each (utterance, relation), best first, with `none` and repeats."""
        prompts = self.record["prompts"]
        rows = [self.tokenizer.encode(f"{text} {prompts[name]}").ids for text, name in queries]
        by_length = defaultdict(list)
        for at, row in enumerate(rows):
            by_length[len(row)].append(at)
        beams: dict[int, list[Ids]] = {}
        # A batch is never padded. Padding changes sums in their last digits, and int8's rounding
        # would grow that into other inferences, so that they depended on their neighbours.
        for _, places in sorted(by_length.items()):
            for start in range(0, len(places), self.backend.batch_size):
                chosen = places[start : start + self.backend.batch_size]
                found = self.backend([rows[at] for at in chosen], self.settings)
                beams.update(zip(chosen, found, strict=True))
        return [[self._text(ids) for ids in beams[at]] for at in range(len(rows))]

    def save(self, folder: Path) -> None:
        shutil.copytree(self.folder, folder)

    def _shortened(self, text: str) -> str:
        """The utterance's end, without the tokenizer's own marks, such as "</s>"."""
        words = self.settings.max_words
        plain = self._marks.sub(" ", text.strip()[-words * _CHARACTERS_PER_WORD :])
        return " ".join(plain.split()[-words:])

    def _text(self, ids: Ids) -> str:
        return " ".join(self.tokenizer.decode(list(ids)).split())


def _distinct(beams: Sequence[str]) -> list[str]:
    """Drop `none`, and what differs from a better beam only in case or punctuation."""
    kept: dict[str, str] = {}
    for text in beams:
        if not says_nothing(text):
            kept.setdefault("".join(filter(str.isalnum, text)).casefold(), text.rstrip(" ."))
    return list(kept.values())
