"""Parquet files and Hugging Face datasets, which both come as Arrow records."""

import io
from collections.abc import Iterator
from typing import Any

from corpora.formats.records import read_records
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.read_report import ReadReport
from corpora.split_names import split_word
from corpora.text_file import check_size

HUB_PREFIX = "hf:"


def read_parquet(
    data: bytes, options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    report = report.within(report.place, "row")
    return read_records(enumerate(_parquet_records(data, report), 1), options, report)


def _parquet_records(data: bytes, report: ReadReport) -> Iterator[dict[str, Any]]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    unpacked_bytes = 0
    try:
        for batch in ParquetFile(io.BytesIO(data)).iter_batches(1024, use_threads=False):
            unpacked_bytes += batch.nbytes
            check_size(unpacked_bytes, report)
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise report.error(f"the file is damaged or is not Parquet: {error}") from error


def read_hub(address: str, options: ReadOptions, report: ReadReport) -> Iterator[RawConversation]:
    """Read ``hf:NAME`` or ``hf:NAME:CONFIG``, keeping the dataset's own splits if it has some."""
    from datasets import load_dataset

    name, _, config = address.removeprefix(HUB_PREFIX).partition(":")
    if not name:
        raise report.error("give a dataset's name, as in hf:OWNER/NAME.")
    try:
        parts = load_dataset(name, config or None)
    except Exception as error:  # The library has no one type for hub, network and format faults.
        raise report.error(f"the dataset cannot be loaded: {error}") from error
    for part, dataset in parts.items():
        split_report = report.within(f"{address}, split {part}", "row")
        # A dataset that was never split calls all of itself "train".
        split = split_word(str(part)) if len(parts) > 1 else None
        for raw in read_records(enumerate(dataset, 1), options, split_report):
            raw.split = raw.split or split
            raw.licence = raw.licence or dataset.info.license or None
            yield raw
