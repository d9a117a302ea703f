"""Who can hurt a player next turn."""

from dataclasses import dataclass

from ..._board.cards import Trades, trade_odds
from ..._board.goals import player_in
from ..._board.hands import size
from ..._board.position import Position, vacant
from ..._core.progress import counted
from ..._core.result import Record, Result, context
from ..._scenario.scenario import Situation, position_in
from ..._search.judge import Found
from ..._search.plays import SOFTEN
from ..starts import checked_effort, warn_of_uncounted_sets
from .survey import Danger, Survey, mean

_KINDS = ("eliminate", "break", "take")


@dataclass(frozen=True)
class Standing(Record):
    """What a player has. `set_chance` is the chance that their `cards` hold a set."""

    name: str
    territories: int
    armies: int
    income: int
    cards: int
    set_chance: float


@dataclass(frozen=True)
class Threat(Record):
    """An opponent's chance to "eliminate" the player, "break" a continent or "take" a territory.

    `win` is averaged over the sets that their hand may hold. `win_with_set` is None if it can hold
    none. A hand that must be traded cannot go without, so there `win_without_set` is `win` too.
    Each is a floor, since a better attack may exist, and is 0 only where that is proven.
    `at` is the territory that a break is first tried at, and `via` are the players killed on the
    way, in the attack that adds most to `win`.
    """

    opponent: str
    kind: str
    name: str
    win: float
    win_without_set: float
    win_with_set: float | None
    at: str | None
    via: tuple[str, ...]
    _found: Found | None = context()


@dataclass(frozen=True)
class Threats(Result):
    """Every threat: kills, then breaks, then territories, the likeliest of each first."""

    player: str
    standing: Standing
    opponents: tuple[Standing, ...]
    threats: tuple[Threat, ...]
    empty: tuple[str, ...]
    _position: Position = context()


def threats(scenario: Situation, *, player: str, effort: float = 1) -> Threats:
    """Each opponent's chance to eliminate `player`, break a continent, or take a territory.

    Each opponent is taken alone, moving next, with their income, all their stacks, the sets that
    their cards may hold, and the trades that their kills would force.
    """
    position = position_in(scenario)
    player = player_in(position, player)
    warn_of_uncounted_sets(position)
    survey = Survey(position, player, checked_effort(effort))
    asked = [(opponent, goal) for opponent in survey.opponents for goal in survey.goals]
    found = [threat_of(survey.danger(*one)) for one in counted(asked, "Threat")]
    found.sort(key=lambda threat: (_KINDS.index(threat.kind), -threat.win))
    opponents = tuple(_standing(position, name) for name in survey.opponents)
    own = _standing(position, player)
    return Threats(player, own, opponents, tuple(found), vacant(position), position)


def threat_of(danger: Danger) -> Threat:
    goal, odds, wins = danger.goal, danger.odds, danger.wins
    with_set = {trades: chance for trades, chance in odds.items() if trades.sets}
    found = danger.found.get(max(odds, key=lambda trades: odds[trades] * wins[trades]))
    at = None
    if found and goal.broken:
        setting = found.field.position.setting
        taking = (order.target for order in found.play.orders if order.manner is not SOFTEN)
        at = next(setting.names[one] for one in taking if one in setting.continents[goal.broken])
    return Threat(
        danger.opponent,
        goal.kind,
        str(goal.name),
        danger.win,
        wins.get(Trades(), danger.win),
        mean(with_set, wins) if with_set else None,
        at,
        tuple(kill.victim for kill in found.play.kills) if found else (),
        found,
    )


def _standing(position: Position, player: str) -> Standing:
    held, hand = position.territories(player), position.cards(player)
    set_chance = float(1 - trade_odds(hand, position.game).get(Trades(), 0))
    armies = sum(map(position.armies, held))
    return Standing(player, len(held), armies, position.income(player), size(hand), set_chance)
