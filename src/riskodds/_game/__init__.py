"""The game, with no files in it: maps, positions, goals and scenarios."""
