"""The public corpora that Warmline knows: their terms, addresses and checksums."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpora.corpus import Origin
from corpora.files import file_sha256
from corpora.samples import SAMPLE_CHECKSUMS

# Fetching lists the checksums of the files that it downloaded in this file, beside them.
CHECKSUMS_FILE = ".checksums"


@dataclass(frozen=True)
class Download:
    """A file to download. Of a tar archive, which needs a checksum, only ``members`` are kept."""

    url: str
    sha256: str | None = None
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class PublicCorpus:
    """A published corpus. ``copies`` are the checksums of the files behind our results."""

    name: str
    credit: str
    licence: str
    downloads: tuple[Download, ...]
    copies: tuple[str, ...] = ()


_XDAILYDIALOG = "https://raw.githubusercontent.com/liuzeming01/XDailyDialog/6e7ecf5/data"
_CPED = "https://raw.githubusercontent.com/scutcyr/CPED/1e4b81c/data/CPED"
_ESCONV = "https://huggingface.co/datasets/thu-coai/esconv/resolve/main"

EMPATHETIC_DIALOGUES = PublicCorpus(
    "empatheticdialogues",
    "Rashkin, Smith, Li and Boureau, ACL 2019",
    "CC BY-NC 4.0",
    (
        Download(
            "https://dl.fbaipublicfiles.com/parlai/empatheticdialogues/empatheticdialogues.tar.gz",
            "56f234d77b7dd1f005fd365bb17769cfe346c3c84295b69bc069c8ccb83be03d",
            ("train.csv", "valid.csv", "test.csv"),
        ),
    ),
    copies=(
        "dea5f7cee56429590a6ed8be112a1c63a5c9eb7fc03bd22b27107544a6ce4586",
        "959d5397d93a1fc2fb7c48614e352db6da2cd63aac18e3fdd316e5de1eb0bdb6",
        "3ba4a859ed7a2486e1dbd2d4d7d9ca98d80fe8c93454bc4e6fd9b81a78deef6b",
    ),
)
XDAILYDIALOG = PublicCorpus(
    "xdailydialog",
    "Liu et al., ACL 2023, translated from DailyDialog (Li et al., 2017)",
    "CC BY-NC-SA 4.0",
    (
        Download(f"{_XDAILYDIALOG}/zh_train_human.txt"),
        Download(
            f"{_XDAILYDIALOG}/zh_dev_human.txt",
            "9c92368a48716ec0be3e0cc68b4d9c966facbd4d947db4a2824c3e3593c77741",
        ),
        Download(
            f"{_XDAILYDIALOG}/zh_test_human.txt",
            "fed29ef0cac938c4825dcdf7948c7cbedbc2233af88df422beb037b3d38a6579",
        ),
    ),
    copies=("e7a5f9fd9b200381a54b618cd4900d6df12a52210963044579cd5510a7d29c8c",),
)
CPED = PublicCorpus(
    "cped",
    "Chen et al., 2022",
    "Apache-2.0",
    (
        Download(f"{_CPED}/train_split.csv"),
        Download(
            f"{_CPED}/valid_split.csv",
            "f434a04d21640bb38c849f3e9598c2b7b2fbdb49be6a7365b2ae016019bd389b",
        ),
        Download(f"{_CPED}/test_split.csv"),
    ),
)
ESCONV = PublicCorpus(
    "esconv",
    "Liu et al., ACL 2021, for academic research",
    "CC BY-NC 4.0",
    tuple(Download(f"{_ESCONV}/{split}.txt") for split in ("train", "valid", "test")),
    copies=(
        "e545e49c49b5d47636f15702d9acd1f1d0b25a18e8a2d7528ca53a5d341242f8",
        "d3650e8e75e76b7eb63c1ef6e29b175eb5a3f8a78c3f654cab6c5d0d3f2ea6c8",
        "fd62a8b3dd9705d8442217fa7f486129ed407f9bf577ca9e710e4a7780f44081",
    ),
)
PUBLIC = {corpus.name: corpus for corpus in (EMPATHETIC_DIALOGUES, XDAILYDIALOG, CPED, ESCONV)}


def is_non_commercial(licence: str | None) -> bool:
    return "-NC" in (licence or "").upper()


def origin_of(files: Sequence[Path], fetched: Path | None) -> Origin:
    """Tell the sample and public corpora from private data. One private file makes all private.

    Only checksums count, because users can save their own talk in any format and under any name.
    """
    if not files or not all(file.is_file() for file in files):  # A pipe cannot be read twice.
        return "private"
    checksums = set(map(file_sha256, files)) - SAMPLE_CHECKSUMS
    if not checksums:
        return "sample"
    for corpus in PUBLIC.values():
        checksums.difference_update(corpus.copies, (item.sha256 for item in corpus.downloads))
    for listing in fetched.glob(f"*/{CHECKSUMS_FILE}") if fetched else ():
        checksums.difference_update(listing.read_text().split())
    return "private" if checksums else "public"
