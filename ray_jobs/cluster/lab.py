"""OLD NAME: this module goes once its importers are renamed."""

from ray_jobs.cluster.launch import join_head  # noqa: F401
from ray_jobs.cluster.launch import start_network_head as start_head  # noqa: F401
