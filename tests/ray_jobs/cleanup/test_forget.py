"""`warmline forget`, on a real MLflow store. The conversations are model-written."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import load_workbook

from corpora.errors import InputError
from corpora.files import scratch_folder
from corpora.reading import read_conversations
from corpora.samples import sample_path
from tests.released.home import unpack_home
from tests.tiny_csd import CONVERSATIONS
from warmline.llm.completion import ChatRequest, Completion
from warmline.llm.journal import Journal
from warmline.model_lookup import find_bundle
from warmline.tracking.lineage import MADE, QUOTED, UNKNOWN
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run
from warmline.tracking.stored_runs import stored_runs
from warmline_cli.main import app

pytestmark = pytest.mark.slow

HERS = """\
王奶奶：我家门口有一棵老槐树，夏天全家都在树底下乘凉。
小李：在老槐树底下乘凉，一定很舒服吧？
王奶奶：外婆一边摇蒲扇，一边给我讲故事，我听到一半就睡着了。
小李：您还记得是什么故事吗？

王奶奶：我年轻的时候在缫丝厂上班，手整天泡在热水里。
小李：在缫丝厂上班可真辛苦。
王奶奶：下了班我们就去河边唱歌，一点也不觉得累。
小李：您还记得是什么歌吗？
"""
HIS = """\
张爷爷：我在渔船上长大，从小就跟着父亲出海打带鱼。
小李：出海的时候您害怕吗？
张爷爷：头一回晕船晕得厉害，后来就慢慢习惯了。
小李：您还记得是什么故事吗？
"""
HER_WORDS = ("老槐树", "蒲扇", "缫丝厂", "王奶奶")


@pytest.fixture
def hers(tmp_path):
    (tmp_path / "王奶奶.txt").write_text(HERS, encoding="utf-8")
    return tmp_path / "王奶奶.txt"


@pytest.fixture
def his(tmp_path):
    (tmp_path / "his").mkdir()
    (tmp_path / "his" / "train.txt").write_text(HIS, encoding="utf-8")
    return tmp_path / "his"


@pytest.fixture
def ward(tmp_path, his, hers):
    """Both people's conversations, hers in another format."""
    folder = shutil.copytree(his, tmp_path / "ward")
    records = [each.to_dict() for each in read_conversations(hers).conversations]
    (folder / "train.jsonl").write_text("\n".join(map(json.dumps, records)))
    return folder


def files_with(words, *folders):
    forms = [form.encode() for word in words for form in (word, json.dumps(word)[1:-1])]
    found = []
    for file in (file for folder in folders for file in folder.rglob("*") if file.is_file()):
        content = file.read_bytes()
        if content.startswith(b"PAR1"):
            content += str(pq.read_table(file).to_pylist()).encode()
        if any(form in content for form in forms):
            found.append(file)
    return found


def listed(result, *kinds):
    return {item["name"]: item["reason"] for item in result["items"] if item["kind"] in kinds}


def versions():
    return [str(version) for version in Registry().all_versions()]


def review(warmline, model, file):
    warmline("bank", "export", model, file)
    book = load_workbook(file)
    for keep, *_ in book["Replies"].iter_rows(min_row=2):
        keep.value = "yes"
    book.save(file)
    return file


def test_everything_that_descends_from_a_file_goes_and_nothing_else(
    store, home, warmline, train, interrupt, ward, his, hers, tmp_path
):
    train("ward", ward)
    warmline("bank", "import", "csd/1", workbook := review(warmline, "csd/1", tmp_path / "a.xlsx"))
    train("continued", his, init="csd/2")
    train("grandchild", limit=2, init="csd/3")
    train("his", his)
    train("sample", limit=2)
    warmline("bank", "import", "csd/5", workbook)  # csd/7 has her replies, and his weights.
    warmline("bank", "import", "csd/5", review(warmline, "csd/5", tmp_path / "b.xlsx"))
    warmline("export", "csd/3", tmp_path / "exported")
    warmline("promote", tmp_path / "exported")
    elsewhere = interrupt("stopped", ward, storage=str(tmp_path / "storage"))
    his_checkpoint = interrupt("his-stopped", his)
    Registry().client.delete_run(Registry().find("csd", number=1).run_id)
    with Run("another project's", {"family": "theirs"}):
        pass

    before = files_with(HER_WORDS, home)
    result = warmline("forget", hers)
    assert listed(result, "version") == {
        **dict.fromkeys(["csd/1", "csd/2", "csd/3", "csd/4", "csd/9"], MADE),
        "csd/7": QUOTED,
    }
    assert any(line.startswith("csd/9 is the champion") for line in result["warnings"])
    assert not result["deleted"]
    assert files_with(HER_WORDS, home) == before != []

    assert warmline("forget", hers, "--yes")["items"] == result["items"]
    assert files_with(HER_WORDS, home) == []
    assert versions() == ["csd/5", "csd/6", "csd/8"]
    assert all(find_bundle(name) for name in versions())
    assert (elsewhere.exists(), his_checkpoint.exists()) == (False, True)
    names = {run.name for run in stored_runs(Registry().client)}
    assert names == {"his", "sample", "csd-bank", "his-stopped", "another project's"}
    assert warmline("forget", hers)["items"] == []
    assert train("next", his)["version"] == 10


