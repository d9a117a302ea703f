"""What to do with a turn that has no goal. Both `best_turn` and the player `strong` ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from .._estimate.network import Weights
from .._search.attack_lists import AttackList
from .._search.free_search import FreeTurnSearch
from .openings import TurnOpening


class Choice(NamedTuple):
    """A list of the `search` from one `opening`, and the log of its discounted estimate."""

    score: float
    opening: TurnOpening
    search: FreeTurnSearch
    attack_list: AttackList


def choices(
    openings: Sequence[TurnOpening], effort: float, weights: Weights | None = None
) -> list[Choice]:
    """The best that were found from any of the openings, the best first."""
    found = []
    for opening in openings:
        state, reinforcements = opening.state, opening.reinforcements
        search = FreeTurnSearch(
            reinforcements.position,
            state.player,
            reinforcements.armies,
            opening.estimator(weights),
            conquered=state.turn.conquered,
        )
        ranked = search.ranked(effort, 1 / len(openings) ** 0.5)
        found += [
            Choice(score, opening, search, attack_list) for attack_list, score in ranked.items()
        ]
    return sorted(found, key=lambda choice: -choice.score)
