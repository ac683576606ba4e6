"""A played-in campaign for each game, made with the same operations that the pages use."""
