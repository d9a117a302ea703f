"""Scenarios: a position, and what is being asked of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from .._board.game import BY_EDITION, USUAL, Game
from .._board.goal_names import player_in
from .._board.hands import Hand, hand_of
from .._board.holding import Holding
from .._board.languages import find_player, spelt_as
from .._board.map import Map, classic_map
from .._board.position import Position, position_of
from .._board.territories import is_neutral, owners
from .._board.winning import CAPITALS, way_to_win
from .._combat.campaign import Campaign, campaign
from .._combat.engine import plane_of
from .._combat.tactics import ALL_OUT, Tactics
from .._core.errors import RiskError, located, quoted, warn
from .._core.frozen import FrozenMapping, assign
from .._core.names import Spellings, clean, listing, suggestion
from .._dice.editions import completed, switched
from .._dice.rules import CLASSIC, Rules, amended, with_modifiers
from .._game.phases import OVER, TurnSoFar, beginning, checked_turn
from .._game.state import State, state_at
from .path import attack_along, legal_part
from .question import PageQuestion
from .unfinished import Settled, with_conquest_occupied, with_gains_taken, with_turn_ended

_LEFT_TO_THE_EDITION = {
    "sets": None,
    "trade_at": BY_EDITION,
    "fortify": None,
    "capital_income": None,
}
"""The keywords of a `Game` that an edition decides, each with the value that lets it."""


@dataclass(frozen=True)
class Scenario:
    """A position on a map, and perhaps a `path` of attack, start first.

    `territories` maps names to dicts of `owner`, `armies`, `modifiers` and `blocked`. Nothing is
    known of those that it leaves out. `cards` maps players to hands: a count, or a list of kinds.
    `order` is the order of play, and `turn` a dict of the turn under way. Names are kept in their
    full form. `question` is the one that was on the page. Raises `IllegalMoveError` for a path
    against the rules.
    """

    territories: Mapping[str, Any] = FrozenMapping()
    _: KW_ONLY
    path: Sequence[str] = ()
    rules: Rules = CLASSIC
    tactics: Tactics = ALL_OUT
    map: Map = field(default_factory=classic_map, repr=False)
    cards: Mapping[str, Any] = FrozenMapping()
    game: Game = USUAL
    order: Sequence[str] = ()
    turn: Any = None
    question: PageQuestion | None = None

    def __post_init__(self) -> None:
        plane_of(self.rules, self.tactics)
        if not isinstance(self.map, Map) or not isinstance(self.territories, Mapping):
            raise RiskError("A scenario takes a dict of territories, and a map from load_map.")
        if not isinstance(self.game, Game):
            raise RiskError(f"game must be a riskodds.Game, not {quoted(self.game)}.")
        if not isinstance(self.question, PageQuestion | None):
            raise RiskError(f"question must be a PageQuestion, not {quoted(self.question)}.")
        players = Spellings(greys_differ=True)
        assign(self, rules=completed(self.rules, self.game.edition))
        assign(self, territories=_holdings(self.territories, self.map, players))
        with located("cards"):
            assign(self, cards=_hands(self.cards, players))
        with located("order"):
            assign(self, order=_order(self.order, self._listed))
        with located("turn"):
            assign(self, turn=_turn(self.turn, self._listed))
        with located("path"):
            assign(self, path=self._legal(self.path))
        if self.game.win_by == CAPITALS and way_to_win(self._listed).name != CAPITALS:
            warn("A game for capitals needs two or more of them, so this one is for the world.")
        for name, holding in self.territories.items():
            try:
                with_modifiers(self.rules, holding.modifiers)
            except RiskError as error:  # Released files may hold this, so they must still open.
                warn(f"An attack on {name} cannot be worked out. {error}")

    @cached_property
    def position(self) -> Position:
        """Who holds what, as a value that lists and makes moves."""
        if not (self.turn and self.turn.target):
            return self._listed
        # A territory just taken is the player's, though nobody has moved in yet.
        owner_at, taken = list(self._listed.owner_at), self._listed.setup.number(self.turn.target)
        owner_at[taken] = self.turn.player
        unlisted = self._listed.unlisted - {taken}
        return replace(self._listed, owner_at=tuple(owner_at), unlisted=unlisted)

    def state(self, player: str | None = None) -> State:
        """Return the game at the scenario's `turn`, or at the start of another `player`'s.

        With no `order`, the players go by their names. With no turn either, the first begins.
        Another player's turn starts from the end of the turn under way.
        """
        order = self.order or sorted(self.position.players)
        if player is not None:
            player = player_in(self.position, player)
        if self.turn and player in (None, self.turn.player):
            return state_at(self.position, order, self.turn)
        waiting = [name for name in order if name in self.position.players]
        if not waiting:
            raise RiskError("There is no player on the board.")
        ended = with_turn_ended(self.position, self.turn).position
        return state_at(ended, order, TurnSoFar(player or waiting[0]))

    def with_position(self, position: Position | State) -> "Scenario":
        """Return this scenario with another position or state, and what is legal of its path.

        A position knows no turn, so the turn under way is dropped, once any conquest has armies.
        """
        if not isinstance(position, Position | State):
            raise RiskError(f"Give a Position, as scenario.position is, not {quoted(position)}.")
        if isinstance(position, Position):
            position = _with_warnings(with_conquest_occupied(position, self.turn))
        moved = scenario_of(position)
        path, _ = legal_part(moved.position, self.path)
        order = moved.order if isinstance(position, State) else self.order
        return replace(moved, path=path, tactics=self.tactics, order=order, question=self.question)

    def with_edition(self, edition: str) -> "Scenario":
        """Return this scenario with that edition's dice, cards, fortifying and capital income."""
        return overridden(self, game={"edition": edition})

    def holding(self, name: str) -> Holding:
        """Return what stands on the territory that `name` means."""
        return self.position.holding(name)

    def campaign(self, *, via: Iterable[str] | None = None, exact: bool = False) -> Campaign:
        """Return the odds along the scenario's own path, or along `via` (start first)."""
        path = self.path if via is None else self._legal(via)
        start, steps = attack_along(self.position, path)
        odds = campaign(start, steps, rules=self.rules, tactics=self.tactics, exact=exact)
        return replace(odds, source=path[0])

    @cached_property
    def _listed(self) -> Position:
        """The position as `territories` lists it, in which a waiting conquest has no owner."""
        return position_of(self.map, self.rules, self.game, self.territories, self.cards)

    def _legal(self, names: Iterable[str]) -> tuple[str, ...]:
        path, error = legal_part(self.position, names)
        if error:
            raise error
        return path


