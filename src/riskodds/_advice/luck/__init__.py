"""Who was lucky, in one battle or over a game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..._board.territories import is_neutral
from ..._combat.engine import Window
from ..._core.errors import IllegalMoveError, RiskError, located
from ..._core.names import listing, plural
from ..._core.result import Record, Result, context
from ..._dice.rules import CLASSIC, Rules
from ..._files.files import Content, game_in, kind_of, log_in, opened
from ..._files.log import LOG, LoggedBattle
from ..._files.tables.frames import Table, is_table, sheet_of
from ..._files.text import FilePath, read_bytes
from ..._game.history import PastTurn, turns_of
from .checks import FewerDiceError
from .gains import for_the_defender, tails_of
from .judging import BattleLuck, Judged, luck_of, luck_of_past

__all__ = ["BattleLuck", "Luck", "PlayerLuck", "battle_luck", "game_luck", "luck_in", "luck_over"]

_FEWER_DICE = "whose losses need fewer dice than could be thrown"
_MOST_WITH_FEWER_DICE = 1 / 4
"""If more of a table's battles than this do not fit, the counts or the rules must be wrong."""


@dataclass(frozen=True)
class PlayerLuck(Record):
    """`luck` is kills less casualties, less its mean. Above percentile 50, the dice were kind."""

    name: str
    percentile: float
    luck: float


@dataclass(frozen=True)
class Luck(Result):
    """Each player's luck, the battles that made it, and `notes` on any that were left out."""

    players: tuple[PlayerLuck, ...]
    battles: tuple[BattleLuck, ...]
    notes: tuple[str, ...]
    rules: Rules = context()
    _of_game: bool = context()


def battle_luck(
    attackers: int,
    defenders: int,
    attackers_left: int,
    defenders_left: int,
    *,
    rules: Rules = CLASSIC,
) -> Luck:
    """How lucky each side was. Count `attackers_left` before anyone moves in.

    Raises `IllegalMoveError` for an ending that the dice cannot produce.
    """
    armies = attackers, defenders, attackers_left, defenders_left
    battle, _ = luck_of(LoggedBattle("attacker", "defender", *armies), rules)
    players = (
        PlayerLuck("attacker", battle.percentile, battle.luck),
        PlayerLuck(
            "defender", 100 - battle.percentile, 0 - battle.luck
        ),  # A minus sign could give -0.0.
    )
    return Luck(players, (battle,), (), rules, _of_game=False)


def game_luck(
    log: "FilePath | Table",
    *,
    rules: Rules = CLASSIC,
    encoding: str | None = None,
) -> Luck:
    """Each player's luck over a table of battles (a file, a data frame, or a dict for each row),
    or over a whole game's record or log, which has its own rules.

    Raises a `RiskError` that names the line of any battle that cannot have happened.
    """
    if is_table(log):
        return luck_in(sheet_of(log, LOG.required, "Battle"), rules)
    with located(str(log)), opened(read_bytes(log), encoding, "log") as content:
        return luck_in(content, rules)


def luck_in(content: Content, rules: Rules) -> Luck:
    if kind_of(content) != "game":
        return _of_table(log_in(content), rules)
    record = game_in(content)
    own = record.start.position.rules
    if rules not in (CLASSIC, own):
        raise RiskError("A whole game has its own dice and modifiers. Leave out the others.")
    luck = luck_over(turns_of(record), own)
    if not luck.battles:
        raise RiskError(" ".join(["This game has no battles to judge.", *luck.notes]))
    return luck


def luck_over(turns: Sequence[PastTurn], rules: Rules) -> Luck:
    """Over the battles of a game that can be judged."""
    battles, with_fewer_dice, impossible = [], [], []
    for turn in turns:
        for past in turn.battles:
            try:
                with located(f"turn {turn.number}"):
                    battles.append(luck_of_past(past))
            except FewerDiceError:
                with_fewer_dice.append(f"turn {turn.number}")
            except IllegalMoveError:
                impossible.append(f"turn {turn.number}")
    unfitting = [f"turn {turn.number}" for turn in turns for _ in turn.reported]
    notes = [
        *_left_out(with_fewer_dice, _FEWER_DICE),
        *_left_out(impossible, "that the game's dice cannot give"),
        *_left_out(unfitting, "where the log does not add up"),
    ]
    luck = _totalled(battles, notes, rules)
    return replace(luck, players=tuple(one for one in luck.players if not is_neutral(one.name)))


def _of_table(log: list[LoggedBattle], rules: Rules) -> Luck:
    if not log:
        raise RiskError("This log has no battles. Add a row for each.")
    battles, unfitting = [], list[FewerDiceError]()
    for entry in log:
        try:
            with located(entry.place):
                battles.append(luck_of(entry, rules))
        except FewerDiceError as error:
            unfitting.append(error)
    if len(unfitting) > _MOST_WITH_FEWER_DICE * len(log):
        raise unfitting[0]
    places = [error.place[0] for error in unfitting]
    return _totalled(battles, _left_out(places, _FEWER_DICE), rules)


def _totalled(battles: Sequence[Judged], notes: Sequence[str], rules: Rules) -> Luck:
    """The players are in the order in which they first appear."""
    gains: defaultdict[str, list[Window]] = defaultdict(list)
    luck: defaultdict[str, float] = defaultdict(float)
    for battle, gain in battles:
        gains[battle.attacker].append(gain)
        gains[battle.defender].append(for_the_defender(gain))
        luck[battle.attacker] += battle.luck
        luck[battle.defender] -= battle.luck
    players = (PlayerLuck(name, tails_of(gains[name]).percentile, luck[name]) for name in gains)
    return Luck(tuple(players), tuple(one.battle for one in battles), tuple(notes), rules, True)


def _left_out(places: list[str], why: str) -> list[str]:
    battles = plural(len(places), "battle")
    where = listing(dict.fromkeys(places), "and", 5)
    return [f"Luck leaves out {battles} {why}: {where}."] if places else []
