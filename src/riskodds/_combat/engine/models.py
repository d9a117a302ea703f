"""The dice models. Whatever differs between fair dice and Balanced Blitz is asked of one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ..._core import limits
from ..._core.errors import RiskError
from ..._dice.roll import Floats
from ..._dice.rules import BALANCED, FAIR, Rules
from ..tactics import ALL_OUT, Tactics
from .balanced import balanced_win, reshaped
from .battles import Battles
from .endings import fought, rolled, sharing, start_of, strongest
from .grid import loss_grid, more_never_hurts, reach_grid, win_grid
from .large import LargeBattles
from .plane import Plane, plane_of, shared_plane, sparing_plane
from .possible import Prospect, prospects
from .states import States
from .sweep import exact_sweep

LARGEST_WHOLE = 512
"""Past this, a matrix for every stack against one garrison takes too long to make."""

_FAINT = 1e-250
"""The least chance that a blitzed stack is given. One blitz cannot take it down to 0."""


class DiceModel(ABC):
    """How battles on `plane` end. With `exact`, chances are fractions."""

    roll_by_roll: ClassVar[bool]
    """Whether a battle is a run of rolls, which can be broken off and has endings too rare to
    keep. If not, it is one draw from a list, and every ending on that list is kept."""

    def __init__(self, plane: Plane, *, exact: bool = False) -> None:
        self.plane, self.exact = plane, exact
        self._rolled = plane if self.roll_by_roll else shared_plane(plane.cups, ALL_OUT)

    def start(self, attackers: int, defenders: int) -> States:
        """The one state a battle starts from."""
        return start_of(attackers, defenders, exact=self.exact)

    def endings(self, start: States) -> States:
        """The ranked endings of distinct stacks, largest first, that attack one territory."""
        return self._fight(start) if start.size and start.defenders[0] else start

    def limit(self, stages: int = 1) -> tuple[int, str]:
        """The most armies a side that we answer for, and the words that name that limit."""
        if self.exact:
            return limits.EXACT, "a side for exact fractions"
        if self.plane.chooses:
            return limits.CHOOSING, "a side with defender-chooses"
        if self.plane.lead is not None:
            return limits.ROLL_BY_ROLL, 'a side with "more" or "at-least"'
        if stages == 1:
            return limits.BATTLE, "a side in a battle"
        return limits.CAMPAIGN, "a side in a campaign"

    def battles(
        self, size: int, defenders: int, *, spare: bool = False, even: bool = False
    ) -> Battles:
        """Every battle of a stack below `size` against up to `defenders`."""
        plane = sparing_plane(self.plane.cups) if spare else self._rolled
        return Battles(plane, size, defenders, blitz=not self.roll_by_roll, even=even)

    def battles_of_any_size(self, size: int, defenders: int, *, spare: bool = False) -> Battles:
        """The same for up to thousands a side. Large ones may leave out chances below 1e-14."""
        if max(size, defenders) <= LARGEST_WHOLE or self.plane.chooses:
            return self.battles(size, defenders, spare=spare)
        plane = sparing_plane(self.plane.cups) if spare else self._rolled
        return LargeBattles(plane, size, defenders, blitz=not self.roll_by_roll)

    def aim_grid(self, attackers: int, defenders: int) -> Floats:
        """As `win_grid`, but for the aim of the tactics: their `until`, if they have one."""
        if self.roll_by_roll and self.plane.stops:
            return reach_grid(self.plane, attackers, defenders)
        return self.win_grid(attackers, defenders)

    @abstractmethod
    def _fight(self, start: States) -> States: ...

    @abstractmethod
    def unkept(self, attackers: int, battles: Sequence[tuple[Plane, int]]) -> list[Prospect]:
        """For each (plane, defenders) of a campaign, what may happen though `endings` omits it."""

    @abstractmethod
    def win_grid(self, attackers: int, defenders: int) -> Floats:
        """`grid[a, d]` is the chance that `a` beat `d`, up to the given sizes."""

    @abstractmethod
    def loss_grid(self, attackers: int, defenders: int) -> Floats:
        """`grid[a, d]` holds the attacker's and the defender's mean losses."""

    @abstractmethod
    def more_never_hurts(self, defenders: int) -> bool:
        """Whether one more attacker is known to have no less chance against `defenders`."""


class FairDice(DiceModel):
    """Every roll is thrown."""

    roll_by_roll = True

    def _fight(self, start: States) -> States:
        return exact_sweep(self.plane, start).ranked() if self.exact else rolled(self.plane, start)

    def unkept(self, attackers: int, battles: Sequence[tuple[Plane, int]]) -> list[Prospect]:
        return prospects(attackers, battles)

    def win_grid(self, attackers: int, defenders: int) -> Floats:
        return win_grid(self.plane, attackers, defenders)

    def loss_grid(self, attackers: int, defenders: int) -> Floats:
        return loss_grid(self.plane, attackers, defenders)

    def more_never_hurts(self, defenders: int) -> bool:
        return more_never_hurts(self.plane, defenders)


class BalancedBlitz(DiceModel):
    """The endings of an all-out battle, reshaped. Tactics decide only whether it starts."""

    roll_by_roll = False

    def __init__(self, plane: Plane, *, exact: bool = False) -> None:
        if exact:
            raise RiskError(
                "Balanced Blitz raises chances to irrational powers, so it has no exact fractions. "
                "Ask for one or the other."
            )
        super().__init__(plane)
        # A campaign meets the same blitz at many stages.
        self._blitzes: dict[tuple[int, int], States] = {}

    def limit(self, stages: int = 1) -> tuple[int, str]:
        if stages == 1:
            return super().limit()
        return limits.BALANCED_CAMPAIGN, "a side in a campaign with Balanced Blitz"

    def _fight(self, start: States) -> States:
        start = start._replace(chances=np.maximum(start.chances, _FAINT))
        fair = fought(self._rolled, strongest(start))
        if start.size == 1:
            return reshaped(fair).scaled(start.chances[0])
        # The tails are cut off, so they matter only if they can move a sum.
        likely = fair.where(fair.chances > 1e-15)
        return sharing(self._rolled, start, likely, reshaped(fair), self._one_by_one)

    def _one_by_one(self, start: States) -> list[States]:
        """Reshaping is not linear, so each stack is blitzed by itself."""
        chances = start.to_mapping()
        for armies in chances.keys() - self._blitzes.keys():
            self._blitzes[armies] = reshaped(fought(self._rolled, start_of(*armies)))
        return [self._blitzes[armies].scaled(chance) for armies, chance in chances.items()]

    def unkept(self, attackers: int, battles: Sequence[tuple[Plane, int]]) -> list[Prospect]:
        return [Prospect()] * len(battles)

    def win_grid(self, attackers: int, defenders: int) -> Floats:
        wins = balanced_win(win_grid(self._rolled, attackers, defenders))
        wins[: self.plane.fewest] = 0
        return wins

    def loss_grid(self, attackers: int, defenders: int) -> Floats:
        grid, battles = (
            np.zeros((attackers + 1, defenders + 1, 2)),
            self.battles(attackers + 1, defenders),
        )
        stacks = np.arange(self.plane.fewest, attackers + 1, dtype=np.int64)
        for held in range(1, defenders + 1 if stacks.size else 0):
            ends = battles.endings(stacks, np.full_like(stacks, held))
            grid[stacks, held, 0] = stacks - ends.chances @ ends.attackers
            grid[stacks, held, 1] = held - ends.chances @ ends.defenders
        return np.maximum(grid, 0)

    def more_never_hurts(self, defenders: int) -> bool:
        return more_never_hurts(self._rolled, defenders)


_MODELS: dict[str, type[DiceModel]] = {FAIR: FairDice, BALANCED: BalancedBlitz}


def model_of(rules: Rules, tactics: Tactics = ALL_OUT, *, exact: bool = False) -> DiceModel:
    """A fresh model of the fight under `rules` and `tactics`, which must make sense together."""
    plane = plane_of(rules, tactics)
    return _MODELS[rules.dice](plane, exact=exact)
