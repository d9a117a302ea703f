"""Proofs that a goal is out of reach, which are what let an answer say "cannot".

They hold whatever the dice show, because armies move only by conquest, and each conquest leaves one
army behind. So a stack of 4 can never take a territory that is four borders away.
"""

import numpy as np

from .._combat.engine import plane_of
from .._core.errors import RiskError
from .._core.names import listing
from .._dice.roll import Floats
from .battlefield import Battlefield, battlefield_for
from .walking import shortest_ways, step_outward

TOO_WEAK = "the stacks in reach are too weak for the way there, with these dice"

_MOST_REMOTE_TARGETS = 7
"""The floor on the conquests looks at so many targets. Each one more doubles its work."""
_MOST_PROOF_WORK = 1e6
"""Borders, times the sweeps along them. Past this, no floor on the conquests is worked out."""


def why_not_all_targets(battlefield: Battlefield) -> str | None:
    """Return why no run of rolls can take all the targets, or None if we cannot prove that.

    An answer may call a goal impossible only with such a proof, and gives this as the reason. Each
    conquest leaves an army behind, so the proofs count armies and borders, and ignore luck.
    """
    targets, spare_armies = battlefield.targets, battlefield.spare_armies
    cut_off = [target for target in targets if target not in battlefield.enemies]
    if cut_off:
        names = listing(battlefield.names_of(cut_off))
        return f"no stack of two or more armies has a way to {names}"
    if spare_armies < len(targets):
        return (
            f"{len(targets)} territories need an army each, "
            f"and {battlefield.player} can move only {spare_armies}"
        )
    if not enemies_in_range(battlefield).issuperset(targets):
        return TOO_WEAK
    # The ceiling is quick to find, and usually shows that the slow floor would prove nothing.
    if _ceiling_on_conquests(battlefield) <= spare_armies:
        return None
    return TOO_WEAK if _floor_on_conquests(battlefield) > spare_armies else None


def why_not_any_target(battlefield: Battlefield) -> str | None:
    """Return why no run of rolls can take even one target, or None if we cannot prove that.

    It lets an answer say that a goal such as breaking a continent is impossible, and why.
    """
    if not battlefield.stacks:
        return "no stack of two or more armies has a way there"
    return TOO_WEAK if enemies_in_range(battlefield).isdisjoint(battlefield.targets) else None


def why_not_so_many(battlefield: Battlefield, conquests: int) -> str | None:
    """Return why no run of rolls can make so many conquests, or None if we cannot prove that.

    It lets an answer say that a goal of holding any so many territories is impossible, and why.
    """
    if battlefield.spare_armies < conquests or not battlefield.stacks:
        spare_armies = battlefield.spare_armies if battlefield.stacks else 0
        return (
            f"{conquests} territories need an army each, "
            f"and {battlefield.player} can move only {spare_armies}"
        )
    return TOO_WEAK if len(enemies_in_range(battlefield)) < conquests else None


def enemies_in_range(battlefield: Battlefield) -> set[int]:
    """Return the enemies that some stack could get to, with all the new armies and no loss.

    Each conquest leaves an army behind, so any other enemy is out of reach whatever the dice show.
    """
    takeable = _takeable_enemies(battlefield)
    full_stacks = {
        stack: armies + battlefield.new_armies for stack, armies in battlefield.stacks.items()
    }
    # All the stacks walk outward together. Each joins in when the walk is down to its own size.
    unvisited = set(takeable)
    edge: list[int] = []
    for walking_armies in range(max(full_stacks.values(), default=0), 1, -1):
        edge += (stack for stack, armies in full_stacks.items() if armies == walking_armies)
        edge = list(step_outward(edge, battlefield.position.setup.exits, unvisited))
        if not unvisited:
            break
    return takeable - unvisited


def unlisted_on_the_way(battlefield: Battlefield) -> tuple[Battlefield, list[int]]:
    """Return the battlefield if unlisted territories could be crossed, and those that would be.

    It lets an error name the territories that the user must add to the position.
    """
    position = battlefield.position
    wider = battlefield_for(
        position, battlefield.player, battlefield.targets, battlefield.new_armies
    )
    reached_from = shortest_ways(wider.stacks, position.setup.exits, wider.enemies)
    on_the_way = []
    for territory in battlefield.targets:
        while territory in reached_from:
            territory = reached_from[territory]
            on_the_way.append(territory)
    crossed = [
        territory for territory in dict.fromkeys(on_the_way) if territory in position.unlisted
    ]
    return wider, crossed or sorted(position.unlisted & wider.enemies.keys())


def _takeable_enemies(battlefield: Battlefield) -> set[int]:
    """Return the enemies that are empty, or whose dice can lose a roll.

    Some modifiers make a defender unbeatable, and no route can pass through such a territory.
    """
    modifiers = battlefield.position.setup.modifiers
    examples = {modifiers[enemy]: enemy for enemy, armies in battlefield.enemies.items() if armies}
    unbeatable = {kind for kind, enemy in examples.items() if _is_unbeatable(battlefield, enemy)}
    return {
        enemy
        for enemy, armies in battlefield.enemies.items()
        if not armies or modifiers[enemy] not in unbeatable
    }


def _is_unbeatable(battlefield: Battlefield, enemy: int) -> bool:
    """Return whether the defender of `enemy` wins every roll, whatever the dice show.

    Some modifiers have that effect. Such a territory can never be taken or crossed, which may prove
    that a goal is impossible.
    """
    try:
        rolls = plane_of(battlefield.position.setup.rules_at(enemy)).all_rolls
    except RiskError:  # No battle can be worked out there, so nothing is proven.
        return False
    # `counts[-1]` is how many of a roll's throws give all of its losses to the attacker.
    return all(roll.counts[-1] == roll.throws for roll in rolls)


