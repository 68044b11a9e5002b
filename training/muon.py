"""Muon (Jordan et al. 2024): Nesterov momentum whose update matrix is orthogonalized by Newton-Schulz iterations."""

from collections import defaultdict
from typing import cast

import torch
from torch import Tensor

MOMENTUM = 0.95


def orthogonalize(matrices: Tensor) -> Tensor:
    is_tall = matrices.shape[1] > matrices.shape[2]
    result = (matrices.mT if is_tall else matrices).to(torch.bfloat16 if matrices.is_cuda else torch.float32)
    result = result / (result.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = result @ result.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315)
        result = torch.baddbmm(result, polynomial, result, beta=3.4445)
    return result.mT if is_tall else result


class Muon:
    """Updates weights of equal shape as one batch, scaled to the RMS of an AdamW update."""

    def __init__(self, weights: list[Tensor], weight_decay: float):
        self.weight_decay = weight_decay
        self.groups: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for weight in weights:
            self.groups[weight.shape].append(weight)
        self.velocities = {
            shape: group[0].new_zeros(len(group), shape[0], shape[1:].numel()) for shape, group in self.groups.items()
        }

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        for shape, group in self.groups.items():
            gradients = torch.stack([cast(Tensor, weight.grad) for weight in group]).flatten(2)
            velocity = self.velocities[shape].lerp_(gradients, 1 - MOMENTUM)
            updates = orthogonalize(gradients.lerp_(velocity, MOMENTUM)).float().reshape(len(group), *shape)
            torch._foreach_mul_(group, 1 - learning_rate * self.weight_decay)
            torch._foreach_add_(group, updates.unbind(), alpha=-learning_rate * 0.2 * max(velocity.shape[1:]) ** 0.5)
