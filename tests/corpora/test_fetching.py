import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from corpora import fetching, public
from corpora.errors import InputError
from corpora.fetching import fetch_corpus, public_corpus
from corpora.loading import load_corpus
from corpora.public import Download, PublicCorpus
from warmline_cli.corpus_commands import fetch

TALK = b"user: a\nbot: b\n"


@pytest.fixture
def serve(monkeypatch):
    """Give a corpus whose one address answers in turn with each status, body or short body."""
    monkeypatch.setattr(fetching, "RETRIES", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers.pop(0)
            if isinstance(answer, int):
                self.send_error(answer)
                return
            body, size = answer if isinstance(answer, tuple) else (answer, len(answer))
            self.send_response(200)
            self.send_header("Content-Length", str(size))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def serve(*given, name="train.txt", **download):
        answers.extend(given)
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        return PublicCorpus("cped", "Nobody", "CC0", (Download(url, **download),))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield serve
        server.shutdown()


def archive(*names):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as tar:
        for name in names:
            member = tarfile.TarInfo(name)
            member.size = len(TALK)
            tar.addfile(member, io.BytesIO(TALK))
    return file.getvalue()


def test_a_download_is_retried_checked_and_found_by_name(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "RETRIES", 1)
    fetch_corpus(serve(503, TALK, sha256=hashlib.sha256(TALK).hexdigest()), tmp_path)
    assert len(load_corpus("cped", fetched=tmp_path).train) == 1


@pytest.mark.parametrize("name", ["train.txt", "visits.txt"])
def test_a_fetched_corpus_is_public_until_the_user_adds_to_it(serve, tmp_path, name):
    folder = fetch_corpus(serve(TALK), tmp_path)
    assert load_corpus("cped", fetched=tmp_path).origin == "public"
    with (folder / name).open("a") as file:
        file.write("\nuser: My passbook is under the pillow.\nbot: I see.\n")
    assert load_corpus("cped", fetched=tmp_path).origin == "private"


@pytest.mark.parametrize(
    ("answers", "download", "message"),
    [
        ([404], {}, "404"),
        ([(TALK[:4], len(TALK))], {}, "download the corpus elsewhere"),
        ([TALK], {"sha256": "0" * 64}, "does not match the known hash"),
        ([TALK], {"members": ("a.txt",)}, "could not be downloaded"),
        ([archive("b.txt")], {"members": ("a.txt",)}, "lacks a.txt"),
    ],
    ids=["missing", "cut short", "changed", "damaged", "incomplete"],
)
def test_a_failed_download_leaves_the_old_copy(serve, tmp_path, answers, download, message):
    fetch_corpus(serve(TALK), tmp_path)
    with pytest.raises(InputError, match=message):
        fetch_corpus(serve(*answers, name="new", **download), tmp_path)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [".checksums", "cped", "train.txt"]


def test_every_corpus_and_archive_has_a_checksum():
    """That is what refuses a login page, and what makes an archive safe to unpack."""
    for corpus in public.PUBLIC.values():
        # Our copy of ESConv is a third party's, so its checksums may not be the publishers'.
        assert corpus is public.ESCONV or any(download.sha256 for download in corpus.downloads)
        assert all(download.sha256 for download in corpus.downloads if download.members)


def test_only_the_wanted_files_of_an_archive_are_kept(serve, tmp_path):
    data = archive("corpus/train.txt", "corpus/other.txt")
    folder = fetch_corpus(serve(data, name="a.tar.gz", members=("train.txt",)), tmp_path / "in")
    assert list(tmp_path.rglob("*.txt")) == [folder / "train.txt"]


def test_the_command_downloads_again_when_forced(serve, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("WARMLINE_HOME", str(tmp_path))
    monkeypatch.setitem(public.PUBLIC, "cped", serve(b"old", TALK))
    fetch("cped")
    fetch("CPED", force=True)
    assert (tmp_path / "corpora/cped/train.txt").read_bytes() == TALK
    assert "Licence: CC0" in capsys.readouterr().err


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'xdailydialog'"):
        public_corpus("dailydialog")
