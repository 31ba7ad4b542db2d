"""A Ray cluster whose head has no CPUs. It prints how to join, and lasts until its input ends."""

import json
import os
import secrets
import sys
import tempfile

from ray_jobs.cluster.environment import local_environment

if __name__ == "__main__":
    # In Ray's usual folder, this cluster would erase the address of a developer's own.
    scratch = tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True)
    joining = local_environment() | {
        "RAY_TMPDIR": scratch.name,
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }
    os.environ.update(joining, RAY_worker_niceness="0")
    # Only now, since Ray reads its environment as it is imported.
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    try:
        cluster.add_node(num_cpus=0, dashboard_port=int(sys.argv[1]), dashboard_agent_listen_port=0)
        cluster.add_node(num_cpus=2, dashboard_agent_listen_port=0)
        print(json.dumps(joining | {"RAY_ADDRESS": cluster.address}), flush=True)
        sys.stdin.read()
    finally:
        cluster.shutdown()
        scratch.cleanup()
