"""BERTScore F1, as the CSD paper reports it."""

import logging
from collections.abc import Sequence

from models.hub import ModelUnavailable, locate, quiet_loading

log = logging.getLogger("warmline")
# Each language's model, with the layer that bert-score's authors tuned for it.
MODELS = {"zh": ("google-bert/bert-base-chinese", 8)}


def is_available(language: str) -> bool:
    if language not in MODELS:
        return False
    try:
        locate(MODELS[language][0])
    except ModelUnavailable as error:
        log.warning("BERTScore is left out. %s", error)
        return False
    return True


class BertScore:
    def __init__(self, language: str, device: str = "cpu") -> None:
        from bert_score import BERTScorer

        name, layer = MODELS[language]
        with quiet_loading():
            self._scorer = BERTScorer(model_type=str(locate(name)), num_layers=layer, device=device)

    def __call__(self, replies: Sequence[str], references: Sequence[str]) -> list[float]:
        """Return percentages. An empty reply, which would crash bert-score, scores zero."""
        rows = [i for i, reply in enumerate(replies) if reply.strip() and references[i].strip()]
        scores = [0.0] * len(replies)
        if rows:
            _, _, f1s = self._scorer.score(
                [replies[i] for i in rows], [references[i] for i in rows], batch_size=32
            )
            for row, f1 in zip(rows, f1s, strict=True):
                scores[row] = 100 * float(f1)
        return scores
