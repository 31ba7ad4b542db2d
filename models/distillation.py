"""Distilling a decoder: the student starts from some of its teacher's layers, and imitates it."""

import re
from collections import defaultdict

import torch.nn.functional as F
from torch import Tensor

from models.phase import Weights

_TEMPERATURE = 2.0


def student_weights(teacher: Weights, stack_pattern: str, depth: int) -> Weights:
    """Keep ``depth`` evenly spaced layers of each stack whose name matches ``stack_pattern``."""
    layers: dict[int, dict[tuple[str, str], Tensor]] = defaultdict(dict)
    student = {}
    for name, tensor in teacher.items():
        if match := re.fullmatch(rf"({stack_pattern})\.(\d+)\.(.+)", name):
            stack, number, parameter = match.groups()
            layers[int(number)][stack, parameter] = tensor
        else:
            student[name] = tensor
    for index in range(depth):
        # The first and last layers are kept, since the embeddings and logits were trained on them.
        layer = layers[round(index * (len(layers) - 1) / max(1, depth - 1))]
        student |= {f"{stack}.{index}.{name}": tensor for (stack, name), tensor in layer.items()}
    return student


def distillation_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """Hinton's softened KL divergence between logits [tokens, vocabulary], summed over tokens."""
    student = (student.float() / _TEMPERATURE).log_softmax(-1)
    teacher = (teacher.float() / _TEMPERATURE).log_softmax(-1)
    return F.kl_div(student, teacher, reduction="sum", log_target=True) * _TEMPERATURE**2
