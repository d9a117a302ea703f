"""What Set up asks: the meaning of a typed line or hand, and the choices for a game's cards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ..._board.cards import next_values
from ..._board.game import Game
from ..._board.hands import hand_of, parse_hand
from ..._board.holding import Holding
from ..._board.languages import display_names, spelt_as
from ..._board.map import classic_map, places_matching
from ..._core import limits
from ..._core.counts import count, parse_count
from ..._core.errors import RiskError
from ..._core.names import fold, keyboard_forms, listing
from ..._dice.editions import FORTIFYING
from ..._files.schema import Cards, GameModel, MapModel, Model
from ..._files.slips import BLOCKING
from ..._files.typed import LONGEST_NAME, Entry, Reader
from .choices import short_hand
from .mending import BoardRequest, mended

_MOST_OFFERED, _SETS_AHEAD = 8, 30
_BY_CARDS = {"none": "No sets", "fixed": "Fixed values", "risiko": "RisiKo! values"}
_FORTIFYING = {"connected": "Any distance", "adjacent": "Next door", "none": "Not allowed"}

Line = Annotated[str, Field(max_length=limits.TYPED_LINE)]


class LineRequest(BoardRequest):
    text: Line
    players: list[str] = Field(default_factory=list)
    brush: str = ""


class CompleteRequest(Model):
    text: Line
    players: list[str] = Field(default_factory=list)
    language: str = "en"
    map: MapModel | None = None


class CardsRequest(Model):
    cards: Cards = Field(default_factory=dict)
    game: GameModel = Field(default_factory=GameModel)


class HandRequest(Model):
    text: Line


def line(request: LineRequest) -> dict[str, Any]:
    """What each territory named comes to hold.

    One that has never had an owner goes to the last whom the line named, or else to `brush`.
    """
    scenario, _ = mended(request.scenario)
    owners = list(dict.fromkeys(one.owner for one in scenario.territories.values() if one.owner))
    known = list(dict.fromkeys([*owners, *(spelt_as(name, owners) for name in request.players)]))
    held: dict[str, Holding] = {}
    for entry in Reader(scenario.map, known).entries(request.text):
        for modifier in entry.modifiers:
            if modifier in scenario.rules.modifiers:
                raise RiskError(
                    f"{modifier} already counts in every battle, under Rules. "
                    "Take it off there first."
                )
        for name in entry.territories:
            last_owner = request.scenario.get("territories", {}).get(name, {}).get("owner")
            before = held.get(name, scenario.holding(name))
            otherwise = last_owner or entry.earlier_owner or request.brush
            held[name] = _after(name, before, entry, otherwise)
    if not held:
        raise RiskError('Name a territory, then its owner or armies, as in "egy blue 5".')
    new = dict.fromkeys(one.owner for one in held.values() if one.owner and one.owner not in known)
    said = "; ".join(f"{name}: {_described(one)}" for name, one in held.items())
    return {
        "changes": [
            {"name": name, "armies": one.armies, "blocked": one.blocked, "modifiers": one.modifiers}
            | ({"owner": one.owner} if one.owner else {})
            for name, one in held.items()
        ],
        "said": f"New to the game: {listing(new, 'and')}. " * bool(new) + f"{said}.",
    }


def _after(name: str, before: Holding, entry: Entry, otherwise: str) -> Holding:
    if entry.is_bare:
        raise RiskError(f'Say who holds {name}, or with how many, as in "{name} blue 5".')
    armies = before.armies or int(entry.owner is not None)
    if entry.armies is not None:
        given = parse_count(entry.armies.lstrip("+-"), "Armies")
        steps = {"+": before.armies + given, "-": max(before.armies - given, 0)}
        armies = count(steps.get(entry.armies[0], given), f"Armies on {name}", most=limits.BATTLE)
    added = [modifier for modifier in entry.modifiers if modifier not in before.modifiers]
    modifiers = [*before.modifiers, *added]
    if before.blocked if entry.blocked is None else entry.blocked:
        if armies and (entry.owner or entry.armies):
            raise RiskError(f'Nobody can hold {name} while it is blocked. Try "{name} unblock".')
        return Holding(modifiers=modifiers, blocked=True)
    owner = entry.owner or before.owner or otherwise
    if armies and not owner:
        raise RiskError(f'Nobody holds {name} yet. Say who, as in "{name} blue {armies}".')
    return Holding(owner or None, armies, modifiers)


def _described(held: Holding) -> str:
    if held.blocked:
        return "blocked"
    standing = f"{held.owner} {held.armies:,}" if held.armies else "empty"
    return ", ".join([standing, *held.modifiers])


def complete(request: CompleteRequest) -> dict[str, Any]:
    """The names that the end of a line may begin, each with the line that choosing it makes."""
    text = request.text
    reader = Reader(request.map.value() if request.map else classic_map(), request.players)
    shown = {} if request.map else display_names().get(request.language, {})
    starts = [word.start() for word in re.finditer(r"[^\s,;]+(?=[^,;]*$)", text)][-LONGEST_NAME:]
    for start in [*starts, len(text)]:
        head, tail = text[:start], text[start:]
        # A name is finished once a space follows it, and a count needs no finishing.
        if tail.endswith(" ") or tail.isdigit() or (not tail and not head.endswith(" ")):
            continue
        owners = [name for name in reader.players if _begins(name, tail)]
        owners += [
            word for word in BLOCKING if tail and word.endswith("ed") and _begins(word, tail)
        ]
        meant = places_matching(tail, reader.places) if tail else []
        places = [
            shown.get(name, name)
            for name in reader.places
            if name in meant or (tail and _begins(shown.get(name, name), tail))
        ]
        if not (owners or places) or (awaits := reader.awaits_owner(head)) is None:
            continue
        if names := ((awaits and owners) or sorted(places, key=fold))[:_MOST_OFFERED]:
            return {"options": [{"label": one, "line": f"{head}{_typed(one)} "} for one in names]}
    return {"options": []}


def _begins(name: str, start: str) -> bool:
    return any(form.startswith(fold(start)) for form in (fold(name), *keyboard_forms(name)))


def _typed(name: str) -> str:
    return re.sub(r"[,;\s]+", " ", name)


def hand(request: HandRequest) -> dict[str, Any]:
    return {"hand": parse_hand(request.text) if request.text.strip() else 0}


def cards(request: CardsRequest) -> dict[str, Any]:
    """Each hand as short text, and the choices of next set and of fortifying rule."""
    game = request.game.value()
    hands = {name: hand_of(one) for name, one in request.cards.items()}
    sets: list[tuple[str, dict[str, Any]]] = [
        (label, {"sets": name}) for name, label in _BY_CARDS.items()
    ]
    sets += _by_number(game, game.sets) if isinstance(game.sets, tuple) else []
    sets += _by_number(game, "progressive")
    return {
        "hands": [{"name": name, "text": short_hand(one)} for name, one in hands.items()],
        "sets": _choices(game, sets),
        "fortify": _choices(game, [(_FORTIFYING[one], {"fortify": one}) for one in FORTIFYING]),
    }


def _by_number(game: Game, rule: str | tuple[int, ...]) -> list[tuple[str, dict[str, Any]]]:
    """A choice for each number of sets traded under this rule, named by the next one's worth."""
    most = min(game.sets_traded + _SETS_AHEAD, limits.SETS_TRADED)
    values = next_values(Game(sets=rule), most + 1)
    listed = f", of {', '.join(map(str, rule))}" if isinstance(rule, tuple) else ""
    return [
        (f"{value} ({traded} traded{listed})", {"sets": rule, "sets_traded": traded})
        for traded, value in enumerate(values)
    ]


def _choices(game: Game, changes: Sequence[tuple[str, dict[str, Any]]]) -> list[dict[str, Any]]:
    return [
        {"label": label, "change": change, "chosen": replace(game, **change) == game}
        for label, change in changes
    ]
