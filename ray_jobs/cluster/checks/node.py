"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.diagnostics import NodeRequirements  # noqa: F401
