"""Commonsense inferences about an utterance. Data preparation and serving both use this."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import islice
from pathlib import Path

from tokenizers import Tokenizer

from corpora.errors import InputError
from models.config import config_from
from models.knowledge import RELATIONS, Inferences, QuerySettings, is_empty_inference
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
_CACHE_SIZE = 4096
_CHARACTERS_PER_WORD = 8
_MAX_QUERY_TOKENS = 256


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
        self.tokenizer.enable_truncation(_MAX_QUERY_TOKENS, direction="left")
        added_tokens = self.tokenizer.get_added_tokens_decoder().values()
        special_tokens = [re.escape(token.content) for token in added_tokens if token.special]
        self._special_tokens = re.compile("|".join(special_tokens) or "$")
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
        """The fastest backend that this machine can run, unless the user named an engine."""
        weights, engine = self.folder / WEIGHTS, self.settings.engine
        has_ctranslate2 = ctranslate2_runs_on(self.device)
        if engine == "auto" and not has_ctranslate2:
            return GenerateBackend(self.folder / FULL_WEIGHTS, self.device)
        if engine == "generate":
            from warmline.knowledge.conversion import cached_conversion

            # Format 1 also stored `generate` when the training machine could not run CTranslate2.
            migrate = has_ctranslate2 and self.record["format_version"] == 1
            converted = cached_conversion(weights, self.fingerprint) if migrate else None
            if converted is None:
                return GenerateBackend(weights, self.device)
            weights = converted
        precision = self.record["gpu_precision"]
        return CTranslate2Backend(weights, self.tokenizer, self.device, precision, self.threads)

    def remember(self, prepared: Mapping[str, Inferences]) -> None:
        """Cache the inferences that this source made during data preparation, by utterance."""
        self._prepared |= {self._truncate(text): value for text, value in prepared.items()}

    def infer(self, utterances: Sequence[str]) -> list[Inferences]:
        """The model is not run again for a repeated, recent or prepared utterance."""
        texts = [self._truncate(text) for text in utterances]
        known = {text: self._recent.pop(text) for text in set(texts) if text in self._recent}
        known |= {text: self._prepared[text] for text in texts if text in self._prepared}
        known[""] = {relation: [] for relation in RELATIONS}
        new = [text for text in dict.fromkeys(texts) if text not in known]
        beams = iter(
            self.generate_beams([(text, relation) for text in new for relation in RELATIONS])
        )
        for text in new:
            known[text] = {relation: _deduplicate(next(beams)) for relation in RELATIONS}
        self._recent.update(known)
        for text in list(islice(self._recent, max(0, len(self._recent) - _CACHE_SIZE))):
            del self._recent[text]
        return [deepcopy(known[text]) for text in texts]

    def generate_beams(self, queries: Sequence[tuple[str, str]]) -> list[list[str]]:
        """Return every beam of each (utterance, relation), best first, unfiltered."""
        prompts = self.record["prompts"]
        rows = [self.tokenizer.encode(f"{text} {prompts[name]}").ids for text, name in queries]
        by_length = defaultdict(list)
        for index, row in enumerate(rows):
            by_length[len(row)].append(index)
        beams: dict[int, list[Ids]] = {}
        # A batch is never padded. Padding changes the last digits of sums, and int8 rounding would
        # amplify that until an utterance's inferences depended on the rest of its batch.
        for _, indices in sorted(by_length.items()):
            for start in range(0, len(indices), self.backend.batch_size):
                batch = indices[start : start + self.backend.batch_size]
                outputs = self.backend([rows[index] for index in batch], self.settings)
                beams.update(zip(batch, outputs, strict=True))
        return [[self._decode(ids) for ids in beams[index]] for index in range(len(rows))]

    def save(self, folder: Path) -> None:
        shutil.copytree(self.folder, folder)

    def _truncate(self, text: str) -> str:
        """Keep the utterance's last words, without special tokens such as "</s>"."""
        words = self.settings.max_words
        plain = self._special_tokens.sub(" ", text.strip()[-words * _CHARACTERS_PER_WORD :])
        return " ".join(plain.split()[-words:])

    def _decode(self, ids: Ids) -> str:
        return " ".join(self.tokenizer.decode(list(ids)).split())


def _deduplicate(beams: Sequence[str]) -> list[str]:
    """Drop `none`, and any beam that differs from a better beam only in case or punctuation."""
    kept: dict[str, str] = {}
    for text in beams:
        if not is_empty_inference(text):
            kept.setdefault("".join(filter(str.isalnum, text)).casefold(), text.rstrip(" ."))
    return list(kept.values())
