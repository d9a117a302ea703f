"""The few turns that decided a game, each put down to the dice or to the play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from .._advice.luck.gains import tails_of
from .._advice.luck.judging import judged_in_game
from .._advice.turn import Turn, best_turn
from .._combat.lookup import win_chance
from .._core.errors import IllegalMoveError, RiskError
from .._core.progress import counted, report
from .._core.result import Record, context
from .._game.history import PastBattle, PastTurn
from .hindsight import best_estimate, dice_by_replay

DICE, PLAY = "dice", "play"

_NOTABLE_DICE, _FINE_PLAY = 0.04, 0.15
"""The least change in an estimate that makes a moment."""
_LEAST_MISTAKE, _MISTAKE = 0.07, 0.12
"""A mistake must cost well over the noise of the estimate and the search. There is less of that for
a player who has little hope."""
_MOST_OF_DICE, _MOST_MISTAKES, _MOST_OF_FINE_PLAY = 3, 3, 1
_DOUBT = 0.5
_HOPELESS, _EVENS = 0.01, 0.5
_RESERVES = 1
"""So many more turns of each kind are looked at closely, since a first look can mislead."""
_GLANCE, _LOOK, _STUDY = 0.02, 0.04, 0.2
"""The effort for every turn, for each ending of a turn that stands out, and for a better turn."""


class Account(NamedTuple):
    """A turn, with its player's estimate `before` and `after`, and the swing of each battle."""

    turn: PastTurn
    before: float
    after: float
    swings: list[float]

    @property
    def dice(self) -> float:
        return sum(self.swings)

    @property
    def play(self) -> float:
        return self.after - self.before - self.dice


@dataclass(frozen=True)
class Moment(Record):
    """The `change` in a player's estimate in one `turn`, and its `cause`: "dice" or "play".

    A mistake has a `preferred` turn, and its change is what it cost against that. Luck has an
    `_upset` if one battle did most of it, and else the `_rarity` of the whole turn's dice.
    """

    turn: int
    player: str
    cause: str
    change: float
    preferred: Turn | None
    _account: Account = context()
    _upset: PastBattle | None = context()
    _rarity: float = context()


class _Kind(NamedTuple):
    """A kind of moment. A turn may hold one if its `size` at first sight is the `least` or more."""

    includes: Callable[[Moment], bool]
    size: Callable[[Account], float]
    least: float
    most: int


def moments_in(accounts: Sequence[Account], effort: float, *, judge_play: bool) -> list[Moment]:
    """In the order in which they happened."""
    sound = [one for one in accounts if one.turn.is_known and not one.turn.reported]
    gaps = (
        {one.turn.number: _gap(one, effort) for one in counted(sound, "Weighing turn")}
        if judge_play
        else {}
    )
    kinds = [
        _Kind(
            _is_mistake, lambda one: gaps.get(one.turn.number, 0), _LEAST_MISTAKE, _MOST_MISTAKES
        ),
        _Kind(_is_fine_play, lambda one: one.play * judge_play, _FINE_PLAY, _MOST_OF_FINE_PLAY),
        _Kind(_is_luck, lambda one: abs(one.dice), _NOTABLE_DICE, _MOST_OF_DICE),
    ]
    found: dict[int, list[Moment]] = {}

    def of_kind(kind: _Kind) -> list[Moment]:
        some = filter(kind.includes, chain.from_iterable(found.values()))
        return sorted(some, key=lambda one: -abs(one.change))[: kind.most]

    for kind in kinds:
        ranked = sorted(sound, key=kind.size, reverse=True)[: kind.most + _RESERVES]
        for place, account in enumerate(ranked):
            is_wanted = place < kind.most or len(of_kind(kind)) < kind.most
            if is_wanted and kind.size(account) >= kind.least and account.turn.number not in found:
                report(f"Looking closely at turn {account.turn.number}")
                found[account.turn.number] = list(_moments_of(account, effort, judge_play))
    return sorted(chain.from_iterable(map(of_kind, kinds)), key=lambda one: one.turn)


def _is_mistake(moment: Moment) -> bool:
    return moment.preferred is not None


