"""Where a question about a turn starts from, and the search that all such questions share."""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.goals import Goal, every_goal
from .._board.position import Position
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted, warn
from .._dice.editions import EDITIONS
from .._estimate.estimator import Estimator, why_no_estimate
from .._estimate.network import Weights
from .._game.moves import MoveIn
from .._game.phases import MOVE_IN
from .._game.state import State
from .._game.supply import Supply, supply_of
from .._scenario.scenario import Situation, state_for
from .._search.aims import within_reach
from .._search.goal import GoalSearch
from .._search.judge import Found
from .._search.outlook import Outlook

_GOALS_IN_FULL = 20
"""A table of more goals than this shares out that many searches' work."""


class Start(NamedTuple):
    """The player's `state`, once any `move_in` that was due has been made, and their `supply`.

    The `order` of play is empty unless it is really known.
    """

    state: State
    supply: Supply
    move_in: int | None = None
    order: Sequence[str] = ()


class Answer(NamedTuple):
    """A `search` from one `start`, and what it `found`. A whole board has an `outlook`."""

    start: Start
    search: GoalSearch
    found: Found | None
    outlook: Outlook | None = None

    @property
    def win(self) -> float:
        return self.found.win if self.found else float(self.search.is_met)


def starts_of(scenario: Situation, player: str, reinforce: int | None) -> list[Start]:
    state = state_for(scenario, player)
    warn_of_uncounted_sets(state.position)
    if reinforce is not None:
        reinforce = checked_new_armies(reinforce)
    return starts_from(state, order_in(scenario), reinforce)


def starts_from(state: State, order: Sequence[str], reinforce: int | None = None) -> list[Start]:
    """One start, or if armies must first move into a conquest, one for each of a few numbers."""
    states: dict[int | None, State] = {None: state}
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        states = {n: state.after(MoveIn(n)) for n in (most, (fewest + most) // 2, fewest)}
    starts = [Start(one, supply_of(one, reinforce), moved, order) for moved, one in states.items()]
    checked_new_armies(starts[0].supply.armies)
    return starts


def answer_to(
    goal: Goal, starts: Sequence[Start], effort: float, *, in_table: bool = False
) -> Answer:
    """The best that is found from any of the starts. It is never less for being out of a table."""
    answers = []
    for start in worth_searching(starts):
        position, player = start.supply.position, start.state.player
        search = GoalSearch(position, player, goal, start.supply.armies)
        share = _GOALS_IN_FULL / len(every_goal(position, player))
        outlook = outlook_for(start, search)
        found = search.best(effort * min(share, 1), outlook=outlook)
        if found and share < 1 and not in_table:
            further = search.best(effort, [found.sketch], found.win, outlook)
            found = further if further and further.win >= found.win else found
        answers.append(Answer(start, search, found, outlook))
    return max(answers, key=lambda answer: answer.win)


def worth_searching(starts: Sequence[Start]) -> list[Start]:
    """Return the starts that could give a goal its best chance.

    Keeping a set leaves fewer armies now, so it can help only by making a kill force a trade.
    """
    most_sets = max(start.supply.sets for start in starts)
    return [
        start
        for start in starts
        if start.supply.sets == most_sets
        or within_reach(start.supply.position, start.state.player, start.supply.armies)
    ]


def order_in(scenario: Situation) -> Sequence[str]:
    return () if isinstance(scenario, Position) else scenario.order


def estimator_for(start: Start, weights: Weights | None = None) -> Estimator:
    """For the boards at the end of this turn."""
    return Estimator(start.supply.position, start.order, last=start.state.player, weights=weights)


def outlook_for(start: Start, search: GoalSearch) -> Outlook | None:
    if not search.is_in_reach or why_no_estimate(start.state.position):
        return None
    field, conquered = search.judge.field, start.state.turn.conquered
    return Outlook(field, estimator_for(start), conquered=conquered, enough=search.enough)


def checked_new_armies(armies: object) -> int:
    return count(armies, "New armies", most=limits.STACK, scope="in a turn")


def checked_effort(effort: object) -> float:
    if (
        isinstance(effort, int | float)
        and not isinstance(effort, bool)
        and 0 < effort <= limits.EFFORT
    ):
        return effort
    raise RiskError(f"The effort is over 0 and at most {limits.EFFORT}, not {quoted(effort)}.")


def warn_of_uncounted_sets(position: Position) -> None:
    edition = EDITIONS[position.game.edition]
    if position.hands and position.game.sets == edition.sets == "none":
        warn(f"The cards of {edition.title} are not modelled. To count sets, give their values.")
