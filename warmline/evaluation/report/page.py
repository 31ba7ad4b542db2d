"""Render the HTML page. Jinja escapes every value, so users' text cannot become markup."""

from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpora.splitting import subsample
from models.knowledge import RELATIONS
from warmline.evaluation.metrics import confusion_counts
from warmline.evaluation.report.attention import AttentionFigure
from warmline.evaluation.report.elimination import elimination_plots
from warmline.evaluation.systems import System
from warmline.evaluation.tables import paired_tables, system_tables

_SAMPLE_CONVERSATIONS = 8


def render_report(
    result: Mapping[str, Any], systems: Sequence[System], attention: Mapping[str, AttentionFigure]
) -> str:
    """``systems`` are the models and files, and ``attention`` has a figure for each CSD."""
    environment = Environment(
        loader=PackageLoader("warmline.evaluation.report", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    answered = [record.conversation for record in systems[0].scored if record.replies]
    return environment.get_template("page.html").render(
        result=result,
        tables=system_tables(result),
        paired=paired_tables(result),
        confusions={system.name: confusion_counts(system.scored) for system in systems},
        relations=RELATIONS,
        elimination={s.name: plots for s in systems if (plots := elimination_plots(s.scored))},
        attention=attention,
        samples=subsample(answered, _SAMPLE_CONVERSATIONS),
        replies={system.name: system.replies for system in systems},
    )
