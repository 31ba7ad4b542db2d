"""The public corpora that Warmline knows: their terms and their publishers' addresses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Download:
    """One address. ``members`` are the files to take from it when it is a tar archive."""

    url: str
    sha256: str | None = None
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    credit: str
    licence: str
    downloads: tuple[Download, ...]


_XDAILYDIALOG = "https://raw.githubusercontent.com/liuzeming01/XDailyDialog"
_CPED = "https://raw.githubusercontent.com/scutcyr/CPED/1e4b81c/data/CPED"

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
)
XDAILYDIALOG = PublicCorpus(
    "xdailydialog",
    "Liu et al., ACL 2023, translated from DailyDialog (Li et al., 2017)",
    "CC BY-NC-SA 4.0",
    (),
)
CPED = PublicCorpus("cped", "Chen et al., 2022", "Apache-2.0", ())
PUBLIC = {corpus.name: corpus for corpus in (EMPATHETIC_DIALOGUES, XDAILYDIALOG, CPED)}


def is_non_commercial(licence: str | None) -> bool:
    return "-NC" in (licence or "").upper()
