"""Positions: who holds what, the moves that this allows, and where they lead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._combat.battle import Battle, battle
from .._combat.engine import plane_of
from .._combat.outcomes import Outcome
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._dice.rules import Rules
from .cards import Hand, after_trading, hand_of, hand_text, joined, sure_value
from .game import Game
from .holding import EMPTY, Holding, blocked_error
from .languages import spelt_as
from .map import Map
from .setting import Setting

Hands = tuple[tuple[str, Hand], ...]
"""Each player who has cards, and their hand, in order of name."""

_FEWEST_NEW, _TERRITORIES_PER_ARMY = 3, 3
_FORTIFYING = {
    "connected": "it must be joined by their own territories",
    "adjacent": "in this game it must be their own, and next door",
    "none": "this game has no fortifying",
}


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Who holds what, and their cards. It is immutable and hashable; see `scenario.position`.

    Each `after_` method returns the next position, or raises `IllegalMoveError`. A position does
    not know whose turn it is. A player who is not on the board has no moves and no income.
    """

    _setting: Setting = field(hash=False)
    _owners: tuple[str | None, ...]
    _armies: tuple[int, ...]
    _cards: Hands

    @property
    def map(self) -> Map:
        return self._setting.map

    @property
    def rules(self) -> Rules:
        return self._setting.rules

    @property
    def game(self) -> Game:
        return self._setting.game

    @property
    def players(self) -> tuple[str, ...]:
        """Those who hold a territory, in the map's order. "neutral" is not a player."""
        return tuple(owner for owner in owners(self) if not is_neutral(owner))

    def owner(self, territory: str) -> str | None:
        return self._owners[self._setting.number(territory)]

    def armies(self, territory: str) -> int:
        return self._armies[self._setting.number(territory)]

    def holding(self, territory: str) -> Holding:
        setting, at = self._setting, self._setting.number(territory)
        blocked = at in setting.blocked
        return Holding(self._owners[at], self._armies[at], setting.modifiers[at], blocked)

    def cards(self, player: str) -> Hand:
        """The player's hand: its kinds, or only a count. It is 0 if they have none."""
        return dict(self._cards).get(_spelt(self, player), 0)

    def territories(self, player: str) -> list[str]:
        """Those that the player holds, in the map's order."""
        return [self._setting.names[at] for at in held_by(self, player)]

    def continents(self, player: str) -> list[str]:
        """Those that the player holds whole, apart from any blocked territories."""
        held = set(held_by(self, player))
        return [name for name, some in self._setting.continents.items() if some and held >= {*some}]

    def income(self, player: str) -> int:
        """An army for every three territories, but at least three, plus continents' bonuses."""
        held = self._movable(player)
        if not held:
            return 0
        whole = self.continents(player)
        bonus = sum(continent.bonus for continent in self.map.continents if continent.name in whole)
        return max(0, max(_FEWEST_NEW, len(held) // _TERRITORIES_PER_ARMY) + bonus)

    def new_armies(self, player: str) -> int:
        """The income, plus one set if the player is sure to hold one, at its least worth."""
        income = self.income(player)
        plays = income or self._movable(player)
        return income + self.set_value(player) if plays else 0

    def set_value(self, player: str) -> int:
        """The least that the player's best set is worth, or 0 unless they are sure to hold one."""
        return sure_value(self.cards(player), self.game)

    def fronts(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player could attack, given armies enough."""
        return self._fronts(self._movable(player))

    def attacks(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player may attack."""
        return self._fronts([at for at in self._movable(player) if self._armies[at] > 1])

    def fortify_moves(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player may fortify, with up to all but one army."""
        names = self._setting.names
        return [
            (names[source], names[target])
            for source in self._movable(player)
            if self._armies[source] > 1
            for target in sorted(fortifiable(self, source))
        ]

    def battle(self, source: str, target: str) -> Battle:
        """The odds of an all-out attack, with the target's own modifiers."""
        start, end = self._attack(source, target)
        return battle(self._armies[start], self._armies[end], rules=self._setting.rules_at(end))

    def after_placing(self, player: str, armies: Mapping[str, int]) -> "Position":
        """With new armies on the player's own territories, as in `{"Peru": 3}`."""
        if not isinstance(armies, Mapping):
            raise RiskError(f'Place armies as in {{"Peru": 3}}, not {quoted(armies)}.')
        counts, held = list(self._armies), self._movable(player)
        for territory, new in armies.items():
            at = self._setting.number(territory)
            if at not in held:
                raise IllegalMoveError(f"{player} cannot place armies on {self._described(at)}.")
            counts[at] = _armies(counts[at] + count(new, "New armies"))
        return with_armies(self, counts)

    def after_battle(
        self,
        source: str,
        target: str,
        outcome: Outcome | tuple[int, int],
        *,
        move_in: int | None = None,
    ) -> "Position":
        """With a battle ended at `outcome`: an `Outcome`, or the attackers and defenders left.

        After a conquest `move_in` go in, by default all but one. They must be at least as many as
        the dice that could be thrown. Whoever takes a player's last territory takes their cards.
        """
        start, end = self._attack(source, target)
        attackers, defenders = self._ending(start, end, outcome)
        counts, owners, cards = list(self._armies), self._owners, self._cards
        if defenders:
            if move_in:
                raise IllegalMoveError(f"Nobody can move in: {self._setting.names[end]} holds.")
            counts[start], counts[end] = attackers, defenders
        else:
            fewest, most = plane_of(self._setting.rules_at(end)).move_in(attackers)
            moved = most if move_in is None else count(move_in, "Armies to move in")
            if not fewest <= moved <= most:
                raise IllegalMoveError(
                    f"With {attackers} attackers left, from {fewest} to {most} may move in, "
                    f"not {moved}."
                )
            counts[start], counts[end] = attackers - moved, int(moved)
            owners = (*owners[:end], owners[start], *owners[end + 1 :])
            if cards and self._owners[end] not in owners:
                cards = _handed_over(cards, self._owners[end], owners[end])
        return Position(self._setting, owners, tuple(counts), cards)

    def after_fortifying(self, source: str, target: str, armies: int) -> "Position":
        """With `armies` moved between two of a player's territories, leaving at least one."""
        start, end = self._mover(source), self._setting.number(target)
        names, counts, moved = self._setting.names, list(self._armies), count(armies, "Armies")
        if end not in fortifiable(self, start):
            raise IllegalMoveError(
                f"{self._owners[start]} cannot fortify from {names[start]} to "
                f"{self._described(end)}: {_FORTIFYING[str(self.game.fortify)]}."
            )
        if not 0 < moved < counts[start]:
            raise IllegalMoveError(
                f"From 1 to {counts[start] - 1} armies may leave {names[start]}, not {moved}."
            )
        counts[start], counts[end] = counts[start] - moved, _armies(counts[end] + moved)
        return with_armies(self, counts)

    def after_drawing(self, player: str, card: str | None = None) -> "Position":
        """With one more card, such as "cavalry". If its kind is not given, the hand is a count."""
        if not self._movable(player):
            raise IllegalMoveError(f"{quoted(player)} is not in the game, so cannot draw a card.")
        drawn = 1 if card is None else hand_of([card])
        return self._with_hand(player, hand_of(joined(self.cards(player), drawn)), self._setting)

    def after_trading(self, player: str) -> "Position":
        """With the player's best set handed in. Its armies, `set_value`, are still to be placed."""
        hand = self.cards(player)
        if not self.set_value(player):
            raise IllegalMoveError(f"{player} is not sure of a set with cards: {hand_text(hand)}.")
        game = replace(self.game, sets_traded=self.game.sets_traded + 1)
        return self._with_hand(player, after_trading(hand), replace(self._setting, game=game))

    def __repr__(self) -> str:
        shares = (f"{owner} {self._owners.count(owner)}" for owner in owners(self))
        return f"<Position with territories: {', '.join(shares) or 'none'}>"

    def _fronts(self, sources: list[int]) -> list[tuple[str, str]]:
        names, exits, owners = self._setting.names, self._setting.exits, self._owners
        return [
            (names[source], names[target])
            for source in sources
            for target in exits[source]
            if owners[target] != owners[source]
        ]

    def _with_hand(self, player: str, hand: Hand, setting: Setting) -> "Position":
        hands = dict(self._cards) | {_spelt(self, player): hand}
        cards = tuple(sorted(entry for entry in hands.items() if entry[1]))
        return Position(setting, self._owners, self._armies, cards)

    def _movable(self, player: str) -> list[int]:
        held = held_by(self, player)
        return [] if is_neutral(player) else held

    def _mover(self, source: str) -> int:
        at = self._setting.number(source)
        owner = self._owners[at]
        if owner is None or is_neutral(owner) or self._armies[at] < 2:
            raise IllegalMoveError(
                f"No army can leave {self._described(at)}: that takes a player with two or more."
            )
        return at

    def _attack(self, source: str, target: str) -> tuple[int, int]:
        start, end, names = self._mover(source), self._setting.number(target), self._setting.names
        if self._owners[end] == self._owners[start]:
            raise IllegalMoveError(f"{names[end]} is {self._owners[start]}'s own territory.")
        if end in self._setting.blocked:
            raise blocked_error(names[end])
        if end not in self._setting.exits[start]:
            raise IllegalMoveError(f"No border leads from {names[start]} to {names[end]}.")
        return start, end

    def _ending(self, start: int, end: int, outcome: Outcome | tuple[int, int]) -> tuple[int, int]:
        match outcome:
            case Outcome(attackers_left=attackers, defenders_left=defenders):
                pass
            case (attackers, defenders):
                attackers, defenders = count(attackers, "Attackers"), count(defenders, "Defenders")
            case _:
                raise RiskError(f"Give an Outcome or the two counts left, not {quoted(outcome)}.")
        before = self._armies[start], self._armies[end]
        if not (1 if defenders else 2) <= attackers <= before[0] or defenders > before[1]:
            raise IllegalMoveError(
                f"{before[0]} v {before[1]} cannot end at {attackers} v {defenders}. Count those "
                "left before anyone moves in, the army that stays home too."
            )
        return attackers, defenders

    def _described(self, at: int) -> str:
        nobody = "blocked" if at in self._setting.blocked else "empty"
        holder = f"{self._owners[at]}, {self._armies[at]}" if self._armies[at] else nobody
        return f"{self._setting.names[at]} ({holder})"


def position_of(
    board: Map, rules: Rules, game: Game, holdings: Mapping[str, Holding], cards: Mapping[str, Hand]
) -> Position:
    """The position with these checked holdings, by full name, and these checked hands."""
    held = [holdings.get(territory.name, EMPTY) for territory in board.territories]
    blocked = frozenset(at for at, one in enumerate(held) if one.blocked)
    roster = tuple(dict.fromkeys([*(one.owner for one in held if one.owner), *cards]))
    return Position(
        Setting(board, rules, tuple(one.modifiers for one in held), game, blocked, roster),
        tuple(one.owner for one in held),
        tuple(one.armies for one in held),
        tuple(sorted(cards.items())),
    )


def with_armies(position: Position, armies: Sequence[int]) -> Position:
    """The same owners with these armies, by territory number. Nothing is checked."""
    return Position(position._setting, position._owners, tuple(armies), position._cards)


def is_neutral(owner: str) -> bool:
    return owner.casefold().rstrip(".") == "neutral"


def owners(position: Position) -> list[str]:
    """Everyone who holds a territory, the neutral too."""
    return [owner for owner in dict.fromkeys(position._owners) if owner]


def vacant(position: Position) -> tuple[str, ...]:
    """The empty territories. A real game has none, so the position may be half entered."""
    names, blocked = position._setting.names, position._setting.blocked
    return tuple(names[at] for at, n in enumerate(position._armies) if not n and at not in blocked)


def held_by(position: Position, player: str) -> list[int]:
    """The numbers of the player's territories, however the name is spelt."""
    player = _spelt(position, player)
    return [at for at, owner in enumerate(position._owners) if owner == player]


def fortifiable(position: Position, source: int) -> list[int]:
    """Where the owner of `source` may move armies from it."""
    unseen, reached, rule = list(position._owners), [source], position._setting.game.fortify
    owner, unseen[source], exits = unseen[source], None, position._setting.exits
    if rule != "connected":
        return [at for at in exits[source] if unseen[at] == owner and rule == "adjacent"]
    for here in reached:
        for there in exits[here]:
            if unseen[there] == owner:
                unseen[there] = None
                reached.append(there)
    return reached[1:]


def _spelt(position: Position, player: str) -> str:
    """The player as the game spells them, if they are in it."""
    roster = position._setting.roster
    return player if player in roster else spelt_as(player, roster)


def _handed_over(cards: Hands, victim: str | None, conqueror: str | None) -> Hands:
    hands = dict(cards)
    if conqueror and victim in hands:
        hands[conqueror] = joined(hands.get(conqueror, 0), hands.pop(victim))
    return tuple(sorted(hands.items()))


def _armies(number: int) -> int:
    return count(number, "Armies", scope="on a territory")
