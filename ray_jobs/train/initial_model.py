"""What a job takes from the model that `--init` continues, or that `--teacher` distils."""

from dataclasses import asdict

from corpora.errors import InputError
from ray_jobs.options import JobOptions
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import Family
from warmline.model_lookup import find_bundle
from warmline.settings import Overrides, flatten


def resolve_initial_model(
    family: Family, options: JobOptions, overrides: Overrides
) -> tuple[Bundle | None, Overrides, list[str]]:
    """Return that model, the overrides with its shape settings added, and notes for the card."""
    if options.init and options.teacher:
        raise InputError("A student starts from its --teacher, so it takes no --init.")
    if not (name := options.teacher or options.init):
        return None, overrides, []
    flag = "--teacher" if options.teacher else "--init"
    model = find_bundle(name)
    if model.family is not family:
        raise InputError(
            f"{flag} is a {model.family.name} model, and this job trains {family.name}."
        )
    # An older bundle does not record these two.
    implied = {"language": model.language, "labels": asdict(model.labels)}
    settings = {**family.earlier_settings, **dict(flatten(implied | model.provenance.settings))}
    fixed, notes = list(family.shape_settings), []
    if options.teacher:
        if (student := family.distillation) is None:
            raise InputError(f"{family.name} cannot learn from a --teacher.")
        fixed = [key for key in (*fixed, *student.inherited) if key != student.depth_setting]
        teacher_depth = student.depth_of(model.model_folder)
        depth = _student_depth(student.depth_setting, teacher_depth, overrides)
        overrides = overrides | {student.depth_setting: depth}
        notes.append(
            f"It is a student of {model.name}, with {depth} of its {teacher_depth} decoder layers."
        )
    shape = {key: settings[key] for key in fixed if key in settings}
    for key, value in shape.items():
        if overrides.get(key, value) != value:
            raise InputError(f"{key} cannot change with {flag}, whose model has {value!r}.")
    # Given extra epochs of a small corpus, a trained model only learns it by heart.
    no_extra_epochs = {key: 0 for key in settings if key.endswith("min_steps") and options.init}
    # These shape its inputs, so they do not follow the preset either.
    kept = {key: settings[key] for key in family.earlier_settings}
    return model, no_extra_epochs | kept | overrides | shape, notes


def _student_depth(setting: str, teacher_depth: int, overrides: Overrides) -> int:
    if teacher_depth == 1:
        raise InputError("The --teacher's decoder has one layer, so no student can be shallower.")
    depth = overrides.get(setting, (teacher_depth + 1) // 2)
    if not isinstance(depth, int) or not 1 <= depth < teacher_depth:
        raise InputError(
            f"{setting} is {depth!r}, but the --teacher has {teacher_depth} layers, "
            f"so it must be from 1 to {teacher_depth - 1}."
        )
    return depth
