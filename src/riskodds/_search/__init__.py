"""The one search for a turn's orders. Territories are numbers in here.

front    The part of a position that bears on a goal: the player's stacks, and the enemies in reach.
attack   A source, a target, and a manner: rolled to the end, blitzed, or rolled so as to soften.
sketch   What the search varies: attacks in order, in a stage for each kill that pays.
play     A sketch with its numbers filled in: where new armies go, and how many move in.
order    An attack of a play, with its rule for moving in.
draw     One run of the dice through a whole play. Every play meets the same draws.
state    A territory's armies in one draw: above 0 if the player's, or else minus the defenders.
scorer   Says how good the positions are that plays end in.

`marching` makes sketches and `changes` varies them. `sharing` turns them into plays, `draws` tries
many plays on many draws at once, and `evolution` keeps those that score best. `exact` then works
out the `finalists`, so every chance that is shown is exact for its orders.
"""
