"""The best route to a goal: a plan that attacks each territory once, from one source.

The search suggests a few routes. The best of them is perfected by the proof, and is then spelled
out with names, moves in and chances.
"""

from collections.abc import Mapping, Sequence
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
from ..._search.attack_lists import Attack as ListedAttack
from ..._search.battlefield import Battlefield, battlefield_for
from ..._search.out_of_reach import TOO_WEAK, why_not_all_targets
from ..._search.size_limits import SizeLimits, within_limits
from ..openings import checked_effort
from .first_routes import first_routes
from .moves import Leg, Moves, best_moves, legs
from .proof import SMALL_POSITION, perfected
from .proof_board import Forest, ProofBoard

_PLAN_LIMITS = SizeLimits("a plan", stack=limits.PLAN, garrison=limits.TABLE)
_UNLIKELY_TAIL = 0.005
"""An attack's `likely_left` leaves out this share of its conquests at each end."""
_FEWEST_AFTER_A_CONQUEST = 2
"""One army stays home, and at least one moves in."""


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
    nothing = _plan_with_no_attacks(battlefield, goal)
    if not battlefield.targets:
        reason = f"The goal is already met: {player} holds all of it."
        return replace(nothing, win=1.0, reason=reason)
    if obstacle := why_not_all_targets(battlefield):
        return replace(nothing, reason=f"The goal cannot be reached: {obstacle}.")
    battlefield = within_limits(battlefield, _PLAN_LIMITS, needs_every_target=True)
    return _plan_of(battlefield, goal, checked_effort(effort))


def _plan_of(battlefield: Battlefield, goal: Goal, effort: float) -> Plan:
    """Return the best plan that is found for a goal whose targets are all within reach.

    The search suggests routes, the proof perfects the best, and its placing and moves in are then
    worked out exactly.
    """
    routes = first_routes(battlefield, effort)
    proof_board = ProofBoard(battlefield)
    forest, proven = _best_forest(proof_board, routes)
    moves = best_moves(proof_board, forest)
    win = moves.win
    is_blitz = not model_of(battlefield.position.rules).roll_by_roll
    if win == 0 and not is_blitz:
        # The chance may only be too small for a float to hold, so ask what is possible at all.
        even_board = ProofBoard(battlefield, even=True)
        forest, _ = _best_forest(even_board, routes)
        moves = best_moves(proof_board, forest)
        win = moves.win
        if win == 0:
            moves = best_moves(even_board, forest)
        else:
            proven = False  # This plan was chosen for being possible, and not for its chance.

    # Rolling by hand, or a second stack on the same target, is beyond what a plan may do.
    is_improvable = is_blitz or len(battlefield.stacks) > 1
    plan = replace(
        _plan_with_no_attacks(battlefield, goal), proven=proven, is_improvable=is_improvable
    )
    if moves.win == 0:
        tried_everything = proven and battlefield.has_every_route
        reason = _why_no_plan(proof_board, tried_everything=tried_everything, is_blitz=is_blitz)
        return replace(plan, reason=reason)
    plan = _with_attacks(plan, battlefield, proof_board, moves, win=win)
    return _with_path(battlefield.position, plan)


def _best_forest(
    proof_board: ProofBoard, routes: Sequence[Sequence[ListedAttack]]
) -> tuple[Forest, bool]:
    """Return the best of `routes` once the proof has perfected it, and whether it is proven.

    This chooses the attacks that `risk plan` shows. The search only suggests the `routes`, and the
    proof then finds a likelier one, or shows that there is none, if its work allows.
    """
    forests = [proof_board.forest_of(route) for route in routes]
    return perfected(proof_board, max(forests, key=proof_board.chance))


def _with_attacks(
    plan: Plan, battlefield: Battlefield, proof_board: ProofBoard, moves: Moves, *, win: float
) -> Plan:
    """Return `plan` with its chance, its attacks and its placing filled in from `moves`.

    This is the step that puts a route into the names and figures that a user sees. The plan is
    called certain only if no attack can fail at all, and not if failure merely rounds to 0.
    """
    plan_legs = legs(proof_board, moves)
    can_fail = [leg.can_fail for leg in plan_legs]
    if not all(can_fail):
        # A chance of failing may have rounded to 0, so ask whether failing is possible at all.
        even_board = ProofBoard(battlefield, even=True)
        can_fail = [leg.can_fail for leg in legs(even_board, moves)]
    attacks = [
        _attack_of(battlefield, leg, can_fail=leg_can_fail)
        for leg, leg_can_fail in zip(plan_legs, can_fail, strict=True)
    ]
    names = battlefield.position.setup.names
    placed = {names[stack]: armies for stack, armies in sorted(moves.placed.items()) if armies}
    crossed = [leg.target for leg in plan_legs if leg.target not in battlefield.targets]
    return replace(
        plan,
        win=settle(win, possible=True, certain=not any(can_fail)),
        attacks=tuple(attacks),
        reinforce=FrozenMapping(placed),
        crossed=tuple(battlefield.names_of(crossed)),
        is_improvable=plan.is_improvable and any(can_fail),
    )


