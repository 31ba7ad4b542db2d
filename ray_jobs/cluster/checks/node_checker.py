"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.preflight import NodeChecker  # noqa: F401
