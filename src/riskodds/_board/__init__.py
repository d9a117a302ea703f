"""The board, with no turns or files in it: maps, positions, cards and goals."""
