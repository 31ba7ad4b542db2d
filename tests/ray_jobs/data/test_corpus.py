import logging

from corpora.loading import load_corpus
from corpora.quality_warnings import corpus_warnings
from corpora.samples import sample_path
from ray_jobs.data.corpus import check_splits, read_corpus
from ray_jobs.options import JobOptions

VISIT = (
    "姓名：王秀英\n诊断：糖尿病\n\n王奶奶（笑）：存折在枕头下𠮷。\n小李：好的。\n王奶奶：谢谢。\n"
)
PRIVATE = ("Oak House", "Mary", "王秀英", "糖尿病", "王奶奶", "小李", "存折", "U+20BB7")


def test_a_job_logs_only_counts_of_private_data(tmp_path, caplog, monkeypatch):
    folder = tmp_path / "Oak House"
    (folder / "train").mkdir(parents=True)
    for name in ("Mary Jones.txt", "Mary Smith.txt", "Mary.jpg"):
        (folder / "train" / name).write_text(VISIT, "utf-8")
    log = logging.getLogger("warmline")
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    with caplog.at_level(logging.INFO, log.name):
        corpus = read_corpus("csd", JobOptions(data=str(folder)))
    kept = "\n".join([*caplog.messages, corpus.name, *corpus.notes, *check_splits(corpus)])
    assert [word for word in PRIVATE if word in kept] == []
    for told in ("heading or remark (4 times)", "repeat an earlier one: 1.", "warmline inspect"):
        assert told in kept

    inspected = load_corpus(folder)
    shown = "\n".join([*inspected.notes, *corpus_warnings(inspected)])
    assert [word for word in PRIVATE if word not in shown] == ["存折"]


def test_a_job_masks_private_data_and_says_what_it_left_out(tmp_path):
    visit = "拴住：我住208房，多多来过。\n小李：拴住，您真有福气。\n备注：晴。\n"
    (data := tmp_path / "train.txt").write_text(visit, "utf-8")
    (names := tmp_path / "names.txt").write_text("钱多多", "utf-8")
    corpus = read_corpus("csd", JobOptions(data=str(data), names=names))
    assert [turn.text for turn in corpus.train[0].turns] == [
        "我住某某房，某某来过。",
        "您真有福气。",
    ]
    assert corpus.train[0].id == load_corpus(data).train[0].id
    assert "拴住" not in repr(corpus)
    assert "Skipped a heading or remark (1)" in check_splits(corpus)[-1]


def test_the_sample_is_the_same_when_named_by_its_path():
    named = read_corpus("dcks", JobOptions(data=str(sample_path("dcks"))))
    assert named == read_corpus("dcks", JobOptions())
    assert (named.origin, named.licence) == ("sample", "Apache-2.0")


def test_tiny_reads_little_of_the_sample_but_all_of_a_named_corpus():
    def size(**options):
        return len(read_corpus("dcks", JobOptions(preset="tiny", **options)).train)

    assert size() == 32
    assert size(limit=40) == 40
    assert size(data=str(sample_path("dcks"))) == len(load_corpus(sample_path("dcks")).train) > 40