def test_masking_hides_no_conversation(store, warmline, train, tmp_path):
    # Each of its windows has a masked name, and only the list gives the second one away.
    said = "王奶奶：我女儿叫陈秀英，她养的小米粒很乖。\n小李：小米粒几岁了？"
    (original := tmp_path / "train.txt").write_text(said, encoding="utf-8")
    (names := tmp_path / "names").write_text("小米粒", encoding="utf-8")
    masked = tmp_path / "train.jsonl"
    app(["convert", str(original), str(masked), f"--names={names}"], standalone_mode=False)
    train("original", original, names=names)
    train("masked", masked)
    for arguments in ([masked], [original, "--names", names]):
        assert listed(warmline("forget", *arguments), "version").keys() == {"csd/1", "csd/2"}


def test_a_failed_sweep_goes_with_its_trials_but_not_while_it_runs(
    store, home, warmline, new_job, ward, hers
):
    job, _ = new_job("sweep", ward)
    with pytest.raises(RuntimeError), job.tracked() as run:
        run.child("trial").log_parameters({"note": "缫丝厂"})
        (report := home / "reports" / "sweep.html").parent.mkdir()
        report.write_text("王奶奶", encoding="utf-8")
        run.log_file(report)
        with pytest.raises(InputError, match=r"Nothing was deleted.*sweep is still running"):
            warmline("forget", hers, "--yes")
        raise RuntimeError("老槐树")
    found = {file.relative_to(home).parts[0] for file in files_with(HER_WORDS, home)}
    assert found == {"mlflow.db", "failures", "reports", "artifacts"}
    assert listed(warmline("forget", hers, "--yes"), "run") == {"sweep": MADE}
    assert files_with(HER_WORDS, home) == []
    assert stored_runs(Registry().client) == []


def test_caches_lose_her_rows_and_keep_other_peoples(store, home, warmline, hers):
    cache, his_line = home / "cache", "头一回晕船晕得厉害，后来就慢慢习惯了。"
    (prepared := cache / "prepared" / "jiagu").mkdir(parents=True)
    texts = ["[姓名]一边摇蒲扇，一边给我讲故事", his_line, "在缫丝厂上班可真辛苦。"]
    pq.write_table(pa.table({"text": texts, "words": [[t] for t in texts]}), prepared / "a.parquet")
    pq.write_table(pa.table({"text": texts[:1]}), prepared / "b.parquet")
    (prepared / "damaged.parquet").write_text("老槐树", encoding="utf-8")
    journal = Journal(cache / "completions" / "v1.jsonl")
    for seed, text in enumerate([his_line, f"The speaker's own words were {HERS[4:30]}"]):
        journal.append(ChatRequest("", "", {}, 1, seed), Completion(text))
    leftovers = ("scores/v2", ".bundle.0.0.partial", "served/0", "bundles/0/bundle", "knowledge/0")
    for folder in leftovers:
        (cache / folder).mkdir(parents=True)
        (cache / folder / "a.json").write_text(json.dumps("蒲扇"))

    with scratch_folder(cache, "in-use") as in_use:
        (in_use / "weights").touch()
        assert "4 prepared rows" in listed(warmline("forget", hers, "--yes"), "cache")
        assert (in_use / "weights").exists()
    assert files_with(HER_WORDS, home) == []
    assert pq.read_table(prepared / "a.parquet")["text"].to_pylist() == [his_line]
    assert [answer.text for answer in journal.read().values()] == [his_line]


