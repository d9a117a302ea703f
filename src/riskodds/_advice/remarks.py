"""The one sentence under the standings. It gives facts, and not the estimate's reasons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._board.cards import SET_SIZE, next_set_value
from .._board.position import Position
from .._board.territories import continents_of
from .._board.winning import way_to_win
from .._core.names import listing, plural

if TYPE_CHECKING:
    from .standings import Contender

_CLOSE_LEAD = 0.03
_WEAK_SHARE = 1 / 3
"""A player with less than this share of the mean armies is worth a remark, if they hold cards."""


def remark_on(position: Position, players: Sequence["Contender"]) -> str:
    """Return the sentence under the standings: who leads and with what, and who is ripe for a kill.

    The estimate cannot give its reasons, so this gives facts that a player can check on the board.
    The `players` come with the likeliest winner first.
    """
    if winner := way_to_win(position).winner(position):
        return f"The game is over: {winner} has won."
    leader, second, *rest = players
    if (leader.estimate or 0) - (second.estimate or 0) < _CLOSE_LEAD:
        lead = f"It is close between {leader.name} and {second.name}{_most_armies(players)}"
    else:
        lead = f"The favourite is {leader.name}{_assets(position, leader, players[1:])}"
    mean_armies = sum(player.armies for player in players) / len(players)
    cards_matter = position.game.sets != "none"
    for weak in reversed(rest):
        if cards_matter and weak.cards > 1 and weak.armies < _WEAK_SHARE * mean_armies:
            armies = plural(weak.armies, "army", "armies")
            return (
                f"{lead}; whoever finishes off {weak.name}, on {armies}, gets {weak.cards} cards."
            )
    return f"{lead}."


def _most_armies(players: Sequence["Contender"]) -> str:
    """Return a clause that says who has the most armies, or nothing if that is a tie.

    It ends the remark under the standings, when the two leaders are too close to name a favourite.
    """
    largest, next_largest, *_ = sorted(players, key=lambda player: player.armies, reverse=True)
    if largest.armies == next_largest.armies:
        return ""
    return f", and {largest.name} has the most armies ({largest.armies})"


def _assets(position: Position, leader: "Contender", others: Sequence["Contender"]) -> str:
    """Return a clause that lists what the leader has more of, and anyone with more armies.

    It ends the remark "The favourite is red", with facts that a player can check on the board.
    """
    largest_other = max(others, key=lambda other: other.armies)
    assets = []
    way = way_to_win(position)
    counted = sum(position.owner_at[territory] == leader.name for territory in way.counted)
    if way.counted and counted > way.needed / 2:
        assets.append(f"{counted} of the {way.needed} territories that win")
    if leader.armies > largest_other.armies:
        assets.append(f"the most armies ({leader.armies})")
    if all(leader.income > other.income for other in others):
        assets.append(f"the largest income ({leader.income})")
    elif continents := continents_of(position, leader.name):
        assets.append(listing(continents, "and", 3))
    if leader.cards >= SET_SIZE and position.game.sets != "none":
        value = next_set_value(position.game)
        assets.append(f"{leader.cards} cards" + (f" when a set brings {value}" if value else ""))
    clause = f", with {listing(assets, 'and')}" if assets else ""
    if largest_other.armies > leader.armies:
        clause += f", though {largest_other.name} has more armies"
    return clause
