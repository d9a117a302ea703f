"""What Set up asks about cards: the meaning of a typed hand, and the choices of rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, TypedDict

from pydantic import Field

from ..._board.cards import next_values
from ..._board.game import Game
from ..._board.hands import hand_of, parse_hand
from ..._core import limits
from ..._dice.editions import FORTIFYING
from ..._files.schema import Cards, GameModel, Model
from .choices import short_hand
from .shapes import GameChanges

_SETS_AHEAD = 30
"""So many sets are offered beyond those that have been traded."""
_SETS_BY_CARDS = {"none": "No sets", "fixed": "Fixed values", "risiko": "RisiKo! values"}
_FORTIFYING = {"connected": "Any distance", "adjacent": "Next door", "none": "Not allowed"}


class CardsRequest(Model):
    cards: Cards = Field(default_factory=dict)
    game: GameModel = Field(default_factory=GameModel)


class HandRequest(Model):
    text: Annotated[str, Field(max_length=limits.TYPED_LINE)]


class HandAnswer(TypedDict):
    hand: int | Sequence[str]


class HandText(TypedDict):
    name: str
    text: str


class Choice(TypedDict):
    label: str
    change: GameChanges
    chosen: bool


class CardsAnswer(TypedDict):
    hands: list[HandText]
    sets: list[Choice]
    fortify: list[Choice]


def hand(request: HandRequest) -> HandAnswer:
    return HandAnswer(hand=parse_hand(request.text) if request.text.strip() else 0)


def cards(request: CardsRequest) -> CardsAnswer:
    """Return each hand as short text, and the choices of next set and of fortifying rule."""
    game = request.game.value()
    hands = [
        HandText(name=player, text=short_hand(hand_of(held)))
        for player, held in request.cards.items()
    ]
    sets = [_choice(game, label, {"sets": rule}) for rule, label in _SETS_BY_CARDS.items()]
    if isinstance(game.sets, tuple):
        sets += _by_sets_traded(game, game.sets)
    sets += _by_sets_traded(game, "progressive")
    fortify = [_choice(game, _FORTIFYING[rule], {"fortify": rule}) for rule in FORTIFYING]
    return CardsAnswer(hands=hands, sets=sets, fortify=fortify)


def _by_sets_traded(game: Game, rule: str | tuple[int, ...]) -> list[Choice]:
    """Return a choice for each number of sets traded under this rule, named by the next's worth."""
    most_traded = min(game.sets_traded + _SETS_AHEAD, limits.SETS_TRADED)
    values = next_values(Game(sets=rule), most_traded + 1)
    listed = f", of {', '.join(map(str, rule))}" if isinstance(rule, tuple) else ""
    return [
        _choice(game, f"{value} ({traded} traded{listed})", {"sets": rule, "sets_traded": traded})
        for traded, value in enumerate(values)
    ]


def _choice(game: Game, label: str, change: GameChanges) -> Choice:
    return Choice(label=label, change=change, chosen=replace(game, **change) == game)
