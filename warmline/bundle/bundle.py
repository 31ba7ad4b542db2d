"""Writing and opening a bundle: a manifest, a model card and the model's own files."""

import json
import pkgutil
import stat
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corpora.errors import InputError
from warmline.atomic import atomic_folder
from warmline.bundle.card import model_card
from warmline.bundle.checksums import checksums
from warmline.bundle.families import FAMILIES, Family
from warmline.bundle.migration import provenance_of_version_1
from warmline.bundle.provenance import Provenance

FORMAT_VERSION = 2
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
        with atomic_folder(folder) as partial:
            fill(partial)
            cls(partial, family, provenance).seal()
        return cls(folder, family, provenance)

    @classmethod
    def open(cls, folder: Path, version: int | None = None) -> "Bundle":
        """Refuses a folder in which any file differs from what was sealed."""
        try:
            record = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            if record["format_version"] > FORMAT_VERSION or record["family"] not in FAMILIES:
                raise InputError(f"{folder} was written by a newer Warmline. Upgrade to open it.")
            family = FAMILIES[record["family"]]
            if record["format_version"] == 1:
                _check_files(folder, record["files"], {})
                provenance = provenance_of_version_1(record["provenance"], family.name)
            else:
                _check_files(folder, record["files"], record["sha256"])
                provenance = Provenance(**record["provenance"])
            return cls(folder.resolve(), family, provenance, record["metrics"], version)
        except FileNotFoundError:
            raise InputError(f"{folder} is not a model bundle: it has no {MANIFEST}.") from None
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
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
            file.relative_to(self.folder).as_posix(): file
            for file in sorted(self.folder.rglob("*"))
            if file.is_file() and file not in (self.folder / MANIFEST, self.folder / CARD)
        }
        # safetensors writes files for their owner alone. The folder's mode follows the umask.
        mode = self.folder.stat().st_mode & 0o666
        for file in files.values():
            if stat.S_IMODE(file.stat().st_mode) != mode:
                file.chmod(mode)
        record = {
            "format_version": FORMAT_VERSION,
            "family": self.family.name,
            "provenance": asdict(self.provenance.without_private_names()),
            "metrics": self.metrics,
            "files": {name: file.stat().st_size for name, file in files.items()},
            "sha256": checksums(self.folder, files),
        }
        text = json.dumps(record, ensure_ascii=False, indent=1)
        (self.folder / MANIFEST).write_text(text, encoding="utf-8")


def _check_files(folder: Path, sizes: Mapping[str, int], digests: Mapping[str, str]) -> None:
    changed = [
        name
        for name, size in sizes.items()
        if not (folder / name).is_file() or (folder / name).stat().st_size != size
    ]
    changed = changed or [
        name for name, found in checksums(folder, digests).items() if found != digests[name]
    ]
    if changed:
        raise InputError(f"{folder} is not whole: {changed[0]} is missing or has changed.")
