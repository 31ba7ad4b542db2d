"""A key and value cache that grows in place. transformers' own is copied whole for each token."""

from collections.abc import Sequence
from typing import Any

import torch.nn.functional as F
from torch import Tensor
from transformers.cache_utils import DynamicCache, DynamicLayer

_SPARE_TOKENS = 32


class PreallocatedLayer(DynamicLayer):
    """``keys`` and ``values`` are views of the filled part of buffers [batch, heads, tokens, d]."""

    def __init__(self, filled: Any) -> None:
        super().__init__()
        self.is_initialized, self.device = True, filled.device
        self._buffers = [filled.keys, filled.values]
        self._set_length(filled.keys.shape[2])

    def update(self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any) -> Any:
        start = self.get_seq_length()
        end = start + key_states.shape[2]
        if (missing := end - self._buffers[0].shape[2]) > 0:
            growth = (0, 0, 0, missing + _SPARE_TOKENS)
            self._buffers = [F.pad(buffer, growth) for buffer in self._buffers]
        self._buffers[0][:, :, start:end] = key_states
        self._buffers[1][:, :, start:end] = value_states
        self._set_length(end)
        return self.keys, self.values

    def batch_select_indices(self, indices: Tensor) -> None:
        """This copies the rows, so a shallow copy of the layer is independent from then on."""
        self._buffers = [buffer[indices] for buffer in self._buffers]
        self._set_length(self.get_seq_length())

    def _set_length(self, length: int) -> None:
        self.keys, self.values = (buffer[:, :, :length] for buffer in self._buffers)


def preallocate(cache: Any) -> None:
    """Make the plain self-attention layers of a filled cache grow in place."""
    layers = getattr(cache, "self_attention_cache", cache).layers
    for index, layer in enumerate(layers):
        if type(layer) is DynamicLayer:
            layers[index] = PreallocatedLayer(layer)


def filled_layers(cache: Any) -> list[Any]:
    """The self-attention and cross-attention layers that hold keys and values."""
    if hasattr(cache, "cross_attention_cache"):
        layers = [*cache.self_attention_cache.layers, *cache.cross_attention_cache.layers]
    else:
        layers = cache.layers
    return [layer for layer in layers if getattr(layer, "keys", None) is not None]


def has_plain_cache(config: Any) -> bool:
    """Whether every layer keeps each token's key and value and nothing else, such as a window."""
    return all(type(layer) is DynamicLayer for layer in DynamicCache(config=config).layers)


def tensors_of(cache: Any) -> list[Tensor]:
    """Each self-attention layer's keys and then its values, as [batch, tokens, heads, d]."""
    layers = getattr(cache, "self_attention_cache", cache).layers
    return [tensor.transpose(1, 2) for layer in layers for tensor in (layer.keys, layer.values)]


def cache_of(tensors: Sequence[Tensor]) -> DynamicCache:
    """Invert ``tensors_of``."""
    cache = DynamicCache()
    for layer, (keys, values) in enumerate(zip(tensors[::2], tensors[1::2], strict=True)):
        cache.update(keys.transpose(1, 2), values.transpose(1, 2), layer)
    return cache
