"""The cards that a turn's trades show. A log gives no card's kind, but a trade proves a set.

Say that Ann holds two cards, kills Bo for his two, and trades. Four unknown cards need not hold a
set, so a search could not count on that trade, and would miss the sweep that Ann really made. So
for that turn, three of those four cards are given kinds that make a set.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..._board.cards import SET_SIZE, Cards, worth
from ..._board.game import Game
from ..._board.hands import KINDS
from .events import Defeated, Event, Traded

KnownCards = dict[str, Counter[str]]
"""For some players, how many of their cards are of each kind."""

_ONE_OF_EACH = KINDS[:SET_SIZE]


def cards_shown_by(
    events: Sequence[Event], player: str, hand_sizes: Mapping[str, int], game: Game
) -> KnownCards:
    """Return kinds for the cards that `player` trades in these events, by who held them at first.

    The cards that came last are taken to be the ones traded, since a set is seldom kept for long.
    """
    known: KnownCards = {}
    first_holders = [player] * hand_sizes.get(player, 0)
    for event in events:
        if isinstance(event, Defeated) and event.attacker == player:
            first_holders += [event.player] * hand_sizes.get(event.player, 0)
        is_own_trade = isinstance(event, Traded) and event.player == player
        if isinstance(event, Traded) and is_own_trade and len(first_holders) >= SET_SIZE:
            for kind in set_worth(event.armies, game):
                known.setdefault(first_holders.pop(), Counter())[kind] += 1
    return known


def set_worth(armies: int, game: Game) -> Cards:
    """Return three cards that make a set. Where its cards decide its value, it brings `armies`."""
    sets = [_ONE_OF_EACH, *((kind,) * SET_SIZE for kind in _ONE_OF_EACH)]
    return next((cards for cards in sets if worth(cards, game) == armies), _ONE_OF_EACH)
