"""A learned guess at who will win. It is never exact; docs/estimates.md says how good it is.

`boards` holds many boards of one game as arrays, so that thousands are judged at once. `features`
gives each player on each board some figures that mean the same on any map, from the `measures` of
that board. `network` turns those into a discounted estimate for each player. `estimator` is the
door to all of it, and allows for the order of play.
"""
