"""A position as a table."""

from dataclasses import fields

from ..._board.hands import hand_text
from ..._board.position import Position
from ..._core.errors import warn
from ..._core.names import listing
from ..._scenario.scenario import Scenario
from ..._scenario.unfinished import with_turn_ended
from ..modifiers import BLOCKED
from ..tables.delimited import write_rows
from .layouts import BOARD
from .owners import doubtful_owners

_NOT_MISSED = ("territories", "cards", "question")  # The last is only what the page was showing.
_CALLED = {"game": "game's settings", "order": "order of play", "turn": "turn under way"}


def position_text(scenario: Scenario, separator: str = ",") -> str:
    """Return a row for every territory.

    One that is not listed is left blank, ready to be filled in.
    """
    position = _at_end_of_turn(scenario)
    hands = {player: hand_text(hand) for player, hand in position.hands if hand}
    # Any hand, even of 0 cards, shows the reader that a name such as "Gren" is no slip.
    for owner in doubtful_owners(filter(None, position.owner_at)):
        hands.setdefault(owner, "0")
    unwritten = dict(hands)
    rows: list[tuple[object, ...]] = [BOARD.required + BOARD.optional]
    for territory in scenario.map.territories:
        held = position.holding(territory.name)
        armies = held.armies if held.armies or territory.name in scenario.territories else ""
        modifiers = " ".join([*[BLOCKED] * held.blocked, *held.modifiers])
        hand = unwritten.pop(held.owner or "", "")
        rows.append((territory.name, held.owner, armies, modifiers, hand))
    if lost := [*_settings(scenario), *(f"{player}'s cards" for player in unwritten)]:
        warn(f"A table has no place for {listing(lost)}. A scenario (.json) keeps everything.")
    return write_rows((row if hands else row[:-1] for row in rows), separator)


def _at_end_of_turn(scenario: Scenario) -> Position:
    """Return the position with any turn under way ended, and warn of all that this changes."""
    position, choices = with_turn_ended(scenario.position, scenario.turn)
    for choice in choices:
        warn(choice)
    if scenario.turn and position.hands != scenario.position.hands:
        warn(f"The card that {scenario.turn.player} has earned this turn is added to their hand.")
    return position


def _settings(scenario: Scenario) -> list[str]:
    """Return all else that the scenario holds, going by its fields so that none is missed."""
    blank = Scenario()
    names = [field.name for field in fields(scenario) if field.name not in _NOT_MISSED]
    changed = [name for name in names if getattr(scenario, name) != getattr(blank, name)]
    return [f"the {_CALLED.get(name, name)}" for name in changed]
