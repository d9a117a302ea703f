"""The game: the one place that knows the rules of a turn.

phase    Where a turn has got to: trading, placing, attacking, or moving in after a conquest.
move     One decision of the player whose turn it is.
result   What chance adds to a move: how an attack ended, or which card was drawn.
state    A position, the order of play, and the turn so far.
referee  Asks each player for moves, throws the dice, and keeps the record.
record   A game's start, and each move with its result. It replays with no dice.
"""
