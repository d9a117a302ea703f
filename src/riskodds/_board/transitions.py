"""Where a move leads, once it has been checked. Territories are numbers, and names are exact."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from .._core.counts import count
from .cards import Cards, best_known_set, without
from .hands import Hand, Hands, joined

if TYPE_CHECKING:
    from .position import Position


def with_armies(position: "Position", armies: Sequence[int]) -> "Position":
    """Return the position with the same owners, and these armies."""
    return _changed(position, position.owner_at, armies, position.hands)


def with_hands(position: "Position", hands: Hands) -> "Position":
    return _changed(position, position.owner_at, position.armies_at, hands)


def with_hand(position: "Position", player: str, hand: Hand) -> "Position":
    hands = dict(position.hands) | {player: hand}
    with_cards = ((name, cards) for name, cards in hands.items() if cards)
    return with_hands(position, tuple(sorted(with_cards)))


def after_moving(position: "Position", source: int, target: int, armies: int) -> "Position":
    counts = list(position.armies_at)
    counts[source] -= armies
    counts[target] = checked_stack(counts[target] + armies)
    return with_armies(position, counts)


def after_losses(
    position: "Position", source: int, target: int, attackers_left: int, defenders_left: int
) -> "Position":
    counts = list(position.armies_at)
    counts[source] = attackers_left
    counts[target] = defenders_left
    return with_armies(position, counts)


def after_conquest(
    position: "Position", source: int, target: int, staying: int, moving_in: int
) -> "Position":
    """Return the position with `target` taken. A player's last territory brings their cards."""
    conqueror, victim = position.owner_at[source], position.owner_at[target]
    owner_at, counts = list(position.owner_at), list(position.armies_at)
    owner_at[target] = conqueror
    counts[source] = staying
    counts[target] = moving_in
    taken = _changed(position, tuple(owner_at), counts, position.hands)
    if target in position.unlisted:
        taken = replace(taken, unlisted=position.unlisted - {target})
    if conqueror and victim and victim not in owner_at:
        return after_taking_cards(taken, conqueror, victim)
    return taken


def after_taking_cards(position: "Position", player: str, victim: str) -> "Position":
    """Return the position with the victim's hand added to the player's."""
    both_hands = joined(position.cards(player), position.cards(victim))
    return with_hand(with_hand(position, victim, 0), player, both_hands)


def after_trade(position: "Position", player: str, cards: Cards | None) -> "Position":
    """Return the position with this set handed in. `cards` is None if nobody saw which it was."""
    game = replace(position.game, sets_traded=position.game.sets_traded + 1)
    return replace(with_hand(position, player, without(position.cards(player), cards)), game=game)


def after_sets(position: "Position", player: str, sets: int) -> "Position":
    """Return the position with the player's best so many sets handed in."""
    for _ in range(sets):
        best_set = best_known_set(position.cards(player), position.game)
        position = after_trade(position, player, best_set)
    return position


def checked_stack(armies: int) -> int:
    return count(armies, "Armies", scope="on a territory")


def _changed(
    position: "Position", owner_at: tuple[str | None, ...], armies: Sequence[int], hands: Hands
) -> "Position":
    """Return what `dataclasses.replace` would, in a third of the time. Every move comes here."""
    return type(position)(
        position.setup, position.game, owner_at, tuple(armies), hands, position.unlisted
    )
