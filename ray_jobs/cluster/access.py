"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.tokens import validate_token  # noqa: F401
