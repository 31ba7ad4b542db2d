import pyarrow as pa
import pyarrow.parquet as pq

from ray_jobs.data.cache import _cached


def test_a_shard_that_was_cut_short_is_dropped(tmp_path):
    for text in ("whole", "cut"):
        pq.write_table(pa.table({"text": [text]}), tmp_path / f"{text}.parquet")
    cut = tmp_path / "cut.parquet"
    cut.write_bytes(cut.read_bytes()[:-9])
    assert list(_cached(tmp_path, {"whole", "cut"})) == ["whole"]
    assert not cut.exists()
