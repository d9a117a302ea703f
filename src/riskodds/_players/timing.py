"""How long a move may take, and the clock for a function that is handed to `match`.

Such a function may exist only in the caller's process, and may share data with the caller. So it
plays in that process, where it can be interrupted but cannot be stopped by force.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from .._game.moves import Move
from .._game.referee import ForfeitError, Player
from .._game.state import State
from .printing import printing_safely

FIRST_MOVE_FACTOR = 12
"""A bot's first move may take this many times as long as the others, since it has to warm up."""


class TooSlowError(ForfeitError):
    """A player has used up the time for a move."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"It gave no move within {seconds:g} s.")


class TimedFunction:
    """A function that plays in this process, and forfeits if a move takes too long."""

    def __init__(self, function: Player, timeout: float) -> None:
        self._function = function
        self._timeout = timeout
        self._seconds_for_next_move = timeout * FIRST_MOVE_FACTOR

    def __call__(self, state: State) -> Move:
        """Return the move of a user's function, when the referee of a match asks for one.

        If it takes too long, `TooSlowError` forfeits the game, so that a slow bot cannot hold the
        match up. The first move is allowed longer than the rest, since the bot may have to warm up.
        """
        seconds = self._seconds_for_next_move
        self._seconds_for_next_move = self._timeout
        deadline = time.monotonic() + seconds
        try:
            with printing_safely(), _alarm_after(seconds):
                move = self._function(state)
        except _Alarm:
            raise TooSlowError(seconds) from None
        # The function may have caught the alarm, or there may have been no alarm to set.
        if time.monotonic() > deadline:
            raise TooSlowError(seconds)
        return move


class _Alarm(BaseException):
    """Time is up. This is no `Exception`, so that a bot's `except Exception` lets it through."""


@contextmanager
def _alarm_after(seconds: float) -> Iterator[None]:
    """Interrupt the `with` block by raising `_Alarm`, if it lasts more than `seconds`.

    This is how a match stops a bot that hangs in our own process. Only the main thread on Unix can
    set an alarm, so elsewhere the block just runs.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier_handler = signal.signal(signal.SIGALRM, _raise_alarm)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier_handler)


def _raise_alarm(*_: object) -> NoReturn:
    raise _Alarm
