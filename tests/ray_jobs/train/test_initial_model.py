"""What `--teacher` settles, or refuses, before Ray starts."""

import shutil
from dataclasses import asdict, replace

import pytest

from corpora.errors import InputError
from ray_jobs.options import JobOptions
from ray_jobs.train_csd import csd_course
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


def asked(teacher, *assignments, **options):
    folder = str(teacher.folder)
    return JobOptions(teacher=folder, assignments=assignments, dry_run=True, limit=4, **options)


def test_a_student_has_its_teachers_shape_but_half_its_decoder(teacher):
    plan = csd_course(asked(teacher, preset="cpu"), None).plan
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
        csd_course(asked(teacher, assignment), None)


def test_a_teacher_of_another_family_or_beside_init_is_refused(teacher):
    with pytest.raises(InputError, match="--teacher is a csd model, and this job trains dcks"):
        train_dcks(asked(teacher))
    with pytest.raises(InputError, match="takes no --init"):
        csd_course(asked(teacher, init="csd"), None)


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
        options = JobOptions(preset="tiny", assignments=assignments, dry_run=True, limit=4)
        model = csd_course(replace(options, **{flag: str(bundle.folder)}), None).plan.settings.model
        return [p.schedule.learning_rate for p in (model.encoder, model.classifier, model.decoder)]

    assert rates(teacher) == [3e-3] * 3
    assert rates(real) == [5e-5, 3e-5, 2.6e-5]
    assert rates(real, "decoder.schedule.learning_rate=0.003")[-1] == 3e-3
