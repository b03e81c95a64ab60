"""Muon: momentum, with each step made nearly orthogonal. PyTorch's own cannot be recorded with a changing rate."""

import torch
from torch import Tensor

_MOMENTUM = 0.95
_DECAY = 0.05


class Muon:
    """For matrices of one shape, no taller than wide. Its steps are as large as Adam's at the same rate."""

    def __init__(self, matrices: list[Tensor], rate: Tensor) -> None:
        self._matrices, self._rate = matrices, rate
        self._momenta = torch.zeros_like(torch.stack(matrices))

    @torch.no_grad()
    def step(self) -> None:
        gradients = torch.stack([matrix.grad for matrix in self._matrices if matrix.grad is not None])
        self._momenta.lerp_(gradients, 1 - _MOMENTUM)
        steps = _orthogonalised(gradients.lerp(self._momenta, _MOMENTUM)) * 0.2 * gradients.shape[2] ** 0.5
        steps = self._rate * (steps + _DECAY * torch.stack(self._matrices))
        for matrix, step in zip(self._matrices, steps, strict=True):
            matrix.sub_(step)


def _orthogonalised(matrices: Tensor) -> Tensor:
    """A Newton-Schulz iteration takes each singular value near to 1."""
    matrices = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return matrices
