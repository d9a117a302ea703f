"""What a sketch may set out to take on the way to a goal: which kills, and in what order."""

from collections.abc import Collection, Iterator
from itertools import combinations

from .._board.cards import most_armies
from .._board.hands import size
from .._board.position import Position, held_by
from .._game.supply import spoils_of
from .changes import Aim
from .field import Field
from .plays import Stage

_MOST_AIMS, _MOST_CHAINS, _MOST_DOORS = 30, 600, 6
_MOST_SWEEPS = 3
_LUCKY = 0.6
"""With rare good luck, a conquest costs this share of its toll."""


def could_pay(position: Position, player: str) -> list[str]:
    """The opponents with cards, if killing all of them would bring a trade."""
    holders = [name for name in position.players if name != player and size(position.cards(name))]
    for name in holders:
        position, sets, _, _ = spoils_of(position, player, name)
        if sets:
            return holders
    return []


def within_reach(position: Position, player: str, new: int) -> list[str]:
    """Those of them whom the player has any real hope of killing, by a count of armies alone."""
    armies = position.armies_at
    costs = {
        name: _LUCKY * sum(armies[at] + 1 for at in held_by(position, name))
        for name in could_pay(position, player)
    }
    strength = new + sum(armies[at] - 1 for at in held_by(position, player))
    reached, paid = [], False
    for name in sorted(costs, key=costs.__getitem__):
        if costs[name] <= strength + 1:
            position, sets, traded, _ = spoils_of(position, player, name)
            strength, paid = strength + traded, paid or sets > 0
            reached.append(name)
    return reached if paid else []


def likely_sweeps(position: Position, player: str, new: int) -> list[tuple[str, ...]]:
    """Groups of opponents who might all be killed in one turn: the cheapest of each size.

    That is everyone, and those whose kills pay. The largest group is first.
    """
    opponents = [name for name in position.players if name != player]
    armies = {
        name: sum(position.armies_at[at] + 1 for at in held_by(position, name))
        for name in position.players
    }
    paying = within_reach(position, player, new)
    groups = [paying[:size] for size in range(len(paying), 1, -1)][-_MOST_SWEEPS:]
    strength = armies[player] + new + most_armies(position.hands, position.game)
    if len(opponents) > 1 and _LUCKY * sum(armies[name] for name in opponents) <= strength:
        groups.insert(0, opponents)
    return list(
        dict.fromkeys(tuple(name for name in opponents if name in group) for group in groups)
    )


def aims_for(field: Field, targets: Collection[int], *, any_one: bool) -> list[Aim]:
    """The goal itself, and the goal after each likely chain of kills that pay."""
    reachable = frozenset(at for at in targets if at in field.enemies)
    endings = _doors(field, reachable) if any_one else [reachable]
    chains = sorted(_chains(field, reachable, any_one), reverse=True)
    aims: list[Aim] = [(Stage(ending),) for ending in endings]
    for _, victims in chains[: _MOST_AIMS // min(len(endings), 3)]:
        kills = tuple(Stage(field.lands[name], name) for name in victims)
        taken = frozenset[int]().union(*(kill.targets for kill in kills))
        aims += ((*kills, Stage(ending - taken)) for ending in endings[:3] if ending - taken)
    return aims


def _doors(field: Field, targets: frozenset[int]) -> list[frozenset[int]]:
    """Where any one target will do: each of the easiest, and then some of those together."""

    def hardship(target: int) -> float:
        distances = field.distances(target)
        return min(
            distances[at] / (armies - 0.9 + field.new) for at, armies in field.stacks.items()
        )

    outer = [at for at in targets if not targets.issuperset(field.entries[at])]
    doors = sorted(outer, key=hardship)[:_MOST_DOORS]
    together = [*combinations(doors[:3], 2), doors[:3], doors[:4]]
    return list(dict.fromkeys(frozenset(some) for some in [*([at] for at in doors), *together]))


def _chains(
    field: Field, targets: frozenset[int], any_one: bool
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Each order of kills that ends in a trade and may be worth making, with its worst margin."""
    whole = {name: sum(field.tolls[at] for at in land) for name, land in field.lands.items()}
    detour = {
        name: sum(field.tolls[at] for at in land - targets) for name, land in field.lands.items()
    }
    rest = 0.0 if any_one else sum(field.tolls[at] for at in targets)
    pending: list[tuple[tuple[str, ...], float, float]] = [((), field.strength, 1e9)]
    for victims, strength, margin in pending:
        for name in field.lands if len(pending) < _MOST_CHAINS else ():
            if name in victims or _LUCKY * whole[name] > strength + 1:
                continue
            chain = (*victims, name)
            trade, left = field.spoils(chain).armies, strength - whole[name]
            worst = min(margin, left / (whole[name] + 4) ** 0.5)
            pending.append((chain, max(left, 0) + trade, worst))
            traded = sum(field.spoils(chain[: n + 1]).armies for n in range(len(chain)))
            if trade and traded > _LUCKY * sum(map(detour.__getitem__, chain)):
                to_do = max(rest - sum(whole[one] - detour[one] for one in chain), 0)
                yield min(worst, (left + trade - to_do) / (to_do + 4) ** 0.5), chain
