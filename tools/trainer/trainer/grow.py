"""A deeper and wider teacher that says what the smaller one said."""

import torch

from .teacher import Teacher

# The bias of a new channel. At exactly zero it would pass no gradient.
_AWAKE = 0.01


@torch.no_grad()
def grown(small: Teacher, blocks: int, width: int) -> Teacher:
    """New channels and blocks start out silent. What feeds them is random, so that they can learn."""
    if blocks < len(small.blocks) or width < small.width:
        raise ValueError(f"the teacher has {len(small.blocks)} blocks of {small.width}, and cannot shrink")
    narrow, large = small.width, Teacher(blocks, width).state_dict()
    old = {name: tensor.cpu() for name, tensor in small.state_dict().items()}
    # Silent channels lower the mean square that a point is divided by, so its activations grow by this.
    gain = (width / narrow) ** 0.5
    for name, tensor in large.items():
        kind = name.split(".", 2)[-1] if name.startswith("blocks") else name
        if name not in old:
            if kind == "second":
                tensor.zero_()
            continue
        was = old[name]
        if kind in ("first", "second"):
            tensor, was = tensor.view(width, 9, width), was.view(narrow, 9, narrow)
        elif kind == "value.0.weight":
            tensor, was = tensor.view(-1, 2, width), was.view(-1, 2, narrow)
        if kind in ("first", "news.weight", "value.0.weight", "policy"):
            was = was / gain
        # The new inner channels of a block keep their random inputs.
        (tensor[:narrow] if kind == "first" else tensor).zero_()
        tensor[tuple(map(slice, was.shape))] = was * (gain if kind == "bias" else 1)
        if kind == "bias":
            tensor[narrow:] = _AWAKE
    return Teacher.of(large)
