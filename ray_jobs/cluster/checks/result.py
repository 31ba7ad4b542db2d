"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.diagnostics import THIS_MACHINE as HERE  # noqa: F401
from ray_jobs.cluster.diagnostics import CheckResult, raise_failures  # noqa: F401
