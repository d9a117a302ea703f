"""Moves in words, a deed at a time.

A deed is what a player at the table would see as one thing: all of a placing, or all the rolls of
a battle with the move in that follows them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from ..._board.hands import UNKNOWN, hand_size
from ..._core.names import listing, plural
from ..._core.places import place
from ..._game.moves import Attack, Fortify, Hold, MoveIn, Place, Trade
from ..._report.wording import said
from ..._report.words import armies
from .refereeing import MadeMove

Deed = Sequence[MadeMove]


def deeds_in(moves: Sequence[MadeMove]) -> list[Deed]:
    """Return the moves in deeds. Keeping one's cards is no deed, since there is nothing to see."""
    seen = [made for made in moves if not isinstance(made.move, Hold)]
    return [list(deed) for _, deed in groupby(seen, key=_deed_of)]


def placed_in(deed: Deed) -> dict[str, int]:
    """Return the new armies that a deed put on each territory."""
    placed = Counter[str]()
    for made in deed:
        if isinstance(made.move, Place):
            placed[made.move.territory] += made.move.armies
    return dict(placed)


def sentence_for(deed: Deed) -> str:
    """Return what happened in a deed, with its places marked."""
    first, last = deed[0], deed[-1]
    player = first.before.player
    match first.move:
        case Trade():
            gained = last.after.to_place - first.before.to_place
            sets = "a set" if len(deed) == 1 else f"{len(deed)} sets"
            return f"{player} traded {sets} for {armies(gained)}."
        case Place():
            placings = [f"{count} on {place(name)}" for name, count in placed_in(deed).items()]
            return f"{player} placed {listing(placings, 'and')}."
        case Attack(source, target):
            return _battle_sentences(deed, source, target)
        case MoveIn(moved):
            return f"{player} moved {moved} into {place(str(first.before.turn.target))}."
        case Fortify(source, target, moved):
            moving = f"{player} moved {moved} from {place(source)} to {place(target)}."
            return " ".join(said(moving, _card_sentence(last)))
        case _:
            return _card_sentence(last) or f"{player} ended the turn."


def _deed_of(made: MadeMove) -> object:
    """Return something that is equal for neighbouring moves of one deed."""
    match made.move:
        case Attack(source, target):
            return source, target
        case MoveIn():
            return made.before.turn.source, made.before.turn.target
        case Place() | Trade():
            return type(made.move)
        case _:
            return made.move


def _battle_sentences(deed: Deed, source: str, target: str) -> str:
    player, before, after = deed[0].before.player, deed[0].before.position, deed[-1].after.position
    defender = before.owner(target)
    if after.owner(target) != player:
        lost = before.armies(source) - after.armies(source)
        killed = before.armies(target) - after.armies(target)
        return f"{player} lost {lost:,} at {place(target)}, and {defender} lost {killed:,}."
    lost = before.armies(source) - after.armies(source) - after.armies(target)
    conquest = f"{player} took {place(target)}, and lost {armies(lost) if lost else 'nobody'}."
    if defender not in before.players or defender in after.players:
        return conquest
    cards = hand_size(before.cards(str(defender)))
    if not cards:
        return f"{conquest} {defender} is out."
    return f"{conquest} {defender} is out, and hands over {plural(cards, 'card')}."


def _card_sentence(made: MadeMove) -> str:
    """Return which card a move drew, as far as the screen may show it, or "" if it drew none."""
    before = made.before
    if not (before.is_ended_by(made.move) and before.earns_card):
        return ""
    if made.result in (None, UNKNOWN):
        return f"{before.player} drew a card."
    return f"{before.player} drew a card: {made.result}."
