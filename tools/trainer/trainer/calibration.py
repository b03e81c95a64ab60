"""Fits the value's scale to the results of held-out games, and its uncertainty to its errors there."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from . import native
from .weights import Weights, flatten

# With fewer positions than this a fit would be noise.
_LEAST_POSITIONS = 1000
# These three are in logits. Beyond this lead an error seldom changes a move.
_DECIDED = 2.25
# What a proof counts as.
_CERTAIN = 3.9
_LEAST_ERROR = 0.025
_STEPS_PER_LOG = 2 / math.log(2)


def calibrated(weights: Weights, held_out: native.Batch) -> Weights:
    logits, hidden = map(torch.from_numpy, held_out.readings(flatten(weights).numpy()))
    results, win_rates = map(torch.from_numpy, (held_out.results(), held_out.judged_win_rates()))
    uncertainty = fitted_uncertainty(hidden.view(-1, len(weights["uncertainty"])), logits, win_rates)
    return weights | _scaled_value(weights, logits, results) | uncertainty


def fitted_uncertainty(hidden: Tensor, logits: Tensor, win_rates: Tensor) -> Weights:
    """A gamma regression of the value's error on the hidden layer. Its mean is zero, whatever made the labels."""
    is_open = (logits.abs() < _DECIDED) & ~win_rates.isnan()
    if is_open.sum() < _LEAST_POSITIONS:
        print(f"the uncertainty is not fitted: that takes {_LEAST_POSITIONS} held-out positions that are undecided")
        return {}
    errors = (win_rates.logit().clamp(-_CERTAIN, _CERTAIN) - logits)[is_open].abs() + _LEAST_ERROR
    mean = hidden[is_open].mean(0)
    inputs = pad(hidden[is_open] - mean, (0, 1), value=1)
    least_squares = torch.linalg.pinv(inputs, rtol=1e-3)
    fit = least_squares @ errors.log()
    for _ in range(30):
        fit += least_squares @ (errors / (inputs @ fit).exp() - 1) / 2
    fifths = [f"{errors[places].mean():.2f}" for places in (inputs @ fit).argsort().tensor_split(5)]
    print(f"errors in logits, from the surest fifth of the positions to the least sure: {', '.join(fifths)}")
    steps = _STEPS_PER_LOG * fit[:-1]
    return {"uncertainty": steps, "uncertainty_bias": pad(-(steps @ mean)[None], (0, len(steps) - 1))}


def _scaled_value(weights: Weights, logits: Tensor, results: Tensor) -> Weights:
    """Multiplies the value by the one factor that fits best, and prints the fit."""
    logits, results = logits[~results.isnan()], results[~results.isnan()]
    if len(results) < _LEAST_POSITIONS:
        print(f"the value is not calibrated: that takes {_LEAST_POSITIONS} held-out positions with a result")
        return {}
    factor = best_factor(logits, results)
    rates = (factor * logits).sigmoid()
    fifths = (rates * 5).long().clamp(max=4)
    fits = [f"{rates[fifths == nth].mean():.3f} -> {results[fifths == nth].mean():.3f}" for nth in fifths.unique()]
    print(f"value times {factor:.2f}; said -> scored in {len(results)} held-out positions: {', '.join(fits)}")
    return {name: factor * weights[name] for name in ("value", "value_bias")}


def best_factor(logits: Tensor, results: Tensor) -> float:
    """The one from 0.5 to 3 under which the results are likeliest."""
    factors = (percent / 100 for percent in range(50, 301))
    return min(factors, key=lambda factor: binary_cross_entropy_with_logits(factor * logits, results).item())
