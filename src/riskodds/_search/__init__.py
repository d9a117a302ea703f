"""The one search for a turn's orders. Territories are numbers in here.

front    The part of a position that bears on a goal: the player's stacks, and the enemies in reach.
field    A front with the figures that the search needs, such as each enemy's toll.
toll     The armies that taking a territory costs on average.
attack   A source, a target, and a manner: rolled to the end, blitzed, or rolled so as to soften.
helper   An attack on a target that another attack also goes for: before it, or as a fallback.
sketch   What the search varies: attacks in order, in a stage for each kill that pays.
leaning  How many more armies a sketch gives a territory than it seems to need.
play     A sketch with its numbers filled in: where new armies go, and how many move in.
order    An attack of a play, with its rule for moving in.
draw     One run of the dice through a whole play. Every play meets the same draws.
state    A territory's armies in one draw: above 0 if the player's, or else minus the defenders.
scorer   Says how good the positions are that plays end in.

`marching` makes sketches and `changes` varies them. `sharing` turns them into plays, `draws` tries
many plays on many draws at once, and `evolution` keeps those that score best. `exact` then works
out the `finalists`, so every chance that is shown is exact for its orders.

`goal` runs all that for one goal, and `free_turn` for a turn with none. There `intents` says what a
turn might set out to do, and `outlook` is the scorer, which asks the estimate.
"""
