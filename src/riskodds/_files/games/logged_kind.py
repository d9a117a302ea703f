"""The kinds of game whose play cannot be judged from a log, and how each shows itself."""

from collections.abc import Sequence

from ..._board.territories import is_neutral
from ..._core.names import listing, plural
from .events import Began, Defeated, Event, Joined, Left, Missed, Moved, Placed, Won
from .logged_land import Land
from .logged_map import LoggedMap

_MOST_UNNAMED = 0.1
"""The play is still judged if no more than this share of the board is never named."""
_A_FEW = 2
"""A winner may well have so many that were never touched, however small the board."""
SIMULTANEOUS = (
    "The players took their turns at the same time, and the estimates take them in order."
)


def other_rules(events: Sequence[Event], land: Land, capitals: list[str]) -> list[str]:
    """Return the reasons to think that it was not each player alone, against the whole world."""
    reasons = []
    if sign := _sign_of_teams(events):
        reasons.append(f"This is a team game, since {sign}. The estimates know nothing of teams.")
    if sign := _sign_of_capitals(land, capitals):
        reasons.append(
            f"This seems to be a game of capitals, since {sign}. "
            "The log does not say where every capital is."
        )
    winners = winners_in(events)
    opponents = [name for name in _players_left(events, land) if name not in winners]
    standing = [name for name in opponents if name in land.last_owners.values()]
    if winners and standing and not reasons:
        reasons.append(
            f"{winners[0]} won while {listing(standing, 'and')} still held land, so the game had "
            "some other way to win, which the log does not give."
        )
    if land.changed_unseen:
        places = listing(dict.fromkeys(land.changed_unseen), "and", 3)
        reasons.append(
            f"{places} changed hands with no battle in the log. Lines are missing, or fog hid them."
        )
    return reasons


def winners_in(events: Sequence[Event]) -> tuple[str, ...]:
    """Return those whom the log itself calls winners."""
    return tuple(dict.fromkeys(event.player for event in events if isinstance(event, Won)))


def unnamed_land(events: Sequence[Event], land: Land) -> int:
    """Return how many territories the players who are left were paid for, but are never named."""
    return sum(land.unnamed[player] for player in _players_left(events, land))


def why_board_is_unknown(events: Sequence[Event], land: Land, found: LoggedMap) -> str | None:
    """Return the reason, if the log names too little of the board to say who is winning."""
    named = len(land.first_owners)
    if not found.is_built and named == len(found.board.territories):
        return None
    unnamed = unnamed_land(events, land)
    signs = []
    if unnamed > _MOST_UNNAMED * (named + unnamed):
        signs.append(
            f"it pays for {plural(unnamed, 'territory', 'territories')} that it never names"
        )
    if winners_in(events):
        is_unknown = signs and unnamed > _A_FEW
        return f"The log does not show the whole board: {signs[0]}." if is_unknown else None
    unseen = [player for player in _players_left(events, land) if _is_unseen(player, land)]
    if unseen:
        signs.append(f"it does not show what land is left to {listing(unseen, 'and', 4)}")
    if not signs:
        return None
    return f"The log is cut short before it shows the whole board: {', and '.join(signs)}."


def _is_unseen(player: str, land: Land) -> bool:
    """Return whether the player may hold land, and yet the log cannot stand for it."""
    is_landless = player not in land.last_owners.values()
    if player in land.unnamed:
        return is_landless and land.unnamed[player] > 0
    others_were_counted = bool(land.unnamed)
    return is_landless or others_were_counted


def _players_left(events: Sequence[Event], land: Land) -> list[str]:
    """Return everyone in the game whom the log does not call defeated."""
    players = dict.fromkeys(land.first_owners.values())
    for event in events:
        match event:
            case Joined(player) | Began(player) | Missed(player):
                players[player] = None
            case Left(player) | Defeated(player):
                players.pop(player, None)
    return [player for player in players if not is_neutral(player)]


def _sign_of_teams(events: Sequence[Event]) -> str | None:
    for event in events:
        if isinstance(event, Placed) and event.player != event.owner:
            return f"{event.player} placed armies on {event.owner}'s land"
        if isinstance(event, Moved) and event.owner != event.receiver:
            return f"{event.owner} fortified {event.receiver}'s land"
    winners = winners_in(events)
    return f"{listing(winners, 'and')} won together" if len(winners) > 1 else None


def _sign_of_capitals(land: Land, capitals: list[str]) -> str | None:
    if land.defeated_with_land:
        return f"{land.defeated_with_land[0]} was defeated while still holding land"
    if capitals:
        return f"{listing(capitals, 'and', 3)} started with more armies than the rest"
    return None
