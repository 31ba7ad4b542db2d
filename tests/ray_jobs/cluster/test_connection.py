"""A private Ray, in a process of its own, since the other tests may share a running one."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.conftest import ROOT
from tests.ray_jobs.processes import assert_all_end

SCRIPT = """
import atexit, contextlib, os, sys, threading
import ray
from ray_jobs.cluster.connection import ray_session

@ray.remote(num_cpus=0)
class Hanging:
    def hang_on_exit(self):
        atexit.register(threading.Event().wait)
        return os.getpid()

with ray_session():
    actor = Hanging.remote()
    print(ray.get(actor.hang_on_exit.remote()), flush=True)
    input()
    with contextlib.suppress(ray.exceptions.RayActorError):
        ray.get(actor.__ray_terminate__.remote())
assert "torch" not in sys.modules and "ray.train" not in sys.modules
"""


@pytest.mark.slow
def test_a_private_ray_leaves_no_worker_that_hangs_while_it_exits():
    environment = os.environ | {"PYTHONPATH": str(ROOT), "RAY_ADDRESS": "local"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], env=environment, **pipes) as driver:
        worker = psutil.Process(int(driver.stdout.readline()))
        driver.communicate("\n")
    assert driver.returncode == 0
    assert_all_end([worker])
