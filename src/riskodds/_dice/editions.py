"""Editions: the boxes and games that people play. One row adds one."""

from typing import NamedTuple

from .rules import BALANCED, FAIR

SETS = ("progressive", "fixed")
FORTIFYING = ("connected", "adjacent", "none")


class Edition(NamedTuple):
    """What a game starts with. `modifiers` may come into play, and those in `always` always do."""

    title: str
    modifiers: tuple[str, ...] = ()
    always: tuple[str, ...] = ()
    dice: str = FAIR
    sets: str = "progressive"
    fortify: str = "connected"


EDITIONS = {
    "classic": Edition("Classic"),
    "legacy": Edition("Risk Legacy", ("bunker", "fortification", "ammo-shortage")),
    "global-domination": Edition(
        "RISK: Global Domination", ("capital", "wall", "zombies", "zombie-attack"), dice=BALANCED
    ),
    "risiko": Edition("RisiKo!", ("risiko",), always=("risiko",)),
    "2210": Edition("Risk 2210", ("attack-commander", "defend-commander", "space-station")),
    "lord-of-the-rings": Edition(
        "Lord of the Rings Risk", ("attack-leader", "defend-leader", "stronghold")
    ),
    "castle": Edition("Castle Risk", ("castle",)),
    "godstorm": Edition("Risk Godstorm", ("war-god", "temple")),
}
