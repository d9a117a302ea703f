"""One stack's path of attack, start first."""

from collections.abc import Iterable, Sequence

from .._board.legality import blocked_note, why_no_attack
from .._board.map import names_in
from .._board.position import Position
from .._combat.steps import Step
from .._core.errors import IllegalMoveError, Remedy, RiskError
from .._core.names import listing


def attack_along(position: Position, path: Sequence[str]) -> tuple[int, list[Step]]:
    """Return the attackers and the steps of a legal path."""
    if len(path) < 2:
        raise RiskError(
            "There is no attack to work out. Name a path of two or more territories, start first.",
            remedy=Remedy.NAME_A_PATH,
        )
    start, *held = map(position.holding, path)
    return start.armies, [
        Step(target.armies, name=name, modifiers=target.modifiers)
        for name, target in zip(path[1:], held, strict=True)
    ]


def legal_part(
    position: Position, names: Iterable[str]
) -> tuple[tuple[str, ...], IllegalMoveError | None]:
    """Return the path as far as it is legal, and why it goes no further."""
    path: list[str] = []
    try:
        for name in names_in(position.map, names):
            path.append(checked_step(position, path, name))
    except IllegalMoveError as error:
        return tuple(path), error
    return tuple(path), None


def targets(position: Position, path: Sequence[str]) -> list[str]:
    """Return the territories that may come next on `path`: its possible starts, if it is empty."""
    choices = position.map.territory(path[-1]).borders if path else position.setup.names
    return [name for name in choices if not _why_not(position, path, name)]


def checked_step(position: Position, path: Sequence[str], name: str) -> str:
    """Return the full name of the next territory on `path`, or raise `IllegalMoveError`."""
    name = position.map.territory(name).name
    reason = _why_not(position, path, name)
    if reason is None:
        return name
    if not path:
        raise IllegalMoveError(reason)
    legal = targets(position, path)
    way_out = f"you can attack {listing(legal)}" if legal else "there is nothing left to attack"
    raise IllegalMoveError(f"{reason} From {path[-1]} {way_out}.")


def _why_not(position: Position, path: Sequence[str], name: str) -> str | None:
    """Return why the territory cannot come next on `path`, or None if it can."""
    number = position.setup.number
    if name in path:
        return f"{name} is already on the path."
    if path:
        return why_no_attack(position, position.owner(path[0]), number(path[-1]), number(name))
    if number(name) in position.setup.blocked:
        return blocked_note(name)
    if not position.armies(name):
        return f"{name} is empty. An attack starts from a territory with armies."
    return None
