"""Writing and opening a bundle: a manifest, a model card and the model's own files."""

import json
import pkgutil
import stat
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corpora.conversation import LabelScheme
from corpora.errors import InputError
from corpora.files import atomic_folder
from warmline.bundle.card import model_card
from warmline.bundle.checksums import checksums
from warmline.bundle.families import FAMILIES, Family
from warmline.bundle.migration import provenance_of_version_1
from warmline.bundle.provenance import Provenance

# Format 3 differs from 2 only in its weights' files, and `models/weights.py` reads both.
FORMAT_VERSION = 3
MANIFEST = "warmline.json"
CARD = "README.md"


@dataclass(frozen=True)
class Bundle:
    folder: Path
    family: Family
    provenance: Provenance
    metrics: dict[str, float] = field(default_factory=dict)
    # The bundle's number in the registry, if it was opened from there.
    version: int | None = None

    @classmethod
    def write(
        cls, folder: Path, family: Family, provenance: Provenance, fill: Callable[[Path], None]
    ) -> "Bundle":
        """Create a bundle atomically. ``fill`` writes its files into the folder that it gets."""
        with atomic_folder(folder) as partial:
            fill(partial)
            cls(partial, family, provenance).write_manifest()
        return cls(folder, family, provenance)

    @classmethod
    def open(cls, folder: Path, version: int | None = None) -> "Bundle":
        """Read a bundle's manifest, and refuse the bundle if any file differs from it."""
        try:
            manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            if manifest["format_version"] > FORMAT_VERSION or manifest["family"] not in FAMILIES:
                raise InputError(f"{folder} was written by a newer Warmline. Upgrade to open it.")
            family = FAMILIES[manifest["family"]]
            if manifest["format_version"] == 1:
                _check_files(folder, manifest["files"], {})
                provenance = provenance_of_version_1(manifest["provenance"], family)
            else:
                _check_files(folder, manifest["files"], manifest["sha256"])
                provenance = Provenance(**manifest["provenance"])
            return cls(folder.resolve(), family, provenance, manifest["metrics"], version)
        except FileNotFoundError:
            raise InputError(f"{folder} is not a model bundle: it has no {MANIFEST}.") from None
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged: {error!r}") from None

    @property
    def name(self) -> str:
        """A name for messages and model cards, which holds no path."""
        if self.version:
            return f"{self.family.name}/{self.version}"
        # Every folder in the registry is called "bundle", so that name would say nothing.
        return f"a {self.family.name} bundle" if self.folder.name == "bundle" else self.folder.name

    @property
    def language(self) -> str:
        return self.family.language_of(self.provenance.settings)

    @property
    def labels(self) -> LabelScheme:
        return LabelScheme(**self.provenance.settings.get("labels", {}))

    @property
    def model_folder(self) -> Path:
        return self.folder / "model"

    def load_model(self, device: str = "cpu") -> Any:
        """Load the family's ``Responder``, or its knowledge source if it does not reply."""
        return pkgutil.resolve_name(self.family.loader)(self.model_folder, device)

    def write_manifest(self) -> None:
        """Write the model card, and a manifest with the size and checksum of every other file."""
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
        manifest = {
            "format_version": FORMAT_VERSION,
            "family": self.family.name,
            "provenance": asdict(self.provenance.without_private_names()),
            "metrics": self.metrics,
            "files": {name: file.stat().st_size for name, file in files.items()},
            "sha256": checksums(self.folder, files),
        }
        text = json.dumps(manifest, ensure_ascii=False, indent=1)
        (self.folder / MANIFEST).write_text(text, encoding="utf-8")


def _check_files(folder: Path, sizes: Mapping[str, int], digests: Mapping[str, str]) -> None:
    changed = [
        name
        for name, size in sizes.items()
        if not (folder / name).is_file() or (folder / name).stat().st_size != size
    ]
    changed = changed or [
        name for name, digest in checksums(folder, digests).items() if digest != digests[name]
    ]
    if changed:
        raise InputError(f"{folder} is not whole: {changed[0]} is missing or has changed.")
