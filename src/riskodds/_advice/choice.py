"""What to do with a turn that has no goal. Both `best_turn` and the player `strong` ask here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._estimate.network import Weights
from .._game.supply import supplies_of
from .._search.free_turn import FreeTurnSearch
from .._search.plays import Sketch
from .starts import Start, estimator_for


class Choice(NamedTuple):
    """A sketch of the `search` from one `start`, and the log of the prospect that it leaves."""

    score: float
    start: Start
    search: FreeTurnSearch
    sketch: Sketch


def choices(starts: Sequence[Start], effort: float, weights: Weights | None = None) -> list[Choice]:
    """The best that were found from any of the starts, the best first."""
    found = []
    for start in starts:
        state, supply = start.state, start.supply
        search = FreeTurnSearch(
            supply.position,
            state.player,
            supply.armies,
            estimator_for(start, weights),
            conquered=state.turn.conquered,
        )
        ranked = search.ranked(effort, 1 / len(starts) ** 0.5)
        found += [Choice(score, start, search, sketch) for sketch, score in ranked.items()]
    return sorted(found, key=lambda choice: -choice.score)


def trading_or_holding(starts: Sequence[Start]) -> Iterator[Start]:
    """Each start, with each number of sets that the player may trade."""
    for start in starts:
        yield from (start._replace(supply=supply) for supply in supplies_of(start.state))
