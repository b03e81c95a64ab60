"""Makes the value's win rate match the results of held-out games."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from . import native
from .weights import Weights, flatten

# With fewer results than this the fit would be noise.
_LEAST_RESULTS = 1000


def calibrated(weights: Weights, held_out: native.Batch) -> Weights:
    """Multiplies the value by the one factor that fits best, and prints the fit."""
    logits, results = map(torch.from_numpy, (held_out.evaluate(flatten(weights).numpy())[1], held_out.results()))
    logits, results = logits[~results.isnan()], results[~results.isnan()]
    if len(results) < _LEAST_RESULTS:
        print(f"the value is not calibrated: that takes {_LEAST_RESULTS} held-out positions with a result")
        return weights
    factor = best_factor(logits, results)
    rates = (factor * logits).sigmoid()
    fifths = (rates * 5).long().clamp(max=4)
    fits = [f"{rates[fifths == nth].mean():.3f} -> {results[fifths == nth].mean():.3f}" for nth in fifths.unique()]
    print(f"value times {factor:.2f}; said -> scored in {len(results)} held-out positions: {', '.join(fits)}")
    return weights | {name: factor * weights[name] for name in ("value", "value_bias")}


def best_factor(logits: Tensor, results: Tensor) -> float:
    """The one from 0.5 to 3 under which the results are likeliest."""
    factors = (percent / 100 for percent in range(50, 301))
    return min(factors, key=lambda factor: binary_cross_entropy_with_logits(factor * logits, results).item())
