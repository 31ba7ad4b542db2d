import re

import pytest
import torch

from tests import tiny_csd, tiny_dcks
from warmline.training.loop import Loop, LoopCallback
from warmline.training.memory import is_out_of_memory
from warmline.training.settings import LoopSettings


class WorkloadRecorder(LoopCallback):
    def __init__(self):
        self.settings = {}

    def begin(self, workload):
        self.settings[workload.activity] = workload.setting
        self.last = workload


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
    ("micro", "scale", "advised"),
    [(0, 1, "16"), (0, 8, "16"), (64, 1, "16"), (3, 2, "1"), (1, 1, "")],
)
def test_the_advice_is_less_than_what_a_worker_ran(micro, scale, advised):
    recorder = WorkloadRecorder()
    recipe = tiny_csd.tiny_recipe(
        encoder__schedule__batch_size=32, encoder__schedule__micro_batch_size=micro
    )
    Loop(LoopSettings("fp32", batch_scale=scale), 0, callback=recorder).run(
        recipe, only=["keyword_encoder"]
    )
    advice = recorder.last.advice
    assert (
        "".join(re.findall(r"--set encoder\.schedule\.micro_batch_size=(\d+)", advice)) == advised
    )
    assert ("smaller --preset" in advice) == (not advised)
