"""The outcome of one check in one place."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from corpora.errors import InputError

log = logging.getLogger("warmline")
HERE = "this machine"


@dataclass(frozen=True)
class CheckResult:
    check: str
    status: Literal["ok", "warning", "failed"]
    # Unless all is well, it ends with what to change.
    detail: str
    where: str = HERE

    def __str__(self) -> str:
        return self.detail if self.where == HERE else f"On {self.where}: {self.detail}"


def raise_failures(findings: Iterable[CheckResult]) -> None:
    """Show the warnings, and raise all the failures at once."""
    failures = []
    for finding in findings:
        if finding.status == "warning":
            log.warning("%s", finding)
        elif finding.status == "failed":
            failures.append(str(finding))
    if failures:
        raise InputError("\n".join(failures))
