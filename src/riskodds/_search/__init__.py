"""The one search for a turn's orders. The glossary in docs/architecture.md explains its words.

Territories are numbers in here. A search goes through these steps, each of which has its module.

1. `battlefield` picks out the stacks and the enemies that matter, and `out_of_reach` tries to prove
   that the goal cannot be met.
2. `aims` says what to set out for. `list_builder` makes attack lists for those aims, and
   `list_mutator` varies the lists.
3. `army_sharing` turns each attack list into a turn plan, by filling in the numbers.
4. `dice_samples` plays many plans on the same samples of the dice. `goal_scorer` or
   `estimate_scorer` scores the endings, and `evolution` keeps the lists that score best.
5. `finalists` picks the few that are fit to show, and `exact_chance` works those out. So every
   chance that is shown is exact for its orders.

`goal_search` runs those steps for one goal. `free_search` runs them for a turn with no goal, with
`starting_ideas` and `idea_mutator` in the place of step 2.
"""