Situation = Scenario | Position | State
"""Anything that a question about a board can be asked of."""


def scenario_of(given: Situation) -> Scenario:
    """Return the scenario itself, or one that holds just this position or state."""
    if isinstance(given, Scenario):
        return given
    position = position_as_it_stands(given)
    if isinstance(given, Position):
        position = _with_warnings(with_conquest_occupied(position, None))
    names = position.setup.names
    listed = (name for number, name in enumerate(names) if number not in position.unlisted)
    return Scenario(
        {name: position.holding(name) for name in listed},
        rules=position.rules,
        map=position.map,
        cards=dict(position.hands),
        game=position.game,
        order=given.order if isinstance(given, State) else (),
        turn=given.turn if isinstance(given, State) and given.phase != OVER else None,
    )


def position_in(given: Situation) -> Position:
    """Return the position for a question that knows no turn, with what any turn has gained."""
    position = position_as_it_stands(given)
    return _with_warnings(with_gains_taken(position, _turn_in(given)))


def position_for(given: Situation, player: str) -> Position:
    """Return the position that `player` plays from. Another player's turn is ended first."""
    position, turn = position_as_it_stands(given), _turn_in(given)
    if turn and turn.player == player:
        return position
    return _with_warnings(with_turn_ended(position, turn))


def position_with_turns_settled(given: Situation, player: str) -> Position:
    """Return the position for a question that knows no turn, but is asked for `player`.

    Another player's turn is ended. The player's own only takes what it has gained.
    """
    turn = _turn_in(given)
    return position_in(given) if turn and turn.player == player else position_for(given, player)


def position_as_it_stands(given: Situation) -> Position:
    """Return the position, in which a conquest may still be waiting for its armies."""
    if not isinstance(given, Scenario | Position | State):
        raise RiskError(f"Give a Scenario, as load_scenario makes, not {quoted(given)}.")
    return given if isinstance(given, Position) else given.position


def state_for(given: Situation, player: str) -> State:
    """Return where a question about `player` starts: in their turn, or else at its start."""
    player = player_in(position_as_it_stands(given), player)
    position, turn = position_for(given, player), _turn_in(given)
    if not turn or turn.player != player or turn.phase in (None, OVER):
        turn = beginning(position, player)
    return State(position, tuple(sorted(position.players)), turn)


