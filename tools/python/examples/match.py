"""The network's first choice, with no search, plays the weakest level."""

import pentad

game, beginner, batch = pentad.Game("renju", 15, "h8 i9 j7"), pentad.Engine(level="beginner", seed=1), pentad.Batch(1)
while game.result is None:
    if game.to_move == "black":
        batch[0] = game
        _, policy = batch.evaluate()
        game.play(policy.argmax())
    else:
        game.play(beginner.search(game).best_move)
print(game, f"Result: {game.result}", sep="\n")
