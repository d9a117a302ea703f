"""A battle that is about to be fought: its odds, and the likely endings for a player to pick."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypedDict

import numpy as np

from ..._board.position import Position
from ..._combat.engine import model_of
from ..._combat.outcomes import columns
from ..._combat.tactics import Tactics
from ..._core.chances import percent
from ..._dice.roll import Floats, Ints
from .figures import Share, share
from .mending import BoardRequest, mended

if TYPE_CHECKING:  # It loads the search, which a move need not wait for.
    from ..._advice.orders import Order

EndingKind = Literal["won", "stopped", "lost"]

_MOST_ENDINGS: dict[EndingKind, int] = {"won": 8, "stopped": 6, "lost": 8}
"""So many buttons of each kind fit in one row on a phone."""
_HEADINGS: dict[EndingKind, tuple[str, str]] = {
    "won": ("Won with", "Won, with attackers left:"),
    "stopped": ("Stopped at", "Stopped, with attackers and defenders left:"),
    "lost": ("Lost to", "Lost, with defenders left:"),
}


class BattleRequest(BoardRequest):
    source: str
    target: str


class Ending(TypedDict):
    label: str
    left: tuple[int, int]
    """The attackers and the defenders."""
    text: str


class EndingGroup(TypedDict):
    kind: EndingKind
    short_heading: str
    heading: str
    endings: list[Ending]


class BattleAnswer(TypedDict):
    win: Share
    groups: list[EndingGroup]


def battle(request: BattleRequest) -> BattleAnswer:
    """Return the odds of an attack that is fought to the end."""
    scenario, _ = mended(request.scenario)
    odds = scenario.position.battle(request.source, request.target)
    outcomes = columns(odds.outcomes)
    groups = _groups(outcomes["attackers_left"], outcomes["defenders_left"], outcomes["chance"])
    return BattleAnswer(win=share(odds.win, 0), groups=groups)


def endings_of(position: Position, order: "Order") -> list[EndingGroup]:
    """Return the likely endings of an advised attack, which may soften or break off."""
    rules = position.setup.rules_at(position.setup.number(order.target))
    tactics = Tactics(attack_while=f"{order.stop_at + 1}+")
    attackers, defenders = position.armies(order.source), position.armies(order.target)
    model = model_of(replace(rules, dice=order.dice), tactics)
    battles = model.battles(attackers + 1, defenders, spare=order.spare)
    attackers_left, defenders_left, (chances,) = battles.endings(
        np.array([attackers]), np.array([defenders])
    )
    return _groups(attackers_left, defenders_left, chances)


def _groups(attackers_left: Ints, defenders_left: Ints, chances: Floats) -> list[EndingGroup]:
    """Return the likeliest endings of each kind, from the attacker's best to their worst."""
    indexes_by_kind: dict[EndingKind, Ints] = {
        "won": np.flatnonzero((chances > 0) & (defenders_left == 0)),
        "stopped": np.flatnonzero((chances > 0) & (defenders_left > 0) & (attackers_left > 1)),
        "lost": np.flatnonzero((chances > 0) & (defenders_left > 0) & (attackers_left == 1)),
    }
    groups = []
    for kind, indexes in indexes_by_kind.items():
        likeliest = indexes[np.argsort(-chances[indexes])[: _MOST_ENDINGS[kind]]]
        endings = [
            _ending(kind, int(attackers_left[index]), int(defenders_left[index]), chances[index])
            for index in likeliest
        ]
        endings.sort(key=lambda ending: ending["left"][1] - ending["left"][0])
        short_heading, heading = _HEADINGS[kind]
        if endings:
            groups.append(
                EndingGroup(
                    kind=kind, short_heading=short_heading, heading=heading, endings=endings
                )
            )
    return groups


def _ending(kind: EndingKind, attackers: int, defenders: int, chance: float) -> Ending:
    labels = {
        "won": f"{attackers}",
        "stopped": f"{attackers} v {defenders}",
        "lost": f"{defenders}",
    }
    return Ending(label=labels[kind], left=(attackers, defenders), text=percent(float(chance)))
