"""What the map draws of a list of orders."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypedDict

from ..._advice.orders import Kill

Role = Literal["attack", "soften", "fallback", "fortify"]


class Arrow(TypedDict):
    source: str
    target: str
    kind: Role


def traded_armies(kills: Iterable[Kill]) -> dict[str, int]:
    """Return where all the armies from these kills go."""
    placed = Counter[str]()
    for kill in kills:
        placed.update(kill.reinforce)
    return placed


def arrows_of(orders: Iterable[tuple[str, str, bool]]) -> list[Arrow]:
    """Return an arrow for each order, which is a source, a target and whether it only softens."""
    arrows = []
    attacked: set[str] = set()
    for source, target, softens in orders:
        kind: Role
        if softens:
            kind = "soften"
        else:
            kind = "fallback" if target in attacked else "attack"
            attacked.add(target)
        arrows.append(Arrow(source=source, target=target, kind=kind))
    return arrows
