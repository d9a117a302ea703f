"""Looking back on a game: was it the dice, or the play? docs/review.md has the method.

`review` charts the game, with the `swings` that the dice made. `moments` picks the few turns that
deserve a close look, and `verdict` gives it. For that, `hindsight` searches the turn again,
`lapses` says how much a mistake must cost, `why` says what it was, and `missing_borders` checks
that a guessed map did not make it up.
"""
