"""The request that has a model write one scenario's conversation, and reading its answer."""

from pydantic import BaseModel, Field, ValidationError

from corpora.conversation import LABELS, LabelScheme, Role, Turn
from warmline.llm.completion import ChatRequest, Completion
from warmline.llm.labelling import (
    SPARE_TOKENS,
    LabelledLine,
    array_schema,
    definitions,
    label_schema,
    object_schema,
)
from warmline.simulation.grid import Grid, Scenario

_LANGUAGES = {
    "mandarin": "spoken Mandarin, in Simplified Chinese characters",
    "cantonese": "colloquial Hong Kong Cantonese (唔, 嘅, 咗, 佢), in Traditional characters",
    "english": "plain spoken English",
}
_ROLES: tuple[Role, Role] = ("speaker", "listener")
_TOKENS_PER_EXCHANGE = 100


class _Line(LabelledLine):
    text: str


class _Exchange(BaseModel):
    speaker: _Line
    listener: _Line


class _Answer(BaseModel):
    exchanges: list[_Exchange] = Field(min_length=1)


class Dropped(Exception):
    """A conversation is not kept. The message is the reason under which it is counted."""


def writing_request(grid: Grid, scenario: Scenario) -> ChatRequest:
    """The system message is the same for every scenario, so that a service can cache it."""
    example = '{"text": "", "therapy": "", "emotion": "", "strategy": ""}'
    system = "\n".join(
        [
            "You write a conversation between an older person (speaker) and a listener.",
            "The speaker:",
            *(f"- {rule}" for rule in grid.speaker),
            "The listener:",
            *(f"- {rule}" for rule in grid.listener),
            f"Give each line these labels:\n{definitions(LabelScheme())}",
            "Answer with JSON alone:",
            f'{{"exchanges": [{{"speaker": {example}, "listener": {example}}}]}}',
        ]
    )
    user = (
        f"The speaker is {scenario.persona}. The theme is {scenario.theme}. Write "
        f"{scenario.exchanges} exchanges, with every text in {_LANGUAGES[scenario.language]}."
    )
    line = object_schema(text={"type": "string"}, **label_schema(LabelScheme()))
    exchanges = array_schema(object_schema(speaker=line, listener=line), scenario.exchanges)
    limit = expected_tokens(scenario) + SPARE_TOKENS
    return ChatRequest(system, user, object_schema(exchanges=exchanges), limit, scenario.seed)


def expected_tokens(scenario: Scenario) -> int:
    return _TOKENS_PER_EXCHANGE * scenario.exchanges


def read_turns(completion: Completion) -> tuple[Turn, ...]:
    if not completion.text and not completion.cut_off:
        raise Dropped("refused")
    try:
        exchanges = _Answer.model_validate_json(completion.json_text).exchanges
    except ValidationError:
        raise Dropped("cut off" if completion.cut_off else "not the JSON asked for") from None
    turns = []
    for exchange in exchanges:
        for role in _ROLES:
            line: _Line = getattr(exchange, role)
            if len(labels := line.labels(LabelScheme())) < len(LABELS):
                raise Dropped("unknown label")
            turns.append(Turn(role, " ".join(line.text.split()), **labels))
    return tuple(turns)
