"""How often a steered reply has the label that was asked for, by the model's own classifier."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from corpora.conversation import Turn
from warmline.listener.listener import Listener
from warmline.listener.reply import Prompt

_BATCH = 16


def steering_metrics(
    listener: Listener,
    histories: Sequence[tuple[Turn, ...]],
    values: Mapping[str, Sequence[str]],
    mode: str,
) -> dict[str, dict[str, float]]:
    """For each label's values, percentages of the replies.

    ``steered`` and ``unsteered`` have the value; ``fell_back`` did not come from ``mode``.
    """
    # An alert's reply is not steered, and a measurement must not call the carer.
    histories = [h for h in histories if not any(listener.alerts.find(turn.text) for turn in h)]

    def labelled(plan: Mapping[str, str]) -> list[dict[str, str]]:
        prompts = [Prompt(h, seed, plan=plan, mode=mode) for seed, h in enumerate(histories)]
        replies = [
            reply
            for at in range(0, len(prompts), _BATCH)
            for reply in listener.answer(prompts[at : at + _BATCH])
        ]
        exchanges = [
            (history[-1], Turn("listener", reply.text))
            for history, reply in zip(histories, replies, strict=True)
        ]
        return [
            {name: guess.value for name, guess in turns[-1].items()} | {"mode": reply.mode}
            for turns, reply in zip(listener.responder.label(exchanges), replies, strict=True)
        ]

    unsteered, metrics = labelled({}), {}
    for name, wanted in values.items():
        for value in wanted:
            steered = labelled({name: value})
            metrics[f"{name}={value}"] = {
                "steered": 100 * fmean(each[name] == value for each in steered),
                "unsteered": 100 * fmean(each[name] == value for each in unsteered),
                "fell_back": 100 * fmean(each["mode"] != mode for each in steered),
            }
    return metrics