def overridden(
    scenario: Scenario,
    *,
    via: Sequence[str] | None = None,
    rules: Mapping[str, Any] = {},
    tactics: Mapping[str, Any] = {},
    cards: Mapping[str, Any] = {},
    game: Mapping[str, Any] = {},
    order: Sequence[str] | None = None,
) -> Scenario:
    """Return the scenario as options or a request change it: modifiers add, the rest override.

    An edition in `game` brings its own dice, cards and fortifying, which the rest override in turn.
    Cards or an order for someone whom the scenario does not know are a slip, and so an error.
    """
    known = dict.fromkeys([*owners(scenario.position), *scenario.cards, *scenario.order])
    with located("cards"):
        hands = {find_player(player, known): hand for player, hand in cards.items()}
    with located("order"):
        seats = scenario.order if order is None else [find_player(name, known) for name in order]
    if "edition" in game:
        dice = switched(scenario.rules, scenario.game.edition, game["edition"], rules)
        game = {**_LEFT_TO_THE_EDITION, **game}
    else:
        dice = amended(scenario.rules, rules)
    return replace(
        scenario,
        path=scenario.path if via is None else via,
        rules=dice,
        tactics=replace(scenario.tactics, **tactics),
        cards={**scenario.cards, **hands},
        game=replace(scenario.game, **game),
        order=seats,
    )


def _turn_in(given: Situation) -> TurnSoFar | None:
    return None if isinstance(given, Position) else given.turn


def _with_warnings(settled: Settled) -> Position:
    """Return the position, and warn of each choice that was made for the player."""
    for choice in settled.choices:
        warn(choice)
    return settled.position


def _holdings(
    given: Mapping[str, Any], board: Map, players: Spellings
) -> FrozenMapping[str, Holding]:
    """Return what stands on each territory that is listed, by its full name."""
    held: dict[str, Holding] = {}
    for written, holding in given.items():
        with located("territories"):
            name = board.territory(written).name
            if name in held:
                raise RiskError(f"{name} is listed twice. Keep one.")
        with located(name):
            held[name] = _holding(holding)
        if (owner := held[name].owner) and players.of(owner) != owner:
            held[name] = replace(held[name], owner=players.of(owner))
    return FrozenMapping(held)


def _holding(value: object) -> Holding:
    if isinstance(value, Holding):
        return value
    if isinstance(value, Mapping) and set(value) <= {key.name for key in fields(Holding)}:
        return Holding(**value)
    raise RiskError(f"Give its owner, armies and perhaps modifiers, not {quoted(value)}.")


def _hands(given: object, players: Spellings) -> FrozenMapping[str, Hand]:
    """Return the hands that hold any cards, by their players' names as the board spells them."""
    if not isinstance(given, Mapping):
        raise RiskError(f'Give each player\'s hand, as in {{"green": 4}}, not {quoted(given)}.')
    on_board = list(players.values())
    hands: dict[str, Hand] = {}
    for name, hand in given.items():
        player = players.of(clean(name, "A player"))
        if player in hands:
            raise RiskError(f"{player} is listed twice. Keep one.")
        with located(player[:60]):
            hands[player] = hand_of(hand)
        if hands[player] and player not in on_board:
            warn(f"{quoted(player)} has cards, but no territory.{suggestion(player, on_board)}")
    return FrozenMapping((player, hand) for player, hand in hands.items() if hand)


def _order(given: object, position: Position) -> tuple[str, ...]:
    """Return the order of play. It names everyone on the board, and may keep those who are out."""
    if isinstance(given, str) or not isinstance(given, Iterable | None):
        raise RiskError(f'Give a list of players, as in ["red", "blue"], not {quoted(given)}.')
    order = [spelt_as(name, position.players) for name in given or ()]
    for name in order:
        if order.count(name) > 1:
            raise RiskError(f"{name} is listed twice. Keep one.")
    if order and (missing := [name for name in position.players if name not in order]):
        raise RiskError(f"It leaves out {listing(missing, 'and')}. Name every player.")
    return tuple(name for name in order if not is_neutral(name))


def _turn(given: object, position: Position) -> TurnSoFar | None:
    """Return the checked turn under way, from a dict or a `TurnSoFar`, if one is given."""
    keys = [key.name for key in fields(TurnSoFar)]
    if isinstance(given, Mapping) and "player" in given and set(given) <= set(keys):
        given = TurnSoFar(**given)
    if given is None:
        return None
    if not isinstance(given, TurnSoFar):
        raise RiskError(f"Give a dict of {listing(keys, 'and')}, not {quoted(given)}.")
    return checked_turn(position, replace(given, player=player_in(position, given.player)))