def _is_fine_play(moment: Moment) -> bool:
    return moment.cause == PLAY and not moment.preferred


def _is_luck(moment: Moment) -> bool:
    return moment.cause == DICE


def _gap(account: Account, effort: float) -> float:
    """At a glance, how much better than the turn that was played another would have been."""
    worth = account.after - account.dice
    if account.before > _HOPELESS and worth < 1 - _LEAST_MISTAKE:
        with suppress(RiskError):  # Its stacks are past the limits of a search.
            return best_estimate(account.turn.start, _GLANCE * effort) - worth
    return 0


class _Worth(NamedTuple):
    """What a turn would leave of its player's estimate with even dice.

    The swings miss a plan that the dice cut short. A replay misses that a player goes on only while
    the dice are kind. So the truth lies from the `least` to the `most` that they say. `best` is for
    the best turn found, and a `preferred` one is well beyond either.
    """

    least: float
    most: float
    best: float
    preferred: Turn | None = None


def _weighed(account: Account, effort: float) -> _Worth:
    turn, by_swings = account.turn, account.after - account.dice
    by_replay = account.after - dice_by_replay(turn, _LOOK * effort)
    least, most = sorted(min(max(one, 0), 1) for one in (by_swings, by_replay))
    # How a plan that was cut short would have gone on is itself a guess, by a short search.
    doubt = _DOUBT * max(by_replay - by_swings, 0)

    def is_mistake(best: float) -> bool:
        return best - most >= min(max(best / 3, _LEAST_MISTAKE), _MISTAKE) + doubt

    best = best_estimate(turn.start, _LOOK * effort)
    if not is_mistake(best):
        return _Worth(least, most, best)
    preferred = best_turn(turn.start, player=turn.player, effort=_STUDY * effort)
    best = preferred.estimate or 0
    return _Worth(least, most, best, preferred if is_mistake(best) else None)


def _moments_of(account: Account, effort: float, judge_play: bool) -> Iterator[Moment]:
    """The play is blamed, or praised, only if both measures of the dice agree on it."""
    turn, before, after, _ = account
    least = most = best = after - account.dice
    preferred, is_judged = None, False
    if judge_play:
        with suppress(RiskError):  # Its stacks are past the limits of a search.
            (least, most, best, preferred), is_judged = _weighed(account, effort), True
    worth = min(max(best, least), most)
    dice = after - worth
    upset, rarity = _upset(account, is_lucky=dice > 0), _rarity(turn, is_lucky=dice > 0)

    def moment(cause: str, change: float, preferred: Turn | None = None) -> Moment:
        return Moment(turn.number, turn.player, cause, change, preferred, account, upset, rarity)

    if preferred:
        yield moment(PLAY, worth - best, preferred)
    elif is_judged and min(least, best) - before >= _FINE_PLAY:
        yield moment(PLAY, worth - before)
    if abs(dice) >= _NOTABLE_DICE and (upset or rarity < _EVENS):
        yield moment(DICE, dice)


def _upset(account: Account, *, is_lucky: bool) -> PastBattle | None:
    """A battle that ended against the odds, and did more than half of the turn's luck."""
    sign = 1 if is_lucky else -1
    for battle, swing in zip(account.turn.battles, account.swings, strict=True):
        if sign * swing > abs(account.dice) / 2:
            is_won, is_lost = not battle.defenders_left, battle.attackers_left == 1
            chance = chance_of(battle)
            if (is_won and chance < _EVENS) if is_lucky else (is_lost and chance > _EVENS):
                return battle
    return None


def chance_of(battle: PastBattle) -> float:
    """The attacker's, had it been fought to the end."""
    return float(win_chance(battle.attackers, battle.defenders, rules=battle.rules))


def _rarity(turn: PastTurn, *, is_lucky: bool) -> float:
    """The chance of dice as good as the turn's, or as bad, over the battles that can be judged."""
    gains = []
    for battle in turn.battles:
        with suppress(IllegalMoveError):
            gains.append(judged_in_game(battle).gain)
    if not gains:
        return 1
    worse, same, better = tails_of(gains)
    return float(same + (better if is_lucky else worse))
