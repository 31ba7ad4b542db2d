"""Mixed precision, chosen by what the hardware does natively."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

import torch

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def native_precision(device: torch.device) -> str:
    if device.type == "cuda":
        # torch.cuda.is_bf16_supported() also says yes on a V100, which emulates it slowly.
        return "bf16" if torch.cuda.get_device_capability(device) >= (8, 0) else "fp16"
    capabilities = torch.cpu.get_capabilities()
    return "bf16" if capabilities.get("avx512_bf16") or capabilities.get("amx_bf16") else "fp32"


def common_precision(precisions: Iterable[str]) -> str:
    """The precision that every worker supports. An A100 has fp16, but a V100 has no bf16."""
    return min(precisions, key=("fp32", "fp16", "bf16").index)


def autocast_for(device: torch.device, precision: str) -> AbstractContextManager[object]:
    if precision == "fp32":
        return torch.autocast(device.type, enabled=False)
    return torch.autocast(device.type, DTYPES[precision])
