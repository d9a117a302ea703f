"""A learned guess at who will win. It is never exact; docs/estimates.md says how good it is.

seat      A player's number. Territories are numbers too.
board     Who holds what, and the size of each hand, at the start of someone's turn.
features  Figures about one player on one board, which mean the same on any map.
prospect  A player's chance of winning, less 1% for each turn that it takes. Play aims at this.
estimate  The prospects, rescaled to add up to 1. This is what is shown.
"""
