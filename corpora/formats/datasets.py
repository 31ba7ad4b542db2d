"""Parquet files and Hugging Face datasets, which both come as Arrow records."""

import io
import json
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
        file = ParquetFile(io.BytesIO(data))
        about = json.loads((file.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
        features = about.get("info", {}).get("features")
        for batch in file.iter_batches(1024, use_threads=False):
            unpacked_bytes += batch.nbytes
            check_size(unpacked_bytes, report)
            yield from (_with_class_names(record, features) for record in batch.to_pylist())
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise report.error(f"the file is damaged or is not Parquet: {error}") from error


def _with_class_names(value: Any, feature: Any) -> Any:
    """Replace each ``ClassLabel``'s number with its name. DailyDialog's reader wants numbers."""
    if isinstance(feature, list):
        feature = {"feature": feature[0]}
    if not isinstance(feature, dict) or {"act", "dialog"} <= feature.keys():
        return value
    if isinstance(value, list):
        return [_with_class_names(item, feature.get("feature")) for item in value]
    if isinstance(value, dict):
        return {key: _with_class_names(item, feature.get(key)) for key, item in value.items()}
    if feature.get("_type") == "ClassLabel":
        return feature["names"][value] if value in range(len(feature["names"])) else None
    return value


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
        features = dataset.features.to_dict()
        records = (_with_class_names(record, features) for record in dataset)
        for raw in read_records(enumerate(records, 1), options, split_report):
            raw.split = raw.split or split
            raw.licence = raw.licence or dataset.info.license or None
            yield raw
