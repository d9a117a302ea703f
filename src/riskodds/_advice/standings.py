"""Who is winning: after the advised turn of the player to move, or at once with no search."""

from dataclasses import dataclass, field

from .._board.goal_names import player_in
from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import armies_of, held_by, income_of
from .._board.winning import unusual_way_to_win, winner_of
from .._core.errors import RiskError
from .._core.result import OPTIONAL, Record, Result, context
from .._estimate.estimator import Estimator, why_no_estimate
from .._game.phases import OVER, beginning
from .._scenario.scenario import Situation, position_as_it_stands, position_for
from .analysis.analysis import analysis_of
from .analysis.candidate import Candidate
from .analysis.free_candidates import no_attack_candidate
from .openings import checked_effort, openings_of, order_in, warn_of_uncounted_sets
from .remarks import remark_on

_MOST_ORDERS = 720
"""Every order of play is tried for up to six players."""
_EFFORT_TO_END_A_TURN = 0.01


@dataclass(frozen=True, kw_only=True)
class Contender(Record):
    """A player's `estimate` of winning the game, and what they have."""

    name: str
    estimate: float | None
    territories: int
    armies: int
    income: int
    cards: int


@dataclass(frozen=True, kw_only=True)
class Standings(Result):
    """The `players`, the likeliest winner first, if `to_move` is next; and one `remark`.

    The estimates are those after that player's advised turn, unless they are `instant`. On a board
    that is not whole, they are None, and the remark says why.
    """

    to_move: str | None
    instant: bool
    players: tuple[Contender, ...]
    remark: str
    win_by: str | None = field(default=None, metadata=OPTIONAL)
    position: Position = context()
    knows_order: bool = context()
    is_under_way: bool = context()


def standings(scenario: Situation, *, player: str | None = None, effort: float = 1) -> Standings:
    """Each player's estimated share of wins, after `player`'s advised turn. They add up to 1.

    By default that is whoever the scenario's turn names. With nobody to move, or an `effort` of 0,
    it is the instant figure, with no search: a turn under way is then judged as if it made no more
    attacks. What is not known about the order of play is averaged over.
    """
    position = position_as_it_stands(scenario)
    if not position.players:
        raise RiskError("There is no player on the board.")
    warn_of_uncounted_sets(position)
    wants_instant = effort == 0 and not isinstance(effort, bool)
    if not wants_instant:
        checked_effort(effort)
    mover = _mover(scenario, player)
    if mover:
        position = position_for(scenario, mover)
    reason = why_no_estimate(position)
    can_search = mover is not None and not reason and not winner_of(position)
    is_under_way = can_search and _is_under_way(scenario, position, str(mover))
    advised = _advised(scenario, str(mover), effort) if can_search and not wants_instant else None

    if reason:
        shares = {}
    elif advised:
        shares = _shares_after(advised)
    elif is_under_way:
        openings = openings_of(scenario, str(mover), reinforce=None)
        valuations = {opening: opening.valuation() for opening in openings}
        shares = _shares_after(no_attack_candidate(valuations, _EFFORT_TO_END_A_TURN))
    else:
        order = order_in(scenario)
        shares = Estimator(position, order, first=mover, most_orders=_MOST_ORDERS).shares()
    players = [_contender(position, name, shares.get(name)) for name in position.players]
    players.sort(key=lambda contender: (contender.estimate or 0, contender.armies), reverse=True)
    return Standings(
        to_move=mover,
        instant=advised is None,
        players=tuple(players),
        remark=reason or remark_on(position, players),
        win_by=unusual_way_to_win(position),
        position=position,
        knows_order=bool(order_in(scenario)),
        is_under_way=is_under_way and advised is None,
    )


def _mover(scenario: Situation, player: str | None) -> str | None:
    """Return the player who is named, or else whose turn the scenario says that it is.

    The standings are worked out with that player to move. It is None if nobody is known to be.
    """
    if player is not None:
        return player_in(position_as_it_stands(scenario), player)
    turn = None if isinstance(scenario, Position) else scenario.turn
    return turn.player if turn else None


def _is_under_way(scenario: Situation, position: Position, mover: str) -> bool:
    """Return whether the mover has already done something this turn.

    If so, the estimate cannot judge the board as it stands, since it knows only boards between
    turns.
    """
    turn = None if isinstance(scenario, Position) else scenario.turn
    if turn is None or turn.player != mover or turn.phase in (None, OVER):
        return False
    return turn != beginning(position, mover)


def _advised(scenario: Situation, mover: str, effort: float) -> Candidate | None:
    """Return the mover's advised turn, or None if the board is past the limits of a search.

    The standings are the estimates after that turn. With none, they fall back on the instant
    figure.
    """
    try:
        return analysis_of(scenario, mover, effort=effort).advised
    except RiskError:
        return None


def _shares_after(candidate: Candidate) -> dict[str, float]:
    players = candidate.valuation.estimator.players
    return dict(zip(players, candidate.shares.tolist(), strict=True))


def _contender(position: Position, name: str, estimate: float | None) -> Contender:
    """Return one player's row of the standings: their estimate, and what they have."""
    return Contender(
        name=name,
        estimate=estimate,
        territories=len(held_by(position, name)),
        armies=armies_of(position, name),
        income=income_of(position, name),
        cards=hand_size(position.cards(name)),
    )
