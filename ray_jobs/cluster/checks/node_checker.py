"""Running the checks on a cluster's nodes, each of them once."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from ray_jobs.cluster.checks.node import NodeRequirements, inspect_node
from ray_jobs.cluster.checks.result import CheckResult
from ray_jobs.cluster.nodes import Node, running_nodes
from ray_jobs.cluster.placement import Placement
from warmline.bundle.provenance import package_versions

log = logging.getLogger("warmline")
_SECONDS_BETWEEN_LINES = 30
_SECONDS_BETWEEN_LOOKS = 5


class NodeChecker:
    def __init__(self, placement: Placement, needs: NodeRequirements, seconds: float) -> None:
        """``seconds`` is the longest that a node may take to answer."""
        self.placement, self.needs, self.seconds = placement, needs, seconds
        self._seen: set[str] = set()

    def check_new_nodes(self) -> list[CheckResult]:
        nodes = [node for node in running_nodes() if node.cpus and node.id not in self._seen]
        if not nodes:
            return []
        self._seen.update(node.id for node in nodes)
        with self.needs.store.marked() if self.needs.store else nullcontext() as marked:
            tasks = {self._start(node, marked): node for node in nodes}
            self._wait(tasks)
            return [
                replace(finding, where=str(node))
                for task, node in tasks.items()
                for finding in self._findings(task, node)
            ]

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Check the nodes that arrive during the block. Work is under way, so a failure warns."""
        over = threading.Event()

        def watch() -> None:
            while not over.wait(_SECONDS_BETWEEN_LOOKS):
                try:
                    findings = self.check_new_nodes()
                except (OSError, RayError) as error:
                    findings = [
                        CheckResult("node", "warning", f"A new node was not checked: {error}")
                    ]
                for finding in findings:
                    if finding.status != "ok" and not over.is_set():
                        log.warning("%s", finding)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def _start(self, node: Node, marked: str | None) -> ray.ObjectRef:
        # A node that can hold no worker may still be given Jiagu's stage.
        needs = self.needs if self.placement.fit(node) else NodeRequirements()
        there = NodeAffinitySchedulingStrategy(node.id, soft=False)
        # It takes no resources, so that a busy node answers too, and its process ends with it.
        task = ray.remote(num_cpus=0, max_calls=1, max_retries=0)(inspect_node)
        return task.options(scheduling_strategy=there).remote(needs, package_versions(), marked)

    def _wait(self, tasks: dict[ray.ObjectRef, Node]) -> None:
        pending, end = list(tasks), time.monotonic() + self.seconds
        while pending and (left := end - time.monotonic()) > 0:
            pause = min(left, _SECONDS_BETWEEN_LINES)
            if pending := ray.wait(pending, num_returns=len(pending), timeout=pause)[1]:
                slow = ", ".join(tasks[task].name for task in pending)
                fetching = ", which may be downloading models" * bool(self.needs.models)
                log.info("Still checking %s%s", slow, fetching)

    def _findings(self, task: ray.ObjectRef, node: Node) -> list[CheckResult]:
        try:
            return list(ray.get(task, timeout=1))
        except TimeoutError:
            ray.cancel(task, force=True)
            detail = (
                f"No answer in {self.seconds:g} seconds. See that it can reach the storage and "
                "the head, or take it out of the cluster."
            )
            return [CheckResult("node", "failed", detail)]
        except RayError as error:
            if all(each.id != node.id for each in running_nodes()):
                return [CheckResult("node", "warning", "It left the cluster while it was checked.")]
            cause = str(error).strip().splitlines()[-1].rstrip(".")
            detail = (
                f"Warmline does not run ({cause}). Install it in the Python that runs Ray there, "
                "and start Ray outside any folder that has a `models` of its own."
            )
            return [CheckResult("packages", "failed", detail)]
