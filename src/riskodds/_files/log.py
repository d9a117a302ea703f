"""Battle logs: what really happened in a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._core.errors import Remedy, RiskError, located, quoted, warn
from .._core.frozen import assign
from .._core.names import clean, fold
from .._dice.modifiers import parse_modifiers, proper_names
from .._dice.rules import BALANCED, FAIR
from . import positions
from .doubts import says_total
from .row import Row
from .sheet import has_columns, read_rows

COLUMNS = ("attacker", "defender", "attackers", "defenders", "attackers_left", "defenders_left")
_DICE = {
    **dict.fromkeys(["fair", "truerandom", "random", "manual"], FAIR),
    **dict.fromkeys([fold(BALANCED), "balanced", "balancedblitz"], BALANCED),
}


@dataclass(frozen=True)
class LoggedBattle:
    """One row of a log. With no `dice`, it was fought with the dice of the game as a whole."""

    attacker: str
    defender: str
    attackers: int
    defenders: int
    attackers_left: int
    defenders_left: int
    modifiers: Sequence[str] = ()
    dice: str | None = None
    line: int | None = None
    place: str = ""

    def __post_init__(self) -> None:
        attacker, defender = clean(self.attacker, "A player"), clean(self.defender, "A player")
        if not attacker or not defender:
            raise RiskError("Both the attacker and the defender need a name.")
        dice = _DICE.get(fold(str(self.dice))) if self.dice else None
        if self.dice and not dice:
            raise RiskError(f'The dice are "fair" or "balanced", not {quoted(self.dice)}.')
        given = self.modifiers or ()
        modifiers = parse_modifiers(given) if isinstance(given, str) else proper_names(given)
        assign(self, attacker=attacker, defender=defender, modifiers=modifiers, dice=dice)


def parse_log(text: str) -> list[LoggedBattle]:
    """The battles in a table, in order."""
    if has_columns(text, positions.COLUMNS):
        raise RiskError("This is a position, not a battle log.", remedy=Remedy.OPEN_AS_POSITION)
    battles = []
    rows = []
    for row in read_rows(text, COLUMNS, ["modifiers", "dice"], numbers=COLUMNS[2:]):
        with located(row.place):
            attacker, defender = map(row.text, COLUMNS[:2])
            a, d, a_left, d_left = map(row.number, COLUMNS[2:])
            details = row.text("modifiers"), row.text("dice"), row.line, row.place
            battles.append(LoggedBattle(attacker, defender, a, d, a_left, d_left, *details))
        rows.append(row)
    if len(rows) > 1:
        _doubt_total(rows)
    return battles


def _doubt_total(rows: list[Row]) -> None:
    """Warn of a last row with a player who is in no other, if it says total or sums the rest."""
    *others, last = rows
    known = {fold(row.text(side)) for row in others for side in COLUMNS[:2]}
    new = [name for name in map(last.text, COLUMNS[:2]) if fold(name) not in known]
    sums = len(others) > 1 and all(
        last.number(column) == sum(row.number(column) for row in others) for column in COLUMNS[2:4]
    )
    if new and (sums or any(map(says_total, new))):
        with located(last.place):
            warn(f"{quoted(new[0])} is read as a player. If this row is a total, remove it.")
