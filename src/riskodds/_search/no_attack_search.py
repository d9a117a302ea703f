"""The search for a turn with no attack: where to place, and how to fortify.

It must be as thorough as the search for attacks. Otherwise a hopeless attack could be advised only
because it came with a better placing.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from .._board.position import Position
from .._board.territories import held_by
from .._board.transitions import with_armies
from .._dice.roll import Floats
from .._estimate.boards import Boards
from .._estimate.valuation import Valuation
from .attack_lists import Placing
from .estimate_scorer import log_scores
from .evolution import Evolution
from .fortifying import best_transfer
from .layouts import Layout, Layouts, simplified_layout

_LAYOUTS = 400
"""Those tried at an effort of 1, beyond the first few."""
_FEWEST_WORTH_BREEDING = 100
_BORDERS_TRIED, _PLACINGS_FORTIFIED = 12, 3
_PENALTY_FOR_A_STEP = 1e-3
"""What each placing and a move take off the score, so that an idle step is not advised."""


class NoAttackSearch:
    """The search for the valuation's player, who may have `conquered` already this turn."""

    def __init__(
        self, position: Position, new_armies: int, valuation: Valuation, *, conquered: bool
    ) -> None:
        self._position = position
        self._new_armies = new_armies
        self._valuation = valuation
        self._layouts = Layouts(position, valuation.player, new_armies)
        self._layouts.useful = _borders_by_size(position, valuation.player)
        self._start = valuation.estimator.board.repeated(1)
        if conquered:
            self._start.cards[valuation.seat] += 1

    def best(self, effort: float, placings: Iterable[Placing] = ()) -> Layout:
        """Return the best placing and fortifying move found, for a turn with no attack.

        It starts from all the new armies on one border, and from these `placings`, so it is at
        least as good as any of them. With effort enough, it then varies those.
        """
        budget = _LAYOUTS * effort
        is_thorough = budget >= _FEWEST_WORTH_BREEDING
        firsts = self._best_single_placings()[: _PLACINGS_FORTIFIED if is_thorough else 1]
        seeds = [self.fortified(placing) for placing in dict.fromkeys([*firsts, *placings])]
        if not is_thorough:
            return seeds[int(self._scores(seeds).argmax())] if len(seeds) > 1 else seeds[0]
        evolution = Evolution(self._layouts, lambda layouts, _samples: self._scores(layouts))
        evolution.run(first_ideas=1, budget=lambda _best: budget, seeds=seeds)
        return evolution.ranked()[0]

    def boards_after(self, layouts: Sequence[Layout]) -> Boards:
        boards = self._start.repeated(len(layouts))
        boards.armies[:] = np.array([self._layouts.armies_after(layout) for layout in layouts]).T
        return boards

    def _best_single_placings(self) -> list[Placing]:
        """Return the placings of all the new armies on one border, the best first.

        They are where the search for a turn with no attack starts.
        """
        if not self._new_armies:
            return [()]
        borders = self._layouts.useful[:_BORDERS_TRIED]
        layouts = [Layout(((border, self._new_armies),)) for border in borders]
        return [layouts[index].placed for index in (-self._scores(layouts)).argsort(kind="stable")]

    def fortified(self, placing: Placing) -> Layout:
        """Return the placing with the best fortifying move to follow it."""
        unmoved = Layout(placing)
        placed = with_armies(self._position, self._layouts.armies_after(unmoved))
        transfer, _ = best_transfer(self._valuation, placed, self.boards_after([unmoved]))
        return simplified_layout(dict(placing), transfer)

    def _scores(self, layouts: Sequence[Layout]) -> Floats:
        """Return the log of each layout's value, less a little for each step that it takes."""
        steps = [len(layout.placed) + (1 if layout.move else 0) for layout in layouts]
        values = self._valuation.cautious_values(self.boards_after(layouts))
        scores: Floats = log_scores(values) - _PENALTY_FOR_A_STEP * np.array(steps)
        return scores


def _borders_by_size(position: Position, player: str) -> list[int]:
    """Return the player's territories that touch another's or are capitals, the largest first.

    These are the only places where new armies are worth trying, in a turn with no attack.
    """
    setup, own = position.setup, held_by(position, player)
    borders = [
        territory
        for territory in own
        if territory in setup.capitals
        or not set(own).issuperset((*setup.exits[territory], *setup.entries[territory]))
    ]
    return sorted(borders or own, key=position.armies_at.__getitem__, reverse=True)
