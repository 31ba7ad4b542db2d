"""Pack a Warmline home as one release stores it, for later releases' tests to open.

Run it from that release's checkout: `PYTHONPATH=. python make_home.py OUT.tar.xz`. The models are
the tests' own tiny ones. `expected.json` holds what that release read back from them.
"""

import json
import os
import sqlite3
import sys
import tarfile
import tempfile
from pathlib import Path

import torch
from openpyxl import load_workbook
from ray_jobs.steps.job import open_job
from ray_jobs.steps.planning import plan_job
from ray_jobs.steps.publishing import bundled, register
from warmline.reference import find_bundle

from corpora.corpus import Corpus
from models.responder import Request
from ray_jobs.options import JobOptions
from tests import tiny_csd, tiny_dcks
from warmline.listener.bank import Bank
from warmline_cli.bank_commands import export_bank, import_bank

SAMPLE = "the bundled dcks sample (model-written and model-labelled)"


def add(family, model, corpus):
    # Coarse weights compress to a size that a repository can hold.
    with torch.no_grad():
        for network in model.networks:
            for weights in network.parameters():
                weights.copy_((weights * 12).round() / 12)
    job = open_job(plan_job(family, JobOptions(preset="tiny", name=family), corpus))
    with job.tracked() as run, bundled(job, model, corpus.train) as bundle:
        register(job, run, bundle, {"test/perplexity": 9.0})


def read_back(name, conversation):
    bundle, (said, answer, *_) = find_bundle(name), conversation.turns
    (response,) = bundle.load_model().respond([Request((said,), 0, candidates=(answer.text,))])
    return {
        "said": said.text,
        "answer": answer.text,
        "nll": response.likelihoods[0].nll,
        "heard": response.heard,
        "bank": [each.text for each in Bank.load(bundle.folder, bundle.language).entries],
    }


def without_owner(member):
    member.uname = member.gname = ""
    return member


def main(scratch, out):
    os.environ["WARMLINE_HOME"] = str(home := scratch / "home")
    chinese, english = list(tiny_csd.CONVERSATIONS), list(tiny_dcks.CONVERSATIONS)
    add("csd", tiny_csd.memorised(), Corpus("王奶奶", chinese, [], []))
    dcks = tiny_dcks.dcks_bundle(scratch / "dcks").load_model()
    add("dcks", dcks, Corpus(SAMPLE, english, [], [], "Apache-2.0"))
    export_bank("csd", file := scratch / "bank.xlsx")
    book = load_workbook(file)
    for keep, *_ in book.active.iter_rows(min_row=2):
        keep.value = "yes"
    book.save(file)
    import_bank("csd", file)

    models = {"csd/1": chinese[0], "csd/2": chinese[0], "dcks/1": english[0]}
    expected = {name: read_back(name, each) for name, each in models.items()}
    (home / "expected.json").write_text(json.dumps(expected))
    # The store holds absolute paths, so it is kept as SQL in which the home can be replaced.
    dump = "\n".join(sqlite3.connect(home / "mlflow.db").iterdump())
    dump = dump.replace(home.as_uri(), "@HOME@").replace(str(Path.cwd()), "@HOME@")
    (home / "mlflow.sql").write_text(dump, encoding="utf-8")
    with tarfile.open(out, "w:xz") as archive:
        for name in ("artifacts", "runs", "mlflow.sql", "expected.json"):
            archive.add(home / name, name, filter=without_owner)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1])
