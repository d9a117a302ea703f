"""Battle logs: what really happened in a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._core import limits
from .._core.errors import RiskError, UnreadableError, located, quoted
from .._core.frozen import assign
from .._core.names import Spellings, clean, fold
from .._dice.modifiers import parse_modifiers, proper_names
from .._dice.rules import BALANCED, FAIR
from .modifiers import MODIFIERS, modifiers_in
from .tables.blocks import Shape, read_rows
from .tables.row import Row, says_total
from .tables.sheet import Sheet
from .tables.unread import Contents, Likeness, judge_unread_columns

LOG = Shape(
    ("attacker", "defender"),
    ("attackers", "defenders", "attackers_left", "defenders_left"),
    optional=("modifiers", "dice"),
)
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

    @property
    def broken_off(self) -> bool:
        return self.attackers_left > 1 and self.defenders_left > 0


def parse_log(sheet: Sheet) -> list[LoggedBattle]:
    """Return the battles in a table, in order."""
    rows = read_rows(sheet, LOG)
    if len(rows) > limits.LOG_BATTLES:
        raise RiskError(f"This log is past the limit of {limits.LOG_BATTLES:,} battles.")
    rows = judge_unread_columns(rows, [MODIFIERS, Contents("dice", _likeness_to_dice)])
    players = Spellings()
    battles = [_battle(row, players) for row in rows]
    if len(rows) > 1:
        _check_no_total(rows)
    return battles


def _likeness_to_dice(text: str) -> Likeness:
    """Return how much a cell looks like a kind of dice."""
    if fold(text) in ("fair", "random", "manual"):
        return Likeness.POSSIBLE
    return Likeness.PLAIN if fold(text) in _DICE else Likeness.UNLIKE


def _battle(row: Row, players: Spellings) -> LoggedBattle:
    with located(row.place):
        row.check_whole()
        row.check_not_lost("dice", lambda text: fold(text) in _DICE)
        attacker, defender = (players.of(clean(row.filled(side), "A player")) for side in LOG.names)
        if attacker and attacker == defender:
            raise RiskError(f"{attacker} is both the attacker and the defender.")
        attackers, defenders, attackers_left, defenders_left = map(row.number, LOG.counts)
        modifiers, blocked = modifiers_in(row)
        if blocked:
            raise UnreadableError("No battle is fought on a blocked territory.")
        dice = row.filled("dice") or next(iter(row.read_as("dice")), "")
        return LoggedBattle(
            attacker=attacker,
            defender=defender,
            attackers=attackers,
            defenders=defenders,
            attackers_left=attackers_left,
            defenders_left=defenders_left,
            modifiers=modifiers,
            dice=dice,
            line=row.line,
            place=row.place,
        )


def _check_no_total(rows: list[Row]) -> None:
    """Refuse a last row with a player who is in no other, if it says total or sums the rest."""
    *others, last = rows
    players = Spellings()
    known = {players.of(row.text(side)) for row in others for side in LOG.names}
    new = [name for name in map(last.text, LOG.names) if players.of(name) not in known]
    sums = len(others) > 1 and all(
        last.number(column) == sum(row.number(column) for row in others) for column in LOG.counts
    )
    if new and (sums or any(map(says_total, new))):
        raise UnreadableError(
            f"{last.place}: {quoted(new[0])} could be a player or a total. "
            "If this row is a total, remove it. If it is a battle, move it up."
        )
