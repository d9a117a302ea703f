"""What a turn gains, in words: its kills, capitals, bonuses and card.

The advice says these of a turn to be played, and a review of one that was played, so each is a
verb in either tense and the rest of a sentence: "takes" or "gained", and "Africa, worth 3 a turn".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._board.hands import hand_size
from ..._board.position import Position
from ..._core.names import listing, plural
from ..._core.places import place, places
from ..._game.deck import can_draw
from ..._game.state import State
from .purposes import Purpose

_PAST_TENSE = {
    "wins": "won",
    "eliminates": "eliminated",
    "takes": "gained",
    "denies": "denied",
    "earns": "earned",
}


class Gain(NamedTuple):
    """One thing that a turn gains, such as "denies" and "red 3 armies a turn from Africa"."""

    verb: str
    rest: str

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}"

    @property
    def in_the_past(self) -> str:
        return f"{_PAST_TENSE[self.verb]} {self.rest}"


THE_GAME = Gain("wins", "the game")
A_CARD = Gain("earns", "a card")


def gains_of(purpose: Purpose, start: State) -> list[Gain]:
    """Return what a turn from `start` gains by achieving this purpose, the greatest first."""
    if purpose.wins:
        return [THE_GAME]
    position = start.position
    gains = [Gain("eliminates", name + for_cards_of(name, position)) for name in purpose.victims]
    if purpose.capitals:
        noun = "capitals" if len(purpose.capitals) > 1 else "capital"
        gains.append(Gain("takes", f"the {noun} {listing(places(purpose.capitals), 'and')}"))
    for continent in purpose.continents:
        if (bonus := position.setup.bonuses[continent]) > 0:
            gains.append(Gain("takes", f"{place(continent)}, worth {_a_turn(bonus)}"))
    gains += _bonuses_denied(purpose.broken, position)
    if purpose.attacks and not start.turn.conquered and can_draw(position):
        gains.append(A_CARD)
    return gains


def joined(phrases: Sequence[str]) -> str:
    """Return phrases as one, with a comma before the "and" wherever that helps to part them."""
    is_intricate = any("," in phrase or " and " in phrase for phrase in phrases[:-1])
    return (", and " if is_intricate else " and ").join(phrases)


def for_cards_of(victim: str, position: Position) -> str:
    """Return ", for 4 cards", to follow a victim's name, or nothing if they hold none."""
    cards = hand_size(position.cards(victim))
    return f", for {plural(cards, 'card')}" if cards else ""


def _bonuses_denied(broken: Sequence[str], position: Position) -> Iterator[Gain]:
    """Yield a gain for each opponent who loses these continents, with all that they lose."""
    setup = position.setup
    lost_by: dict[str | None, list[str]] = {}
    for continent in broken:
        if setup.bonuses[continent] > 0:
            holder = position.owner_at[setup.continents[continent][0]]
            lost_by.setdefault(holder, []).append(continent)
    for holder, continents in lost_by.items():
        income = _a_turn(sum(setup.bonuses[continent] for continent in continents))
        yield Gain("denies", f"{holder} {income} from {listing(places(continents), 'and')}")


def _a_turn(armies: int) -> str:
    return f"{plural(armies, 'army', 'armies')} a turn"
