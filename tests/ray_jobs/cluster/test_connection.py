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
import psutil, ray
import models.schedule
from ray_jobs.cluster.connection import ray_session

@ray.remote(num_cpus=0, max_calls=1, runtime_env={"env_vars": {"OWN": "variable"}})
def describe():
    return os.getppid(), "models.schedule" in sys.modules, os.environ["OWN"]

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
    if sys.platform == "linux" and "GPU" not in ray.cluster_resources():
        server, *forked = ray.get(describe.remote())
        assert forked == [True, "variable"] and server != os.getpid()
        psutil.Process(server).kill()
        assert ray.get(describe.remote())[1:] == (False, "variable")
assert "torch" not in sys.modules and "ray.train" not in sys.modules
"""


@pytest.mark.slow
def test_a_private_ray_outlives_its_fork_server_and_leaves_no_worker_that_hangs():
    environment = os.environ | {"PYTHONPATH": str(ROOT), "RAY_ADDRESS": "local"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], env=environment, **pipes) as driver:
        worker = psutil.Process(int(driver.stdout.readline()))
        driver.communicate("\n")
    assert driver.returncode == 0
    assert_all_end([worker])
