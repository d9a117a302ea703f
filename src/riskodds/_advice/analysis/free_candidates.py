"""The candidates from searching with no goal: the best attacks, and the best turn with none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._estimate.valuation import Valuation
from ..._game.phases import FORTIFY
from ..._search.attack_lists import AttackList
from ..._search.estimate_scorer import position_of
from ..._search.fortifying import Transfer, best_transfers
from ..._search.free_search import FreeTurnSearch
from ..._search.layouts import Layout
from ..._search.turn_plans import TurnPlan
from ..openings import TurnOpening
from .candidate import Candidate, Ending, judged, judged_quickly
from .headline import with_headline

_FINALISTS, _FINALISTS_WHEN_QUICK = 6, 2
_SINGLE_CONQUESTS, _SINGLE_CONQUESTS_WHEN_QUICK = 3, 1
"""So many plain grabs for a card are judged, however they were ranked before fortifying."""


class _Ranked(NamedTuple):
    score: float
    opening: TurnOpening
    search: FreeTurnSearch
    attack_list: AttackList


def free_candidates(
    valuations: dict[TurnOpening, Valuation], effort: float, *, quick: bool = False
) -> list[Candidate]:
    """Return the candidates from searching with no goal: the best attacks, and a turn with none.

    Each opening is searched, and only the best few attack lists of them all are judged in full.
    `quick` candidates are for the player `strong`. They are fewer, and have no goal or exact
    chance.
    """
    if any(opening.state.phase == FORTIFY for opening in valuations):
        return [no_attack_candidate(valuations, effort)]
    ranked: list[_Ranked] = []
    for opening, valuation in valuations.items():
        position, new_armies = opening.reinforcements.position, opening.reinforcements.armies
        conquered = opening.state.turn.conquered
        search = FreeTurnSearch(position, new_armies, valuation, conquered=conquered)
        scores = search.ranked(effort, work_share=len(valuations) ** -0.5)
        ranked += (_Ranked(score, opening, search, listed) for listed, score in scores.items())
    ranked.sort(key=lambda entry: entry.score, reverse=True)

    attacks = []
    for _, opening, search, attack_list in _finalists(ranked, quick):
        plan = search.plan_for(attack_list)
        if quick:
            attacks.append(judged_quickly(opening, search.scorer, plan))
        elif planned := with_headline(search.scorer, plan):
            attacks.append(judged(opening, search.scorer, planned))
    rivals = [] if quick else attacks
    return [*attacks, no_attack_candidate(valuations, effort, rivals)]


def no_attack_candidate(
    valuations: dict[TurnOpening, Valuation], effort: float, rivals: Sequence[Candidate] = ()
) -> Candidate:
    """Return the best turn with no attack. It also tries the placing of each of the `rivals`.

    Otherwise an attack could beat it only because the attack came with a better placing.
    """
    candidates = []
    for opening, valuation in valuations.items():
        placings = [rival.plan.placed for rival in rivals if rival.opening == opening]
        layout = opening.no_attack_search(valuation).best(effort, placings)
        candidates.append(candidate_of_layout(opening, valuation, layout))
    return max(candidates, key=lambda candidate: candidate.value)


def candidate_of_layout(opening: TurnOpening, valuation: Valuation, layout: Layout) -> Candidate:
    """Return the turn that makes this placing and this fortifying move, and no attack.

    In a game with several fortifying moves, it goes on to make those that help.
    """
    board = opening.no_attack_search(valuation).boards_after([layout])
    transfers: tuple[Transfer, ...] = (layout.move,) if layout.move else ()
    if transfers and opening.state.fortify_moves_left > 1:
        position = position_of(opening.reinforcements.position, valuation, board)
        moves_left = opening.state.fortify_moves_left - 1
        more, board = best_transfers(valuation, position, board, moves_left)
        transfers = (*transfers, *more)
    (shares,), (value,) = valuation.shares_and_values(board)
    return Candidate(
        opening=opening,
        valuation=valuation,
        plan=TurnPlan(layout.placed),
        if_won=Ending(shares, float(value), transfers, board, samples=board),
    )


def _finalists(ranked: Sequence[_Ranked], quick: bool) -> Iterator[_Ranked]:
    """Yield the few attack lists that are worth judging in full, from those `ranked` best first.

    Of lists that take the same territories from the same opening, only the best is given, so that
    the candidates really differ. A few single conquests are added, as cheap ways to earn a card.
    """
    places_left = _FINALISTS_WHEN_QUICK if quick else _FINALISTS
    singles_left = _SINGLE_CONQUESTS_WHEN_QUICK if quick else _SINGLE_CONQUESTS
    seen = set()
    for entry in ranked:
        conquests = entry.attack_list.conquests
        if quick and not conquests and entry.opening.state.turn.conquered:
            return  # The card is won, and no other list beats stopping.
        is_single = len(conquests) == 1 and not entry.opening.state.turn.conquered
        is_wanted = places_left > 0 or (is_single and singles_left > 0)
        if conquests and is_wanted and (conquests, entry.opening) not in seen:
            seen.add((conquests, entry.opening))
            places_left -= 1
            singles_left -= 1 if is_single else 0
            yield entry
