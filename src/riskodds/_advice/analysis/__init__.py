"""The one analysis of a turn: a list of candidate turns, all judged in the same way.

`turn`, `goals`, `standings` and the player `strong` are views of it, so their figures agree.

`analysis` gathers the candidates from `free_candidates` and `goal_answers`, and `choosing` picks
the one to advise. `candidate` says how each is judged, `headline` what a turn is for, `reasons` why
it is advised, and `keeping` how to keep some land safe as well.
"""
