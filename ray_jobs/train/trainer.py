"""Ray's ``TorchTrainer``, with a controller process that cannot outlive ``fit``.

Ray 2.61 only drops its handle on the controller, which then exits gracefully: it leaves its raylet
and stops watching for that raylet's death, and only then shuts Python down. If that last step
hangs, no part of Ray knows of the process any more. Ray Train kills its workers for this reason,
and here the controller is killed as well.
"""

from typing import Any

import ray
from ray._common.constants import RAY_WARN_BLOCKING_GET_INSIDE_ASYNC_ENV_VAR
from ray.train.v2._internal.constants import get_env_vars_to_propagate
from ray.train.v2._internal.execution.controller import TrainController
from ray.train.v2.api.result import Result
from ray.train.v2.torch.torch_trainer import TorchTrainer
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy


def on_this_node() -> NodeAffinitySchedulingStrategy:
    """Places an actor with the driver, so that losing a worker's node does not lose it."""
    return NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)


class Trainer(TorchTrainer):
    def _initialize_and_run_controller(self, **arguments: Any) -> Result:
        """Ray's own also takes over Ctrl-C, and answers it by exiting with status 0."""
        variables = {RAY_WARN_BLOCKING_GET_INSIDE_ASYNC_ENV_VAR: "0"} | get_env_vars_to_propagate()
        controller: Any = (
            ray.remote(TrainController)
            .options(
                num_cpus=0, scheduling_strategy=on_this_node(), runtime_env={"env_vars": variables}
            )
            .remote(**arguments)
        )
        try:
            ray.get(controller.run.remote())
            result: Result = ray.get(controller.get_result.remote())
            return result
        finally:
            # The controller owns the workers, so any that are still training end with it.
            ray.kill(controller)