def test_what_release_0_1_0_stored_cannot_be_checked_and_so_goes(home, warmline, his, tmp_path):
    unpack_home(home)
    file = tmp_path / "hers.jsonl"
    file.write_text("\n".join(json.dumps(each.to_dict()) for each in CONVERSATIONS))
    for part in ("sql", "json"):
        next(home.glob(f"*.{part}")).unlink()
    (orphan := home / "evaluations" / "evaluate-1").mkdir(parents=True)
    words = ["王奶奶", *(turn.text for each in CONVERSATIONS for turn in each.turns[:2])]
    assert home / "mlflow.db" in files_with(words, home)

    result = warmline("forget", his, "--keep=csd/2", "--keep", orphan)
    assert listed(result, "version", "run", "files") == {"csd/1": UNKNOWN, "csd": UNKNOWN}
    assert any("release 0.1.0" in line for line in result["warnings"])
    shutil.rmtree(home / "artifacts" / Registry().find("csd", number=1).run_id / "artifacts/model")
    shutil.rmtree(home / "artifacts" / Registry().find("dcks").run_id / "artifacts/model")
    result = warmline("forget", file, "--yes")
    assert listed(result, "version", "files") == dict.fromkeys(
        ["csd/1", "csd/2", str(orphan)], UNKNOWN
    )
    assert files_with(words, home) == []
    assert versions() == ["dcks/1"]
    assert not orphan.exists()


def test_it_never_says_that_nothing_matches_when_it_cannot_tell(
    store, warmline, train, ward, hers, tmp_path
):
    train("ward", ward)
    (short := tmp_path / "short.txt").write_text("王奶奶：想家。\n小李：我陪您。", encoding="utf-8")
    assert listed(warmline("forget", short), "version") == {"csd/1": UNKNOWN}
    for arguments, cause in [
        ([sample_path("csd")], "bundled sample"),
        ([hers, tmp_path / "missing.txt"], "no such file"),
        ([hers, "--keep=csd/1"], "'csd/1' is not one"),
        ([hers, "--storage", tmp_path / "typo"], "does not exist"),
    ]:
        with pytest.raises(InputError, match=cause):
            warmline("forget", *arguments, "--yes")
    assert versions() == ["csd/1"]


def test_a_servers_versions_and_files_are_deleted(relay, home, warmline, train, ward, hers):
    registry = Registry()
    result = train("ward", ward)
    find_bundle(name := f"csd/{result['version']}")  # This downloads it.
    # Other tests share the server.
    items = warmline("forget", hers)["items"]
    others = [f"--keep={each['name']}" for each in items if each["reason"] == UNKNOWN]
    deleted = warmline("forget", hers, "--yes", *others)
    assert listed(deleted, "version") == {name: MADE}
    assert any("mlflow gc" in line for line in deleted["warnings"])
    assert name not in versions()
    assert registry.client.list_artifacts(result["run_id"]) == []
    assert files_with(HER_WORDS, home) == []
    assert warmline("forget", hers, *others)["items"] == []


def test_after_real_training_and_evaluation_none_of_her_words_remain(
    store, home, temp, warmline, ward, hers
):
    from ray_jobs.cluster.connection import ray_session

    for split, text in (("valid", HIS), ("test", HERS)):
        (ward / f"{split}.txt").write_text(text, encoding="utf-8")
    quick = ["evaluation.bertscore=false"] + [
        f"{phase}.schedule.max_steps=2" for phase in ("encoder", "classifier", "decoder")
    ]
    with ray_session(2):
        warmline("train", "csd", "--preset=tiny", "--data", ward, *(f"--set={s}" for s in quick))
        warmline("evaluate", "csd", "--data", ward, "--no-bertscore")
        assert listed(warmline("clean", "--yes"), "ray") == {}
    found = {file.relative_to(home).parts[0] for file in files_with(HER_WORDS, home)}
    assert found >= {"cache", "evaluations"}

    result = warmline("forget", hers, "--yes")
    assert list(listed(result, "version", "run").values()) == [MADE] * 3
    assert files_with(HER_WORDS, home, temp) == []
    assert files_with(["带鱼"], home / "cache" / "prepared")
