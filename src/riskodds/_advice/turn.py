"""The best turn found, for a goal or for the game: a placing, and a list of orders.

It is a view of the `analysis`: its advised candidate, or its likeliest plan for one goal.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from .._board.goal_names import Names, goal_named, names_given
from .._board.goals import Goal
from .._board.position import Position
from .._board.territories import vacant
from .._board.winning import refuse_if_won, unusual_way_to_win, winner_of
from .._core import limits
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import listing
from .._core.places import unmarked
from .._core.result import OPTIONAL, Record, Result, context
from .._game.moves import Fortify, Move
from .._game.reinforcements import Reinforcements
from .._game.state import State
from .._scenario.scenario import Situation
from .._search.battlefield import Battlefield
from .._search.goal_search import GoalSearch
from .._search.turn_plans import TurnPlan
from .analysis.analysis import Analysis, DraftAnalysis, analysis_of
from .analysis.candidate import Candidate
from .analysis.goal_answers import GoalAnswer
from .analysis.keeping import best_keeping, threats_to
from .analysis.purposes import alternatives_to
from .analysis.reasons import Consequences, why
from .cheapest import cheapest
from .following import PlanFollower
from .need import wanted_chances
from .openings import TurnOpening
from .orders import Kill, Order, fortify_of, kills_of, orders_of, placing_by_name
from .threats.threats import Threat, gravest, threat_of

NO_ATTACK = "make no attack"
"""The goal of a turn that only places and fortifies."""
_NOTABLE_THREAT = 0.01


@dataclass(frozen=True, kw_only=True)
class Alternative(Record):
    """Another turn: its `goal`, the chance of that, its `estimate`, and `why` it differs."""

    goal: str
    win: float
    estimate: float
    why: str
    planned_goal: Goal = context()
    marked_why: str = context()


@dataclass(frozen=True, kw_only=True)
class Turn(Result):
    """So many `sets` to trade, where to `reinforce`, and `orders` to follow.

    `win` is the exact chance that they meet the `goal`, with the trades that the `kills` force. The
    goal takes the first `orders_for_goal` of them, and any more are made with what is left.
    `reason` says why there are no orders, if there are none. If a conquest was waiting for its
    armies, `move_in` go in before anything else.

    On a whole board it has the `estimate` of winning the game after it, and the same if the goal is
    met, if it is not, and with no attack. `fortify` is for a typical ending in which it is met,
    and so are the `later_fortify` moves of a game that allows several.

    A turn with no goal given also has `why` it is advised, its `alternatives`, and the worst
    `threat` that it leaves. If it was asked to keep some land, `kept` is the chance that the land
    survives the worst attack found, and `estimate_if_not_kept` is that of the usual advice.
    """

    player: str
    goal: str
    win: float = 0.0
    reinforce: Mapping[str, int] = FrozenMapping()
    orders: tuple[Order, ...] = ()
    orders_for_goal: int = 0
    kills: tuple[Kill, ...] = ()
    mean_losses_if_won: float | None = None
    new_armies: int
    sets: int
    move_in: int | None = field(default=None, metadata=OPTIONAL)
    fortify: Fortify | None = None
    later_fortify: tuple[Fortify, ...] | None = field(default=None, metadata=OPTIONAL)
    estimate: float | None = None
    estimate_if_won: float | None = None
    estimate_if_lost: float | None = None
    estimate_if_passing: float | None = None
    why: str | None = None
    alternatives: tuple[Alternative, ...] = ()
    kept: float | None = field(default=None, metadata=OPTIONAL)
    estimate_if_not_kept: float | None = field(default=None, metadata=OPTIONAL)
    threat: Threat | None = None
    reason: str | None = None
    win_by: str | None = field(default=None, metadata=OPTIONAL)
    empty: tuple[str, ...]
    opening: TurnOpening = context()
    planned_goal: Goal = context()
    plan: TurnPlan = context(TurnPlan())
    candidate: Candidate | None = context(None)
    wanted_chance: float | None = context(None)
    is_advised: bool = context(False)
    """Whether the analysis chose the goal, because the user gave none."""
    ends_in_trade: bool = context(False)
    best_chance_of_goal: float = context(0.0)
    kept_land: tuple[str, ...] = context(())
    marked_why: str = context("")
    consequences: Consequences | None = context(None)

    @property
    def position(self) -> Position:
        """The position that the orders start from, before any trade."""
        return self.opening.state.position

    @property
    def reinforcements(self) -> Reinforcements:
        return self.opening.reinforcements

    @property
    def typical_end(self) -> Position | None:
        """The position after a typical turn that meets the goal, if the board is whole."""
        return self.candidate.typical_end if self.candidate else None

    def next_move(self, state: State) -> Move:
        """Return the legal move that carries this turn on from `state`, until the turn ends.

        Once the orders are done, it fortifies as suits the real board. Raises `RiskError` if it is
        another player's move, or the game is over.
        """
        return self.follower.next_move(state)

    @cached_property
    def follower(self) -> PlanFollower:
        """What turns this plan into moves. It stops at the goal, unless orders go on past that."""
        stops_at_goal = self.orders_for_goal == len(self.orders)
        goal = self.planned_goal if stops_at_goal else None
        return PlanFollower(self.opening, self.plan, goal, self.candidate)


def best_turn(
    scenario: Situation,
    *,
    player: str,
    continent: Names = None,
    eliminate: Names = None,
    take: Names = None,
    break_continent: str | None = None,
    card: bool = False,
    hold_territories: int | None = None,
    hold_continents: int | None = None,
    keep: Names = None,
    reinforce: int | None = None,
    chance: float | str | None = None,
    effort: float = 1,
) -> Turn:
    """The likeliest turn found for a goal; or with no goal, the best found for winning the game.

    A goal is to take each `continent`, `eliminate` each opponent, `take` each territory named, and
    hold any so many territories or continents; or to `break_continent`; or to win a `card`. With no
    goal, the turn may be asked to `keep` some continents or territories safe.

    The new armies are those that the player is sure of, or `reinforce`, or the fewest found that
    reach `chance`. An `effort` of 2 tries twice as many lists of orders. The same input always
    gives the same turn.
    """
    analysis = analysis_of(scenario, player, reinforce, effort)
    goal = goal_named(
        analysis.position,
        analysis.player,
        continent=continent,
        eliminate=eliminate,
        take=take,
        break_continent=break_continent,
        card=card,
        hold_territories=hold_territories,
        hold_continents=hold_continents,
    )
    if goal is None:
        if chance is not None:
            raise RiskError("A wanted chance needs a goal to be the chance of.")
        return _advised_turn(analysis, names_given(keep, "continent or territory to keep"))
    refuse_if_won(analysis.position)
    if keep is not None:
        raise RiskError("Land to keep goes with the advised turn. Leave out the goal.")
    if chance is None:
        return _turn_for(goal, analysis)
    if reinforce is not None:
        raise RiskError("Give the new armies or a wanted chance, not both.")
    return _cheapest_turn_for(goal, analysis, chance)


def draft_of_turn(analysis: Analysis) -> Turn:
    """Return a quick guess at the advised turn, for the page to show while the search goes on."""
    return _advised_turn(DraftAnalysis(analysis.openings, analysis.effort), keep=())


def turn_with_no_attack(analysis: Analysis) -> Turn:
    """Return the best turn that only places and fortifies. The board must be whole."""
    candidate = analysis.no_attack
    if candidate is None:
        raise RiskError("A turn with no attack can be judged only on a whole board.")
    consequences = Consequences(candidate, analysis.effort)
    return _with_estimates(_turn_of_candidate(candidate), consequences, candidate)


def turn_of(answer: GoalAnswer, goal: Goal) -> Turn:
    """Return the turn that spells out what a search found, or that says why it found nothing."""
    turn, found = _bare_turn(answer.opening, goal), answer.found
    if answer.search.is_met:
        how_much = "enough" if goal.hold_territories or goal.hold_continents else "all of it"
        reason = f"The goal is already met: {turn.player} holds {how_much}."
        return replace(turn, win=1.0, mean_losses_if_won=0.0, reason=reason)
    if answer.obstacle:
        return replace(turn, reason=f"It cannot be done: {answer.obstacle}.")
    if found is None:
        return replace(turn, reason="No way was found: the stacks in reach seem too weak.")
    turn = replace(
        turn, win=found.win, mean_losses_if_won=found.losses, orders_for_goal=len(found.plan.orders)
    )
    return _with_plan(turn, found.battlefield, found.plan)


def _advised_turn(analysis: Analysis, keep: Sequence[str]) -> Turn:
    """Return the advised candidate, or the best that keeps some land, with its reasons."""
    threats = threats_to(keep, analysis.position, analysis.player)
    advised = analysis.advised
    if not threats or winner_of(analysis.position):
        return _explained(advised, analysis)
    keeping = best_keeping(analysis, threats)
    return replace(
        _explained(keeping.candidate, analysis),
        kept=keeping.kept,
        estimate_if_not_kept=advised.estimate,
        kept_land=tuple(str(threat.name) for threat in threats),
    )


def _explained(candidate: Candidate, analysis: Analysis) -> Turn:
    """Return the candidate as a turn, with why it is advised, and what else could be done."""
    consequences = Consequences(candidate, analysis.effort, is_advised=True)
    turn = _with_estimates(_turn_of_candidate(candidate), consequences, analysis.no_attack)
    if winner := winner_of(analysis.position):
        return replace(turn, fortify=None, reason=f"The game is over: {winner} has won.")
    others = [
        Consequences(alternative, analysis.effort)
        for alternative in alternatives_to(candidate, analysis.candidates)
    ]
    next_best = max(others, key=lambda other: other.candidate.estimate, default=None)
    reasons = why(consequences, next_best)
    dangers = consequences.dangers.values()
    return replace(
        turn,
        why=unmarked(reasons),
        marked_why=reasons,
        alternatives=tuple(
            _alternative(
                other.candidate,
                analysis.best_chance_of(other.candidate),
                why(other, consequences, with_threats=other is next_best),
            )
            for other in others
        ),
        best_chance_of_goal=analysis.best_chance_of(candidate),
        threat=gravest(threat_of(danger) for danger in dangers if danger.win >= _NOTABLE_THREAT),
    )


def _alternative(candidate: Candidate, chance: float, reasons: str) -> Alternative:
    """Return a candidate that was not advised as users see it, with the `reasons` for it."""
    return Alternative(
        goal=str(candidate.goal) if candidate.plan.orders else NO_ATTACK,
        win=chance,
        estimate=candidate.estimate,
        why=unmarked(reasons),
        planned_goal=candidate.goal,
        marked_why=reasons,
    )


def _turn_for(goal: Goal, analysis: Analysis) -> Turn:
    """Return the likeliest turn for a goal, with its estimates if the board is whole."""
    answer = analysis.answer(goal)
    _refuse_unlisted(answer.search, goal)
    candidates = analysis.candidates_for(goal)
    consequences = Consequences(candidates[0], analysis.effort) if candidates else None
    return _with_estimates(turn_of(answer, goal), consequences, analysis.no_attack)


def _cheapest_turn_for(goal: Goal, analysis: Analysis, chance: float | str) -> Turn:
    """Return the turn that reaches a wanted chance of the goal with the fewest new armies found."""
    wanted, *more = wanted_chances(chance)
    if more:
        raise RiskError("A turn takes one wanted chance.")
    _refuse_unlisted(GoalSearch(analysis.position, analysis.player, goal, limits.STACK), goal)
    answer = cheapest(goal, analysis.openings[0], wanted, analysis.effort)
    candidate = answer.as_candidate()
    consequences = Consequences(candidate, analysis.effort) if candidate else None
    no_attack = Analysis([answer.opening], analysis.effort).no_attack
    turn = replace(turn_of(answer, goal), wanted_chance=wanted)
    return _with_estimates(turn, consequences, no_attack)


def _bare_turn(opening: TurnOpening, goal: Goal) -> Turn:
    """Return a turn that has its opening and its goal, and no orders yet."""
    position = opening.state.position
    return Turn(
        player=opening.state.player,
        goal=str(goal),
        new_armies=opening.reinforcements.armies,
        sets=opening.reinforcements.sets,
        move_in=opening.move_in,
        win_by=unusual_way_to_win(position),
        empty=vacant(position),
        opening=opening,
        planned_goal=goal,
    )


def _turn_of_candidate(candidate: Candidate) -> Turn:
    """Return a candidate of the analysis as a turn to show, with its orders spelt out.

    The user gave no goal, so the turn is marked as advised, and its goal is the candidate's own.
    """
    turn = replace(
        _bare_turn(candidate.opening, candidate.goal),
        win=candidate.win,
        mean_losses_if_won=candidate.losses,
        orders_for_goal=candidate.orders_for_goal,
        is_advised=True,
    )
    if not candidate.plan.orders:
        turn = replace(turn, goal=NO_ATTACK, reason="No attack was found that is worth making.")
    return _with_plan(turn, candidate.battlefield, candidate.plan)


def _with_plan(turn: Turn, battlefield: Battlefield | None, plan: TurnPlan) -> Turn:
    """Return the turn with the plan's placing, orders and kills, with names for numbers."""
    return replace(
        turn,
        plan=plan,
        reinforce=placing_by_name(turn.position, plan.placed),
        orders=orders_of(battlefield, plan) if battlefield else (),
        kills=kills_of(turn.position, plan),
    )


