"""The choices that the page offers, each with its symbol and an example."""

from typing import Any

import numpy as np

from ..._board.languages import colours, display_names
from ..._board.map import classic_map
from ..._combat.tactics import NAMED_RULES
from ..._core import limits
from ..._dice.editions import EDITIONS
from ..._dice.modifiers import NAMED, Change, modifier
from ..._dice.roll import shown
from ..._dice.rules import BALANCED, FAIR, Rules, cups_of
from ..._files.scenarios import scenario_data
from ..._scenario.scenario import Scenario

_BASIC = ("attack-all+1", "defend-low-1", "defend-high+1", "defend-all+1")
_SHIFTS = {Change.HIGH: "{sign}{rest}", Change.LOW: "{rest}{sign}", Change.ALL: "{all}"}
_OTHERS = {
    Change.THREE_DICE: ("3d", "2, 4 is joined by a third die"),
    Change.EXTRA_DIE: ("+d", "2, 4 is joined by another die"),
    Change.COMMANDER: ("d8", "one die can show 7 or 8"),
    Change.TWO_DICE: ("2d", "two dice are thrown, not three"),
    Change.EIGHT_FACES: ("88", "both dice can show 7 or 8"),
    Change.NO_ONES: ("no1", "in 1, 4 the 1 is thrown again"),
    Change.BONUS: ("+1", ""),
    Change.WINS_TIES: ("tie", "an attacking 4 beats a defending 4"),
    Change.BONUS_DIE: ("+b", "of 1, 4, 6 thrown for two dice, 4, 6 count"),
    Change.CHOOSES: ("1?2", "two against 6, 2, but only one against 6, 5"),
}
_REPEATABLE = (Change.COMMANDER, Change.EXTRA_DIE, Change.BONUS_DIE)


def catalogue(opening: Scenario | None) -> dict[str, Any]:
    """All that the page needs before its first question."""
    whiles = {"2+": "2+ armies (to the end)"} | {f"{n}+": f"{n}+ armies" for n in (3, 4)}
    return {
        "classic": classic_map().to_dict(),
        "opening": opening and scenario_data(opening),
        "most_armies": limits.BATTLE,
        "basic": _BASIC,
        "editions": {name: edition._asdict() for name, edition in EDITIONS.items()},
        "colours": colours(),
        "names": display_names(),
        "modifiers": {name: described(name) for name in (*_BASIC, *NAMED)},
        "whiles": whiles
        | {name: words.removeprefix("the attacker has ") for name, words in NAMED_RULES.items()},
        "dice": {"fair": FAIR, "balanced": BALANCED},
    }


def described(name: str) -> dict[str, Any]:
    _, meaning = modifier(name)
    thrown = [6, 4, 1] if meaning.side == "attack" else [6, 4] if meaning.amount < 0 else [4, 2]
    symbol, example = _OTHERS.get(meaning.change, ("", ""))
    if meaning.change in _SHIFTS:
        sign = "+" if meaning.amount > 0 else "-"
        symbol = _SHIFTS[meaning.change].format(
            sign=sign, rest="*" * (len(thrown) - 1), all=sign * len(thrown)
        )
        symbol += str(abs(meaning.amount)) * (abs(meaning.amount) != 1)
    if not example:
        cup = getattr(cups_of(Rules(modifiers=[name])), meaning.side)
        before, after = (
            ", ".join(map(str, row[::-1])) for row in (thrown, shown(cup, np.array([thrown]))[0])
        )
        example = f"{before} becomes {after}"
    return {
        "symbol": symbol,
        "attackers": meaning.helps_attacker,
        "effect": meaning.effect,
        "example": example,
        "repeatable": meaning.change in _REPEATABLE and name != "capital",
    }
