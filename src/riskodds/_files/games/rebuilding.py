"""A record from a log's events, with all that had to be guessed, and all that cannot be judged."""

from collections.abc import Sequence

from ..._board.map import Map
from ..._board.territories import NEUTRAL
from ..._core.errors import UnreadableError
from ..._core.names import listing, plural
from ..._game.record import GameRecord, checked_turns
from ..._game.state import State
from ..._scenario.scenario import Scenario
from .events import Began, Ended, Event, Logged, holdings_in
from .logged_game import Site, first_armies, order_of, with_trades_in_place
from .logged_kind import SIMULTANEOUS, other_rules, unnamed_land, why_board_is_unknown, winners_in
from .logged_land import land_in
from .logged_map import map_for, with_unnamed_land
from .logged_rules import game_of
from .logged_turns import check_told_once, doubled_turns, each_started_once, has_simultaneous_turns
from .replaying import replayed


def rebuilt(log: Sequence[Logged], given: Map | None, site: Site) -> GameRecord:
    """Return the game that a log tells of, on the `given` map or else on the one that it shows."""
    _check_has_turns([event for _, event in log])
    check_told_once(log)
    listed = list(each_started_once([event for _, event in log]))
    is_simultaneous = has_simultaneous_turns(listed)
    events = list(with_trades_in_place(listed, is_simultaneous=is_simultaneous))
    land = land_in(events)
    found = map_for(events, land, given)
    first = first_armies(events, site, has_capitals=bool(land.defeated_with_land))
    notes = [*found.notes, *first.notes]
    luck_only = other_rules(events, land, first.capitals)
    if is_simultaneous:
        luck_only.append(SIMULTANEOUS)
    else:
        notes += doubled_turns(events)

    board = found.board
    holdings = {
        found.names[name]: {"owner": owner, "armies": first.armies[name]}
        for name, owner in land.first_owners.items()
    }
    if reason := why_board_is_unknown(events, land, found):
        # The rest of the board stays unlisted, so that nobody wins by taking all that is named.
        luck_only.append(reason)
        board = with_unnamed_land(board) if found.is_built else board
    elif unnamed := [place.name for place in board.territories if place.name not in holdings]:
        holdings |= {name: {"owner": NEUTRAL, "armies": site.dealt} for name in unnamed}
        notes.append(f"The log never names {listing(unnamed, 'or', 4)}, taken here as neutral.")
    elif found.is_built and (left_out := unnamed_land(events, land)):
        territories = plural(left_out, "territory", "territories")
        notes[0] += f" The built map lacks {territories} that the log pays for, but never names."

    scenario = Scenario(holdings, map=board, game=game_of(listed, site, found))
    steps = replayed(
        events, scenario, found.names, order_of(events), is_simultaneous=is_simultaneous
    )
    if not steps:
        raise UnreadableError("In this log, nobody who takes a turn holds a territory.")
    start, *rest = steps
    assert isinstance(start, State)
    return GameRecord(
        start,
        tuple(rest),
        declared=winners_in(events),
        notes=tuple(notes),
        luck_only=tuple(luck_only),
        guessed_map=found.is_built,
    )


def _check_has_turns(events: Sequence[Event]) -> None:
    turns = checked_turns(sum(isinstance(event, Began) for event in events), least=0)
    if turns and any(map(holdings_in, events)):
        return
    if turns > 1 or (turns and any(isinstance(event, Ended) for event in events)):
        raise UnreadableError(
            f"This log has {plural(turns, 'turn')}, but no placing and no battle, as when a game "
            "is played in fog. So neither the play nor the luck can be judged."
        )
    raise UnreadableError("This log has no whole turn in it. Copy it from its first line.")
