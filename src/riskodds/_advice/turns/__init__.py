"""A whole turn, with every stack working together. Territories are numbers in here.

strike  An order, as the search holds it: a source, a target, a manner and a move.
manner  How a strike is fought: rolled to the end, blitzed, or rolled so as to spare the target.
move    The rule for how many move in after a conquest.
play    A placing of the new armies, and a list of strikes.
helper  A strike that softens a target, or is a fallback for another: the play can do without it.
state   A territory's armies in one run of the dice: above 0 if the player's, else minus the
        defenders.

`changes` proposes plays, `trials` scores them quickly on samples, `exact` works out the finalists,
and `search` runs all three, starting from a plan or from `routes`.
"""
