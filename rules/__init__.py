"""The games' rules, as pure functions over the character file. Nothing here imports Django."""
