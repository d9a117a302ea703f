"""The best turn that keeps some land about as safe as a guard could make it.

Say that `guard` can bring the threat to Australia down to 4%. Then a turn keeps Australia if the
threat after it is at most 9%. The search is run again with that land weighing on every board's
value, and the best candidates are checked in turn. The guard itself is the last resort.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._board.goals import Goal
from ..._board.map import continent_called
from ..._board.position import Position
from ..._board.territories import continents_of, held_by
from ..._board.winning import winner_of
from ..._core.errors import RiskError
from ..._core.names import clean
from ..._core.progress import report
from ..openings import trading_most
from ..threats.guard_search import GuardSearch
from ..threats.threat_search import ThreatSearch
from .analysis import Analysis
from .candidate import Candidate
from .free_candidates import candidate_of_layout, free_candidates

_AS_SAFE = 0.05
_MOST_CHECKED = 10
_EFFORT_OF_A_FIRST_CHECK = 0.1
_RARE_ENDING = 0.02


class Keeping(NamedTuple):
    """A `candidate`, and the chance that the least safe part of the land is `kept` after it."""

    candidate: Candidate
    kept: float


def threats_to(names: Iterable[str], position: Position, player: str) -> list[Goal]:
    """Return an opponent's goal against each continent or territory, which the player must hold.

    The `names` are the land that the user asks to keep. Each goal is what an opponent would have to
    do to spoil that: break the continent, or take the territory.
    """
    goals = []
    for name in names:
        goal = _threat_to(clean(name, "What to keep"), position)
        is_held = goal.broken in continents_of(position, player) or (
            bool(goal.territories) and position.owner(goal.territories[0]) == player
        )
        if not is_held:
            raise RiskError(f"{player} does not hold {goal.name}, so cannot keep it.")
        goals.append(goal)
    return list(dict.fromkeys(goals))


def best_keeping(analysis: Analysis, threats: Sequence[Goal]) -> Keeping:
    """Return the best candidate that keeps some land about as safe as a guard could make it.

    The `threats` are the opponents' goals against that land. Each may be five percentage points
    likelier than after the best guard. If no candidate is that safe, the guard itself is given.
    """
    advised = analysis.advised
    guards = [_guard_against(threat, analysis) for threat in threats]
    allowed = {
        threat: _risk_after(guard, threat, analysis.effort) + _AS_SAFE
        for threat, guard in zip(threats, guards, strict=True)
    }

    def excess_risk(candidate: Candidate, effort: float) -> float:
        return max(_risk_after(candidate, threat, effort) - allowed[threat] for threat in threats)

    careful = _careful_candidates(analysis, threats)
    hopefuls = sorted([advised, *careful], key=lambda rival: rival.estimate, reverse=True)
    # A threat is a floor, so a short search that finds too much of one settles the matter.
    efforts = analysis.effort * _EFFORT_OF_A_FIRST_CHECK, analysis.effort
    best = (
        min(guards, key=lambda guard: excess_risk(guard, analysis.effort))
        if guards[1:]
        else guards[0]
    )
    for candidate in dict.fromkeys([advised, *hopefuls[:_MOST_CHECKED]]):
        report("Checking what is kept")
        is_better = candidate is advised or candidate.estimate > best.estimate
        if is_better and all(excess_risk(candidate, effort) <= 0 for effort in efforts):
            best = candidate
            break
    return Keeping(best, 1 - max(_risk_after(best, threat, analysis.effort) for threat in threats))


def _threat_to(name: str, position: Position) -> Goal:
    """Return the goal against a place. A continent's whole name wins over part of a territory's."""
    if continent := continent_called(position.map, name):
        return Goal(broken=continent)
    try:
        return Goal(territories=(position.map.territory(name).name,))
    except RiskError as no_territory:
        try:
            return Goal(broken=position.map.continent(name).name)
        except RiskError:
            raise no_territory from None


def _guard_against(threat: Goal, analysis: Analysis) -> Candidate:
    """Return the turn with no attack that `guard` would make against one threat."""
    opening = trading_most(analysis.openings)[0]
    search = GuardSearch(opening, threat, analysis.effort)
    search.threats_in(opening.state.position)
    return candidate_of_layout(opening, analysis.valuations[opening], search.best())


def _careful_candidates(analysis: Analysis, threats: Sequence[Goal]) -> list[Candidate]:
    """Return the candidates of a search in which danger to the land lowers each board's value.

    The usual candidates may all leave that land exposed, so keeping it needs a search of its own.
    """
    position = analysis.position
    own = set(held_by(position, analysis.player))
    anyone_else = next(name for name in position.players if name != analysis.player)
    lands = [sorted(own.intersection(threat.targets(position, anyone_else))) for threat in threats]
    valuations = {
        opening: valuation._replace(kept=lands)
        for opening, valuation in analysis.valuations.items()
    }
    return free_candidates(valuations, analysis.effort)


def _risk_after(candidate: Candidate, threat: Goal, effort: float) -> float:
    """Return the chance of the threat, over the candidate's typical success and typical failure.

    It says how safe the candidate leaves land that is to be kept. An ending that wins the game has
    no risk, and a very rare one is not searched.
    """
    endings = [(candidate.win, candidate.if_won), (1 - candidate.win, candidate.if_lost)]
    weighed = [(chance, ending) for chance, ending in endings if ending and chance > _RARE_ENDING]
    risk = 0.0
    for chance, ending in weighed:
        end = candidate.position_after(ending)
        if not winner_of(end):
            risk += chance * ThreatSearch(end, candidate.valuation.player, effort).worst_chance(
                threat
            )
    return risk / sum(chance for chance, _ in weighed) if weighed else 1.0
