"""The moves of a turn, and their JSON. `State` says which are legal."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any

from .._core.errors import IllegalMoveError, quoted
from .._core.names import listing
from .._core.result import Record


@dataclass(frozen=True, slots=True)
class Trade(Record):
    """Hand in a set: these three `cards`, or else the best one."""

    cards: Sequence[str] | None = None


@dataclass(frozen=True, slots=True)
class Hold(Record):
    """Keep the cards, and go on to placing."""


@dataclass(frozen=True, slots=True)
class Place(Record):
    """Put some of the new armies on one of the player's territories."""

    territory: str
    armies: int


@dataclass(frozen=True, slots=True)
class Attack(Record):
    """Fight to the end, or for at most so many `rolls`, which are always thrown by hand."""

    source: str
    target: str
    rolls: int | None = None


@dataclass(frozen=True, slots=True)
class MoveIn(Record):
    """Move armies into the territory just taken."""

    armies: int


@dataclass(frozen=True, slots=True)
class Fortify(Record):
    """Move armies between two of the player's territories, which in most games ends the turn."""

    source: str
    target: str
    armies: int


@dataclass(frozen=True, slots=True)
class End(Record):
    """End the turn without fortifying."""


Move = Trade | Hold | Place | Attack | MoveIn | Fortify | End

MOVES: dict[str, type[Move]] = {
    "trade": Trade,
    "hold": Hold,
    "place": Place,
    "attack": Attack,
    "move_in": MoveIn,
    "fortify": Fortify,
    "end": End,
}
NAMES = {kind: name for name, kind in MOVES.items()}


def move_data(move: Move) -> dict[str, Any]:
    """Return a move as JSON, such as `{"move": "move_in", "armies": 3}`."""
    given = {key: value for key, value in move.to_dict().items() if value is not None}
    return {"move": NAMES[type(move)], **given}


def move_from(data: object) -> Move:
    """Return the move in parsed JSON. Its values are checked when it is played."""
    name = data.get("move") if isinstance(data, Mapping) else None
    if not (isinstance(data, Mapping) and isinstance(name, str) and name in MOVES):
        raise IllegalMoveError(
            f'{quoted(data)} is not a move. One is an object whose "move" is {listing(MOVES)}.'
        )
    given = {key: _plain(value) for key, value in data.items() if key != "move"}
    known = [field.name for field in fields(MOVES[name])]
    needed = [field.name for field in fields(MOVES[name]) if field.default is MISSING]
    if unknown := [key for key in given if key not in known]:
        raise IllegalMoveError(f'The move "{name}" has no key called {quoted(unknown[0])}.')
    if missing := [key for key in needed if key not in given]:
        raise IllegalMoveError(f'The move "{name}" needs its {listing(missing, "and")}.')
    return MOVES[name](**given)


def _plain(value: object) -> Any:
    """Return a list as a tuple, so that moves can be hashed, and 3.0 as 3, as JSON means it."""
    if isinstance(value, list):
        return tuple(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
