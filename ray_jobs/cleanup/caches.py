"""What the home's caches hold of some conversations. All of it is made again when it is needed."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from corpora.files import atomic_file
from ray_jobs.cleanup.deletion import Deletion, count_of
from warmline.bundle.bundle import MANIFEST
from warmline.digests import TextIndex
from warmline.home import cache_dir
from warmline.llm.journal import Journal

IsWithdrawn = Callable[[str], bool]


def cached(index: TextIndex, kept_manifests: Collection[bytes | None]) -> Iterator[Deletion]:
    """``kept_manifests`` are those of the registered bundles that stay."""
    cache = cache_dir()
    shards = {f: _prepared_count(f, index.resembles) for f in cache.glob("prepared/*/*.parquet")}
    if rows := sum(shards.values()):
        delete = partial(_delete_prepared, [f for f in shards if shards[f]], index.resembles)
        yield Deletion("cache", count_of(rows, "prepared row"), "their words", delete)

    for journal in map(Journal, cache.glob("completions/*.jsonl")):
        if digests := {d for d, answer in journal.read().items() if index.resembles(answer.text)}:
            name = count_of(len(digests), "large-model answer")
            yield Deletion("cache", name, "their words", partial(journal.delete, digests))

    # A model that learnt the words may repeat them in its replies to anyone else's.
    if scores := list(cache.glob("scores/*")):
        yield Deletion.of_paths("cache", "all scores", "models' replies may quote them", scores)

    copies = [*cache.glob("bundles/*/bundle/"), *cache.glob("served/[!.]*/")]
    if copies := [copy for copy in copies if _content(copy / MANIFEST) not in kept_manifests]:
        name = count_of(len(copies), "downloaded bundle")
        yield Deletion.of_paths("cache", name, "not of a version that stays", copies)

    sources = list(filter(_is_format_1, cache.glob("knowledge/[!.]*/")))
    # A conversion does not say which model it is of, and so may be of such a one.
    if sources := [*sources, *cache.glob("converted/[!.]*/")]:
        name, reason = count_of(len(sources), "knowledge model"), "its vocabulary may be private"
        yield Deletion.of_paths("cache", name, reason, sources)


def _prepared_count(shard: Path, is_withdrawn: IsWithdrawn) -> int:
    try:
        return sum(map(is_withdrawn, pq.read_table(shard, columns=["text"])["text"].to_pylist()))
    except (pa.ArrowException, OSError):
        return 1  # A damaged shard may hold anything.


def _delete_prepared(shards: list[Path], is_withdrawn: IsWithdrawn) -> None:
    for shard in shards:
        try:
            table = pq.read_table(shard)
        except (pa.ArrowException, OSError):
            shard.unlink(missing_ok=True)
            continue
        kept = table.filter([not is_withdrawn(text) for text in table["text"].to_pylist()])
        with atomic_file(shard) as partial_file:
            pq.write_table(kept, partial_file)


def _is_format_1(source: Path) -> bool:
    """Release 0.1.0 gave a random knowledge model the corpus's words. No job uses its folders."""
    with suppress(ValueError, KeyError):
        return bool(json.loads(_content(source / "knowledge.json"))["format_version"] == 1)
    return True


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""
