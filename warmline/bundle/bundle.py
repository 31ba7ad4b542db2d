"""Writing and opening a bundle: a manifest, a model card and the model's own files."""

import json
import pkgutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corpora.errors import InputError
from warmline.bundle.card import model_card
from warmline.bundle.families import FAMILIES, Family
from warmline.bundle.provenance import Provenance
from warmline.whole_folder import whole_folder

FORMAT_VERSION = 1
MANIFEST = "warmline.json"
CARD = "README.md"


@dataclass(frozen=True)
class Bundle:
    folder: Path
    family: Family
    provenance: Provenance
    metrics: dict[str, float] = field(default_factory=dict)
    # Its number in the registry, when it was opened from there.
    version: int | None = None

    @classmethod
    def write(
        cls, folder: Path, family: Family, provenance: Provenance, fill: Callable[[Path], None]
    ) -> "Bundle":
        """``fill`` writes the files. The folder appears whole or not at all."""
        with whole_folder(folder) as partial:
            fill(partial)
            cls(partial, family, provenance).seal()
        return cls(folder, family, provenance)

    @classmethod
    def open(cls, folder: Path, version: int | None = None) -> "Bundle":
        try:
            record = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            if record["format_version"] > FORMAT_VERSION or record["family"] not in FAMILIES:
                raise InputError(f"{folder} was written by a newer Warmline. Upgrade to open it.")
            for name, size in record["files"].items():
                if not (folder / name).is_file() or (folder / name).stat().st_size != size:
                    raise InputError(f"{folder} is not whole: {name} is missing or has changed.")
            family, provenance = FAMILIES[record["family"]], Provenance(**record["provenance"])
            return cls(folder.resolve(), family, provenance, record["metrics"], version)
        except FileNotFoundError:
            raise InputError(f"{folder} is not a model bundle: it has no {MANIFEST}.") from None
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged: {error!r}") from None

    @property
    def name(self) -> str:
        """For people to read, and with no path in it."""
        if self.version:
            return f"{self.family.name}/{self.version}"
        # That is the name of every folder in the registry, and says nothing.
        return f"a {self.family.name} bundle" if self.folder.name == "bundle" else self.folder.name

    @property
    def model_folder(self) -> Path:
        return self.folder / "model"

    def load_model(self, device: str = "cpu") -> Any:
        """The family's ``Responder``, or its knowledge source."""
        return pkgutil.resolve_name(self.family.loader)(self.model_folder, device)

    def seal(self) -> None:
        """Write the card, and the manifest that vouches for the files now in the folder."""
        card = model_card(self.family, self.provenance, self.metrics)
        (self.folder / CARD).write_text(card, encoding="utf-8")
        files = {
            file.relative_to(self.folder).as_posix(): file.stat().st_size
            for file in sorted(self.folder.rglob("*"))
            if file.is_file() and file not in (self.folder / MANIFEST, self.folder / CARD)
        }
        record = {
            "format_version": FORMAT_VERSION,
            "family": self.family.name,
            "provenance": asdict(self.provenance),
            "metrics": self.metrics,
            "files": files,
        }
        text = json.dumps(record, ensure_ascii=False, indent=1)
        (self.folder / MANIFEST).write_text(text, encoding="utf-8")
