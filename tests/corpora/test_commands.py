import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from corpora.errors import InputError
from warmline_cli import corpus_commands

INPUTS = Path(__file__).parent / "inputs"
OTHER = [path for path in sorted((INPUTS / "other").iterdir()) if ".expected" not in path.name]


EXPORTS = [
    path
    for path in sorted((INPUTS / "exports").iterdir())
    if ".expected" not in path.name and path.suffix != ".args"
]
NOT_READ = {
    "chatgpt-export": "ChatGPT export.*Save it",
    "line": "LINE export.*Save it",
    "messenger": "Messenger.*Save it",
    "qq": "QQ export.*Save it",
    "tab-pairs": "--column speaker=1 --column listener=2",
    "talkbank": "TalkBank.*Save it",
    "telegram": "Telegram export.*Save it",
    "trailing-commas": "line 5.*Remove each trailing comma",
    "wechat": "WeChat export.*Save it",
    "xiaohuangji": "Xiaohuangji.*Save it",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("WARMLINE_HOME", str(tmp_path / "home"))
    app = typer.Typer()
    for command in (corpus_commands.inspect, corpus_commands.convert, corpus_commands.fetch):
        app.command()(command)
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def without_ids(text):
    records = [json.loads(line) for line in text.splitlines()]
    return [{key: value for key, value in record.items() if key != "id"} for record in records]


@pytest.mark.parametrize("path", sorted((INPUTS / "same").iterdir()), ids=lambda path: path.name)
def test_every_saving_converts_to_the_same_conversations(run, path):
    right = (INPUTS / "same.expected.jsonl").read_text("utf-8")
    assert without_ids(run("convert", path, "-").stdout) == without_ids(right)


@pytest.mark.parametrize("path", OTHER, ids=lambda path: path.name)
def test_other_formats_convert(run, path):
    right = path.with_suffix(".expected.jsonl").read_text("utf-8")
    assert without_ids(run("convert", path, "-").stdout) == without_ids(right)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("misspelt-label.txt", r"misspelt-label.txt, line 4: 'Respcet'.*Did you mean 'Respect'"),
        ("label-twice.txt", "line 6: the strategy label is given twice"),
        ("cut-short.jsonl", "line 3: not valid JSON.*cut short"),
        ("no-text-column.csv", "conversation, role, mood.*--column text=NAME"),
        ("empty.txt", "no conversations"),
    ],
)
def test_bad_files_are_refused(run, name, message):
    with pytest.raises(InputError, match=message):
        run("convert", INPUTS / "refused" / name, "-")


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
def test_an_export_is_read_rightly_or_named_and_refused(run, path):
    options = path.with_suffix(".args")
    words = (
        "convert",
        path,
        "-",
        *shlex.split(options.read_text("utf-8") if options.exists() else ""),
    )
    if path.stem in NOT_READ:
        with pytest.raises(InputError, match=NOT_READ[path.stem]):
            run(*words)
    else:
        right = path.with_suffix(".expected.jsonl").read_text("utf-8")
        assert without_ids(run(*words).stdout) == without_ids(right)


def test_inspect_counts_what_is_left_out_and_lists_what_is_masked(run, tmp_path):
    (names := tmp_path / "names.txt").write_text("Robin Marsh\nCrumbs")
    words = ("inspect", INPUTS / "exports/whatsapp-android.txt", "--names", names)
    result = json.loads(run(*words, "--json").stdout)
    assert result["left_out"] == {"Skipped a notice or an attachment": 3}
    assert result["masked"]["name"]["Crumbs"] == 1
    assert "3  Skipped a notice" in run(*words).stdout and "Crumbs (1)" in run(*words).stdout


def test_convert_masks_only_when_asked(run):
    words = ("convert", INPUTS / "exports/teams.vtt", "-")
    assert "that Jean and I" in run(*words).stdout
    assert "that [name] and I" in run(*words, "--mask").stdout


def test_a_skipped_title_is_reported_on_standard_error(run):
    assert "认知刺激对话记录" in run("convert", INPUTS / "same/title-above.txt", "-").stderr


def test_convert_replaces_a_file_only_when_forced(run, tmp_path):
    out = tmp_path / "out.csv"
    out.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        run("convert", INPUTS / "same/clean.txt", out)
    with pytest.raises(InputError, match="Respcet"):
        run("convert", INPUTS / "refused/misspelt-label.txt", out, "--force")
    assert out.read_text() == "mine"
    run("convert", INPUTS / "same/clean.txt", out, "--force")
    assert "黄花鱼" in out.read_text("utf-8")


def test_convert_says_what_the_target_cannot_hold(run):
    result = run("convert", INPUTS / "same/clean.txt", "-", "--to", "messages")
    assert "cannot hold the labels" in result.stderr
    assert json.loads(result.stdout.splitlines()[0])["messages"][1]["role"] == "assistant"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["out.doc"], "--to takes one of"),
        (["-", "--to", "xlsx"], "cannot be printed"),
        (["-", "--format", "cvs"], "Did you mean 'csv'"),
        (["-", "--column", "text"], "FIELD=NAME"),
        (["-", "--column", "txet=a"], "Did you mean 'text'"),
        (["-", "--encoding", "rot13"], "not an encoding"),
    ],
)
def test_bad_options_are_refused(run, words, message):
    with pytest.raises(InputError, match=message):
        run("convert", INPUTS / "same/table.csv", *words)


def test_inspect_gives_figures_as_a_table_or_json(run):
    path = INPUTS / "same/clean.txt"
    assert "Reminiscence" in run("inspect", path).stdout
    result = json.loads(run("inspect", path, "--json", "--model", "dcks").stdout)
    assert result["splits"]["all"]["turns"] == 8
    assert result["splits"]["all"]["labels"]["strategy"]["Question"] == 2
    assert any("mostly in Chinese" in warning for warning in result["warnings"])


def test_fetch_shows_the_licence_and_keeps_what_is_there(run, tmp_path):
    folder = tmp_path / "home/corpora/xdailydialog"
    folder.mkdir(parents=True)
    result = run("fetch", "xdailydialog")
    assert "CC BY-NC-SA 4.0, which forbids commercial use" in result.stderr
    assert Path(result.stdout.strip()) == folder.resolve()


def test_the_samples_load_with_only_the_standard_library():
    code = (
        "import corpora, importlib, pkgutil\n"
        "for module in pkgutil.walk_packages(corpora.__path__, 'corpora.'):\n"
        "    importlib.import_module(module.name)\n"
        "corpora.loading.load_corpus(corpora.samples.sample_path('dcks'))"
    )
    # -S leaves site-packages off the path.
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=INPUTS.parents[2], check=False)
    assert done.returncode == 0
