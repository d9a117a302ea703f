"""Set up's typed line, such as "egy blue 5": what it means, and how it may be completed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NotRequired, TypedDict

from pydantic import Field

from ..._board.holding import Holding
from ..._board.languages import display_names, spelt_as
from ..._board.map import classic_map, places_matching
from ..._core import limits
from ..._core.counts import count, parse_count
from ..._core.errors import RiskError
from ..._core.names import fold, keyboard_forms, listing
from ..._core.places import place
from ..._files.schema import MapModel, Model
from ..._files.slips import BLOCKING
from ..._files.typed import LONGEST_NAME, Entry, Reader
from .mending import BoardRequest, mended

_MOST_OFFERED = 8
_WORD_OF_LAST_ENTRY = re.compile(r"[^\s,;]+(?=[^,;]*$)")
_BLOCKING_STATES = [word for word in BLOCKING if word.endswith("ed")]
"""Of the words that block or unblock, only such as "blocked" are offered."""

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


class HoldingChange(TypedDict):
    name: str
    armies: int
    blocked: bool
    modifiers: Sequence[str]
    owner: NotRequired[str]


class LineAnswer(TypedDict):
    changes: list[HoldingChange]
    said: str
    """What the line was taken to mean."""


class Completion(TypedDict):
    label: str
    line: str
    """The whole line, once this is chosen."""


class CompleteAnswer(TypedDict):
    options: list[Completion]


def line(request: LineRequest) -> LineAnswer:
    """Return what each territory named comes to hold.

    A territory that has never had an owner goes to the last whom the line named, or else to
    the player of the `brush`.
    """
    scenario, _ = mended(request.scenario)
    owners = _owners_of(scenario.territories.values())
    added_players = [spelt_as(name, owners) for name in request.players]
    players = list(dict.fromkeys([*owners, *added_players]))
    holdings: dict[str, Holding] = {}
    for entry in Reader(scenario.map, players).entries(request.text):
        _refuse_modifiers_in_force(entry, scenario.rules.modifiers)
        for territory in entry.territories:
            # The page remembers who held a territory that is now empty, and a scenario does not.
            last_owner = request.scenario.get("territories", {}).get(territory, {}).get("owner")
            default_owner = last_owner or entry.earlier_owner or request.brush
            before = holdings.get(territory, scenario.holding(territory))
            holdings[territory] = _holding_after(territory, before, entry, default_owner)
    if not holdings:
        raise RiskError('Name a territory, then its owner or armies, as in "egy blue 5".')
    changes = [_change(territory, holding) for territory, holding in holdings.items()]
    return LineAnswer(changes=changes, said=_read_back(holdings, players))


def complete(request: CompleteRequest) -> CompleteAnswer:
    """Return the names that the end of a line may begin. The longest end that has any is used."""
    text = request.text
    reader = Reader(request.map.value() if request.map else classic_map(), request.players)
    translations = {} if request.map else display_names().get(request.language, {})
    word_starts = [word.start() for word in _WORD_OF_LAST_ENTRY.finditer(text)]
    for start in [*word_starts[-LONGEST_NAME:], len(text)]:
        head, tail = text[:start], text[start:]
        if names := _names_to_offer(reader, head, tail, translations):
            options = [
                Completion(label=name, line=f"{head}{_as_typed(name)} ")
                for name in names[:_MOST_OFFERED]
            ]
            return CompleteAnswer(options=options)
    return CompleteAnswer(options=[])


def _owners_of(holdings: Iterable[Holding]) -> list[str]:
    return list(dict.fromkeys(holding.owner for holding in holdings if holding.owner))


def _refuse_modifiers_in_force(entry: Entry, in_every_battle: Sequence[str]) -> None:
    for modifier in entry.modifiers:
        if modifier in in_every_battle:
            raise RiskError(
                f"{modifier} already counts in every battle, under Rules. Take it off there first."
            )


def _holding_after(territory: str, before: Holding, entry: Entry, default_owner: str) -> Holding:
    """Return what a territory holds once one entry of the line is applied to it."""
    if entry.is_bare:
        raise RiskError(f'Say who holds {territory}, or with how many, as in "{territory} blue 5".')
    armies = _armies_after(territory, before, entry)
    added = [modifier for modifier in entry.modifiers if modifier not in before.modifiers]
    modifiers = [*before.modifiers, *added]
    is_blocked = before.blocked if entry.blocked is None else entry.blocked
    if is_blocked:
        if armies and (entry.owner or entry.armies):
            raise RiskError(
                f'Nobody can hold {territory} while it is blocked. Try "{territory} unblock".'
            )
        return Holding(modifiers=modifiers, blocked=True)
    owner = entry.owner or before.owner or default_owner
    if armies and not owner:
        raise RiskError(
            f'Nobody holds {territory} yet. Say who, as in "{territory} blue {armies}".'
        )
    return Holding(owner or None, armies, modifiers)


def _armies_after(territory: str, before: Holding, entry: Entry) -> int:
    """Return the armies that an entry leaves. It may give a count, or a change such as "+3"."""
    if entry.armies is None:
        is_newly_held = not before.armies and entry.owner is not None
        return 1 if is_newly_held else before.armies
    armies = parse_count(entry.armies.lstrip("+-"), "Armies")
    if entry.armies.startswith("+"):
        armies = before.armies + armies
    elif entry.armies.startswith("-"):
        armies = max(before.armies - armies, 0)
    return count(armies, f"Armies on {territory}", most=limits.BATTLE)


def _change(territory: str, holding: Holding) -> HoldingChange:
    change = HoldingChange(
        name=territory, armies=holding.armies, blocked=holding.blocked, modifiers=holding.modifiers
    )
    if holding.owner:
        change["owner"] = holding.owner
    return change


def _read_back(holdings: Mapping[str, Holding], players: Sequence[str]) -> str:
    """Return what a line did. New players come first, since a slip may have made them."""
    changes = "; ".join(
        f"{place(territory)}: {_described(holding)}" for territory, holding in holdings.items()
    )
    newcomers = [owner for owner in _owners_of(holdings.values()) if owner not in players]
    if newcomers:
        return f"New to the game: {listing(newcomers, 'and')}. {changes}."
    return f"{changes}."


def _described(holding: Holding) -> str:
    if holding.blocked:
        return "blocked"
    standing = f"{holding.owner} {holding.armies:,}" if holding.armies else "empty"
    return ", ".join([standing, *holding.modifiers])


def _names_to_offer(
    reader: Reader, head: str, tail: str, translations: Mapping[str, str]
) -> list[str]:
    """Return the owners or the places that `tail` begins, whichever may follow `head`."""
    # A name is finished once a space follows it, and a count needs no finishing.
    if tail.endswith(" ") or tail.isdigit() or (not tail and not head.endswith(" ")):
        return []
    owners = [player for player in reader.players if _begins(player, tail)]
    places = []
    if tail:
        owners += [word for word in _BLOCKING_STATES if _begins(word, tail)]
        meant = places_matching(tail, reader.places)
        for name in reader.places:
            shown = translations.get(name, name)
            if name in meant or _begins(shown, tail):
                places.append(shown)
    if not owners and not places:
        return []
    awaits_owner = reader.awaits_owner(head)
    if awaits_owner is None:  # The line so far cannot be read.
        return []
    if awaits_owner and owners:
        return owners
    return sorted(places, key=fold)


def _begins(name: str, start: str) -> bool:
    return any(form.startswith(fold(start)) for form in (fold(name), *keyboard_forms(name)))


def _as_typed(name: str) -> str:
    """Return a name without the marks that would end an entry."""
    return re.sub(r"[,;\s]+", " ", name)
