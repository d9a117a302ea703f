"""The verdict on one turn: how much of it was the dice, and how much the play."""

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
    _account: Account = context()
    _upset: PastBattle | None = context()
    _rarity: float = context()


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


def moments_of(account: Account, effort: float) -> Iterator[Moment]:
    """The play is blamed, or praised, only if both measures of the dice agree on it.

    A turn that is not finished is judged only for its dice, since the rest may be yet to come.
    """
    turn, before, after, _ = account
    weighed = _weighed(account, effort) if turn.is_finished else None
    # Within the range, take the worth that is nearest to what good play gives.
    worth = min(max(weighed.best, weighed.least), weighed.most) if weighed else after - account.dice
    dice = after - worth
    upset, rarity = _upset(account, is_lucky=dice > 0), _rarity(turn, is_lucky=dice > 0)

    def moment(cause: str, change: float, preferred: Turn | None = None) -> Moment:
        return Moment(turn.number, turn.player, cause, change, preferred, account, upset, rarity)

    if weighed and weighed.preferred:
        yield moment(PLAY, worth - weighed.best, weighed.preferred)
    elif weighed and min(weighed.least, weighed.best) - before >= FINE_PLAY:
        yield moment(PLAY, worth - before)
    if abs(dice) >= NOTABLE_DICE and (upset or rarity < _EVENS):
        yield moment(DICE, dice)


def chance_of(battle: PastBattle) -> float:
    """The attacker's, had it been fought to the end."""
    return float(win_chance(battle.attackers, battle.defenders, rules=battle.rules))


def _weighed(account: Account, effort: float) -> _Worth | None:
    """None if its stacks are past the limits of a search."""
    turn, by_swings = account.turn, account.after - account.dice
    try:
        by_replay = account.after - dice_by_replay(turn, _LOOK * effort)
        best = best_estimate(turn.start, _LOOK * effort)
    except RiskError:
        return None
    least, most = sorted(min(max(worth, 0), 1) for worth in (by_swings, by_replay))
    doubt = _DISTRUST_OF_REPLAY * max(by_replay - by_swings, 0)

    def is_mistake(best: float) -> bool:
        bar = min(max(_HOPE_THROWN_AWAY * best, LEAST_MISTAKE), _MISTAKE)
        return best - most >= bar + doubt

    if not is_mistake(best):
        return _Worth(least, most, best)
    preferred = best_turn(turn.start, player=turn.player, effort=_STUDY * effort)
    best = preferred.estimate or 0
    return _Worth(least, most, best, preferred if is_mistake(best) else None)


def _upset(account: Account, *, is_lucky: bool) -> PastBattle | None:
    """A battle that ended against the odds, and did more than half of the turn's luck."""
    sign = 1 if is_lucky else -1
    for battle, swing in zip(account.turn.battles, account.swings, strict=True):
        if sign * swing <= abs(account.dice) / 2:
            continue
        if is_lucky and battle.is_won and chance_of(battle) < _EVENS:
            return battle
        if not is_lucky and battle.is_lost and chance_of(battle) > _EVENS:
            return battle
    return None


def _rarity(turn: PastTurn, *, is_lucky: bool) -> float:
    """The chance of dice as good as the turn's, or as bad, over the battles that can be judged."""
    gains = []
    for battle in turn.battles:
        with suppress(IllegalMoveError):
            gains.append(luck_of_past(battle).gain)
    if not gains:
        return 1
    worse, same, better = tails_of(gains)
    return float(same + (better if is_lucky else worse))
