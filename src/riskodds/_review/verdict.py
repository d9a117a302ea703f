"""The verdict on one turn: how much of it was the dice, and how much the play.

For example, a turn ends with an estimate of 20%, and would have left 35% with even dice. So its
dice cost 15 points. If the advised turn leaves 55%, and a fact tells the two apart, its play cost
20 points more. A review and the page's coach both judge a turn here.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .._advice.analysis.candidate import Candidate
from .._advice.luck.gains import tails_of
from .._advice.luck.judging import luck_of_past
from .._advice.turn import Turn, best_turn
from .._core.errors import IllegalMoveError, RiskError
from .._core.places import unmarked
from .._core.result import Record, context
from .._game.history import PastBattle, PastTurn
from .hindsight import dice_by_replay, quick_candidates
from .lapses import Lapse, bar_for, chance_of, cost_of_emptying_a_door, lapses_in
from .missing_borders import keeps_to_sure_borders, most_lead_lost
from .swings import Account
from .why import bonuses_given_up, reasons_against

DICE, PLAY = "dice", "play"

NOTABLE_DICE, FINE_PLAY = 0.04, 0.15
"""The least change in an estimate that makes a moment."""
_DISTRUST_OF_REPLAY = 0.5
"""How a plan that was cut short would have gone on is a guess, by a short search. So this share of
what the replay adds to a turn's worth is added to the bar for a mistake too."""
_GLANCE, _LOOK = 0.02, 0.04
"""The efforts of the search that every turn gets, and of that for each ending of a replay."""
_SHARE_FOUND_AT_A_GLANCE = 0.6
"""A short search finds only so much of what a mistake costs."""
_HOPELESS = 0.01
"""A player with less hope than this has nothing to throw away."""
_DOUBT_OF_A_GUESSED_MAP = 0.06
"""The real map is unlike any that we try, so a mistake must cost this much more on each of them."""
_MOST_REASONS = 3
_EVENS = 0.5


@dataclass(frozen=True, kw_only=True)
class Moment(Record):
    """The `change` in a player's estimate in one `turn`, and its `cause`: "dice" or "play".

    A mistake has the `preferred` turn, which is the one that `best_turn` advises there. Its change
    is what it cost against that, and `why` says what that turn does and the played one did not.
    """

    turn: int
    player: str
    cause: str
    change: float
    preferred: Turn | None = None
    why: str | None = None
    marked_why: str = context("")
    account: Account = context()
    """The turn as it was played, with its player's estimate before and after."""
    upset: PastBattle | None = context(None)
    """The battle against the odds that made most of the turn's luck, if there was one."""
    rarity: float = context(1.0)
    """The chance of dice as good as the turn's if they were good, and otherwise as bad."""


class _Worth(NamedTuple):
    """What a turn would leave of its player's estimate with even dice.

    The swings miss the attacks that a player meant to make after one that failed. A replay makes
    every attack, even where bad dice would have stopped the player. So the truth lies between the
    `least` and the `most` that they say. A mistake must cost the `doubt` more than it usually must.
    """

    least: float
    most: float
    doubt: float

    def nearest_to(self, estimate: float) -> float:
        return min(max(estimate, self.least), self.most)


