"""Who is winning."""

from dataclasses import dataclass

from .._board.cards import next_values
from .._board.goal_names import player_in
from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import held_by
from .._board.winning import winner_of
from .._core.errors import RiskError
from .._core.names import listing, plural
from .._core.result import Record, Result, context
from .._estimate.estimator import Estimator, why_no_estimate
from .._game.phases import OVER, beginning
from .._scenario.scenario import Situation, position_as_it_stands, position_for, state_for
from .openings import openings_from, order_in, warn_of_uncounted_sets
from .prospects import passing

_MOST_ORDERS = 720
"""Every order of plan is tried for up to six players."""
_CLOSE = 0.03
_WEAK = 1 / 3
"""A player with less than this share of the mean armies is worth a remark, if they hold cards."""


@dataclass(frozen=True)
class Contender(Record):
    """A player's `estimate` of winning the game, and what they have."""

    name: str
    estimate: float | None
    territories: int
    armies: int
    income: int
    cards: int


@dataclass(frozen=True)
class Standings(Result):
    """The `players`, the likeliest winner first, if `to_move` is next; and one `remark`.

    On a board that is not whole, the estimates are None, and the remark says why.
    """

    to_move: str | None
    players: tuple[Contender, ...]
    remark: str
    position: Position = context()
    knows_order: bool = context()
    is_under_way: bool = context()


def standings(scenario: Situation, *, player: str | None = None) -> Standings:
    """Each player's estimated share of wins, if `player` moves next. They add up to 1.

    By default that is whoever the scenario's turn names. What is not known about the order of plan
    is averaged over. A turn under way is judged as if it made no more attacks.
    """
    position, order = position_as_it_stands(scenario), order_in(scenario)
    if not position.players:
        raise RiskError("There is no player on the board.")
    warn_of_uncounted_sets(position)
    turn = None if isinstance(scenario, Position) else scenario.turn
    mover = player_in(position, player) if player is not None else turn.player if turn else None
    if mover:
        position = position_for(scenario, mover)
    is_under_way = bool(turn and turn.player == mover and turn.phase not in (None, OVER))
    is_under_way = is_under_way and turn != beginning(position, str(mover))
    shares: dict[str, float] = {}
    if not (reason := why_no_estimate(position)):
        if mover and is_under_way:
            openings = openings_from(state_for(scenario, mover), order)
            stop = passing(openings).ending.position
            estimator = Estimator(stop, order, last=mover, most_orders=_MOST_ORDERS)
        else:
            estimator = Estimator(position, order, first=mover, most_orders=_MOST_ORDERS)
        shares = estimator.shares()
    players = [_contender(position, name, shares.get(name)) for name in position.players]
    players.sort(key=lambda one: (one.estimate or 0, one.armies), reverse=True)
    remark = reason or _remark(position, players)
    return Standings(mover, tuple(players), remark, position, bool(order), is_under_way)


def _contender(position: Position, name: str, estimate: float | None) -> Contender:
    held = held_by(position, name)
    armies, cards = sum(position.armies_at[at] for at in held), hand_size(position.cards(name))
    return Contender(name, estimate, len(held), armies, position.income(name), cards)


def _remark(position: Position, players: list[Contender]) -> str:
    """Facts of the position. They are not the estimate's reasons, which it cannot give."""
    leader, *others = players
    if winner := winner_of(position):
        return f"The game is over: {winner} has won."
    if (leader.estimate or 0) - (others[0].estimate or 0) < _CLOSE:
        largest = max(players, key=lambda one: one.armies)
        ties = sum(one.armies == largest.armies for one in players)
        lead = f"It is close between {leader.name} and {others[0].name}"
        lead += f", and {largest.name} has the most armies ({largest.armies})" * (ties == 1)
    else:
        lead = f"The favourite is {leader.name}{_assets(position, leader, others)}"
    mean = sum(one.armies for one in players) / len(players)
    for one in reversed(others[1:]):
        if one.cards > 1 and one.armies < _WEAK * mean and position.game.sets != "none":
            armies = plural(one.armies, "army", "armies")
            return f"{lead}; whoever finishes off {one.name}, on {armies}, gets {one.cards} cards."
    return f"{lead}."


def _assets(position: Position, leader: Contender, others: list[Contender]) -> str:
    assets, largest = [], max(others, key=lambda one: one.armies)
    if leader.armies > largest.armies:
        assets.append(f"the most armies ({leader.armies})")
    if all(leader.income > one.income for one in others):
        assets.append(f"the largest income ({leader.income})")
    elif continents := position.continents(leader.name):
        assets.append(listing(continents, "and", 3))
    game = position.game
    if leader.cards >= 3 and game.sets != "none":
        is_known = game.sets not in ("fixed", "risiko")
        assets.append(
            f"{leader.cards} cards" + f" when a set brings {next_values(game, 1)[0]}" * is_known
        )
    though = f", though {largest.name} has more armies" * (largest.armies > leader.armies)
    return (f", with {listing(assets, 'and')}" if assets else "") + though
