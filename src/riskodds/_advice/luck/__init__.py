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
_MOST_PLACES_NAMED = 5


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
    is_of_game: bool = context()


def battle_luck(
    attackers: int,
    defenders: int,
    attackers_left: int,
    defenders_left: int,
    *,
    rules: Rules = CLASSIC,
) -> Luck:
    """Return how lucky each side was. Count `attackers_left` before anyone moves in.

    Raises `IllegalMoveError` for an ending that the dice cannot produce.
    """
    entry = LoggedBattle(
        attacker="attacker",
        defender="defender",
        attackers=attackers,
        defenders=defenders,
        attackers_left=attackers_left,
        defenders_left=defenders_left,
    )
    battle = luck_of(entry, rules).battle
    defender_luck = 0 - battle.luck  # A bare minus sign could give -0.0.
    players = (
        PlayerLuck("attacker", percentile=battle.percentile, luck=battle.luck),
        PlayerLuck("defender", percentile=100 - battle.percentile, luck=defender_luck),
    )
    return Luck(players=players, battles=(battle,), notes=(), rules=rules, is_of_game=False)


def game_luck(
    log: "FilePath | Table",
    *,
    rules: Rules = CLASSIC,
    encoding: str | None = None,
) -> Luck:
    """Return each player's luck over a table of battles, or over a whole game.

    A table is a file, a data frame, or a dict for each row. A game's record or log has its own
    rules. Raises a `RiskError` that names the line of any battle that cannot have happened.
    """
    if is_table(log):
        return luck_in(sheet_of(log, LOG.required, "Battle"), rules)
    with located(str(log)), opened(read_bytes(log), encoding, "log") as content:
        return luck_in(content, rules)


def luck_in(content: Content, rules: Rules) -> Luck:
    """Return each player's luck in an opened file, which is a table of battles or a game.

    The library, the API and the page all come here once a file is open. A table is judged by the
    given `rules`. A game has its own, so any others are refused.
    """
    if kind_of(content) != "game":
        return _of_table(log_in(content), rules)
    record = game_in(content)
    game_rules = record.start.position.rules
    if rules not in (CLASSIC, game_rules):
        raise RiskError("A whole game has its own dice and modifiers. Leave out the others.")
    luck = luck_over(turns_of(record), game_rules)
    if not luck.battles:
        raise RiskError(" ".join(["This game has no battles to judge.", *luck.notes]))
    return luck


def luck_over(turns: Sequence[PastTurn], rules: Rules) -> Luck:
    """Return each player's luck over a game's turns, with notes on the battles left out.

    It serves `risk luck` and the review of a game. A battle that the dice cannot explain is left
    out with a note, so that one odd battle does not spoil the rest. Neutrals are not listed.
    """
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
    players = tuple(player for player in luck.players if not is_neutral(player.name))
    return replace(luck, players=players)


def _of_table(log: list[LoggedBattle], rules: Rules) -> Luck:
    """Return each player's luck over a table of battles that the user has written down.

    A few rows whose losses need fewer dice than could be thrown are left out, with a note, since
    someone may have thrown fewer. If many do, the counts or the rules must be wrong, so it raises.
    """
    if not log:
        raise RiskError("This log has no battles. Add a row for each.")
    battles = []
    unfitting: list[FewerDiceError] = []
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
    """Return the sum of each player's luck, with players in the order that they first appear.

    This is the answer to who was lucky over many battles. Each battle counts for its attacker, and
    in reverse for its defender. A player's percentile is how often other dice would have done worse
    for them in all.
    """
    gains: defaultdict[str, list[Window]] = defaultdict(list)
    luck: defaultdict[str, float] = defaultdict(float)
    for battle, gain in battles:
        gains[battle.attacker].append(gain)
        gains[battle.defender].append(for_the_defender(gain))
        luck[battle.attacker] += battle.luck
        luck[battle.defender] -= battle.luck
    players = tuple(
        PlayerLuck(name, percentile=tails_of(gains[name]).percentile, luck=luck[name])
        for name in gains
    )
    return Luck(
        players=players,
        battles=tuple(judged.battle for judged in battles),
        notes=tuple(notes),
        rules=rules,
        is_of_game=True,
    )


def _left_out(places: list[str], why: str) -> list[str]:
    """Return a note that the battles at `places` were left out, or no note if there are none.

    The user must be told that the figures for luck do not cover every battle, and `why`.
    """
    if not places:
        return []
    battles = plural(len(places), "battle")
    where = listing(dict.fromkeys(places), "and", _MOST_PLACES_NAMED)
    return [f"Luck leaves out {battles} {why}: {where}."]
