"""Defence: who can hurt a player next turn, and what the player can do about it.

`threat_search` finds each opponent's attacks, and `threats` lists them. `guard` asks
`guard_search` for the best layout of the player's armies, rated against `known_attacks`.
"""
