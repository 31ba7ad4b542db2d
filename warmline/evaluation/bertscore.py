"""BERTScore F1, as the CSD paper reports it."""

from collections.abc import Sequence

from models.hub import locate, quiet_loading

# Language -> the model, and the layer that bert-score's authors tuned for it.
MODELS = {"zh": ("google-bert/bert-base-chinese", 8)}


class BertScore:
    def __init__(self, language: str, device: str = "cpu") -> None:
        from bert_score import BERTScorer

        name, layer = MODELS[language]
        with quiet_loading():
            self._scorer = BERTScorer(model_type=str(locate(name)), num_layers=layer, device=device)

    def __call__(self, replies: Sequence[str], references: Sequence[str]) -> list[float]:
        """Percentages. An empty reply, which would crash bert-score, scores zero."""
        rows = [at for at, reply in enumerate(replies) if reply.strip() and references[at].strip()]
        scores = [0.0] * len(replies)
        if rows:
            pairs = [replies[at] for at in rows], [references[at] for at in rows]
            for at, f1 in zip(rows, self._scorer.score(*pairs, batch_size=32)[2], strict=True):
                scores[at] = 100 * float(f1)
        return scores
