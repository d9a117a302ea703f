"""Who can hurt a player next turn."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..._board.cards import Trades, trade_odds
from ..._board.goal_names import player_in
from ..._board.goals import Goal
from ..._board.hands import hand_size
from ..._board.position import Position
from ..._board.territories import armies_of, held_by, income_of, vacant
from ..._board.winning import refuse_if_won, unusual_way_to_win
from ..._core.progress import counted
from ..._core.result import OPTIONAL, Record, Result, context
from ..._scenario.scenario import Situation, position_as_it_stands, position_with_turns_settled
from ..._search.goal_judge import PlanWithChance
from ..openings import checked_effort, warn_of_uncounted_sets
from .threat_search import Danger, ThreatSearch, mean_over_trades

_GRAVITY = {"win": 4, "eliminate": 3, "break": 0.35, "take": 0.035}
"""How much harm each kind of threat does, the gravest first."""
_GRAVITY_OF_A_CAPITAL = 1
IN_REACH = 0.005
"""An opponent's win is a threat if it is at least this likely."""


@dataclass(frozen=True)
class Standing(Record):
    """What a player has. `set_chance` is the chance that their `cards` hold a set."""

    name: str
    territories: int
    armies: int
    income: int
    cards: int
    set_chance: float


@dataclass(frozen=True, kw_only=True)
class Threat(Record):
    """An opponent's chance to "win", "eliminate" the player, "break" a bonus or "take" a territory.

    `win` is averaged over the sets that their hand may hold. `win_with_set` is None if it can hold
    none. A hand that must be traded cannot go without, so there `win_without_set` is `win` too.
    Each is a floor, since a better attack may exist, and is 0 only where that is proven.

    `at` is the territory that a break is first tried at, and `via` are the players killed on the
    way, in the `attack` that adds most to `win`.
    """

    opponent: str
    kind: str
    name: str
    win: float
    win_without_set: float
    win_with_set: float | None
    at: str | None
    via: tuple[str, ...]
    goal: Goal = context()
    attack: PlanWithChance | None = context()
    is_to_a_capital: bool = context()


@dataclass(frozen=True, kw_only=True)
class Threats(Result):
    """Every threat: wins, kills, capitals, breaks and other land, the likeliest of each first."""

    player: str
    standing: Standing
    opponents: tuple[Standing, ...]
    threats: tuple[Threat, ...]
    win_by: str | None = field(default=None, metadata=OPTIONAL)
    empty: tuple[str, ...]
    position: Position = context()


def threats(scenario: Situation, *, player: str, effort: float = 1) -> Threats:
    """Each opponent's chance to win, eliminate `player`, break a continent, or take a territory.

    Each opponent is taken alone, moving next, with their income, all their stacks, the sets that
    their cards may hold, and the trades that their kills would force.
    """
    player = player_in(position_as_it_stands(scenario), player)
    position = position_with_turns_settled(scenario, player)
    refuse_if_won(position)
    warn_of_uncounted_sets(position)
    search = ThreatSearch(position, player, checked_effort(effort))
    questions = [(opponent, goal) for opponent in search.opponents for goal in search.goals]
    found = [
        threat_of(search.danger(opponent, goal)) for opponent, goal in counted(questions, "Threat")
    ]
    found = [threat for threat in found if threat.kind != "win" or threat.win >= IN_REACH]
    found.sort(key=lambda threat: (-_harm_of(threat), -threat.win))
    return Threats(
        player=player,
        standing=_standing(position, player),
        opponents=tuple(_standing(position, name) for name in search.opponents),
        threats=tuple(found),
        win_by=unusual_way_to_win(position),
        empty=vacant(position),
        position=position,
    )


def gravest(some_threats: Iterable[Threat]) -> Threat | None:
    """Return the threat whose chance times its harm is greatest, or None if there are none."""
    return max(some_threats, key=lambda threat: threat.win * _harm_of(threat), default=None)


def _harm_of(threat: Threat) -> float:
    return _GRAVITY_OF_A_CAPITAL if threat.is_to_a_capital else _GRAVITY[threat.kind]


def threat_of(danger: Danger) -> Threat:
    """Return the danger as users see it: with a set and without, and where it strikes.

    The search has a chance for each trade that the opponent might make. This boils those down to
    one row of `risk threats`, and describes the attack that adds most to the chance.
    """
    goal, trade_chances, wins = danger.goal, danger.trade_chances, danger.wins
    with_a_set = {trades: chance for trades, chance in trade_chances.items() if trades.sets}
    weightiest_trade = max(trade_chances, key=lambda trades: trade_chances[trades] * wins[trades])
    attack = danger.attacks.get(weightiest_trade)
    return Threat(
        opponent=danger.opponent,
        kind=goal.kind,
        name=str(goal.name),
        win=danger.win,
        win_without_set=wins.get(Trades(), danger.win),
        win_with_set=mean_over_trades(with_a_set, wins) if with_a_set else None,
        at=_first_door(attack, goal.broken) if attack and goal.broken else None,
        via=tuple(kill.victim for kill in attack.plan.kills) if attack else (),
        goal=goal,
        attack=attack,
        is_to_a_capital=danger.is_to_a_capital,
    )


def _first_door(attack: PlanWithChance, continent: str) -> str:
    """Return the first territory of the continent that the attack tries to take.

    A threat to break a bonus names it, so that the player knows where the blow would fall.
    """
    setup = attack.battlefield.position.setup
    members = setup.continents[continent]
    return next(setup.names[target] for target in attack.plan.conquests if target in members)


def _standing(position: Position, player: str) -> Standing:
    """Return what one player has, to show beside the threats, with their chance of a set."""
    hand = position.cards(player)
    chance_of_no_set = trade_odds(hand, position.game).get(Trades(), 0)
    return Standing(
        name=player,
        territories=len(held_by(position, player)),
        armies=armies_of(position, player),
        income=income_of(position, player),
        cards=hand_size(hand),
        set_chance=float(1 - chance_of_no_set),
    )
