"""Editions: the boxes and games that people play. One row adds one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from .._core.names import find
from .modifiers import proper_names
from .rules import BALANCED, CLASSIC, FAIR, Rules, amended, with_modifiers

SETS = ("progressive", "fixed", "risiko", "none")
TRADING_AT = {"6": 6, "5": 5, "none": None}
FORTIFYING = ("connected", "adjacent", "none")


class Edition(NamedTuple):
    """What a game starts with. `modifiers` may come into play, and those in `always` always do.

    Where we do not model the cards in its box, it has no `sets`. A player's territories bring at
    least `least_income`. If it `limits_hands`, a turn cannot go on with five cards or more.
    """

    title: str
    modifiers: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    dice: str = FAIR
    sets: str = "none"
    trade_at: int | None = 6
    fortify: str = "connected"
    least_income: int = 3
    limits_hands: bool = True
    capital_income: int = 0


EDITIONS = {
    "classic": Edition("Classic", ("headquarters",), sets="progressive"),
    "dutch": Edition("Dutch rules", ("defender-chooses",), always=("defender-chooses",)),
    "2008": Edition("2008 rules", ("bonus-attack-die", "bonus-defend-die")),
    "legacy": Edition("Risk Legacy", ("bunker", "fortification", "ammo-shortage")),
    "global-domination": Edition(
        "RISK: Global Domination",
        ("capital", "wall", "zombies", "zombie-attack"),
        dice=BALANCED,
        sets="progressive",
        trade_at=5,
        capital_income=2,
    ),
    "risiko": Edition(
        "RisiKo!",
        ("risiko",),
        always=("risiko",),
        sets="risiko",
        trade_at=None,
        fortify="adjacent",
        least_income=0,
        limits_hands=False,
    ),
    "2210": Edition("Risk 2210", ("attack-commander", "defend-commander", "space-station")),
    "lord-of-the-rings": Edition(
        "Lord of the Rings Risk", ("attack-leader", "defend-leader", "stronghold")
    ),
    "castle": Edition("Castle Risk", ("castle",)),
    "godstorm": Edition("Risk Godstorm", ("war-god", "temple")),
}


def edition_name(given: str) -> str:
    """The name of the edition that `given` means, which may be its title."""
    titles = {edition.title: name for name, edition in EDITIONS.items()}
    return find(given, EDITIONS, "game edition", titles)


def edition_rules(edition: str, **changes: Any) -> Rules:
    """The dice of an edition, such as "dutch", "risiko" or "global-domination".

    `changes` are the keywords of `Rules`: modifiers add to the edition's, and the rest override.
    """
    return switched(CLASSIC, "classic", edition, changes)


def switched(rules: Rules, old: str, new: str, changes: Mapping[str, Any]) -> Rules:
    """`rules` with the dice of the `new` edition for those of the `old`, and then `changes`."""
    new = edition_name(new)
    own_modifiers = [name for name in rules.modifiers if name not in EDITIONS[old].always]
    own = replace(rules, modifiers=own_modifiers)
    added = proper_names(changes.get("modifiers", ()))
    return completed(amended(own, {"dice": EDITIONS[new].dice, **changes, "modifiers": added}), new)


def completed(rules: Rules, edition: str) -> Rules:
    """Return `rules` with the modifiers that the edition always has, unless house dice override."""
    settled = list(rules.modifiers)
    if rules.defend_dice or rules.defend_faces:
        settled.append("risiko")  # It would add to the defender's dice, which the house has set.
    return with_modifiers(rules, [name for name in EDITIONS[edition].always if name not in settled])
