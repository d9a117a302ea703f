"""Looking back on a game: was it the dice, or the play? docs/review.md has the method.

swing   What one battle's dice did to its attacker's estimate.
worth   What a turn, as it was played, would leave of that estimate with even dice.
moment  A turn that did much to decide the game, and its cause.
"""