def _ceiling_on_conquests(battlefield: Battlefield) -> int:
    """Return the conquests that it takes to reach each target by its own shortest way.

    The fewest that are needed can be no more. So if the player has that many spare armies, there is
    no point in the slow attempt to prove that they have too few.
    """
    exits = battlefield.position.setup.exits
    reached_from = shortest_ways(battlefield.stacks, exits, battlefield.enemies)
    taken = set()
    for territory in battlefield.targets:
        while territory in reached_from and territory not in taken:
            taken.add(territory)
            territory = reached_from[territory]
    return len(taken)


def _floor_on_conquests(battlefield: Battlefield) -> int:
    """Return a number of conquests that no way of taking every target can get below.

    Each conquest uses up an army, so with fewer spare armies than this, the goal is impossible. It
    is the targets, plus the fewest crossings that join the remotest few to the stacks. If finding
    those would take too long, it is the targets alone.
    """
    targets, entries = battlefield.targets, battlefield.position.setup.entries
    sweeps = len(targets) + 2 ** min(len(targets), _MOST_REMOTE_TARGETS)
    borders = sum(len(entries[enemy]) for enemy in battlefield.enemies)
    if sweeps * borders > _MOST_PROOF_WORK:
        return len(targets)
    return len(targets) + _Crossings(battlefield).fewest_for_the_remotest()


class _Crossings:
    """Counts the territories that are not targets, but must be crossed to join targets to stacks.

    That is a Steiner tree, found as in Dreyfus and Wagner (1971). A *table* says, for each
    territory, how many must be crossed beyond it to reach some group of targets.
    """

    def __init__(self, battlefield: Battlefield) -> None:
        """List the borders between enemies as arrays, and note which enemies are not targets.

        From these it counts the fewest crossings that a goal needs, which may prove that the player
        has too few armies for it.
        """
        enemies, entries = battlefield.enemies, battlefield.position.setup.entries
        self._targets = battlefield.targets
        borders = [
            (source, target)
            for target in enemies
            for source in entries[target]
            if source in enemies
        ]
        self._border_sources, self._border_targets = np.array(borders, np.intp).reshape(-1, 2).T
        self._is_crossing = np.ones(len(entries))
        self._is_crossing[list(self._targets)] = 0
        self._beside_a_stack = [
            enemy for enemy in enemies if not battlefield.stacks.keys().isdisjoint(entries[enemy])
        ]

    def fewest_for_the_remotest(self) -> int:
        """Return the fewest territories, besides targets, that must be taken to reach the targets.

        Each of those crossings uses up an army even with perfect dice. So a player with too few
        spare armies can be told that the goal is impossible, and not only unlikely. Only the few
        remotest targets are counted, since each doubles the work, and leaving some out can only
        lower the figure.

        It solves every group of those targets, the smaller groups first. A group is reached either
        by one stack whose march forks, or by separate stacks. A group's *table* says, for each
        territory, how many crossings it takes to reach the whole group from there.
        """
        singles = sorted(map(self._table_for, self._targets), key=self._from_one_stack)
        remotest = singles[-_MOST_REMOTE_TARGETS:]
        # A group of those targets is a number, with one bit for each.
        tables = {1 << bit: table for bit, table in enumerate(remotest)}
        whole_group = (1 << len(remotest)) - 1
        fewest: dict[int, float] = {}
        for group in range(1, whole_group + 1):
            splits = _splits_of(group)
            if splits:  # The way forks somewhere, and each branch goes on to a part of the group.
                at_a_fork = np.min([tables[part] + tables[rest] for part, rest in splits], axis=0)
                tables[group] = self._spread_backwards(at_a_fork)
            by_separate_stacks = [fewest[part] + fewest[rest] for part, rest in splits]
            fewest[group] = min([self._from_one_stack(tables[group]), *by_separate_stacks])
        return int(fewest[whole_group])

    def _table_for(self, target: int) -> Floats:
        """Return, for each territory, the fewest crossings between it and this one target.

        Such tables are combined to count the conquests that a whole goal needs at the least.
        """
        table = np.full(len(self._is_crossing), np.inf)
        table[target] = 0
        return self._spread_backwards(table)

    def _spread_backwards(self, table: Floats) -> Floats:
        """Return the table of crossings, lowered wherever it is cheaper to go by a neighbour.

        The table says how many crossings it takes to reach some targets from each territory.
        Repeating the step until nothing changes gives the shortest ways from everywhere. Those set
        a floor on the armies that a goal needs, whatever the dice show.
        """
        while True:
            before = table.copy()
            by_way_of_a_neighbour = (before + self._is_crossing)[self._border_targets]
            np.minimum.at(table, self._border_sources, by_way_of_a_neighbour)
            if (table == before).all():
                return table

    def _from_one_stack(self, table: Floats) -> float:
        """Return the table's least figure for a march that starts from any one of the stacks."""
        return float((table + self._is_crossing)[self._beside_a_stack].min())


def _splits_of(group: int) -> list[tuple[int, int]]:
    """Return each way to part a group of targets in two, with the smaller number first.

    A group is a number with one bit for each target. A split shares them between two marches, and
    every split is tried to find the fewest conquests that could reach them all.
    """
    parts = (part for part in range(1, group) if part & group == part)
    return [(part, group ^ part) for part in parts if part < group ^ part]
