"""The best way for a player to reach a goal on the board."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..._board.goals import Goal, Names, goal_of
from ..._board.languages import find_player
from ..._board.position import Position, owners
from ..._combat.campaign import campaign
from ..._combat.engine import model_of
from ..._combat.steps import Step
from ..._core import limits
from ..._core.chances import settle
from ..._core.counts import count
from ..._core.errors import RiskError
from ..._core.frozen import FrozenMapping
from ..._core.names import listing
from ..._core.result import Record, Result, context
from ..._dice.rules import Rules
from ..._scenario.scenario import Scenario, Situation, position_in
from ..._search.front import Front
from ..._search.goal import GoalSearch
from ..._search.reach import TOO_WEAK
from ..starts import checked_effort
from .moves import Leg, best_moves, legs
from .proof import SMALL_POSITION, perfected
from .terrain import Forest, Terrain

_FINALISTS = 12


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
    """Attacks in order, one for each territory, and the chance that all succeed.

    It is `proven` if no such plan that takes the same territories does better. `path` is the plan
    as a path, if it is one. `reason` says why there are no attacks, if there are none.
    """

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
    _is_improvable: bool = context()


def best_plan(
    scenario: Situation,
    *,
    player: str,
    continent: Names = None,
    eliminate: Names = None,
    take: Names = None,
    reinforce: int = 0,
    effort: float = 1,
) -> Plan:
    """The best way to a goal with one attacker for each territory.

    The goal is to take each `continent`, `eliminate` each opponent and `take` each territory named.
    `reinforce` new armies are placed first. Every battle is all-out, whatever the scenario's
    tactics. A goal already met wins with chance 1 and one out of reach with 0; neither raises.
    """
    position = position_in(scenario)
    reinforce = count(reinforce, "New armies", most=limits.PLAN, scope="in a plan")
    player = find_player(player, _owners(scenario), position.setting.roster)
    goal = goal_of(position, player, continent, eliminate, take)
    search = GoalSearch(position, player, goal, reinforce, plan=True)
    nothing = _nothing(search.front, goal)
    if search.is_met:
        return replace(nothing, win=1.0, reason=already_met(goal, player, _owners(scenario)))
    if search.obstacle:
        return replace(nothing, reason=f"The goal cannot be reached: {search.obstacle}.")
    return _plan_of(search, checked_effort(effort))


def _plan_of(search: GoalSearch, effort: float) -> Plan:
    """The best of the search's plays, with the best moves in, and then perfected by the proof."""
    front, goal = search.front, search.goal
    plays = [search.judge.play_of(sketch) for sketch in search.sketches(effort)[:_FINALISTS]]

    def best_on(terrain: Terrain) -> tuple[Forest, bool]:
        return perfected(
            terrain, max((terrain.forest_of(one.orders) for one in plays), key=terrain.chance)
        )

    terrain = Terrain(front)
    forest, proven = best_on(terrain)
    moves = best_moves(terrain, forest)
    blitz = not model_of(front.position.rules).roll_by_roll
    win = moves.win
    if win == 0 and not blitz:  # It may only be too small a chance for a double to hold.
        even = Terrain(front, even=True)
        forest, _ = best_on(even)
        moves = best_moves(terrain, forest)
        win, proven = moves.win, proven and not moves.win
        moves = moves if win else best_moves(even, forest)
    proven = proven and (not front.ways_in or win == 1)  # Another border might have done better.
    could_help = blitz or len(front.stacks) > 1
    plan = replace(_nothing(front, goal), proven=proven, _is_improvable=could_help)
    if moves.win == 0:
        return replace(
            plan, reason=_why_none(terrain, proven=proven and front.has_every_route, blitz=blitz)
        )

    steps = legs(terrain, moves)
    can_fail = [leg.left[0] > 0 for leg in steps]
    if not all(can_fail):
        can_fail = [leg.left[0] > 0 for leg in legs(Terrain(front, even=True), moves)]
    plan = replace(
        plan,
        win=settle(win, possible=True, certain=not any(can_fail)),
        attacks=tuple(_attack(front, *both) for both in zip(steps, can_fail, strict=True)),
        reinforce=FrozenMapping(
            (front.setting.names[stack], n) for stack, n in sorted(moves.placed.items()) if n
        ),
        crossed=tuple(front.named(leg.target for leg in steps if leg.target not in front.targets)),
        _is_improvable=could_help and any(can_fail),
    )
    return _as_path(front.position, plan)


def already_met(goal: Goal, player: str, on_board: list[str]) -> str:
    whys = [f"{player} holds all of it"] if goal.continents or goal.territories else []
    if goal.victims:
        whys.append(f"nobody of that name is on the board, only {listing(on_board, 'and')}")
    return f"The goal is already met: {', and '.join(whys)}."


def _owners(scenario: Situation) -> list[str]:
    """In the order that a scenario lists them."""
    if not isinstance(scenario, Scenario):
        return owners(position_in(scenario))
    return list(dict.fromkeys(held.owner for held in scenario.territories.values() if held.owner))


def _nothing(front: Front, goal: Goal) -> Plan:
    rules, placed = front.position.rules, FrozenMapping[str, int]()
    return Plan(front.player, str(goal), 0.0, True, (), placed, (), None, None, rules, False)


def _why_none(terrain: Terrain, *, proven: bool, blitz: bool) -> str:
    if blitz:
        return (
            "No plan was found: with one blitz for each territory, the stacks in reach are too "
            "weak. Rolling by hand, or two stacks in turn, may still win."
        )
    # Where a stack can win with no loss, a second stack can do nothing that the first could not.
    is_settled = (
        proven
        and len(terrain.enemies) <= SMALL_POSITION
        and all(roll.counts[0] for plane in terrain.planes.values() for roll in plane.all_rolls)
    )
    return f"{'The goal cannot be reached' if is_settled else 'No plan was found'}: {TOO_WEAK}."


def _attack(front: Front, leg: Leg, can_fail: bool) -> Attack:
    running = leg.left[1:].cumsum()
    low, high = running.searchsorted([0.005 * running[-1], 0.995 * running[-1]]) + 1
    if not running[-1]:
        low, high = 2, len(running)
    return Attack(
        front.setting.names[leg.source],
        front.setting.names[leg.target],
        front.enemies[leg.target],
        settle(leg.left[1:].sum(), possible=True, certain=not can_fail),
        FrozenMapping(enumerate(leg.moves[2:].tolist(), start=2)),
        range(max(int(low), 2), int(high) + 1),
    )


def _as_path(position: Position, plan: Plan) -> Plan:
    """A plan with no fork is a campaign, and takes its figures from there to the last digit."""
    path = (plan.attacks[0].source, *(attack.target for attack in plan.attacks))
    if path[:-1] != tuple(attack.source for attack in plan.attacks) or len(path) > limits.STAGES:
        return plan
    stack = position.armies(path[0]) + plan.reinforce.get(path[0], 0)
    steps = [
        Step(held.armies, modifiers=held.modifiers) for held in map(position.holding, path[1:])
    ]
    try:
        odds = campaign(stack, steps, rules=position.rules)
    except RiskError:  # More defenders than a campaign allows.
        return plan
    attacks = tuple(
        replace(attack, conquered=stage.conquered)
        for attack, stage in zip(plan.attacks, odds.stages, strict=True)
    )
    return replace(plan, win=odds.win, attacks=attacks, path=path)
