"""The student while it learns. On a processor Rust finds the gradient, and PyTorch takes it from there."""

from typing import Any, NamedTuple

import torch

from . import native
from .soap import Soap
from .student import Student
from .tables import Tables, losses
from .weights import Weights, flatten

_WARM_UP_STEPS = 50
# The rate falls to nothing over this last share of a run.
_FALLING_SHARE = 0.7
# SOAP's work grows with the cube of a matrix's side.
_LONGEST_SOAP_SIDE = 160


class Losses(NamedTuple):
    """Divergences from the labels."""

    value: float
    policy: float

    def __str__(self) -> str:
        return f"value {self.value:.4f}, policy {self.policy:.3f}"


def pace(steps: int, share_done: float) -> float:
    """The share of the highest rate that the next step gets."""
    return max(0.0, min(1.0, (steps + 1) / _WARM_UP_STEPS, (1 - share_done) / _FALLING_SHARE))


class Learner:
    def __init__(self, start: Weights, rate: float, policy_weight: float, device: torch.device | str = "cpu") -> None:
        self._student, self._rate, self._policy_weight = Student(start).to(device), rate, policy_weight
        self.steps = 0
        matrices: list[torch.Tensor] = []
        others: list[torch.Tensor] = []
        for tensor in (tensor for tensor in self._student.parameters() if tensor.requires_grad):
            is_matrix = tensor.dim() == 2 and 1 < min(tensor.shape) and max(tensor.shape) <= _LONGEST_SOAP_SIDE
            (matrices if is_matrix else others).append(tensor)
        adam = torch.optim.AdamW(others, rate, (0.9, 0.99), weight_decay=0.01, fused=True)
        self._optimisers: list[torch.optim.Optimizer] = [Soap(matrices, rate), adam]

    def step(self, batch: native.Batch | Tables, share_done: float) -> torch.Tensor:
        """Returns the two losses. Reading them waits for a GPU, so they stay a tensor."""
        before = self._find_gradient(batch)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = self._rate * pace(self.steps, share_done)
            optimiser.step()
            optimiser.zero_grad()
        self.steps += 1
        return before

    def _find_gradient(self, batch: native.Batch | Tables) -> torch.Tensor:
        if isinstance(batch, Tables):
            both = losses(self._student(), batch)
            torch.autograd.backward(both[0] + self._policy_weight * both[1])
            return both.detach()
        weights = flatten(self._student())
        pair, gradient = batch.gradient(weights.numpy(force=True), self._policy_weight)
        torch.autograd.backward(weights, torch.from_numpy(gradient))
        return torch.tensor(pair)

    def weights(self) -> Weights:
        return {name: tensor.cpu() for name, tensor in self._student.baked().items()}

    def state(self) -> dict[str, Any]:
        optimisers = [optimiser.state_dict() for optimiser in self._optimisers]
        return {"steps": self.steps, "student": self._student.state_dict(), "optimisers": optimisers}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        self._student.load_state_dict(state["student"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)


def losses_on(batch: native.Batch, weights: Weights) -> Losses:
    return Losses(*batch.losses(flatten(weights).numpy()))