def _with_estimates(
    turn: Turn, consequences: Consequences | None, no_attack: Candidate | None
) -> Turn:
    """Return the turn with its estimates and its fortifying move, where the board has them."""
    if no_attack:
        turn = replace(turn, estimate_if_passing=no_attack.estimate)
    if consequences is None:
        return turn
    candidate = consequences.candidate
    # After a trade the turn goes on, so it is too soon to say how to fortify.
    is_over = not consequences.ends_in_trade
    transfers = candidate.if_won.transfers if candidate.if_won and is_over else ()
    moves = [move for transfer in transfers if (move := fortify_of(turn.position, transfer))]
    return replace(
        turn,
        candidate=candidate,
        consequences=consequences,
        fortify=moves[0] if moves else None,
        later_fortify=tuple(moves[1:]) or None,
        estimate=candidate.estimate,
        estimate_if_won=candidate.estimate_after(candidate.if_won),
        estimate_if_lost=candidate.estimate_after(candidate.if_lost),
        ends_in_trade=consequences.ends_in_trade,
    )


def _refuse_unlisted(search: GoalSearch, goal: Goal) -> None:
    """Raise `RiskError` if the goal needs a territory of which the position says nothing."""
    if search.unlisted:
        names = listing(search.unlisted, "and", 6)
        if goal.hold_territories or goal.hold_continents:  # Other land might do as well.
            names = f"land such as {listing(search.unlisted[:2], 'and')}"
        are = "are" if len(search.unlisted) > 1 else "is"
        raise RiskError(
            f"To {goal}, {search.battlefield.player} needs {names}, which {are} not listed in the "
            "position. Add who holds each, or 0 armies for one that is empty."
        )
