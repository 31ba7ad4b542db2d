"""How often a steered reply has the requested label, as the model's own classifier judges it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from corpora.conversation import Turn
from warmline.listener.listener import Listener
from warmline.listener.reply import Prompt

_BATCH_SIZE = 16


def steering_metrics(
    listener: Listener,
    histories: Sequence[tuple[Turn, ...]],
    values: Mapping[str, Sequence[str]],
    mode: str,
) -> dict[str, dict[str, float]]:
    """Return three percentages for each label value that is requested.

    ``steered`` and ``unsteered`` count replies that have the value, with and without the request.
    ``fell_back`` counts steered replies that did not come from ``mode``.
    """
    # An alert's reply is not steered, and a measurement must not call the carer.
    histories = [h for h in histories if not any(listener.alerts.find(turn.text) for turn in h)]

    def reply_labels(plan: Mapping[str, str]) -> list[dict[str, str]]:
        prompts = [Prompt(h, seed, plan=plan, mode=mode) for seed, h in enumerate(histories)]
        replies = [
            reply
            for start in range(0, len(prompts), _BATCH_SIZE)
            for reply in listener.answer(prompts[start : start + _BATCH_SIZE])
        ]
        exchanges = [
            (history[-1], Turn("listener", reply.text))
            for history, reply in zip(histories, replies, strict=True)
        ]
        return [
            {name: predicted.value for name, predicted in turns[-1].items()} | {"mode": reply.mode}
            for turns, reply in zip(listener.responder.label(exchanges), replies, strict=True)
        ]

    unsteered, metrics = reply_labels({}), {}
    for label, requested in values.items():
        for value in requested:
            steered = reply_labels({label: value})
            metrics[f"{label}={value}"] = {
                "steered": 100 * fmean(reply[label] == value for reply in steered),
                "unsteered": 100 * fmean(reply[label] == value for reply in unsteered),
                "fell_back": 100 * fmean(reply["mode"] != mode for reply in steered),
            }
    return metrics
