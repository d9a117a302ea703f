"""Scenarios: who holds what, and an attack along a path."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

from .._board.cards import Hand, hand_of
from .._board.game import USUAL, Game
from .._board.holding import EMPTY, Holding, blocked_error
from .._board.languages import find_player
from .._board.map import Map, classic_map, names_in
from .._board.position import Position, owners, position_of
from .._combat.campaign import Campaign, campaign
from .._combat.engine import plane_of
from .._combat.steps import Step
from .._combat.tactics import ALL_OUT, Tactics
from .._core.errors import IllegalMoveError, Remedy, RiskError, located, quoted, warn
from .._core.frozen import FrozenMapping, assign
from .._core.names import Spellings, clean, listing, suggestion
from .._dice.editions import completed, switched
from .._dice.rules import CLASSIC, Rules, amended, with_modifiers
from .question import PageQuestion


@dataclass(frozen=True)
class Scenario:
    """A position on a map, and perhaps a `path` of attack, start first.

    `territories` maps names to dicts of `owner`, `armies`, `modifiers` and `blocked`; the rest are
    empty. `cards` maps players to hands: a count, or a list of kinds. Names are kept in their full
    form. `question` is the one that was on the page. Raises `IllegalMoveError` for a path against
    the rules.
    """

    territories: Mapping[str, Any] = FrozenMapping()
    _: KW_ONLY
    path: Sequence[str] = ()
    rules: Rules = CLASSIC
    tactics: Tactics = ALL_OUT
    map: Map = field(default_factory=classic_map, repr=False)
    cards: Mapping[str, Any] = FrozenMapping()
    game: Game = USUAL
    question: PageQuestion | None = None

    def __post_init__(self) -> None:
        plane_of(self.rules, self.tactics)
        if not isinstance(self.map, Map) or not isinstance(self.territories, Mapping):
            raise RiskError("A scenario takes a dict of territories, and a map from load_map.")
        if not isinstance(self.game, Game):
            raise RiskError(f"game must be a riskodds.Game, not {quoted(self.game)}.")
        if not isinstance(self.question, PageQuestion | None):
            raise RiskError(f"question must be a PageQuestion, not {quoted(self.question)}.")
        assign(self, rules=completed(self.rules, self.game.edition))
        held: dict[str, Holding] = {}
        players = Spellings()
        for given, holding in self.territories.items():
            with located("territories"):
                name = self.map.territory(given).name
                if name in held:
                    raise RiskError(f"{name} is listed twice. Keep one.")
            with located(name):
                held[name] = _holding(holding)
            if (owner := held[name].owner) and players.of(owner) != owner:
                held[name] = replace(held[name], owner=players.of(owner))
        assign(self, territories=FrozenMapping((n, h) for n, h in held.items() if h != EMPTY))
        with located("cards"):
            assign(self, cards=_hands(self.cards, players))
        with located("path"):
            assign(self, path=self._legal(self.path))
        for name, holding in held.items():
            try:
                with_modifiers(self.rules, holding.modifiers)
            except RiskError as error:  # Released files may hold this, so they must still open.
                warn(f"An attack on {name} cannot be worked out. {error}")

    @cached_property
    def position(self) -> Position:
        """Who holds what, as a value that lists and makes moves."""
        return position_of(self.map, self.rules, self.game, self.territories, self.cards)

    def with_position(self, position: Position) -> "Scenario":
        """This scenario with another position, and as much of its path as is still legal."""
        if not isinstance(position, Position):
            raise RiskError(f"Give a Position, as scenario.position is, not {quoted(position)}.")
        moved = replace(scenario_of(position), tactics=self.tactics, question=self.question)
        return replace(moved, path=legal_part(moved, self.path)[0])

    def with_edition(self, edition: str) -> "Scenario":
        """This scenario with that edition's dice, sets and fortifying."""
        return overridden(self, game={"edition": edition})

    def holding(self, name: str) -> Holding:
        """What stands on the territory that `name` means."""
        holding: Holding = self.territories.get(self.map.territory(name).name, EMPTY)
        return holding

    def campaign(self, *, via: Iterable[str] | None = None, exact: bool = False) -> Campaign:
        """The odds along the scenario's own path, or along `via` (start first)."""
        path = self.path if via is None else self._legal(via)
        start, steps = attack_along(self, path)
        odds = campaign(start, steps, rules=self.rules, tactics=self.tactics, exact=exact)
        return replace(odds, _source=path[0])

    def _legal(self, names: Iterable[str]) -> tuple[str, ...]:
        path, error = legal_part(self, names)
        if error:
            raise error
        return path


def scenario_of(given: Scenario | Position) -> Scenario:
    """The scenario itself, or one that holds just this position."""
    if isinstance(given, Position):
        held = {t.name: given.holding(t.name) for t in given.map.territories}
        cards = dict(given._cards)
        return Scenario(held, rules=given.rules, map=given.map, cards=cards, game=given.game)
    return _checked(given)


def position_in(given: Scenario | Position) -> Position:
    """The position that a question is asked about."""
    return given if isinstance(given, Position) else _checked(given).position


