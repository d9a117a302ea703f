"""The best way for a player to reach a goal on the board."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..._board.goal_names import Names, goal_named
from ..._board.goals import Goal
from ..._board.languages import find_player
from ..._board.position import Position
from ..._board.territories import owners
from ..._combat.campaign import campaign
from ..._combat.engine import model_of
from ..._combat.steps import Step
from ..._core import limits
from ..._core.chances import settle
from ..._core.counts import count
from ..._core.errors import RiskError
from ..._core.frozen import FrozenMapping
from ..._core.result import Record, Result, context
from ..._dice.rules import Rules
from ..._scenario.scenario import (
    Scenario,
    Situation,
    position_as_it_stands,
    position_with_turns_settled,
)
from ..._search.battlefield import Battlefield, battlefield_for
from ..._search.out_of_reach import TOO_WEAK, why_not_all_targets
from ..._search.size_limits import SizeLimits, within_limits
from ..openings import checked_effort
from .first_routes import first_routes
from .moves import Leg, best_moves, legs
from .proof import SMALL_POSITION, perfected
from .proof_board import Forest, ProofBoard

_PLAN_LIMITS = SizeLimits("a plan", stack=limits.PLAN, garrison=limits.TABLE)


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
    likely_left: range = context()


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
    is_improvable: bool = context()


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
    reinforce = count(reinforce, "New armies", most=limits.PLAN, scope="in a plan")
    player = find_player(player, _owners(scenario), position_as_it_stands(scenario).setup.roster)
    position = position_with_turns_settled(scenario, player)
    goal = goal_named(position, player, continent=continent, eliminate=eliminate, take=take)
    if goal is None:
        raise RiskError(
            "Give at least one goal: a continent, a player to eliminate, or territories to take."
        )
    battlefield = battlefield_for(position, player, goal.targets(position, player), reinforce)
    nothing = _nothing(battlefield, goal)
    if not battlefield.targets:
        reason = f"The goal is already met: {player} holds all of it."
        return replace(nothing, win=1.0, reason=reason)
    if obstacle := why_not_all_targets(battlefield):
        return replace(nothing, reason=f"The goal cannot be reached: {obstacle}.")
    battlefield = within_limits(battlefield, _PLAN_LIMITS, needs_every_target=True)
    return _plan_of(battlefield, goal, checked_effort(effort))


def _plan_of(battlefield: Battlefield, goal: Goal, effort: float) -> Plan:
    """The best of the search's routes, with the best moves in, and then perfected by the proof."""
    routes = first_routes(battlefield, effort)

    def best_on(board: ProofBoard) -> tuple[Forest, bool]:
        return perfected(board, max(map(board.forest_of, routes), key=board.chance))

    board = ProofBoard(battlefield)
    forest, proven = best_on(board)
    moves = best_moves(board, forest)
    blitz = not model_of(battlefield.position.rules).roll_by_roll
    win = moves.win
    if win == 0 and not blitz:  # It may only be too small a chance for a double to hold.
        even = ProofBoard(battlefield, even=True)
        forest, _ = best_on(even)
        moves = best_moves(board, forest)
        win, proven = moves.win, proven and not moves.win
        moves = moves if win else best_moves(even, forest)
    could_help = blitz or len(battlefield.stacks) > 1
    plan = replace(_nothing(battlefield, goal), proven=proven, is_improvable=could_help)
    if moves.win == 0:
        return replace(
            plan,
            reason=_why_none(board, proven=proven and battlefield.has_every_route, blitz=blitz),
        )

    steps = legs(board, moves)
    can_fail = [leg.left[0] > 0 for leg in steps]
    if not all(can_fail):
        can_fail = [leg.left[0] > 0 for leg in legs(ProofBoard(battlefield, even=True), moves)]
    plan = replace(
        plan,
        win=settle(win, possible=True, certain=not any(can_fail)),
        attacks=tuple(_attack(battlefield, *both) for both in zip(steps, can_fail, strict=True)),
        reinforce=FrozenMapping(
            (battlefield.position.setup.names[stack], n)
            for stack, n in sorted(moves.placed.items())
            if n
        ),
        crossed=tuple(
            battlefield.names_of(
                leg.target for leg in steps if leg.target not in battlefield.targets
            )
        ),
        is_improvable=could_help and any(can_fail),
    )
    return _as_path(battlefield.position, plan)


def _owners(scenario: Situation) -> list[str]:
    """In the order that a scenario lists them."""
    if not isinstance(scenario, Scenario):
        return owners(position_as_it_stands(scenario))
    return list(dict.fromkeys(held.owner for held in scenario.territories.values() if held.owner))


def _nothing(battlefield: Battlefield, goal: Goal) -> Plan:
    rules, placed = battlefield.position.rules, FrozenMapping[str, int]()
    return Plan(battlefield.player, str(goal), 0.0, True, (), placed, (), None, None, rules, False)


def _why_none(board: ProofBoard, *, proven: bool, blitz: bool) -> str:
    if blitz:
        return (
            "No plan was found: with one blitz for each territory, the stacks in reach are too "
            "weak. Rolling by hand, or two stacks in turn, may still win."
        )
    # Where a stack can win with no loss, a second stack can do nothing that the first could not.
    is_settled = (
        proven
        and len(board.enemies) <= SMALL_POSITION
        and all(roll.counts[0] for plane in board.planes.values() for roll in plane.all_rolls)
    )
    return f"{'The goal cannot be reached' if is_settled else 'No plan was found'}: {TOO_WEAK}."


def _attack(battlefield: Battlefield, leg: Leg, can_fail: bool) -> Attack:
    running = leg.left[1:].cumsum()
    low, high = running.searchsorted([0.005 * running[-1], 0.995 * running[-1]]) + 1
    if not running[-1]:
        low, high = 2, len(running)
    return Attack(
        battlefield.position.setup.names[leg.source],
        battlefield.position.setup.names[leg.target],
        battlefield.enemies[leg.target],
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