class TurnJudge:
    """Judges one turn. Each look at it is closer and slower than the last, and is made only once.

    A turn that is not finished is judged only for its dice, since the rest may be yet to come.
    """

    def __init__(self, account: Account, effort: float) -> None:
        self.account = account
        self._effort = effort
        self._turn = account.turn
        self._rivals = self._rivals_at_a_glance()
        self._best_estimate = max((rival.estimate for rival in self._rivals), default=None)

    @property
    def given_away(self) -> float | None:
        """How far the turn falls short of the best at a glance, or None if it cannot be judged."""
        if self._best_estimate is None:
            return None
        return max(self._best_estimate - min(max(self.account.worth, 0), 1), 0)

    def suspicion(self) -> float:
        """Return by how much the turn seems to be a mistake, at a glance. Below 0, it does not."""
        return self._excess_cost(self.account.worth)

    def is_still_suspect(self) -> bool:
        """Return whether the turn may be a mistake even once its battles have been replayed."""
        if self.suspicion() < 0 or (worth := self._worth) is None:
            return False
        return self._excess_cost(worth.most + worth.doubt) >= 0

    def mistake(self) -> Moment | None:
        """Return the turn as a mistake, if the full analysis finds it one and can say why."""
        if not self.is_still_suspect() or (worth := self._worth) is None:
            return None
        turn = self._turn
        preferred = best_turn(turn.start, player=turn.player, effort=self._effort)
        assert preferred.consequences is not None
        better = preferred.consequences.candidate
        cost = better.estimate - worth.most
        sure_cost = cost - worth.doubt
        if turn.is_map_guessed:
            if not keeps_to_sure_borders(turn, better):
                return None
            sure_cost -= most_lead_lost(turn, better) + _DOUBT_OF_A_GUESSED_MAP
        lapses = self._lapses_beside(better)
        if sure_cost < bar_for(lapses, better.estimate):
            return None
        reasons = reasons_against(turn, preferred.consequences, self._effort)[:_MOST_REASONS]
        named_lapses = [lapse for reason in reasons for lapse in reason.lapses & lapses]
        if not reasons or sure_cost < bar_for(named_lapses, better.estimate):
            return None
        price = bonuses_given_up(turn, preferred.consequences)
        why = " ".join([*(reason.sentence for reason in reasons), price]).strip()
        return self._moment(PLAY, -cost, preferred=preferred, why=unmarked(why), marked_why=why)

    def fine_play(self) -> Moment | None:
        """Return the turn as fine play, if it gained much by both measures of its dice."""
        worth, best = self._worth, self._best_estimate
        if worth is None or best is None or self._turn.is_map_guessed:
            return None
        if min(worth.least, best) - self.account.before < FINE_PLAY:
            return None
        return self._moment(PLAY, worth.nearest_to(best) - self.account.before)

    def luck(self) -> Moment | None:
        """Return the turn's dice as a moment, if they changed much and were out of the ordinary.

        Of what the turn may have been worth, it takes the figure nearest to what good play gives.
        """
        account, worth, best = self.account, self._worth, self._best_estimate
        dice = account.after - worth.nearest_to(best) if worth and best else account.dice
        if abs(dice) < NOTABLE_DICE:
            return None
        upset = _upset(account, is_lucky=dice > 0)
        rarity = _rarity(self._turn, is_lucky=dice > 0)
        if not upset and rarity >= _EVENS:
            return None
        return self._moment(DICE, dice, upset=upset, rarity=rarity)

    def _moment(self, cause: str, change: float, **details: Any) -> Moment:
        number, player = self._turn.number, self._turn.player
        return Moment(
            turn=number, player=player, cause=cause, change=change, account=self.account, **details
        )

    def _rivals_at_a_glance(self) -> list[Candidate]:
        """Return the best turns that a very short search finds, or none if it cannot be judged."""
        if not self._turn.is_finished or self.account.before <= _HOPELESS:
            return []
        try:
            return quick_candidates(self._turn.start, _GLANCE * self._effort)
        except RiskError:  # Its stacks are past the limits of a search.
            return []

    def _excess_cost(self, worth: float) -> float:
        """Return the most by which any rival beats a turn of this `worth`, less what it must.

        If the turn emptied a door, the same turn without its fortifying is a rival too.
        """
        excesses = [-1.0]
        if self._rivals and self._cost_of_emptied_door:
            bar = Lapse.OPEN_DOOR.value
            excesses.append(self._cost_of_emptied_door - _SHARE_FOUND_AT_A_GLANCE * bar)
        for rival in self._rivals:
            if rival.estimate > worth:
                bar = bar_for(self._lapses_beside(rival), rival.estimate)
                excesses.append(rival.estimate - worth - _SHARE_FOUND_AT_A_GLANCE * bar)
        return max(excesses)

    def _lapses_beside(self, better: Candidate) -> set[Lapse]:
        """Return the turn's lapses. An emptied door is one, whichever turn was `better`."""
        lapses = lapses_in(self.account, better)
        if self._cost_of_emptied_door:
            lapses.add(Lapse.OPEN_DOOR)
        return lapses

    @cached_property
    def _cost_of_emptied_door(self) -> float:
        return cost_of_emptying_a_door(self._turn)

    @cached_property
    def _worth(self) -> _Worth | None:
        """The turn's worth by its swings and by a replay, or None if it cannot be searched."""
        if not self._rivals:
            return None
        by_swings = self.account.worth
        try:
            by_replay = self.account.after - dice_by_replay(self._turn, _LOOK * self._effort)
        except RiskError:
            return None
        least, most = sorted(min(max(worth, 0), 1) for worth in (by_swings, by_replay))
        return _Worth(least, most, doubt=_DISTRUST_OF_REPLAY * max(by_replay - by_swings, 0))


def _upset(account: Account, *, is_lucky: bool) -> PastBattle | None:
    """Return the battle that a story of the turn's luck should tell, if one stands out.

    It is the first that ended against the odds, and made over half of that luck.
    """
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
    """Return the chance of dice as good as the turn's if it `is_lucky`, and otherwise as bad.

    A review quotes it, as in "Dice as bad come 1 time in 76".
    """
    gains = []
    for battle in turn.battles:
        with suppress(IllegalMoveError):  # A battle that cannot be judged is left out.
            gains.append(luck_of_past(battle).gain)
    if not gains:
        return 1
    tails = tails_of(gains)
    more_extreme = tails.better if is_lucky else tails.worse
    return float(tails.same + more_extreme)
