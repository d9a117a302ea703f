"""What the map draws of a list of orders."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..._advice.orders import Kill


def traded_armies(kills: Iterable[Kill]) -> dict[str, int]:
    """Where all the armies from these kills go."""
    return sum((Counter(kill.reinforce) for kill in kills), Counter[str]())


def arrows_of(orders: Iterable[tuple[str, str, bool]]) -> list[dict[str, Any]]:
    arrows, attacked = [], set()
    for source, target, spare in orders:
        kind = "soften" if spare else "fallback" if target in attacked else "attack"
        arrows.append({"source": source, "target": target, "kind": kind})
        attacked |= set() if spare else {target}
    return arrows
