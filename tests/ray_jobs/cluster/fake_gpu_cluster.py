"""A Ray cluster with a head that has no CPUs, and a node each with a fake V100, A100 and T4.

It prints how to join. Each line of its input names a card: that node is killed, or started if it
is not running. The cluster lasts until the input ends.
"""

import json
import os
import secrets
import sys
import tempfile

from ray_jobs.cluster.environment import local_environment

CARDS = ("V100", "A100-80G", "T4")
_SMALL = {"object_store_memory": 100 * 2**20, "dashboard_agent_listen_port": 0}

if __name__ == "__main__":
    # In Ray's usual folder, this cluster would erase the address of a developer's own.
    scratch = tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True)
    client_variables = local_environment() | {
        "RAY_TMPDIR": scratch.name,
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
    }
    os.environ.update(client_variables, RAY_worker_niceness="0", RAY_enable_worker_prestart="0")
    # Imported only now, since Ray reads its environment as it is imported.
    from ray.cluster_utils import Cluster

    cluster, nodes = Cluster(), {}

    def toggle(card):
        if card in nodes:
            cluster.remove_node(nodes.pop(card))
        else:
            labels = {"ray.io/accelerator-type": card}
            nodes[card] = cluster.add_node(num_cpus=1, num_gpus=1, labels=labels, **_SMALL)

    try:
        cluster.add_node(num_cpus=0, include_dashboard=False, **_SMALL)
        for card in CARDS:
            toggle(card)
        print(json.dumps(client_variables | {"RAY_ADDRESS": cluster.address}), flush=True)
        for line in sys.stdin:
            toggle(line.strip())
            print("done", flush=True)
    finally:
        cluster.shutdown()
        scratch.cleanup()