def _owners(scenario: Situation) -> list[str]:
    """Return everyone who holds a territory, in the order in which the scenario lists them.

    The player whom the user names for a plan is looked up among these.
    """
    if not isinstance(scenario, Scenario):
        return owners(position_as_it_stands(scenario))
    holdings = scenario.territories.values()
    return list(dict.fromkeys(holding.owner for holding in holdings if holding.owner))


def _plan_with_no_attacks(battlefield: Battlefield, goal: Goal) -> Plan:
    """Return a plan with no attacks and no chance, from which every answer is built."""
    return Plan(
        player=battlefield.player,
        goal=str(goal),
        win=0.0,
        proven=True,
        attacks=(),
        reinforce=FrozenMapping(),
        crossed=(),
        path=None,
        reason=None,
        rules=battlefield.position.rules,
        is_improvable=False,
    )


def _why_no_plan(proof_board: ProofBoard, *, tried_everything: bool, is_blitz: bool) -> str:
    """Return the sentence that tells the user why `risk plan` has no attacks to show.

    It says that the goal cannot be reached only where that is certain: every route was tried, in a
    position small enough for that. Otherwise it says only that no plan was found.
    """
    if is_blitz:
        return (
            "No plan was found: with one blitz for each territory, the stacks in reach are too "
            "weak. Rolling by hand, or two stacks in turn, may still win."
        )
    # Where a stack can win with no loss, a second stack can do nothing that the first could not.
    if (
        tried_everything
        and len(proof_board.enemies) <= SMALL_POSITION
        and _can_win_unhurt(proof_board)
    ):
        return f"The goal cannot be reached: {TOO_WEAK}."
    return f"No plan was found: {TOO_WEAK}."


def _can_win_unhurt(proof_board: ProofBoard) -> bool:
    """Return whether every roll against every enemy has some throw that costs no attacker.

    Only then does finding no route show that the goal cannot be reached at all.
    """
    return all(roll.counts[0] for plane in proof_board.planes.values() for roll in plane.all_rolls)


def _attack_of(battlefield: Battlefield, leg: Leg, *, can_fail: bool) -> Attack:
    """Return one attack of a route as the user sees it, with names and a table for moving in."""
    names = battlefield.position.setup.names
    moves_in = leg.moves[_FEWEST_AFTER_A_CONQUEST:].tolist()
    return Attack(
        source=names[leg.source],
        target=names[leg.target],
        defenders=battlefield.enemies[leg.target],
        conquered=settle(leg.left[1:].sum(), possible=True, certain=not can_fail),
        move_in=FrozenMapping(enumerate(moves_in, start=_FEWEST_AFTER_A_CONQUEST)),
        likely_left=_likely_left(leg),
    )


def _likely_left(leg: Leg) -> range:
    """Return the numbers of attackers that a conquest is likely to leave, for a report to show.

    The table for moving in has a row for every number, which is too many to print. So the rarest at
    each end are left out. `leg.left[n]` is the chance that `n` attackers are left.
    """
    running_total = leg.left[1:].cumsum()
    conquered = running_total[-1]
    if not conquered:  # The chances are too small to compare, so every number is shown.
        return range(_FEWEST_AFTER_A_CONQUEST, len(running_total) + 1)
    cutoffs = [_UNLIKELY_TAIL * conquered, (1 - _UNLIKELY_TAIL) * conquered]
    fewest, most = running_total.searchsorted(cutoffs) + 1
    return range(max(int(fewest), _FEWEST_AFTER_A_CONQUEST), int(most) + 1)


def _with_path(position: Position, plan: Plan) -> Plan:
    """Return `plan` with its `path`, if it is one march with no fork, and otherwise unchanged.

    Such a plan is a campaign. It takes its chances from there, so both agree to the last digit.
    """
    path = (plan.attacks[0].source, *(attack.target for attack in plan.attacks))
    sources = tuple(attack.source for attack in plan.attacks)
    if sources != path[:-1] or len(path) > limits.STAGES:
        return plan
    stack = position.armies(path[0]) + plan.reinforce.get(path[0], 0)
    holdings = [position.holding(target) for target in path[1:]]
    steps = [Step(holding.armies, modifiers=holding.modifiers) for holding in holdings]
    try:
        odds = campaign(stack, steps, rules=position.rules)
    except RiskError:  # There are more defenders than a campaign allows.
        return plan
    attacks = tuple(
        replace(attack, conquered=stage.conquered)
        for attack, stage in zip(plan.attacks, odds.stages, strict=True)
    )
    return replace(plan, win=odds.win, attacks=attacks, path=path)
