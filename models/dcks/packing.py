"""Rows of different lengths laid end to end, so that no linear layer ever sees padding."""

from collections.abc import Sequence

import torch
from torch import Tensor


class Packing:
    """Moves between [tokens, width] and the [rows, longest, width] that attention needs."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        self.lengths, self.longest = list(lengths), max(lengths)
        self._even = min(lengths) == self.longest
        present = torch.arange(self.longest) < torch.tensor(self.lengths)[:, None]
        self._places = present.flatten().nonzero().squeeze(1).to(device)
        self.present = present.to(device)
        # Each token's row, and its position in that row.
        self.rows, self.positions = self._places // self.longest, self._places % self.longest

    def spread(self, packed: Tensor) -> Tensor:
        if not self._even:
            blank = packed.new_zeros(self.present.numel(), packed.shape[-1])
            packed = blank.index_copy(0, self._places, packed)
        return packed.unflatten(0, (len(self.lengths), self.longest))

    def pack(self, padded: Tensor) -> Tensor:
        flat = padded.flatten(0, 1)
        return flat if self._even else flat.index_select(0, self._places)
