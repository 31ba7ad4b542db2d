"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.diagnostics import check_kernels  # noqa: F401
