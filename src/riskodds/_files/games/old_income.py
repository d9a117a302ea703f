"""Records of RisiKo! that version 0.3 saved, which paid at least three armies for territories.

The game has no such minimum. So where a turn placed more than is now due, the record gains a step
that says how many armies were really paid.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ..._board.territories import TERRITORIES_PER_ARMY
from ..._core.errors import IllegalMoveError
from ..._game.moves import Hold, Place, Trade
from ..._game.phases import beginning, trading
from ..._game.record import Played, Step
from ..._game.state import State

_OLD_LEAST_INCOME = 3


def with_income_as_paid(start: State, steps: Sequence[Step]) -> list[Step]:
    """Return the steps, with a state before each turn that only the old income can explain."""
    if start.position.game.edition != "risiko":
        return list(steps)
    state, migrated = start, list[Step]()
    for number, step in enumerate(steps):
        if _is_underpaid(state, steps[number:]):
            state = _with_old_income(state)
            migrated.append(state)
        migrated.append(step)
        if isinstance(step, State):
            state = step
        elif isinstance(step, Played):
            try:
                state = state.after(step.move, step.result)
            except IllegalMoveError:  # Replaying the record will name this step.
                return list(steps)
    return migrated


def _is_underpaid(state: State, steps: Sequence[Step]) -> bool:
    """Return whether a turn starts here, and cannot make the trades and placings that follow."""
    if state.turn != beginning(state.position, state.player):
        return False
    try:
        for step in takewhile(_is_before_attacks, steps):
            assert isinstance(step, Played)
            state = state.after(step.move)
    except IllegalMoveError:
        return True
    return False


def _is_before_attacks(step: Step) -> bool:
    return isinstance(step, Played) and isinstance(step.move, Trade | Hold | Place)


def _with_old_income(state: State) -> State:
    for_land = len(state.position.territories(state.player)) // TERRITORIES_PER_ARMY
    income = state.to_place + max(_OLD_LEAST_INCOME - for_land, 0)
    return replace(state, turn=trading(state.position, state.player, income, conquered=False))
