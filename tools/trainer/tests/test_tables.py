import torch

from trainer import weights
from trainer.tables import Tables, losses


def test_the_tables_give_the_losses_and_the_gradient_that_rust_finds(run, read_all):
    run("label --out a.labels --seed 1 --games 6 --nodes 50 --rule renju,caro5,freestyle --size 15,9x12")
    batch = read_all("a.labels")
    # Off the integers' grid, where sums lie exactly on the edge of a clip.
    start = {
        name: (tensor + 1e-3 * torch.randn_like(tensor)).requires_grad_() for name, tensor in weights.load(None).items()
    }
    expected, gradient = batch.gradient(weights.flatten(start).numpy(force=True), 0.5)

    value, policy = losses(start, Tables.of(batch))
    (value + 0.5 * policy).backward()

    assert len(batch) > 100
    torch.testing.assert_close(torch.stack([value, policy]), torch.tensor(expected), rtol=1e-3, atol=0)
    for (name, tensor), slopes in zip(
        start.items(), torch.from_numpy(gradient).split([t.numel() for t in start.values()]), strict=True
    ):
        if name.startswith("uncertainty"):
            # It is fitted after training, and no loss reads it.
            assert not tensor.grad.any() and not slopes.any(), name
        else:
            assert (tensor.grad.flatten() - slopes).norm() < 1e-3 * slopes.norm(), name
