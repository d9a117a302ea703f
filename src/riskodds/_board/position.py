"""Positions: who holds what, the moves that this allows, and where they lead."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._combat.battle import Battle, battle
from .._combat.engine import plane_of
from .._combat.outcomes import Outcome
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._dice.editions import EDITIONS
from .._dice.rules import Rules, cups_of
from .cards import WILD, best_known_set, possible_sets, sure_trades, without
from .game import Game
from .hands import UNKNOWN, Hand, cards_in, hand_of, hand_text, joined, kind_of
from .holding import EMPTY, Holding
from .languages import spelt_as
from .map import Map
from .setting import Setting

Hands = tuple[tuple[str, Hand], ...]
"""Each player who has cards, and their hand, in order of name."""

NEUTRAL = "neutral"
WILDS = 2

TERRITORIES_PER_ARMY = 3
_FORTIFYING = {
    "connected": "it must be joined by their own territories",
    "adjacent": "in this game it must be their own, and next door",
    "none": "this game has no fortifying",
}


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Who holds what, and their cards. It is immutable and hashable; see `scenario.position`.

    Each `after_` method returns the next position, or raises `IllegalMoveError`. A position does
    not know whose turn it is: `riskodds.play.State` does. A player who is not on the board has no
    moves and no income.

    Searches number the territories in the map's order, and read `owner_at` and `armies_at`. The
    `unlisted` ones were left out of the scenario, so nobody knows what stands there.
    """

    setting: Setting = field(hash=False)
    game: Game
    owner_at: tuple[str | None, ...]
    armies_at: tuple[int, ...]
    hands: Hands
    unlisted: frozenset[int]

    @property
    def map(self) -> Map:
        return self.setting.map

    @property
    def rules(self) -> Rules:
        return self.setting.rules

    @property
    def players(self) -> tuple[str, ...]:
        """Those who hold a territory, in the map's order. "neutral" is not a player."""
        return tuple(owner for owner in owners(self) if not is_neutral(owner))

    def owner(self, territory: str) -> str | None:
        return self.owner_at[self.setting.number(territory)]

    def armies(self, territory: str) -> int:
        return self.armies_at[self.setting.number(territory)]

    def holding(self, territory: str) -> Holding:
        setting, at = self.setting, self.setting.number(territory)
        blocked = at in setting.blocked
        return Holding(self.owner_at[at], self.armies_at[at], setting.modifiers[at], blocked)

    def cards(self, player: str) -> Hand:
        """The player's hand: its kinds, or only a count. It is 0 if they have none."""
        return dict(self.hands).get(_spelt(self, player), 0)

    def territories(self, player: str) -> list[str]:
        """Those that the player holds, in the map's order."""
        return [self.setting.names[at] for at in held_by(self, player)]

    def continents(self, player: str) -> list[str]:
        """Those that the player holds whole, apart from any blocked territories."""
        held, continents = set(held_by(self, player)), self.setting.continents
        return [name for name, some in continents.items() if some and held.issuperset(some)]

    def income(self, player: str) -> int:
        """An army for every three territories, or the edition's minimum, plus the bonuses."""
        held = self._movable(player)
        if not held:
            return 0
        bonus = sum(self.setting.bonuses[name] for name in self.continents(player))
        for_land = max(len(held) // TERRITORIES_PER_ARMY, EDITIONS[self.game.edition].least_income)
        return max(for_land + bonus, 0)

    def new_armies(self, player: str) -> int:
        """The income, plus one set if the player is sure to hold one, at its least worth."""
        return self.income(player) + self.set_value(player) if self._movable(player) else 0

    def set_value(self, player: str) -> int:
        """The least that the player's best set is worth, or 0 unless they are sure to hold one."""
        return sure_trades(self.cards(player), self.game, 1).armies

    def fronts(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player could attack, given armies enough."""
        return self._fronts(self._movable(player))

    def attacks(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player may attack."""
        return self._fronts([at for at in self._movable(player) if self.armies_at[at] > 1])

    def fortify_moves(self, player: str) -> list[tuple[str, str]]:
        """Every (source, target) that the player may fortify, with up to all but one army."""
        names = self.setting.names
        return [
            (names[source], names[target])
            for source in self._movable(player)
            if self.armies_at[source] > 1
            for target in sorted(fortifiable(self, source))
        ]

    def battle(self, source: str, target: str) -> Battle:
        """The odds of an all-out attack, with the target's own modifiers."""
        start, end = checked_attack(self, source, target)
        return battle(self.armies_at[start], self.armies_at[end], rules=self.setting.rules_at(end))

    def after_placing(self, player: str, armies: Mapping[str, int]) -> "Position":
        """With new armies on the player's own territories, as in `{"Peru": 3}`."""
        if not isinstance(armies, Mapping):
            raise RiskError(f'Place armies as in {{"Peru": 3}}, not {quoted(armies)}.')
        counts, owner = list(self.armies_at), _spelt(self, player)
        for territory, new in armies.items():
            at = self.setting.number(territory)
            if self.owner_at[at] != owner or is_neutral(owner):
                raise IllegalMoveError(f"{player} cannot place armies on {described(self, at)}.")
            counts[at] = _within_limit(counts[at] + count(new, "New armies"))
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
        start, end = checked_attack(self, source, target)
        attackers, defenders = checked_ending(self, start, end, outcome)
        if defenders:
            if move_in:
                raise IllegalMoveError(f"Nobody can move in: {self.setting.names[end]} holds.")
            return after_losses(self, start, end, attackers, defenders)
        fewest, most = plane_of(self.setting.rules_at(end)).move_in(attackers)
        moved = most if move_in is None else checked_move_in(move_in, fewest, most)
        return after_conquest(self, start, end, attackers - moved, moved)

    def after_fortifying(self, source: str, target: str, armies: int) -> "Position":
        """With `armies` moved between two of a player's territories, leaving at least one."""
        start, end = _mover(self, source), self.setting.number(target)
        name, moved = self.setting.names[start], count(armies, "Armies")
        if end not in fortifiable(self, start):
            raise IllegalMoveError(
                f"{self.owner_at[start]} cannot fortify from {name} to "
                f"{described(self, end)}: {_FORTIFYING[str(self.game.fortify)]}."
            )
        if not 0 < moved < self.armies_at[start]:
            most = self.armies_at[start] - 1
            raise IllegalMoveError(f"From 1 to {most} armies may leave {name}, not {moved}.")
        return after_moving(self, start, end, moved)

    def after_drawing(self, player: str, card: str | None = None) -> "Position":
        """With one more card, such as "cavalry". If its kind is not given, it is unknown."""
        if not self._movable(player):
            raise IllegalMoveError(f"{quoted(player)} is not in the game, so cannot draw a card.")
        kind = UNKNOWN if card is None else kind_of(card)
        if kind == WILD and cards_held(self).count(WILD) >= WILDS:
            raise IllegalMoveError(f"The deck has only {WILDS} wild cards, and both are held.")
        return with_hand(self, player, joined(self.cards(player), (kind,)))

    def after_trading(self, player: str, cards: Iterable[str] | None = None) -> "Position":
        """With a set handed in: these `cards`, or else the best. Its armies are still to place."""
        hand = self.cards(player)
        if cards is None:
            if not self.set_value(player):
                raise IllegalMoveError(f"{player} is not sure of a set with: {hand_text(hand)}.")
            return after_sets(self, player, 1)
        named = hand_of(cards)
        if isinstance(named, int) or named not in possible_sets(hand, self.game):
            raise IllegalMoveError(
                f"{quoted(hand_text(named))} is not a set that {player} holds, with: "
                f"{hand_text(hand)}."
            )
        return _traded(self, player, without(hand, named))

    def __repr__(self) -> str:
        shares = (f"{owner} {self.owner_at.count(owner)}" for owner in owners(self))
        return f"<Position with territories: {', '.join(shares) or 'none'}>"

    def _fronts(self, sources: list[int]) -> list[tuple[str, str]]:
        names, exits, owner_at = self.setting.names, self.setting.exits, self.owner_at
        return [
            (names[source], names[target])
            for source in sources
            for target in exits[source]
            if owner_at[target] != owner_at[source]
        ]

    def _movable(self, player: str) -> list[int]:
        held = held_by(self, player)
        return [] if is_neutral(player) else held


def position_of(
    board: Map, rules: Rules, game: Game, holdings: Mapping[str, Holding], cards: Mapping[str, Hand]
) -> Position:
    """The position with these checked holdings, by full name, and these checked hands."""
    names = [territory.name for territory in board.territories]
    held = [holdings.get(name, EMPTY) for name in names]
    blocked = frozenset(at for at, one in enumerate(held) if one.blocked)
    roster = tuple(dict.fromkeys([*(one.owner for one in held if one.owner), *cards]))
    return Position(
        Setting(board, rules, tuple(one.modifiers for one in held), blocked, roster),
        game,
        tuple(one.owner for one in held),
        tuple(one.armies for one in held),
        tuple(sorted(cards.items())),
        frozenset(at for at, name in enumerate(names) if name not in holdings),
    )


# What a position says, by territory number.


def is_neutral(owner: str) -> bool:
    return owner.casefold().rstrip(".") == NEUTRAL


def owners(position: Position) -> list[str]:
    """Everyone who holds a territory, the neutral too."""
    return [owner for owner in dict.fromkeys(position.owner_at) if owner]


def held_by(position: Position, player: str) -> list[int]:
    """The numbers of the player's territories, however the name is spelt."""
    player = _spelt(position, player)
    return [at for at, owner in enumerate(position.owner_at) if owner == player]


def vacant(position: Position) -> tuple[str, ...]:
    """The territories that nobody is said to hold, though they are not blocked."""
    names, blocked = position.setting.names, position.setting.blocked
    empty = (at for at, owner in enumerate(position.owner_at) if not owner)
    return tuple(names[at] for at in empty if at not in blocked)


def cards_held(position: Position) -> list[str]:
    """The kind of every card in every hand."""
    return [card for _, hand in position.hands for card in cards_in(hand)]


def fortifiable(position: Position, source: int) -> list[int]:
    """Where the owner of `source` may move armies from it."""
    owner, exits = position.owner_at[source], position.setting.exits
    if position.game.fortify == "none":
        return []
    if position.game.fortify == "adjacent":
        return [at for at in exits[source] if position.owner_at[at] == owner]
    unseen, reached = list(position.owner_at), [source]
    unseen[source] = None
    for here in reached:
        for there in exits[here]:
            if unseen[there] == owner:
                unseen[there] = None
                reached.append(there)
    return reached[1:]


def described(position: Position, at: int) -> str:
    """A territory for an error, as in "Peru (red, 3)"."""
    owner = position.owner_at[at]
    nobody = "blocked" if at in position.setting.blocked else "empty"
    holder = f"{owner}, {position.armies_at[at]}" if owner else nobody
    return f"{position.setting.names[at]} ({holder})"


# What the rules allow.


def why_no_attack(position: Position, attacker: str | None, source: int, target: int) -> str | None:
    """Why armies of `attacker` on `source` could not attack `target`, if they could not."""
    setting = position.setting
    if position.owner_at[target] != attacker and target in setting.exits[source]:
        return None
    here, there = setting.names[source], setting.names[target]
    if target in setting.blocked:
        return blocked_note(there)
    if position.owner_at[target] == attacker:
        return f"{there} is {attacker}'s own territory."
    if source in setting.exits[target]:
        return f"The border between {there} and {here} is one-way."
    return f"{here} does not border {there}."


def blocked_note(territory: str) -> str:
    return f"{territory} is blocked: nobody can hold, enter or cross it."


def checked_attack(position: Position, source: str, target: str) -> tuple[int, int]:
    """The numbers of the two territories, if the first can attack the second."""
    start, end = _mover(position, source), position.setting.number(target)
    if reason := why_no_attack(position, position.owner_at[start], start, end):
        raise IllegalMoveError(reason)
    return start, end


def checked_ending(
    position: Position, source: int, target: int, outcome: object
) -> tuple[int, int]:
    """The attackers and defenders left, if this battle can end so, with any number of dice."""
    attackers, defenders = position.armies_at[source], position.armies_at[target]
    match outcome:
        case (left, held):
            left, held = count(left, "Attackers"), count(held, "Defenders")
        case Outcome(attackers_left=left, defenders_left=held, _start=start):
            battle = f"{attackers} v {defenders} for {position.setting.names[target]}"
            if start.attackers not in (None, attackers) or start.defenders != defenders:
                raise IllegalMoveError(f"That outcome is of another battle than {battle}.")
            if start.cups != cups_of(position.setting.rules_at(target)):
                raise IllegalMoveError(f"That outcome is of other dice than those of {battle}.")
        case _:
            raise RiskError(f"Give an Outcome or the two counts left, not {quoted(outcome)}.")
    if not defenders and left != attackers:
        name = position.setting.names[target]
        raise IllegalMoveError(f"{name} is empty, so all {attackers} attackers are left.")
    if not (1 if held else 2) <= left <= attackers or held > defenders:
        raise IllegalMoveError(
            f"{attackers} v {defenders} cannot end at {left} v {held}. Count those "
            "left before anyone moves in, the army that stays home too."
        )
    rolls = plane_of(position.setting.rules_at(target)).all_rolls
    if left < attackers and not any(any(roll.counts[1:]) for roll in rolls):
        raise IllegalMoveError("With these dice the attacker cannot lose an army.")
    if held < defenders and not any(any(roll.counts[:-1]) for roll in rolls):
        raise IllegalMoveError("With these dice the defender cannot lose an army.")
    return left, held


def checked_move_in(armies: object, fewest: int, most: int) -> int:
    moved = count(armies, "Armies to move in")
    if not fewest <= moved <= most:
        raise IllegalMoveError(
            f"With {most + 1} attackers left, from {fewest} to {most} may move in, not {moved}."
        )
    return moved


# Where a move leads, once it has been checked.


def with_armies(position: Position, armies: Sequence[int]) -> Position:
    """The same owners with these armies."""
    p = position
    return Position(p.setting, p.game, p.owner_at, tuple(armies), p.hands, p.unlisted)


def with_hands(position: Position, hands: Hands) -> Position:
    p = position
    return Position(p.setting, p.game, p.owner_at, p.armies_at, hands, p.unlisted)


def with_hand(position: Position, player: str, hand: Hand) -> Position:
    hands = dict(position.hands) | {_spelt(position, player): hand}
    return with_hands(position, tuple(sorted(entry for entry in hands.items() if entry[1])))


def after_moving(position: Position, source: int, target: int, armies: int) -> Position:
    counts = list(position.armies_at)
    counts[source] -= armies
    counts[target] = _within_limit(counts[target] + armies)
    return with_armies(position, counts)


def after_losses(position: Position, source: int, target: int, left: int, held: int) -> Position:
    counts = list(position.armies_at)
    counts[source], counts[target] = left, held
    return with_armies(position, counts)


def after_conquest(position: Position, source: int, target: int, left: int, moved: int) -> Position:
    """With `target` taken, by `moved` armies. The last of a player's brings their cards with it."""
    counts, owner_at = list(position.armies_at), list(position.owner_at)
    conqueror, victim = owner_at[source], owner_at[target]
    counts[source], counts[target], owner_at[target] = left, moved, conqueror
    unlisted = position.unlisted - {target}
    taken = Position(
        position.setting, position.game, tuple(owner_at), tuple(counts), position.hands, unlisted
    )
    if conqueror and victim and victim not in owner_at:
        spoils = joined(position.cards(conqueror), position.cards(victim))
        return with_hand(with_hand(taken, victim, 0), conqueror, spoils)
    return taken


def after_sets(position: Position, player: str, sets: int) -> Position:
    """With the player's best so many sets handed in."""
    for _ in range(sets):
        hand = position.cards(player)
        position = _traded(position, player, without(hand, best_known_set(hand, position.game)))
    return position


def _traded(position: Position, player: str, left: Hand) -> Position:
    game = replace(position.game, sets_traded=position.game.sets_traded + 1)
    return replace(with_hand(position, player, left), game=game)


def _mover(position: Position, source: str) -> int:
    at = position.setting.number(source)
    owner = position.owner_at[at]
    if owner is None or is_neutral(owner) or position.armies_at[at] < 2:
        raise IllegalMoveError(
            f"No army can leave {described(position, at)}: that takes a player with two or more."
        )
    return at


def _spelt(position: Position, player: str) -> str:
    """The player as the game spells them, if they are in it."""
    roster = position.setting.roster
    return player if player in roster else spelt_as(player, roster)


def _within_limit(armies: int) -> int:
    return count(armies, "Armies", scope="on a territory")
