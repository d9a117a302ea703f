"""How a turn may open, before any attack: what moves in, and how many sets are traded.

Every question about a turn starts here, so this is also where their shared options are checked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.position import Position
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted, warn
from .._dice.editions import EDITIONS
from .._estimate.estimator import Estimator
from .._estimate.network import Weights
from .._estimate.valuation import Valuation
from .._game.moves import MoveIn
from .._game.phases import MOVE_IN
from .._game.reinforcements import Reinforcements, reinforcement_choices, reinforcements_of
from .._game.state import State
from .._scenario.scenario import Situation, state_for
from .._search.no_attack_search import NoAttackSearch


class TurnOpening(NamedTuple):
    """The player's `state`, once any `move_in` that was due is made, and their `reinforcements`.

    The `order` of play is empty unless it is really known.
    """

    state: State
    reinforcements: Reinforcements
    move_in: int | None = None
    order: tuple[str, ...] = ()

    def valuation(self, weights: Weights | None = None) -> Valuation:
        """Return what values the boards at the end of this turn."""
        position, player = self.reinforcements.position, self.state.player
        return Valuation(Estimator(position, self.order, last=player, weights=weights), player)

    def no_attack_search(self, valuation: Valuation) -> NoAttackSearch:
        """Return the search for where to place and how to fortify, if this turn makes no attack."""
        position, new_armies = self.reinforcements.position, self.reinforcements.armies
        return NoAttackSearch(position, new_armies, valuation, conquered=self.state.turn.conquered)


def openings_of(scenario: Situation, player: str, reinforce: int | None) -> list[TurnOpening]:
    """Return the openings of `player`'s turn in a scenario, after checking what the user gave.

    Every question about a player's own turn starts from these. `reinforce` is the user's figure for
    the new armies, or None to count the income and the sets.
    """
    state = state_for(scenario, player)
    warn_of_uncounted_sets(state.position)
    if reinforce is not None:
        reinforce = checked_new_armies(reinforce)
    return openings_from(state, order_in(scenario), reinforce)


def openings_from(
    state: State, order: Sequence[str], reinforce: int | None = None
) -> list[TurnOpening]:
    """Return an opening for each choice, starting with that of the most moved in and traded.

    The advice searches from each, to learn which is best. If a conquest is waiting, all, half or
    the fewest may move in. Each number of sets may be traded, unless `reinforce` gives a figure for
    the new armies. `order` is the order of play, if that is known.
    """
    states: dict[int | None, State] = {None: state}
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        states = {
            moved: state.after(MoveIn(moved)) for moved in (most, (fewest + most) // 2, fewest)
        }
    openings: list[TurnOpening] = []
    for moved, ready in states.items():
        if reinforce is None:
            choices = reinforcement_choices(ready)
        else:
            choices = [reinforcements_of(ready, reinforce)]
        openings += (TurnOpening(ready, choice, moved, tuple(order)) for choice in choices)
    checked_new_armies(openings[0].reinforcements.armies)
    return openings


def trading_most(openings: Sequence[TurnOpening]) -> list[TurnOpening]:
    """Return the openings that keep no set back."""
    most_sets = max(opening.reinforcements.sets for opening in openings)
    return [opening for opening in openings if opening.reinforcements.sets == most_sets]


def order_in(scenario: Situation) -> Sequence[str]:
    return () if isinstance(scenario, Position) else scenario.order


def checked_new_armies(armies: object) -> int:
    return count(armies, "New armies", most=limits.STACK, scope="in a turn")


def checked_effort(effort: object) -> float:
    """Return the effort that the user asked of a search, or raise `RiskError` if it is invalid.

    Every question that searches checks its effort here, so all of them refuse in the same words.
    """
    is_number = isinstance(effort, int | float) and not isinstance(effort, bool)
    if is_number and isinstance(effort, int | float) and 0 < effort <= limits.EFFORT:
        return effort
    raise RiskError(f"The effort is over 0 and at most {limits.EFFORT}, not {quoted(effort)}.")


def warn_of_uncounted_sets(position: Position) -> None:
    """Warn if anyone holds cards in an edition whose own cards we do not model.

    The advice then counts those cards as worth nothing, and the user should know that.
    """
    edition = EDITIONS[position.game.edition]
    if position.hands and position.game.sets == "none" and edition.sets == "none":
        warn(f"The cards of {edition.title} are not modelled. To count sets, give their values.")
