"""Small model-written corpora, so that every command runs with nothing to download."""

from pathlib import Path

from corpora.errors import InputError

SAMPLES = Path(__file__).resolve().parent
# A file that a user adds to a sample, or edits, is private, so the samples are known by SHA-256.
SAMPLE_CHECKSUMS = {
    "164e031d4b107163200c95a26218ea4e9a579fbdc34a3e6a3f42cf16a696f1d3",  # days-and-moods.txt
    "a52c1265e455ab5febf37408001cff90aa135d430f4bb213fc35685a0c64d7c1",  # memories.txt
    "9ff511d0adfff37b3aedecd27f97e771da26ae7e38cbdabc272c56565088f31b",  # pastimes.txt
    "aee5166b99f108779ad11ff58ee7501eb5e0881a86459ee6b9a9492b6bef0e09",  # small-talk.txt
    "727353a7ffccfac76bbc9b004a897d870c6247015d5da7e7a9c86f39f16b321b",  # everyday.jsonl
}


def sample_path(family: str) -> Path:
    """Return the folder of the sample for a model family, such as ``csd`` or ``dcks``."""
    folder = SAMPLES / family
    if not folder.is_dir():
        raise InputError(f"There is no bundled sample for {family!r}. Give --data.")
    return folder
