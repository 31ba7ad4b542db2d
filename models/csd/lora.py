"""Tuning a decoder with LoRA (Hu et al., 2022), through peft."""

from typing import Any

from models.csd.decoder import Decoder
from models.phase import Weights


def add_adapters(decoder: Decoder, rank: int) -> None:
    """Freeze the language model, and give each of its linear layers an adapter.

    The adapters stay in fp32 under autocast, since in fp16 they give NaN. The decoder's state dict
    then omits the frozen weights, so a checkpoint takes megabytes and not gigabytes.
    """
    from peft import LoraConfig, inject_adapter_in_model

    config = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    inject_adapter_in_model(config, decoder.lm)
    decoder.lm.register_state_dict_post_hook(_keep_adapters)


def merge_adapters(decoder: Decoder) -> None:
    """Fold the adapters into their layers, which leaves an ordinary decoder."""
    from peft.tuners.lora import LoraLayer

    for name, layer in list(decoder.lm.named_modules()):
        if isinstance(layer, LoraLayer):
            layer.merge()
            decoder.lm.set_submodule(name, layer.get_base_layer())


def _keep_adapters(model: Any, weights: Weights, prefix: str, _: Any) -> None:
    """Once the adapters are merged there are none, and every weight is kept."""
    if any(".lora_" in name for name in weights):
        for name in [n for n in weights if n.startswith(prefix) and ".lora_" not in n]:
            del weights[name]
