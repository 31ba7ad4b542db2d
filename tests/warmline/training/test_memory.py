import re

import pytest
import torch

from models.schedule import Schedule
from tests import tiny_csd, tiny_dcks
from warmline.training.loop import LoopCallback
from warmline.training.memory import Workload, is_out_of_memory


class WorkloadRecorder(LoopCallback):
    def __init__(self):
        self.settings = {}

    def begin(self, workload):
        self.settings[workload.activity] = workload.setting


def test_the_allocators_errors_are_known_from_others():
    with pytest.raises(RuntimeError) as refused:
        torch.empty(2**60, dtype=torch.uint8)  # more than any address space: nothing is taken
    cublas = RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate`")
    assert all(map(is_out_of_memory, [refused.value, torch.OutOfMemoryError(), cublas]))
    assert not is_out_of_memory(RuntimeError("CUDA error: an illegal memory access"))


def test_each_phase_names_its_own_setting():
    recorder = WorkloadRecorder()
    for recipe in (tiny_csd.tiny_recipe(), tiny_dcks.tiny_recipe()):
        tiny_csd.fp32_loop(callback=recorder).run(recipe)
    assert {activity: key for activity, key in recorder.settings.items() if key} == {
        "training keyword_encoder": "encoder.schedule.micro_batch_size",
        "training emotion_encoder": "encoder.schedule.micro_batch_size",
        "training therapy": "classifier.schedule.micro_batch_size",
        "training emotion": "classifier.schedule.micro_batch_size",
        "training strategy": "classifier.schedule.micro_batch_size",
        "training decoder": "decoder.schedule.micro_batch_size",
        "training dcks": "schedule.micro_batch_size",
    }


@pytest.mark.parametrize(
    ("micro", "workers", "advised"),
    [(0, 1, "16"), (0, 3, "5"), (64, 2, "8"), (3, 2, "1"), (1, 1, "")],
)
def test_the_advice_is_less_than_what_a_worker_ran(micro, workers, advised):
    schedule = Schedule(batch_size=32, micro_batch_size=micro)
    advice = Workload.of_training("dcks", "schedule", schedule, workers).advice
    assert "".join(re.findall(r"--set schedule\.micro_batch_size=(\d+)", advice)) == advised
    assert ("smaller --preset" in advice) == (not advised)
