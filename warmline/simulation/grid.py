"""The grid of personas and themes, and the scenarios that are drawn from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, ValidationError

from corpora.errors import InputError
from warmline.settings import read_yaml

DEFAULT_GRID = Path(__file__).with_name("grid.yaml")
SpokenLanguage = Literal["mandarin", "cantonese", "english"]
_Lines = Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=1)]
_Exchanges = Annotated[int, Field(ge=1, le=20)]


@dataclass(frozen=True)
class Scenario:
    seed: int
    persona: str
    theme: str
    language: SpokenLanguage
    exchanges: int


class Grid(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format_version: Literal[1] = 1
    languages: dict[SpokenLanguage, NonNegativeFloat]
    exchanges: tuple[_Exchanges, _Exchanges]
    speaker: _Lines
    listener: _Lines
    personas: _Lines
    themes: _Lines

    @classmethod
    def read(cls, file: Path | None) -> "Grid":
        """What a user's file leaves out is as in the default grid."""
        try:
            grid = cls.model_validate(read_yaml(DEFAULT_GRID) | (read_yaml(file) if file else {}))
        except ValidationError as error:
            first = error.errors()[0]
            place = " ".join(f"item {at + 1}" if isinstance(at, int) else at for at in first["loc"])
            hint = " A line with a colon needs quotes." if first["type"] == "string_type" else ""
            raise InputError(f"{file}: {place}: {first['msg']}.{hint}") from None
        if not any(grid.languages.values()):
            raise InputError(f"{file}: languages must give at least one a share above 0.")
        return grid

    def scenarios(self, seed: int) -> Iterator[Scenario]:
        """An endless sequence, so a larger corpus begins with the scenarios of a smaller one."""
        random, pairs = Random(seed), list(product(self.personas, self.themes))
        while True:
            for persona, theme in random.sample(pairs, len(pairs)):
                [language] = random.choices(list(self.languages), list(self.languages.values()))
                exchanges = random.randint(*sorted(self.exchanges))
                yield Scenario(random.getrandbits(31), persona, theme, language, exchanges)
