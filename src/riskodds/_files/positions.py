"""Positions as tables: who holds each territory, and with what."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from .._board.game import USUAL
from .._board.hands import Hand, hand_of, hand_text
from .._board.holding import Holding
from .._board.map import Map
from .._core.errors import RiskError, UnreadableError, located, quoted, warn
from .._core.names import Spellings, listing
from .._dice.modifiers import parse_modifiers
from .._scenario.scenario import Scenario
from . import doubts
from .row import Row
from .sheet import read_rows, write_rows

COLUMNS = ("territory", "owner", "armies")
_BLOCKED = re.compile(r"(?<![^\s,;|])(blocked|blizzards?)(?![^\s,;|])", re.IGNORECASE)
_DASHES = "-\u2013\u2014"


def parse_position(text: str, board: Map) -> Scenario:
    """The position in a table, as a scenario with no path."""
    held: dict[str, Holding] = {}
    places: dict[str, str] = {}
    with_cards = []
    for row in read_rows(text, COLUMNS, ["modifiers", "cards"], numbers=["armies"]):
        if row.text("cards").strip(_DASHES):
            with_cards.append(row)
        if not any(map(row.text, (*COLUMNS, "modifiers"))):
            continue
        with located(row.place):
            if not row.text("territory"):
                raise UnreadableError("The territory cell is empty. Name it, or remove the row.")
            name = board.territory(row.text("territory")).name
            if name in places:
                raise UnreadableError(f"{name} is listed twice: here and on {places[name]}.")
            held[name], places[name] = _holding(row), row.place
    if not held:
        raise UnreadableError("The table has a header and no territories. Add a row for each.")
    scenario = Scenario(held, map=board, cards=_hands(with_cards))
    _doubt_owners(scenario, places)
    return scenario


def position_text(scenario: Scenario, separator: str = ",") -> str:
    """A row for every territory, the empty ones included, ready to be filled in."""
    unwritten = {player: hand_text(hand) for player, hand in scenario.cards.items()}
    rows: list[tuple[object, ...]] = [(*COLUMNS, "modifiers", "cards")]
    for territory in scenario.map.territories:
        held = scenario.holding(territory.name)
        modifiers = " ".join([*["blocked"] * held.blocked, *held.modifiers])
        hand = unwritten.pop(held.owner or "", "")
        rows.append((territory.name, held.owner, held.armies, modifiers, hand))
    lost = [f"{player}'s cards" for player in unwritten]
    lost += ["the game's edition, sets or fortifying"] * (scenario.game != USUAL)
    if lost:
        warn(f"A table has no place for {listing(lost)}. A scenario (.json) keeps everything.")
    return write_rows((row if scenario.cards else row[:-1] for row in rows), separator)


def _doubt_owners(scenario: Scenario, places: Mapping[str, str]) -> None:
    """Any name makes a player, so a slip would cost the real one their bonus in silence."""
    owners = {name: held.owner for name, held in scenario.territories.items() if held.owner}
    counts = Counter(owners.values())
    for name, owner in owners.items():
        with located(places[name]):
            if doubts.means_neutral(owner):
                warn(f'{quoted(owner)} is read as a player. Only "neutral" never moves.')
            elif meant := doubts.meant_owner(owner, counts):
                warn(f"{quoted(owner)} is read as a player of their own. Did you mean {meant}?")


def _holding(row: Row) -> Holding:
    modifiers, blocked = _BLOCKED.subn("", row.text("modifiers"))
    if blocked:
        has_armies = row.text("armies").strip(_DASHES)
    else:
        has_armies = row.text("owner") or row.text("armies")
    armies = row.number("armies") if has_armies else 0
    return Holding(row.text("owner"), armies, parse_modifiers(modifiers), bool(blocked))


def _hands(rows: Iterable[Row]) -> dict[str, Hand]:
    """Each owner's hand. Nothing here is an error, since a "cards" column may hold anything."""
    players = Spellings()
    found: dict[str, tuple[Hand, str]] = {}
    for row in rows:
        with located(row.place):
            if (hand := _hand(row)) is None:
                continue
            player = players.of(row.text("owner"))
            first, place = found.setdefault(player, (hand, row.place))
            if hand != first:
                # A 0 may only be filling an empty cell.
                found[player] = (first, place) if first else (hand, row.place)
                warn(
                    f"{player} has two hands: {quoted(hand_text(first))} on {place}, and "
                    f"{quoted(hand_text(hand))} on {row.place}. "
                    f"The one on {found[player][1]} is used."
                )
    return {player: hand for player, (hand, _) in found.items()}


def _hand(row: Row) -> Hand | None:
    text = row.text("cards")
    try:
        hand = hand_of(row.number("cards") if re.fullmatch(r"'?[\d.,eE+]*\d", text) else text)
    except RiskError as error:
        cause = error.cause
    else:
        if row.text("owner") or not hand:
            return hand if row.text("owner") else None
        cause = "The row has no owner."
    warn(f"The cards cell {quoted(text)} is passed over. {cause}")
    return None
