"""The choices that the page offers, each with its symbol and an example."""

from typing import Any, TypedDict

import numpy as np

from ..._board.languages import colours, display_names
from ..._board.map import classic_map
from ..._board.setup import CAPITAL_MODIFIERS
from ..._board.winning import WAYS_TO_WIN
from ..._combat.tactics import NAMED_RULES
from ..._core import limits
from ..._dice.editions import EDITIONS
from ..._dice.modifiers import NAMED, Change, modifier
from ..._dice.roll import shown
from ..._dice.rules import BALANCED, FAIR, Rules, cups_of
from ..._files.scenarios import scenario_data
from ..._scenario.scenario import Scenario
from .dealer import SEATS

_BASIC = ("attack-all+1", "defend-low-1", "defend-high+1", "defend-all+1")
_SHIFTS = (Change.HIGH, Change.LOW, Change.ALL)
_SYMBOLS_AND_EXAMPLES = {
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
    Change.NONE: ("HQ", "it counts towards a win by capitals"),
}
_REPEATABLE = (Change.COMMANDER, Change.EXTRA_DIE, Change.BONUS_DIE)


class Modifier(TypedDict):
    symbol: str
    attackers: bool
    """Whether it helps the attacker."""
    changes_dice: bool
    """If not, it means something only on a territory of the board."""
    is_capital: bool
    effect: str
    example: str
    repeatable: bool


def catalogue(opening: Scenario | None) -> dict[str, Any]:
    """Return all that the page needs before its first question."""
    stopping_rules = {"2+": "2+ armies (to the end)", "3+": "3+ armies", "4+": "4+ armies"}
    for name, words in NAMED_RULES.items():
        stopping_rules[name] = words.removeprefix("the attacker has ")
    return {
        "classic": classic_map().to_dict(),
        "opening": opening and scenario_data(opening),
        "most_armies": limits.BATTLE,
        "basic": _BASIC,
        "editions": {name: edition._asdict() for name, edition in EDITIONS.items()},
        "colours": colours(),
        "names": display_names(),
        "modifiers": {name: described(name) for name in (*_BASIC, *NAMED)},
        "whiles": stopping_rules,
        "ways_to_win": {way.example: way.title for way in WAYS_TO_WIN},
        "seats": SEATS,
        "dice": {"fair": FAIR, "balanced": BALANCED},
    }


def described(name: str) -> Modifier:
    """Return a modifier's symbol for the map, and what it does."""
    _, meaning = modifier(name)
    if meaning.side == "attack":
        thrown = [6, 4, 1]
    elif meaning.amount < 0:  # The example leaves room for the dice to go down, or else up.
        thrown = [6, 4]
    else:
        thrown = [4, 2]
    symbol, example = _SYMBOLS_AND_EXAMPLES.get(meaning.change, ("", ""))
    if meaning.change in _SHIFTS:
        symbol = _shift_symbol(meaning.change, meaning.amount, dice=len(thrown))
    return Modifier(
        symbol=symbol,
        attackers=meaning.helps_attacker,
        changes_dice=meaning.change is not Change.NONE,
        is_capital=name in CAPITAL_MODIFIERS,
        effect=meaning.effect,
        example=example or _worked_example(name, meaning.side, thrown),
        repeatable=meaning.change in _REPEATABLE and name != "capital",
    )


def _shift_symbol(change: Change, amount: int, *, dice: int) -> str:
    """Return a mark for each die from the highest down, such as "+*" for 1 more on the highest."""
    sign = "+" if amount > 0 else "-"
    unchanged = "*" * (dice - 1)
    marks = {Change.HIGH: sign + unchanged, Change.LOW: unchanged + sign, Change.ALL: sign * dice}
    if abs(amount) == 1:
        return marks[change]
    return f"{marks[change]}{abs(amount)}"


def _worked_example(name: str, side: str, thrown: list[int]) -> str:
    """Return what a modifier makes of these dice, such as "2, 4 becomes 2, 5"."""
    cup = getattr(cups_of(Rules(modifiers=[name])), side)
    (modified,) = shown(cup, np.array([thrown]))
    before = ", ".join(str(die) for die in reversed(thrown))
    after = ", ".join(str(die) for die in reversed(modified))
    return f"{before} becomes {after}"
