"""The deck: a card for each territory, and two wilds. Sets that are traded are shuffled back in."""

from .._board.cards import WILD, WILDS
from .._board.hands import KINDS, UNKNOWN, cards_held, kind_of
from .._board.position import Position
from .._combat.outcomes import Generator
from .._core.errors import IllegalMoveError


def deck_of(position: Position) -> dict[str, int]:
    """Return how many cards of each kind are not known to be in a hand."""
    pictured_kinds = [kind for kind in KINDS if kind != WILD]
    each, left_over = divmod(len(position.owner_at), len(pictured_kinds))
    whole_deck = dict.fromkeys(pictured_kinds, each) | {WILD: WILDS}
    for kind in pictured_kinds[:left_over]:
        whole_deck[kind] += 1
    held = cards_held(position.hands)
    return {kind: max(cards - held.count(kind), 0) for kind, cards in whole_deck.items()}


def can_draw(position: Position) -> bool:
    """Return whether the game has cards, and some are left."""
    in_all = len(position.owner_at) + WILDS
    return position.game.sets != "none" and len(cards_held(position.hands)) < in_all


def drawn(position: Position, rng: Generator) -> str:
    """Return the kind of a card at random."""
    cards = [kind for kind, left in deck_of(position).items() for _ in range(left)]
    return cards[int(rng.random() * len(cards))]


def checked_card(position: Position, card: object) -> str:
    """Return the kind of a card that is said to have been drawn. If nobody says, it is unknown."""
    kind = UNKNOWN if card is None else kind_of(str(card))
    if kind != UNKNOWN and not deck_of(position)[kind]:
        raise IllegalMoveError(f"No {kind} card is left in the deck.")
    return kind
