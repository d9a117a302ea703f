"""The deck: a card for each territory, and two wilds. Sets that are traded are shuffled back in."""

from .._board.cards import WILDS
from .._board.hands import KINDS, UNKNOWN, cards_held, kind_of
from .._board.position import Position
from .._combat.outcomes import Generator
from .._core.errors import IllegalMoveError


def deck_of(position: Position) -> dict[str, int]:
    """How many of each kind are not known to be in a hand."""
    held, pictured = cards_held(position.hands), range(len(position.owner_at))
    whole = [*(len(pictured[first::3]) for first in range(3)), WILDS]
    return {kind: max(n - held.count(kind), 0) for kind, n in zip(KINDS, whole, strict=True)}


def can_draw(position: Position) -> bool:
    """Whether the game has cards, and some are left."""
    in_all = len(position.owner_at) + WILDS
    return position.game.sets != "none" and len(cards_held(position.hands)) < in_all


def drawn(position: Position, rng: Generator) -> str:
    """The kind of a card at random."""
    cards = [kind for kind, left in deck_of(position).items() for _ in range(left)]
    return cards[int(rng.random() * len(cards))]


def checked_card(position: Position, card: object) -> str:
    """The kind of a card that is said to have been drawn. If nobody says, it is unknown."""
    kind = UNKNOWN if card is None else kind_of(str(card))
    if kind != UNKNOWN and not deck_of(position)[kind]:
        raise IllegalMoveError(f"No {kind} card is left in the deck.")
    return kind
