"""Who held what through a log, and what that shows of the land that the log never names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .events import Defeated, Event, Fought, Paid, Placed, holdings_in


class LoggedContinent(NamedTuple):
    """A continent lies `within` the land that its holders had each time that it paid."""

    bonus: int
    within: set[str]


@dataclass
class Land:
    """What following the owners through a whole log has found."""

    first_owners: dict[str, str]
    last_owners: dict[str, str]
    continents: dict[str, LoggedContinent] = field(default_factory=dict)
    unnamed: Counter[str] = field(default_factory=Counter)
    """For each player who was paid for land, how much of it the log never names."""
    defeated_with_land: list[str] = field(default_factory=list)
    changed_unseen: list[str] = field(default_factory=list)
    """The territories that changed hands with no line to say so."""


def first_owners(events: Sequence[Event]) -> dict[str, str]:
    """Return who held each territory at the start.

    A log gives no deal, so each goes to whoever it is first named with.
    """
    owners: dict[str, str] = {}
    for event in events:
        for territory, owner in holdings_in(event):
            owners.setdefault(territory, owner)
    for event in events:
        if isinstance(event, Placed):  # Extra armies may be all that ever names a territory.
            owners.setdefault(event.territory, event.owner)
    return owners


def land_in(events: Sequence[Event]) -> Land:
    """Return what is found by following every territory's owner from the first line to the last."""
    land = Land(first_owners(events), last_owners=first_owners(events))
    owners = land.last_owners

    def held_by(player: str) -> set[str]:
        return {territory for territory, owner in owners.items() if owner == player}

    for event in events:
        for territory, owner in holdings_in(event):
            if owners[territory] != owner:
                land.changed_unseen.append(territory)
                owners[territory] = owner
        match event:
            case Fought(conquers=True):
                owners[event.target] = event.attacker
            case Defeated(player, attacker) if held_by(player):
                land.defeated_with_land.append(player)
                owners.update(dict.fromkeys(held_by(player), attacker))
            case Paid(player, armies, continent=str(continent)):
                within = held_by(player)
                if continent in land.continents:
                    within &= land.continents[continent].within
                land.continents[continent] = LoggedContinent(armies, within)
            case Paid(player, territories=int(territories)):
                land.unnamed[player] = max(territories - len(held_by(player)), 0)
    return land
