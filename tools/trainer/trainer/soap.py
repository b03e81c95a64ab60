"""SOAP: Adam, in the basis that Shampoo's statistics give each matrix (Vyas and others, 2024). PyTorch has none."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_BETAS = 0.95, 0.99
_DECAY = 0.01
_STEPS_BETWEEN_BASES = 20


class Soap(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float) -> None:
        super().__init__(matrices, {"lr": rate})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                matrix.mul_(1 - group["lr"] * _DECAY).sub_(
                    _direction(matrix.grad, self.state[matrix]), alpha=group["lr"]
                )


def _direction(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    covariances = [gradient @ gradient.T, gradient.T @ gradient]
    if not state:
        mean, square = torch.zeros_like(gradient), torch.zeros_like(gradient)
        bases = [torch.eye(side, device=gradient.device) for side in gradient.shape]
        state.update(steps=0, mean=mean, square=square, covariances=covariances, bases=bases)
    steps = state["steps"] = state["steps"] + 1
    for running, latest in zip(state["covariances"], covariances, strict=True):
        running.lerp_(latest, 1 - _BETAS[1])
    if steps <= 3 or steps % _STEPS_BETWEEN_BASES == 0:
        bases = [_eigenvectors(covariance) for covariance in state["covariances"]]
        left, right = ((new.T @ old).square() for new, old in zip(bases, state["bases"], strict=True))
        state.update(square=left @ state["square"] @ right.T, bases=bases)
    left, right = state["bases"]
    mean = left.T @ state["mean"].lerp_(gradient, 1 - _BETAS[0]) @ right / (1 - _BETAS[0] ** steps)
    square = state["square"].lerp_((left.T @ gradient @ right).square(), 1 - _BETAS[1]) / (1 - _BETAS[1] ** steps)
    direction: Tensor = left @ (mean / (square.sqrt() + 1e-8)) @ right.T
    return direction


def _eigenvectors(covariance: Tensor) -> Tensor:
    """A processor finds them faster than a GPU, for so small a matrix."""
    vectors: Tensor = torch.linalg.eigh(covariance.cpu().double()).eigenvectors
    return vectors.to(covariance)
