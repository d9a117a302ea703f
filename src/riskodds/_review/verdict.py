"""The verdict on one turn: how much of it was the dice, and how much the play.

For example, a turn ends with an estimate of 20%, and would have left 35% with even dice. So its
dice cost 15 points. If the search finds a turn that leaves 55%, its play cost 20 points more.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from .._advice.luck.gains import tails_of
from .._advice.luck.judging import luck_of_past
from .._advice.turn import Turn, best_turn
from .._combat.lookup import win_chance
from .._core.errors import IllegalMoveError, RiskError
from .._core.result import Record, context
from .._game.history import PastBattle, PastTurn
from .hindsight import best_estimate, dice_by_replay
from .swings import Account

DICE, PLAY = "dice", "play"

NOTABLE_DICE, FINE_PLAY = 0.04, 0.15
"""The least change in an estimate that makes a moment."""
LEAST_MISTAKE, _MISTAKE, _HOPE_THROWN_AWAY = 0.07, 0.12, 1 / 3
"""A mistake must cost well over the noise of the estimate and the search. There is less noise for a
player who has little hope, so for them it need only throw away a share of that."""
_DISTRUST_OF_REPLAY = 0.5
"""How a plan that was cut short would have gone on is a guess, by a short search. So this share of
what the replay adds to a turn's worth is added to the bar for a mistake too."""
_LOOK, _STUDY = 0.04, 0.2
"""The effort for each ending of a replay, and for the turn that is shown as better."""
_EVENS = 0.5


@dataclass(frozen=True)
class Moment(Record):
    """The `change` in a player's estimate in one `turn`, and its `cause`: "dice" or "play".

    A mistake has a `preferred` turn, and its change is what it cost against that.
    """

    turn: int
    player: str
    cause: str
    change: float
    preferred: Turn | None
    account: Account = context()
    """The turn as it was played, with its player's estimate before and after."""
    upset: PastBattle | None = context()
    """The battle against the odds that made most of the turn's luck, if there was one."""
    rarity: float = context()
    """The chance of dice as good as the turn's if they were good, and otherwise as bad."""


class _Worth(NamedTuple):
    """What a turn would leave of its player's estimate with even dice.

    The swings miss the attacks that a player meant to make after one that failed. A replay makes
    every attack, even where bad dice would have stopped the player. So the truth lies between the
    `least` and the `most` that they say. `best` is for the best turn found, which is `preferred` if
    it is well beyond both.
    """

    least: float
    most: float
    best: float
    preferred: Turn | None = None

    @property
    def nearest_to_best(self) -> float:
        """The worth in the range that is nearest to what good play gives."""
        return min(max(self.best, self.least), self.most)


def moments_of(account: Account, effort: float) -> Iterator[Moment]:
    """Yield a moment for the turn's play and a moment for its dice, if each is notable.

    The play is blamed, or praised, only if both measures of the dice agree on it. A turn that is
    not finished is judged only for its dice, since the rest may be yet to come.
    """
    turn = account.turn
    weighed = _weighed(account, effort) if turn.is_finished else None
    worth = weighed.nearest_to_best if weighed else account.after - account.dice
    dice = account.after - worth
    upset = _upset(account, is_lucky=dice > 0)
    rarity = _rarity(turn, is_lucky=dice > 0)

    def moment(cause: str, change: float, preferred: Turn | None = None) -> Moment:
        return Moment(
            turn=turn.number,
            player=turn.player,
            cause=cause,
            change=change,
            preferred=preferred,
            account=account,
            upset=upset,
            rarity=rarity,
        )

    if weighed and weighed.preferred:
        yield moment(PLAY, worth - weighed.best, weighed.preferred)
    elif weighed and min(weighed.least, weighed.best) - account.before >= FINE_PLAY:
        yield moment(PLAY, worth - account.before)
    if abs(dice) >= NOTABLE_DICE and (upset or rarity < _EVENS):
        yield moment(DICE, dice)


def chance_of(battle: PastBattle) -> float:
    """Return the chance that the attacker had, if the battle were fought to the end."""
    return float(win_chance(battle.attackers, battle.defenders, rules=battle.rules))


def _weighed(account: Account, effort: float) -> _Worth | None:
    """Return the turn's worth beside the best turn's, or None if it is too large to search.

    A turn that looks like a mistake gets a longer search, which must find it a mistake too.
    """
    turn = account.turn
    by_swings = account.after - account.dice
    try:
        by_replay = account.after - dice_by_replay(turn, _LOOK * effort)
        best = best_estimate(turn.start, _LOOK * effort)
    except RiskError:
        return None
    least, most = sorted(min(max(worth, 0), 1) for worth in (by_swings, by_replay))
    doubt = _DISTRUST_OF_REPLAY * max(by_replay - by_swings, 0)
    if not _is_mistake(worth=most, best=best, doubt=doubt):
        return _Worth(least, most, best)
    preferred = best_turn(turn.start, player=turn.player, effort=_STUDY * effort)
    best = preferred.estimate or 0
    if not _is_mistake(worth=most, best=best, doubt=doubt):
        return _Worth(least, most, best)
    return _Worth(least, most, best, preferred)


def _is_mistake(*, worth: float, best: float, doubt: float) -> bool:
    """Return whether a turn's `worth` falls short of the `best` by more than noise and `doubt`."""
    bar = min(max(_HOPE_THROWN_AWAY * best, LEAST_MISTAKE), _MISTAKE)
    return best - worth >= bar + doubt


def _upset(account: Account, *, is_lucky: bool) -> PastBattle | None:
    """Return the first battle that ended against the odds and made over half of the turn's luck."""
    half_of_the_luck = abs(account.dice) / 2
    for battle, swing in zip(account.turn.battles, account.swings, strict=True):
        if is_lucky:
            is_upset = swing > half_of_the_luck and battle.is_won and chance_of(battle) < _EVENS
        else:
            is_upset = swing < -half_of_the_luck and battle.is_lost and chance_of(battle) > _EVENS
        if is_upset:
            return battle
    return None


def _rarity(turn: PastTurn, *, is_lucky: bool) -> float:
    """Return the chance of dice as good as the turn's if it `is_lucky`, and otherwise as bad."""
    gains = []
    for battle in turn.battles:
        with suppress(IllegalMoveError):  # A battle that cannot be judged is left out.
            gains.append(luck_of_past(battle).gain)
    if not gains:
        return 1
    tails = tails_of(gains)
    more_extreme = tails.better if is_lucky else tails.worse
    return float(tails.same + more_extreme)
