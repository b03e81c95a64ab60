"""Trains Pentad's network. `docs/training.md` is the manual."""

import os

# By default PyTorch's threads spin while they wait, which on a busy machine makes a run many times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
