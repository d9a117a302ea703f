"""Who can hurt a player next turn."""

from dataclasses import dataclass
from typing import NamedTuple

from ..._board.cards import Trades, trade_odds
from ..._board.goals import player_in
from ..._board.hands import size
from ..._board.position import Position, vacant
from ..._core.progress import counted
from ..._core.result import Record, Result, context
from ..._scenario.scenario import Scenario, position_in
from ..budget import Budget
from ..turns.arena import Arena
from ..turns.attempt import warn_of_uncounted_sets
from ..turns.plays import Manner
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


class _Attack(NamedTuple):
    """The likeliest hand's placing, and its orders: (source, target, spare)."""

    placed: tuple[tuple[str, int], ...]
    orders: tuple[tuple[str, str, bool], ...]


@dataclass(frozen=True)
class Threat(Record):
    """An opponent's chance to "eliminate" the player, "break" a continent or "take" a territory.

    `win` is averaged over the sets that their hand may hold. `win_with_set` is None if it can hold
    none. Each is a floor, since a better attack may exist, and is 0 only where that is proven.
    `at` is the territory that a break is first tried at.
    """

    opponent: str
    kind: str
    name: str
    win: float
    win_without_set: float
    win_with_set: float | None
    at: str | None
    _attack: _Attack = context()


@dataclass(frozen=True)
class Threats(Result):
    """Every threat: kills, then breaks, then territories, the likeliest of each first."""

    player: str
    standing: Standing
    opponents: tuple[Standing, ...]
    threats: tuple[Threat, ...]
    empty: tuple[str, ...]
    _position: Position = context()


def threats(scenario: Scenario | Position, *, player: str) -> Threats:
    """Each opponent's chance to eliminate `player`, break a continent, or take a territory.

    Each opponent is taken alone, moving next, with their income, all their stacks, and the set
    that their cards may hold.
    """
    position = position_in(scenario)
    player = player_in(position, player)
    warn_of_uncounted_sets(position)
    survey = Survey(position, player, Arena(), Budget())
    asked = [(opponent, goal) for opponent in survey.opponents for goal in survey.goals]
    found = [_threat(survey.danger(*one)) for one in counted(asked, "Threat")]
    found.sort(key=lambda threat: (_KINDS.index(threat.kind), -threat.win))
    opponents = tuple(_standing(position, name) for name in survey.opponents)
    own = _standing(position, player)
    return Threats(player, own, opponents, tuple(found), vacant(position), position)


def _threat(danger: Danger) -> Threat:
    income = min(danger.odds)
    with_set = {new: chance for new, chance in danger.odds.items() if new > income}
    attack, at = _Attack((), ()), None
    search = danger.searches.get(max(danger.odds, key=danger.odds.__getitem__))
    if search and (play := search.likeliest()):
        front, names = search.task.front, search.task.front.setting.names
        attack = _Attack(
            tuple((names[stack], new) for stack, new in play.placed),
            tuple(
                (names[s.source], names[s.target], s.manner is Manner.SPARE) for s in play.strikes
            ),
        )
        if danger.goal.broken:
            at = next(names[s.target] for s in play.strikes if s.target in front.targets)
    kind, name = danger.goal.kind, str(danger.goal.name)
    wins = danger.win, danger.wins[income], mean(with_set, danger.wins) if with_set else None
    return Threat(danger.opponent, kind, name, *wins, at, attack)


def _standing(position: Position, player: str) -> Standing:
    held, hand = position.territories(player), position.cards(player)
    set_chance = float(1 - trade_odds(hand, position.game).get(Trades(), 0))
    armies = sum(map(position.armies, held))
    return Standing(player, len(held), armies, position.income(player), size(hand), set_chance)
