"""The hands in a position's table, or in a table of players and cards with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from ..._board.hands import KINDS, Hand, hand_of, hand_size, hand_text, joined, parse_hand
from ..._board.languages import in_english
from ..._core.errors import RiskError, UnreadableError, located, quoted
from ..._core.names import Spellings, fold, suggestion
from ..tables.row import NUMBER, Row
from ..tables.unread import Contents, Likeness

_CARD_WORD = re.compile(
    r"\b(inf|cav|calv|art|wild|joker|soldier|horse|cannon)|\d ?cards?\b|^[icaw]([ ,]+[icaw])+$",
    re.IGNORECASE,
)
_MOST_SINGLE_CARDS = 20
"""A column with a single card on more rows than this gives the picture on each territory's card."""


class _Cell(NamedTuple):
    place: str
    hand: Hand


def hands_in(rows: Iterable[Row], owners: Iterable[str]) -> dict[str, Hand]:
    """Return each player's hand. `owners` are those who hold a territory."""
    spellings = Spellings()
    on_board = {spellings.of(owner) for owner in owners}
    cells: defaultdict[str, list[_Cell]] = defaultdict(list)
    rows_of: Counter[str] = Counter()
    for row in rows:
        player = spellings.of(row.filled("owner"))
        rows_of[player] += 1
        with located(row.place):
            if hand := _hand(row):
                beside = {spellings.of(cell.text) for cell in row.others if "cards" in cell.beside}
                _check_holder(player, beside, on_board)
                cells[player].append(_Cell(row.place, hand))
    # One table keeps to one habit, so a larger hand that is repeated shows what a 1 means.
    repeats = any(len(own) > 1 and hand_size(own[0].hand) > 1 for own in cells.values())
    return {
        player: _whole_hand(player, own, repeats, on_every_row=len(own) == rows_of[player])
        for player, own in cells.items()
    }


def _likeness(text: str) -> Likeness:
    """Return how much a cell looks like a hand. A bare number could be anything."""
    words = re.findall(r"\w+", text)
    if not (_CARD_WORD.search(text) or any(fold(word) in in_english("card") for word in words)):
        return Likeness.UNLIKE
    try:
        parse_hand(text)
    except RiskError:
        return Likeness.UNLIKE
    return Likeness.PLAIN


def _gives_pictures(heading: str, texts: Sequence[str]) -> bool:
    return len(texts) > _MOST_SINGLE_CARDS and all(text.isalpha() for text in texts)


# Cards under another heading may be those traded or wished for, so they are never read as hands.
HANDS = Contents("cards", _likeness, is_readable=False, is_something_else=_gives_pictures)


def _hand(row: Row) -> Hand:
    row.check_not_lost("cards", parse_hand, "hand", "spoils", *KINDS)
    text = row.filled("cards")
    if NUMBER.fullmatch(text):
        return hand_of(row.number("cards"))
    with located("cards"):
        return parse_hand(text) if text else 0


def _check_holder(player: str, beside: set[str], on_board: set[str]) -> None:
    if rivals := beside & on_board - {player}:
        raise UnreadableError(
            f"These cards could be {min(rivals)}'s, who is named beside them. If so, head that "
            'column "player", and leave an empty column before the two. If not, move it.'
        )
    if not player:
        raise UnreadableError("This row has cards, but no owner. Put them on their player's row.")
    if player not in on_board:
        hint = suggestion(player, sorted(on_board))
        raise UnreadableError(f"{quoted(player)} has cards, but no territory.{hint}")


def _whole_hand(player: str, cells: list[_Cell], repeats: bool, *, on_every_row: bool) -> Hand:
    """Several cells are one hand repeated, or else a card each."""
    first = cells[0]
    differing = [cell for cell in cells if cell.hand != first.hand]
    are_single_kinds = all(isinstance(hand, tuple) and len(hand) == 1 for _, hand in cells)
    if not differing and (
        len(cells) == 1 or hand_size(first.hand) > 1 or (repeats and on_every_row)
    ):
        return first.hand
    if are_single_kinds and (differing or not on_every_row):
        with located(cells[-1].place):
            return hand_of(reduce(joined, (cell.hand for cell in cells)))
    second = differing[0] if differing else cells[1]
    raise UnreadableError(
        f"{second.place}: {player} has {quoted(hand_text(second.hand))} here and "
        f"{quoted(hand_text(first.hand))} on {first.place}, which could be one hand or parts "
        "of one. Write the whole hand on one row."
    )
