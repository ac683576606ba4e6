"""A played-in campaign, made with the same operations that the pages use."""
