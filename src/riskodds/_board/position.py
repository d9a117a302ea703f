"""Positions as users meet them: who holds what, by name, and the moves that this allows.

Each method matches the names that it is given, once. The work is done by territory number, in
`territories` (what a position says), `legality` (what is allowed) and `transitions` (what follows).
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .._combat.battle import Battle, battle
from .._combat.engine import plane_of
from .._combat.outcomes import Outcome
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._dice.rules import Rules
from . import legality, transitions
from .cards import WILD, WILDS, possible_sets, sure_trades
from .game import Game
from .hands import UNKNOWN, Hand, Hands, cards_held, hand_of, hand_text, joined, kind_of
from .holding import EMPTY, Holding
from .languages import spelt_as
from .map import Map
from .setup import BoardSetup
from .territories import (
    continents_of,
    described,
    fortifiable,
    held_by,
    income_of,
    is_neutral,
    owners,
)


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Who holds what, and their cards. It is immutable and hashable; see `scenario.position`.

    Each `after_` method returns the next position, or raises `IllegalMoveError`. A position does
    not know whose turn it is: `riskodds.play.State` does. A player who is not on the board has no
    moves and no income.

    Searches number the territories in the map's order, and read `owner_at` and `armies_at`. The
    `unlisted` ones were left out of the scenario, so nobody knows what stands there.
    """

    setup: BoardSetup = field(hash=False)
    game: Game
    owner_at: tuple[str | None, ...]
    armies_at: tuple[int, ...]
    hands: Hands
    unlisted: frozenset[int]

    @property
    def map(self) -> Map:
        return self.setup.map

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def players(self) -> tuple[str, ...]:
        """Those who hold a territory, in the map's order. "neutral" is not a player."""
        return tuple(owner for owner in owners(self) if not is_neutral(owner))

    def owner(self, territory: str) -> str | None:
        return self.owner_at[self.setup.number(territory)]

    def armies(self, territory: str) -> int:
        return self.armies_at[self.setup.number(territory)]

    def holding(self, territory: str) -> Holding:
        number = self.setup.number(territory)
        return Holding(
            owner=self.owner_at[number],
            armies=self.armies_at[number],
            modifiers=self.setup.modifiers[number],
            blocked=number in self.setup.blocked,
        )

    def cards(self, player: str) -> Hand:
        """Return the player's hand: its kinds, or only a count. It is 0 if they have none."""
        return dict(self.hands).get(self._exact_name(player), 0)

    def territories(self, player: str) -> list[str]:
        """Return the territories that the player holds, in the map's order."""
        return [self.setup.names[number] for number in held_by(self, self._exact_name(player))]

    def continents(self, player: str) -> list[str]:
        """Return the continents that the player holds whole, apart from blocked territories."""
        return continents_of(self, self._exact_name(player))

    def income(self, player: str) -> int:
        """Return an army for every three territories, or the edition's minimum, plus bonuses.

        The bonuses are those of continents, and any income from capitals.
        """
        return income_of(self, self._exact_name(player))

    def new_armies(self, player: str) -> int:
        """Return the income, plus one set if the player is sure to hold one, at its least worth."""
        if not self._playable_territories(player):
            return 0
        return self.income(player) + self.set_value(player)

    def set_value(self, player: str) -> int:
        """Return the least that the player's best set is worth, or 0 unless one is sure."""
        return sure_trades(self.cards(player), self.game, 1).armies

    def fronts(self, player: str) -> list[tuple[str, str]]:
        """Return every (source, target) that the player could attack, given armies enough."""
        return self._fronts_from(self._playable_territories(player))

    def attacks(self, player: str) -> list[tuple[str, str]]:
        """Return every (source, target) that the player may attack."""
        return self._fronts_from(self._stacks(player))

    def fortify_moves(self, player: str) -> list[tuple[str, str]]:
        """Return every (source, target) that the player may fortify, with up to all but one."""
        names = self.setup.names
        return [
            (names[source], names[target])
            for source in self._stacks(player)
            for target in sorted(fortifiable(self, source))
        ]

    def battle(self, source: str, target: str) -> Battle:
        """Return the odds of an all-out attack, with the target's own modifiers."""
        start, end = legality.checked_attack(self, source, target)
        return battle(self.armies_at[start], self.armies_at[end], rules=self.setup.rules_at(end))

    def after_placing(self, player: str, armies: Mapping[str, int]) -> "Position":
        """Return the position with new armies on the player's own land, as in `{"Peru": 3}`."""
        if not isinstance(armies, Mapping):
            raise RiskError(f'Place armies as in {{"Peru": 3}}, not {quoted(armies)}.')
        owner = self._exact_name(player)
        counts = list(self.armies_at)
        for territory, new_armies in armies.items():
            number = self.setup.number(territory)
            if self.owner_at[number] != owner or is_neutral(owner):
                raise IllegalMoveError(
                    f"{player} cannot place armies on {described(self, number)}."
                )
            stack = counts[number] + count(new_armies, "New armies")
            counts[number] = transitions.checked_stack(stack)
        return transitions.with_armies(self, counts)

    def after_battle(
        self,
        source: str,
        target: str,
        outcome: Outcome | tuple[int, int],
        *,
        move_in: int | None = None,
    ) -> "Position":
        """Return the position after an `outcome`: an `Outcome`, or the two sides' armies left.

        After a conquest `move_in` go in, by default all but one. They must be at least as many as
        the dice that could be thrown. Whoever takes a player's last territory takes their cards.
        """
        start, end = legality.checked_attack(self, source, target)
        attackers, defenders = legality.checked_ending(self, start, end, outcome)
        if defenders:
            if move_in:
                raise IllegalMoveError(f"Nobody can move in: {self.setup.names[end]} holds.")
            return transitions.after_losses(self, start, end, attackers, defenders)
        fewest, most = plane_of(self.setup.rules_at(end)).move_in(attackers)
        moved = most if move_in is None else legality.checked_move_in(move_in, fewest, most)
        return transitions.after_conquest(self, start, end, attackers - moved, moved)

    def after_fortifying(self, source: str, target: str, armies: int) -> "Position":
        """Return the position with `armies` moved between two of a player's territories."""
        start, end, moved = legality.checked_fortifying(self, source, target, armies)
        return transitions.after_moving(self, start, end, moved)

    def after_drawing(self, player: str, card: str | None = None) -> "Position":
        """Return the position with one more card, such as "cavalry". By default it is unknown."""
        if not self._playable_territories(player):
            raise IllegalMoveError(f"{quoted(player)} is not in the game, so cannot draw a card.")
        kind = UNKNOWN if card is None else kind_of(card)
        if kind == WILD and cards_held(self.hands).count(WILD) >= WILDS:
            raise IllegalMoveError(f"The deck has only {WILDS} wild cards, and both are held.")
        hand = joined(self.cards(player), (kind,))
        return transitions.with_hand(self, self._exact_name(player), hand)

    def after_trading(self, player: str, cards: Iterable[str] | None = None) -> "Position":
        """Return the position with these `cards` traded, or the best set. Nothing is placed."""
        hand = self.cards(player)
        if cards is None:
            if not self.set_value(player):
                raise IllegalMoveError(f"{player} is not sure of a set with: {hand_text(hand)}.")
            return transitions.after_sets(self, self._exact_name(player), 1)
        named = hand_of(cards)
        if isinstance(named, int) or named not in possible_sets(hand, self.game):
            raise IllegalMoveError(
                f"{quoted(hand_text(named))} is not a set that {player} holds, with: "
                f"{hand_text(hand)}."
            )
        return transitions.after_trade(self, self._exact_name(player), named)

    def __repr__(self) -> str:
        shares = (f"{owner} {self.owner_at.count(owner)}" for owner in owners(self))
        return f"<Position with territories: {', '.join(shares) or 'none'}>"

    def _exact_name(self, player: str) -> str:
        """Return the player as the game spells them, if they are in it."""
        roster = self.setup.roster
        return player if player in roster else spelt_as(player, roster)

    def _playable_territories(self, player: str) -> list[int]:
        """Return the player's territories. The neutral has none, since it never moves."""
        name = self._exact_name(player)
        return [] if is_neutral(name) else held_by(self, name)

    def _stacks(self, player: str) -> list[int]:
        """Return the player's territories that have an army to spare."""
        return [own for own in self._playable_territories(player) if self.armies_at[own] > 1]

    def _fronts_from(self, sources: list[int]) -> list[tuple[str, str]]:
        names, exits, owner_at = self.setup.names, self.setup.exits, self.owner_at
        return [
            (names[source], names[target])
            for source in sources
            for target in exits[source]
            if owner_at[target] != owner_at[source]
        ]


def position_of(
    board: Map, rules: Rules, game: Game, holdings: Mapping[str, Holding], cards: Mapping[str, Hand]
) -> Position:
    """Return the position with these checked holdings, by full name, and these checked hands."""
    names = [territory.name for territory in board.territories]
    in_order = [holdings.get(name, EMPTY) for name in names]
    owner_at = tuple(holding.owner for holding in in_order)
    setup = BoardSetup(
        map=board,
        rules=rules,
        modifiers=tuple(holding.modifiers for holding in in_order),
        blocked=frozenset(number for number, holding in enumerate(in_order) if holding.blocked),
        roster=tuple(dict.fromkeys([*filter(None, owner_at), *cards])),
    )
    return Position(
        setup=setup,
        game=game,
        owner_at=owner_at,
        armies_at=tuple(holding.armies for holding in in_order),
        hands=tuple(sorted(cards.items())),
        unlisted=frozenset(number for number, name in enumerate(names) if name not in holdings),
    )