def overridden(
    scenario: Scenario,
    *,
    via: Sequence[str] | None = None,
    rules: Mapping[str, Any] = {},
    tactics: Mapping[str, Any] = {},
    cards: Mapping[str, Any] = {},
    game: Mapping[str, Any] = {},
) -> Scenario:
    """The scenario as options or a request change it: modifiers add, and the rest override.

    An edition in `game` brings its own dice, sets and fortifying, which the rest override in turn.
    Cards given here for someone whom the scenario does not know are a slip, and so an error.
    """
    with located("cards"):
        known = dict.fromkeys([*owners(scenario.position), *scenario.cards] if cards else ())
        hands = {find_player(player, known): hand for player, hand in cards.items()}
    if "edition" in game:
        dice = switched(scenario.rules, scenario.game.edition, game["edition"], rules)
        game = {"sets": None, "fortify": None, **game}
    else:
        dice = amended(scenario.rules, rules)
    return replace(
        scenario,
        path=scenario.path if via is None else via,
        rules=dice,
        tactics=replace(scenario.tactics, **tactics),
        cards={**scenario.cards, **hands},
        game=replace(scenario.game, **game),
    )


def attack_along(scenario: Scenario, path: Sequence[str]) -> tuple[int, list[Step]]:
    """The attackers and the steps of a legal path."""
    if len(path) < 2:
        raise RiskError(
            "There is no attack to work out. Name a path of two or more territories, start first.",
            remedy=Remedy.NAME_A_PATH,
        )
    start, *held = map(scenario.holding, path)
    return start.armies, [
        Step(target.armies, name=name, modifiers=target.modifiers)
        for name, target in zip(path[1:], held, strict=True)
    ]


def legal_part(
    scenario: Scenario, names: Iterable[str]
) -> tuple[tuple[str, ...], IllegalMoveError | None]:
    """The path as far as it is legal, and why it goes no further."""
    path: list[str] = []
    try:
        for name in names_in(scenario.map, names):
            path.append(checked_step(scenario, path, name))
    except IllegalMoveError as error:
        return tuple(path), error
    return tuple(path), None


def targets(scenario: Scenario, path: Sequence[str]) -> list[str]:
    """The territories that may come next on `path`: its possible starts, if it is empty."""
    if not path:
        return [name for name, holding in scenario.territories.items() if holding.armies]
    attacker = scenario.holding(path[0]).owner
    return [
        name
        for name in scenario.map.territory(path[-1]).borders
        if name not in path and (held := scenario.holding(name)).owner != attacker
        if not held.blocked
    ]


def checked_step(scenario: Scenario, path: Sequence[str], name: str) -> str:
    """The full name of the next territory on `path`, or an `IllegalMoveError` saying why not."""
    name, legal = scenario.map.territory(name).name, targets(scenario, path)
    if name in legal:
        return name
    if scenario.holding(name).blocked:
        raise blocked_error(name, _way_out(path[-1], legal) if path else "")
    if not path:
        raise IllegalMoveError(f"{name} is empty. An attack starts from a territory with armies.")
    here, attacker = path[-1], scenario.holding(path[0]).owner
    if name in path:
        reason = f"{name} is already on the path."
    elif scenario.holding(name).owner == attacker:
        reason = f"{name} is {attacker}'s own territory."
    elif here in scenario.map.territory(name).borders:
        reason = f"The border between {name} and {here} is one-way."
    else:
        reason = f"{here} does not border {name}."
    raise IllegalMoveError(reason + _way_out(here, legal))


def _way_out(here: str, legal: Sequence[str]) -> str:
    way_out = f"you can attack {listing(legal)}" if legal else "there is nothing left to attack"
    return f" From {here} {way_out}."


def _checked(scenario: object) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise RiskError(f"Give a Scenario, as load_scenario makes, not {quoted(scenario)}.")
    return scenario


def _hands(given: object, players: Spellings) -> FrozenMapping[str, Hand]:
    """The hands that hold any cards, by their players' names as the board spells them."""
    if not isinstance(given, Mapping):
        raise RiskError(f'Give each player\'s hand, as in {{"green": 4}}, not {quoted(given)}.')
    on_board, hands = list(players.values()), dict[str, Hand]()
    for name, hand in given.items():
        player = players.of(clean(name, "A player"))
        if player in hands:
            raise RiskError(f"{player} is listed twice. Keep one.")
        with located(player[:60]):
            hands[player] = hand_of(hand)
        if hands[player] and player not in on_board:
            warn(f"{quoted(player)} has cards, but no territory.{suggestion(player, on_board)}")
    return FrozenMapping((player, hand) for player, hand in hands.items() if hand)


def _holding(value: object) -> Holding:
    if isinstance(value, Holding):
        return value
    if isinstance(value, Mapping) and set(value) <= {"owner", "armies", "modifiers", "blocked"}:
        return Holding(**value)
    raise RiskError(f"Give its owner, armies and perhaps modifiers, not {quoted(value)}.")
