"""Reading the user's own label values, from `--labels FILE.yaml` or from a workbook's sheet."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

from corpora.conversation import LABELS
from corpora.errors import did_you_mean
from corpora.labels import LABEL_NAMES, value_key
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import read_text
from corpora.word_matching import fold

# The sheet of a workbook that has a column of values for each label.
VALUES_SHEET = "Label values"
_MAX_VALUES = 100
_MAX_CHARACTERS = 60
_EXAMPLE = "as in `strategy: [Question, Praise, Advice]`"


def read_label_file(file: Path) -> dict[str, list[str]]:
    import yaml

    report = ReadReport(str(file))
    try:
        # Nodes keep every value as text, where loading would read No as false and 01 as 1.
        root = yaml.compose(read_text(file), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise report.error(f"this is not valid YAML: {error}") from None
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise report.error(f"give each label a list of values, {_EXAMPLE}.")
    labels = []
    for key, node in root.value:
        is_list = isinstance(node, yaml.SequenceNode)
        if not is_list or not all(isinstance(n, yaml.ScalarNode) for n in (key, *node.value)):
            cause = (
                f"expected a list of values, {_EXAMPLE}. Put quotes around a value with a colon."
            )
            raise report.error(cause, key.start_mark.line + 1)
        labels.append((key.value, [item.value for item in node.value]))
    return _checked(labels, report)


def read_values_sheet(rows: Iterable[Sequence[str]], report: ReadReport) -> dict[str, list[str]]:
    columns = filter(any, zip_longest(*filter(any, rows), fillvalue=""))
    return _checked([(name, list(filter(None, values))) for name, *values in columns], report)


def _checked(labels: Iterable[tuple[str, list[str]]], report: ReadReport) -> dict[str, list[str]]:
    checked: dict[str, list[str]] = {}
    for heading, values in labels:
        if (name := LABEL_NAMES.get(fold(heading))) is None:
            raise report.error(
                f"{excerpt(heading)} is not a label.{did_you_mean(heading, LABELS)} "
                f"The labels are {', '.join(LABELS)}, and any of them can hold your values."
            )
        if name in checked:
            raise report.error(f"{name} is given twice.")
        checked[name] = values = [" ".join(value.split()) for value in values]
        if not 2 <= len(values) <= _MAX_VALUES:
            raise report.error(
                f"{name} needs from 2 to {_MAX_VALUES} values, and has {len(values)}. "
                "In square brackets, put an English comma between values."
            )
        keys = list(map(value_key, values))
        for value, key in zip(values, keys, strict=True):
            # A transcript would read angle brackets as the start of another label.
            if not key or len(value) > _MAX_CHARACTERS or not value.isprintable() or "<" in key:
                raise report.error(
                    f"{name} has the value {excerpt(value)}. A value must have from 1 to "
                    f"{_MAX_CHARACTERS} printable characters, and no <."
                )
            if keys.count(key) > 1:
                raise report.error(f"{name} has {excerpt(value)} twice, ignoring case and spacing.")
    return checked
