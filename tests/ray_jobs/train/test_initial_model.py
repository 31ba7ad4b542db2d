"""What `--teacher` settles, or refuses, before Ray starts."""

import shutil
from dataclasses import asdict, replace

import pytest

from corpora.errors import InputError
from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import CsdOptions, DcksOptions
from ray_jobs.train_csd import plan_csd
from ray_jobs.train_dcks import train_dcks
from tests.tiny_csd import tiny_config
from warmline.bundle.bundle import Bundle


@pytest.fixture(scope="module")
def teacher(csd_bundle, tmp_path_factory):
    origin = replace(csd_bundle.provenance, settings=asdict(tiny_config()))
    return Bundle.write(
        tmp_path_factory.mktemp("teacher") / "tutor",
        csd_bundle.family,
        origin,
        lambda folder: csd_bundle.load_model().save(folder / "model"),
    )


def planned(options):
    return plan_csd(options, read_corpus("csd", options))


def student(teacher, *assignments, **options):
    folder = str(teacher.folder)
    return CsdOptions(teacher=folder, assignments=assignments, dry_run=True, limit=4, **options)


def test_a_student_has_its_teachers_shape_but_half_its_decoder(teacher):
    plan = planned(student(teacher, preset="cpu"))
    assert (plan.settings.model.decoder.layers, plan.settings.model.encoder.layers) == (1, 0)
    assert "It is a student of tutor, with 1 of its 2 decoder layers." in plan.provenance.notes


@pytest.mark.parametrize(
    ("assignment", "complaint"),
    [
        ("decoder.layers=2", "must be from 1 to 1"),
        ("decoder.layers=few", "must be from 1 to 1"),
        ("decoder.planning=false", "decoder.planning cannot change with --teacher"),
    ],
)
def test_a_student_that_its_teacher_could_not_teach_is_refused(teacher, assignment, complaint):
    with pytest.raises(InputError, match=complaint):
        planned(student(teacher, assignment))


def test_a_teacher_of_another_family_or_beside_init_is_refused(teacher):
    with pytest.raises(InputError, match="--teacher is a csd model, and this job trains dcks"):
        train_dcks(DcksOptions(teacher=str(teacher.folder)))
    with pytest.raises(InputError, match="takes no --init"):
        planned(student(teacher, init="csd"))


@pytest.mark.parametrize("flag", ["init", "teacher"])
def test_a_pretrained_model_is_not_continued_at_the_rate_of_random_layers(teacher, tmp_path, flag):
    config = tiny_config(encoder__model="a/bert", decoder__model="a/gpt2")
    real = Bundle.write(
        tmp_path / "real",
        teacher.family,
        replace(teacher.provenance, settings=asdict(config)),
        lambda folder: shutil.copytree(teacher.model_folder, folder / "model"),
    )

    def rates(bundle, *assignments):
        options = CsdOptions(preset="tiny", assignments=assignments, dry_run=True, limit=4)
        model = planned(replace(options, **{flag: str(bundle.folder)})).settings.model
        return [p.schedule.learning_rate for p in (model.encoder, model.classifier, model.decoder)]

    assert rates(teacher) == [3e-3] * 3
    assert rates(real) == [5e-5, 3e-5, 2.6e-5]
    assert rates(real, "decoder.schedule.learning_rate=0.003")[-1] == 3e-3
