"""The best way for a player to reach a goal on the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..._combat.tactics import ALL_OUT
from ..._core import limits
from ..._core.counts import count
from ..._core.errors import RiskError, located
from ..._core.frozen import FrozenMapping
from ..._core.names import clean, find, fold, listing
from ..._core.result import Record, Result, context
from ..._dice.rules import Rules, with_modifiers
from ..._game.map import names_in
from ..._game.scenario import Scenario, check_scenario
from .moves import Order, orders_for
from .proof import perfected
from .search import good_plan
from .terrain import Terrain


@dataclass(frozen=True)
class Attack(Record):
    """One attack of a plan. `move_in` maps the attackers left to the number to move.

    `conquered` is the chance that the stack gets here and takes it.
    """

    source: str
    target: str
    defenders: int
    conquered: float
    move_in: Mapping[int, int]
    _likely_left: range = context()


@dataclass(frozen=True)
class Plan(Result):
    """Attacks in order, and the chance that all succeed.

    It is `proven` if no plan that takes the same territories does better. `path` is the plan as
    a path, if it is one. `reason` says why there are no attacks, if there are none.
    """

    _topic = "plan"
    player: str
    goal: str
    win: float
    proven: bool
    attacks: tuple[Attack, ...]
    reinforce: Mapping[str, int]
    crossed: tuple[str, ...]
    path: tuple[str, ...] | None
    reason: str | None
    rules: Rules = context()


def best_plan(
    scenario: Scenario,
    *,
    player: str,
    continent: str | None = None,
    eliminate: str | None = None,
    take: Iterable[str] | None = None,
    reinforce: int = 0,
) -> Plan:
    """The best way to take a `continent`, `eliminate` an opponent, or `take` some territories.

    `reinforce` new armies are placed first. Every battle is all-out, whatever the scenario's
    tactics. A goal already met wins with chance 1 and one out of reach with 0; neither raises.
    """
    check_scenario(scenario)
    reinforce = count(reinforce, "New armies", most=limits.STACK, scope="in a plan")
    player = find(player, _players(scenario), "player")
    goal, wanted = _goal(scenario, player, continent, eliminate, take)
    targets = [name for name in wanted if scenario.holding(name).owner != player]
    nothing = Plan(player, goal, 0.0, True, (), FrozenMapping(), (), None, None, scenario.rules)
    if not targets:
        holder = f"{player} holds all of it"
        if eliminate is not None:
            holder = (
                f"nobody of that name is on the board, only {listing(_players(scenario), 'and')}"
            )
        return replace(nothing, win=1.0, reason=f"The goal is already met: {holder}.")

    stacks, enemies = _in_play(scenario, player, targets, reinforce)
    spare = sum(stacks.values()) - len(stacks) + reinforce
    if cut_off := [name for name in targets if name not in enemies]:
        why = f"no stack of two or more armies has a way to {listing(cut_off)}"
        return replace(nothing, reason=f"The goal cannot be reached: {why}.")
    if spare < len(targets):
        why = f"{len(targets)} territories need an army each, and {player} can move only {spare}"
        return replace(nothing, reason=f"The goal cannot be reached: {why}.")

    names = [territory.name for territory in scenario.map.territories]
    terrain = _terrain(scenario, names, stacks, enemies, targets, reinforce)
    forest, proven = perfected(terrain, good_plan(terrain))
    win, placed, orders = orders_for(terrain, forest)
    if win == 0:
        verdict = "The goal cannot be reached" if proven else "No plan was found"
        why = "the stacks in reach are too weak for the way there, with these dice"
        return replace(nothing, proven=proven, reason=f"{verdict}: {why}.")
    attacks = tuple(_attack(scenario, names, order) for order in orders)
    plan = replace(
        nothing,
        win=win,
        proven=proven,
        attacks=attacks,
        reinforce=FrozenMapping((names[stack], n) for stack, n in sorted(placed.items()) if n),
        crossed=tuple(attack.target for attack in attacks if attack.target not in targets),
    )
    return _as_path(scenario, plan)


def _players(scenario: Scenario) -> list[str]:
    return list(dict.fromkeys(held.owner for held in scenario.territories.values() if held.owner))


def _goal(
    scenario: Scenario,
    player: str,
    continent: str | None,
    eliminate: str | None,
    take: Iterable[str] | None,
) -> tuple[str, list[str]]:
    """The goal in words, and the territories it calls for."""
    board = scenario.map
    if sum(goal is not None for goal in (continent, eliminate, take)) != 1:
        raise RiskError(
            "Give one goal: a continent, a player to eliminate, or territories to take."
        )
    if continent is not None:
        name = board.continent(continent).name
        return f"take {name}", [t.name for t in board.territories if t.continent == name]
    if eliminate is not None:
        name, players = clean(eliminate, "A player"), _players(scenario)
        if any(fold(p).startswith(fold(name)) for p in players):  # Else they are already out.
            name = find(name, players, "player")
        if name == player:
            raise RiskError(f"{player} cannot eliminate {player}. Name an opponent.")
        return f"eliminate {name}", [
            t for t, held in scenario.territories.items() if held.owner == name
        ]
    names = list(dict.fromkeys(board.territory(name).name for name in names_in(board, take)))
    if not names:
        raise RiskError("Name at least one territory to take.")
    return f"take {listing(names, 'and', 5)}", names


def _in_play(
    scenario: Scenario, player: str, targets: list[str], reinforce: int
) -> tuple[dict[str, int], set[str]]:
    """The stacks and the enemy territories that lie on some way to a target."""
    borders = {territory.name: territory.borders for territory in scenario.map.territories}
    held = {name: scenario.holding(name) for name in borders}
    entries: dict[str, list[str]] = {name: [] for name in borders}
    for name, exits in borders.items():
        for other in exits:
            entries[other].append(name)

    def ways_through(enemies: set[str]) -> tuple[dict[str, int], set[str]]:
        useful = _spread(enemies.intersection(targets), entries, enemies)
        stacks = {
            name: holding.armies
            for name, holding in held.items()
            if holding.owner == player
            and holding.armies + reinforce > 1
            and useful.intersection(borders[name])
        }
        return stacks, _spread(stacks, borders, useful) - stacks.keys()

    stacks, enemies = ways_through({name for name in held if held[name].owner != player})
    huge = sorted(name for name in enemies if held[name].armies > limits.TABLE)
    if huge and enemies.issuperset(targets):
        stacks, enemies = ways_through(enemies.difference(huge))
        if not enemies.issuperset(targets):
            raise RiskError(
                f"The way to this goal runs through {listing(huge)}, past the limit of "
                f'{limits.TABLE:,} defenders in a plan. "risk path" can work out a route you name.'
            )
    for name, armies in stacks.items():
        if armies > limits.STACK:
            raise RiskError(
                f"{name} has {armies:,} armies, past the limit of {limits.STACK} in a stack that a "
                f"plan could use. To plan, give it {limits.STACK} or fewer in the position."
            )
    return stacks, enemies


def _spread(
    starts: Iterable[str], links: Mapping[str, Iterable[str]], within: set[str]
) -> set[str]:
    reached, pending = set(starts), list(starts)
    while pending:
        fresh = within.intersection(links[pending.pop()]) - reached
        reached |= fresh
        pending += fresh
    return reached


def _terrain(
    scenario: Scenario,
    names: list[str],
    stacks: dict[str, int],
    enemies: set[str],
    targets: list[str],
    reinforce: int,
) -> Terrain:
    index = {name: number for number, name in enumerate(names)}
    battles = {}
    for name in filter(enemies.__contains__, names):
        held = scenario.holding(name)
        with located(name):
            battles[index[name]] = held.armies, with_modifiers(scenario.rules, held.modifiers)
    return Terrain(
        [[index[name] for name in territory.borders] for territory in scenario.map.territories],
        {index[name]: armies for name, armies in stacks.items()},
        battles,
        frozenset(sorted(index[name] for name in targets)),
        reinforce,
    )


def _attack(scenario: Scenario, names: list[str], order: Order) -> Attack:
    target, running = names[order.target], order.left[1:].cumsum()
    low, high = running.searchsorted([0.005 * running[-1], 0.995 * running[-1]]) + 1
    return Attack(
        names[order.source],
        target,
        scenario.holding(target).armies,
        order.conquered,
        FrozenMapping(enumerate(order.moves[2:].tolist(), start=2)),
        range(max(int(low), 2), int(high) + 1),
    )


def _as_path(scenario: Scenario, plan: Plan) -> Plan:
    """A plan with no fork is a campaign, and takes its figures from there to the last digit."""
    path = (plan.attacks[0].source, *(attack.target for attack in plan.attacks))
    if path[:-1] != tuple(attack.source for attack in plan.attacks) or len(path) > limits.STAGES:
        return plan
    start = scenario.holding(path[0])
    stack = replace(start, armies=start.armies + plan.reinforce.get(path[0], 0))
    held = {**scenario.territories, path[0]: stack}
    try:
        odds = replace(scenario, territories=held, path=path, tactics=ALL_OUT).campaign()
    except RiskError:  # More defenders than a campaign allows.
        return plan
    attacks = tuple(
        replace(attack, conquered=stage.conquered)
        for attack, stage in zip(plan.attacks, odds.stages, strict=True)
    )
    return replace(plan, win=odds.win, attacks=attacks, path=path)
