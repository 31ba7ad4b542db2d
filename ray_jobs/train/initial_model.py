"""What a job takes from the model that `--init` continues, or that `--teacher` distils."""

from corpora.errors import InputError
from ray_jobs.options import JobOptions
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import Family
from warmline.reference import find_bundle
from warmline.settings import Overrides, flatten


def inherit(
    family: Family, options: JobOptions, overrides: Overrides
) -> tuple[Bundle | None, Overrides, list[str]]:
    """That model, if there is one; the overrides with its shape; and notes for the card."""
    if options.init and options.teacher:
        raise InputError("A student starts from its --teacher, so it takes no --init.")
    if not (name := options.teacher or options.init):
        return None, overrides, []
    flag, model = "--teacher" if options.teacher else "--init", find_bundle(name)
    if model.family is not family:
        raise InputError(
            f"{flag} is a {model.family.name} model, and this job trains {family.name}."
        )
    before, fixed, notes = dict(flatten(model.provenance.settings)), [*family.shape_settings], []
    if options.teacher:
        if (student := family.student) is None:
            raise InputError(f"{family.name} cannot learn from a --teacher.")
        fixed = [key for key in (*fixed, *student.inherited) if key != student.depth_setting]
        theirs = student.depth_of(model.model_folder)
        ours = _student_depth(student.depth_setting, theirs, overrides)
        overrides = overrides | {student.depth_setting: ours}
        notes.append(
            f"It is a student of {model.name}, with {ours} of its {theirs} decoder layers."
        )
    shape = {key: before[key] for key in fixed if key in before}
    for key, value in shape.items():
        if overrides.get(key, value) != value:
            raise InputError(f"{key} cannot change with {flag}, whose model has {value!r}.")
    # Given extra epochs of a small corpus, a trained model only learns it by heart.
    gentle = {key: 0 for key in before if key.endswith("min_steps") and options.init}
    return model, gentle | overrides | shape, notes


def _student_depth(setting: str, theirs: int, overrides: Overrides) -> int:
    if theirs == 1:
        raise InputError("The --teacher's decoder has one layer, so no student can be shallower.")
    ours = overrides.get(setting, (theirs + 1) // 2)
    if not isinstance(ours, int) or not 1 <= ours < theirs:
        raise InputError(
            f"{setting} is {ours!r}, but the --teacher has {theirs} layers, "
            f"so it must be from 1 to {theirs - 1}."
        )
    return ours
