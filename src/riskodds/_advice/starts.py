"""Where a question about a turn starts from, and the search that all such questions share."""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.goals import Goal, every_goal
from .._board.position import Position
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted, warn
from .._dice.editions import EDITIONS
from .._game.moves import MoveIn
from .._game.phases import MOVE_IN
from .._game.state import State
from .._game.supply import Supply, supply_of
from .._scenario.scenario import Situation, state_for
from .._search.goal import GoalSearch
from .._search.judge import Found

_GOALS_IN_FULL = 20
"""A table of more goals than this shares out that many searches' work."""


class Start(NamedTuple):
    """The player's `state`, once any `move_in` that was due has been made, and their `supply`."""

    state: State
    supply: Supply
    move_in: int | None = None


class Answer(NamedTuple):
    """A `search` from one `start`, and what it `found`, if anything."""

    start: Start
    search: GoalSearch
    found: Found | None

    @property
    def win(self) -> float:
        return self.found.win if self.found else float(self.search.is_met)


def starts_of(scenario: Situation, player: str, reinforce: int | None) -> list[Start]:
    """One start, or if armies must first move into a conquest, one for each of a few numbers."""
    state = state_for(scenario, player)
    warn_of_uncounted_sets(state.position)
    if reinforce is not None:
        reinforce = checked_new_armies(reinforce)
    states: dict[int | None, State] = {None: state}
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        states = {n: state.after(MoveIn(n)) for n in (most, (fewest + most) // 2, fewest)}
    starts = [Start(one, supply_of(one, reinforce), moved) for moved, one in states.items()]
    checked_new_armies(starts[0].supply.armies)
    return starts


def answer_to(
    goal: Goal, starts: Sequence[Start], effort: float, *, in_table: bool = False
) -> Answer:
    """The best that is found from any of the starts. It is never less for being out of a table."""
    answers = []
    for start in starts:
        position, player = start.supply.position, start.state.player
        search = GoalSearch(position, player, goal, start.supply.armies)
        share = _GOALS_IN_FULL / len(every_goal(position, player))
        found = search.best(effort * min(share, 1))
        if found and share < 1 and not in_table:
            further = search.best(effort, [found.sketch], at_least=found.win)
            found = further if further and further.win >= found.win else found
        answers.append(Answer(start, search, found))
    return max(answers, key=lambda answer: answer.win)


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
