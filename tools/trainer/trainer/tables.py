"""The engine's network on a whole batch at once, which suits a GPU. A test holds it to `src/model.rs`."""

from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, hardtanh

from . import native
from .machine import DEVICE, compiled_for_any_length
from .student import CHANNELS
from .weights import Weights, flatten


class Tables(NamedTuple):
    """The features and labels of a batch, as `src/tables.rs` describes them."""

    contexts: Tensor
    regions: Tensor
    kinds: Tensor
    counts: Tensor
    nodes: Tensor
    messages: Tensor
    moves: Tensor
    moves_on_nodes: Tensor
    win_rates: Tensor
    policies: Tensor

    @classmethod
    def of(cls, batch: native.Batch) -> Self:
        return cls(*(torch.from_numpy(table).to(DEVICE) for table in batch.tables()))


@compiled_for_any_length
def losses(weights: Weights, tables: Tables) -> Tensor:
    """The divergences of the value and of the policy from the labels."""
    rows = flatten(weights).view(-1, CHANNELS)
    views = hardtanh(_summed(rows, tables.kinds.view(-1, 2)), 0, 1).view(-1, 2 * CHANNELS)
    nodes = _threat_graph(weights, rows, tables)
    hidden = _hidden_layer(weights, rows, tables, views, nodes)
    second = (hidden @ weights["second"] + weights["second_bias"]).relu()
    value = (second * weights["value"]).sum(1) + weights["value_bias"][0]
    policy = _policy(weights, tables, hidden, views[:, :CHANNELS], nodes)
    return torch.stack([_value_loss(value, tables.win_rates), _policy_loss(policy, tables)])


def _lines(table: Tensor, numbers: Tensor) -> Tensor:
    """Plain indexing would sort the numbers to find its gradient, which is slow."""
    return table.index_select(0, numbers)


def _summed(rows: Tensor, terms: Tensor) -> Tensor:
    first, *others = (_lines(rows, column) for column in terms.unbind(1))
    return sum(others, first)


def _pooled(lines: Tensor, groups: Tensor, count: int) -> Tensor:
    return lines.new_zeros(count, *lines.shape[1:]).index_add(0, groups, lines)


def _threat_graph(weights: Weights, rows: Tensor, tables: Tables) -> Tensor:
    inputs = hardtanh(_summed(rows, tables.nodes[:, 1:]), 0, native.NODE_CEILING)
    senders, receivers, gates = tables.messages.unbind(1)
    heard = _pooled(_lines(inputs, senders) * _lines(rows, gates), receivers, len(inputs))
    return hardtanh(inputs + heard @ weights["node_mix"], 0, native.NODE_CEILING)


def _hidden_layer(weights: Weights, rows: Tensor, tables: Tables, views: Tensor, nodes: Tensor) -> Tensor:
    positions, all_regions = len(tables.contexts), len(tables.regions)
    (kinds, regions, counts), (biases, is_busy) = tables.counts.unbind(1), tables.regions.unbind(1)
    of_views = _pooled(_lines(views, kinds) * counts[:, None], regions, all_regions)
    sums = torch.cat([of_views, _pooled(nodes, tables.nodes[:, 0], all_regions)], 1) / native.POOL_DIVISOR
    of_regions = (sums @ weights["region"].flatten(0, 1) + _lines(rows, biases)).relu() * is_busy[:, None]
    owners = (tables.nodes[:, :1] // native.REGIONS).long().expand_as(nodes)
    highest = nodes.new_zeros(positions, CHANNELS).scatter_reduce(0, owners, nodes, "amax")
    of_board, of_regions = (part.unflatten(0, (positions, native.REGIONS)).sum(1) for part in (sums, of_regions))
    inputs = torch.cat([of_board, highest, of_regions], 1)
    return (inputs @ weights["hidden"].flatten(0, 1) + _summed(rows, tables.contexts)).relu()


def _policy(weights: Weights, tables: Tables, hidden: Tensor, views: Tensor, nodes: Tensor) -> Tensor:
    for_view, for_node = (hidden @ weights["policy"][nth] + weights["policy_bias"][nth] for nth in range(2))
    (owners, kinds, *ways), (moves, on_nodes) = tables.moves.unbind(1), tables.moves_on_nodes.unbind(1)
    logits = (_lines(for_view, owners) * _lines(views, kinds)).sum(1)
    for ago, way in enumerate(ways):
        # A copy for each position, or the gradients of all moves would queue for the same few numbers.
        logits = logits + _lines(weights["nearness"][ago].repeat(len(hidden)), CHANNELS * owners + way)
    of_nodes = (_lines(for_node, _lines(owners, moves)) * _lines(nodes, on_nodes)).sum(1)
    return logits.index_add(0, moves, of_nodes)


def _value_loss(logits: Tensor, win_rates: Tensor) -> Tensor:
    is_labelled, targets = ~win_rates.isnan(), win_rates.nan_to_num()
    entropy = -targets.xlogy(targets) - (1 - targets).xlogy(1 - targets)
    divergences = binary_cross_entropy_with_logits(logits, targets, reduction="none") - entropy
    return (divergences * is_labelled).sum() / is_labelled.sum().clamp(min=1)


def _policy_loss(logits: Tensor, tables: Tables) -> Tensor:
    owners, targets, positions = tables.moves[:, 0], tables.policies, len(tables.contexts)
    tops = logits.new_zeros(positions).scatter_reduce(0, owners.long(), logits.detach(), "amax", include_self=False)
    shifted = logits - _lines(tops, owners)
    logs = shifted - _lines(_pooled(shifted.exp(), owners, positions), owners).log()
    return (targets.xlogy(targets) - targets * logs).sum() / targets.sum().clamp(min=1)
