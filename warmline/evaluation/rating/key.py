"""A study's key: the only record of which system wrote the reply in each row of each sheet."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from corpora.errors import InputError
from corpora.text_file import read_text
from warmline.evaluation.rating.questionnaire import Language, StudyKind, reply_columns

KEY_FORMAT = 1
SHEET_FORMAT = 1


class StudyItem(BaseModel):
    """A turn to answer, and each system's reply as raters see it."""

    conv_id: str
    utterance_idx: int
    conversation: str
    replies: dict[str, str]


class SheetRow(BaseModel):
    item: int
    # The authors of A and B, or the first of the systems that wrote the one reply to score.
    systems: list[str]


class StudyKey(BaseModel):
    format: int = KEY_FORMAT
    study: str
    kind: StudyKind
    language: Language
    seed: int
    data: str
    # The first system is compared with each of the others.
    systems: list[str] = Field(min_length=1)
    items: list[StudyItem]
    # Each rater's rows, by their codes.
    sheets: list[dict[str, SheetRow]]

    @model_validator(mode="after")
    def _rows_have_replies(self) -> Self:
        for code, row in (entry for sheet in self.sheets for entry in sheet.items()):
            replies = self.items[row.item].replies if 0 <= row.item < len(self.items) else {}
            if len(row.systems) != len(reply_columns(self.kind)) or set(row.systems) - set(replies):
                raise ValueError(f"{code} does not match the items")
        return self

    def replies_in(self, row: SheetRow) -> dict[str, str]:
        """Return the text of each of the row's reply columns."""
        replies = (self.items[row.item].replies[system] for system in row.systems)
        return dict(zip(reply_columns(self.kind), replies, strict=True))

    @classmethod
    def load(cls, file: Path) -> Self:
        not_a_key = f"{file} is not a key from `warmline rate sheets`"
        if file.is_dir() or file.suffix.lower() == ".xlsx":
            raise InputError(f"{not_a_key}. Give the .key.json file first, then the workbooks.")
        try:
            record = json.loads(read_text(file))
        except json.JSONDecodeError as error:
            raise InputError(f"{not_a_key}, or is damaged at line {error.lineno}.") from None
        if not isinstance(record, dict) or not {"format", "study"} <= record.keys():
            raise InputError(f"{not_a_key}.")
        if record["format"] != KEY_FORMAT:
            raise InputError(
                f"{file} is a key of format {record['format']!r}, and this Warmline reads format "
                f"{KEY_FORMAT}. Score it with the version that made it."
            )
        try:
            return cls.model_validate(record)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "sheets"
            raise InputError(f"{file} is damaged at {place}: {first['msg']}.") from None
