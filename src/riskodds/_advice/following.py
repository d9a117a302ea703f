"""Following a turn plan through the referee, one legal move at a time.

The player `strong`, the page and `Turn.next_move` all follow plans through this, by the same rules
that a plan's exact chance assumes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.goals import Goal
from .._board.territories import held_by
from .._combat.engine import plane_of, sparing_plane
from .._core.errors import RiskError
from .._dice.rules import is_balanced
from .._estimate.boards import Boards, board_of
from .._game.moves import Attack, End, Hold, Move, MoveIn, Place, Trade
from .._game.phases import FORTIFY, MOVE_IN, PLACE, TRADE, sets_due
from .._game.reinforcements import plain_trade
from .._game.state import State
from .._search.attack_lists import BLITZ, BREAK_OFF, SOFTEN, Placing
from .._search.fortifying import Transfer, best_transfer
from .._search.turn_plans import PlannedOrder, TurnPlan
from .analysis.candidate import Candidate, Ending
from .openings import TurnOpening
from .orders import fortify_of


class _LastAnswer(NamedTuple):
    """The `move` that was given for a `state`, and the index of the order that it had got to."""

    state: State
    move: Move
    order_index: int


class PlanFollower:
    """Gives the moves of a `plan` from its `opening`, until they run out or any `goal` is met.

    The plan's `candidate` says how to fortify. A board that is not whole has none.

    A board does not always show how far down the list a turn has got. So the follower remembers
    its last move. Given a state that does not follow from that, it starts again from the top, and
    skips the orders that cannot be made.
    """

    def __init__(
        self,
        opening: TurnOpening,
        plan: TurnPlan,
        goal: Goal | None = None,
        candidate: Candidate | None = None,
    ) -> None:
        self._opening = opening
        self._plan = plan
        self._goal = goal
        self._candidate = candidate
        self._player = opening.state.player
        self._last: _LastAnswer | None = None

    def next_move(self, state: State) -> Move:
        """Return the plan's next move, or once those are done, a move that ends the turn well."""
        if state.winner:
            raise RiskError(f"The game is over: {state.winner} has won.")
        if state.player != self._player:
            raise RiskError(f"This turn is {self._player}'s, and it is {state.player}'s move.")
        return self.planned_move(state) or self.closing_move(state)

    def next_order(self, state: State) -> int | None:
        """Return the index of the order that is next or under way, or None if all are done."""
        start = self._last.order_index if self._last and self.is_following(state) else 0
        index = self._next_order_index(state, start)
        return index if index < len(self._plan.orders) else None

    def planned_move(self, state: State) -> Move | None:
        """Return the plan's next move, or None once it has no more."""
        next_order = self.next_order(state)
        index = len(self._plan.orders) if next_order is None else next_order
        move = self._move_at(state, index)
        self._last = _LastAnswer(state, move, index) if move else self._last
        return move

    def closing_move(self, state: State) -> Move:
        """Return a move of a turn that attacks no more: a trade that is due, and then its end."""
        if state.phase == TRADE:
            return plain_trade(state)
        if state.phase == PLACE:
            return Place(state.position.setup.names[_largest_border(state)], state.to_place)
        return fortify_of(state.position, self._transfer_for(state)) or End()

    def _transfer_for(self, state: State) -> Transfer | None:
        """Return the planned fortifying move if the board is as planned, or else the best one.

        The dice seldom leave just the board that was planned for, so the move is usually chosen
        afresh.
        """
        if self._candidate is None or state.position.game.fortify == "none":
            return None
        valuation, planned = self._candidate.valuation, self._candidate.if_won
        board = board_of(state.position, valuation.estimator.players)
        if planned and state.phase != FORTIFY and _is_board_before(planned, board):
            return planned.transfers[0] if planned.transfers else None
        board.sets[:] = state.position.game.sets_traded - self._planned_sets_traded
        if state.turn.conquered:
            board.cards[valuation.seat] += 1
        return best_transfer(valuation, state.position, board)[0]

    @property
    def _planned_sets_traded(self) -> int:
        return self._opening.reinforcements.position.game.sets_traded

    def is_following(self, state: State) -> bool:
        """Return whether `state` is the last one asked about, or where the last move could lead.

        If so, the follower can trust its memory of how far down the orders the turn has got.
        """
        if self._last is None:
            return False
        return state == self._last.state or _could_lead_to(self._last.state, self._last.move, state)

    def _move_at(self, state: State, index: int) -> Move | None:
        """Return the move for the state's phase, with the order of this index next or under way."""
        orders = self._plan.orders
        has_begun = state.position.owner_at != self._opening.state.position.owner_at
        if state.phase == MOVE_IN:
            return self._move_in(state, index)
        if has_begun and index == len(orders):
            return None
        if state.phase == TRADE:
            return self._trade(state)
        if state.phase == PLACE:
            placed = self._latest_kills_placing(state) if has_begun else self._plan.placed
            return _placing_move(state, placed)
        return self._attack(state, orders[index]) if index < len(orders) else None

    def _next_order_index(self, state: State, start: int) -> int:
        """Return the index of the order to carry out next, looking down the plan from `start`.

        A plan is a list in which a player skips the orders that cannot be made, and this does the
        same for a state of the real game. The number of orders stands for "attack no more": the
        goal is met, a kill that the rest depends on has failed, or no order is left that can be
        made. While armies are moving in, the order that conquered is still under way.
        """
        plan, position = self._plan, state.position
        if state.phase == MOVE_IN:
            return start
        if state.phase == FORTIFY:
            return len(plan.orders)
        if self._goal and self._goal.is_met(self._opening.state.position, position, self._player):
            return len(plan.orders)
        end = len(plan.orders)
        for kill in plan.kills:
            if kill.victim in position.owner_at:  # The turn ends there unless they are out by then.
                end = kill.next_order
                break
            start = max(start, kill.next_order)
        if state.phase in (TRADE, PLACE):  # Until the armies are placed, any order may be possible.
            return start
        can_be_made = (
            index for index in range(start, end) if self._attack(state, plan.orders[index])
        )
        return next(can_be_made, len(plan.orders))

    def _trade(self, state: State) -> Move:
        """Return a trade if one is due or the plan counts on it. Otherwise hold."""
        follows_a_kill = state.position.players != self._opening.state.position.players
        if follows_a_kill or sets_due(state.position, state.turn):
            return plain_trade(state)
        is_planned = state.position.game.sets_traded < self._planned_sets_traded
        return Trade() if is_planned and state.position.set_value(self._player) else Hold()

    def _latest_kills_placing(self, state: State) -> Placing:
        """Return where the plan puts the trade of the last victim who is out."""
        made = [kill for kill in self._plan.kills if kill.victim not in state.position.owner_at]
        return made[-1].placed if made else ()

    def _attack(self, state: State, order: PlannedOrder) -> Attack | None:
        """Return the move that carries the order on, or None if it is finished or impossible."""
        position = state.position
        source, target = order.source, order.target
        attackers, defenders = position.armies_at[source], position.armies_at[target]
        spare = attackers - (self._plan.stop_at if order.manner is BREAK_OFF else 1)
        is_ours = position.owner_at[source] == self._player
        if not is_ours or position.owner_at[target] == self._player or spare < 1:
            return None
        rules = position.setup.rules_at(target)
        plane = plane_of(rules)
        if order.manner is SOFTEN:
            if not sparing_plane(plane.cups).roll(attackers, defenders):
                return None
            rolls = 1
        elif order.manner is BREAK_OFF:  # So many rolls are sure to start above `stop_at`.
            rolls = (spare - 1) // plane.full_roll.pairs + 1
        elif order.manner is BLITZ or not is_balanced(rules):
            rolls = None
        else:  # A number of rolls is how a move asks to throw by hand. This many always finish.
            rolls = attackers + defenders
        return Attack(position.setup.names[source], position.setup.names[target], rolls)

    def _move_in(self, state: State, start: int) -> MoveIn:
        """Return the move in that the opening or the order asks for, or else everything."""
        fewest, most = state.move_in_range()
        wanted = most
        if state.position.owner_at == self._opening.state.position.owner_at:
            wanted = self._opening.move_in or most
        else:
            number = state.position.setup.number
            border = number(str(state.turn.source)), number(str(state.turn.target))
            if order := _first_order_across(self._plan.orders[start:], border):
                wanted = order.wanted_move_in(attackers_left=most + 1)
        return MoveIn(min(max(wanted, fewest), most))


def _is_board_before(ending: Ending, board: Boards) -> bool:
    """Return whether the ending's fortifying, done on `board`, gives the ending's board.

    If so, the turn has gone just as planned, and the planned fortifying move still fits.
    """
    armies = board.armies.copy()
    for transfer in ending.transfers:
        armies[transfer.source] -= transfer.armies
        armies[transfer.target] += transfer.armies
    return bool(
        (armies == ending.board.armies).all() and (board.owners == ending.board.owners).all()
    )


def _first_order_across(
    orders: Sequence[PlannedOrder], border: tuple[int, int]
) -> PlannedOrder | None:
    """Return the first of the orders that could conquer across this border, if any could.

    After a conquest, that order's rule says how many armies move in.
    """
    conquering = (order for order in orders if order.manner is not SOFTEN)
    return next((order for order in conquering if (order.source, order.target) == border), None)


def _placing_move(state: State, placed: Placing) -> Place:
    """Return the next part of a placing, which is told by how many armies are left to place.

    So if cards bring more than was sure, the first territory gets the extra armies.
    """
    position = state.position
    still_held = [(own, armies) for own, armies in placed if position.owner_at[own] == state.player]
    for_later_territories = sum(armies for _, armies in still_held)
    for territory, armies in still_held:
        for_later_territories -= armies
        if state.to_place > for_later_territories:
            return Place(position.setup.names[territory], state.to_place - for_later_territories)
    return Place(position.setup.names[_largest_border(state)], state.to_place)


def _largest_border(state: State) -> int:
    """Return the player's largest stack that has an enemy beside it, or else their largest.

    Armies that the plan has no place for go there.
    """
    position = state.position
    own = held_by(position, state.player)
    borders = [stack for stack in own if not set(own).issuperset(position.setup.exits[stack])]
    return max(borders or own, key=position.armies_at.__getitem__)


def _could_lead_to(before: State, move: Move, after: State) -> bool:
    """Return whether `move` can have led from one state to the other, going by the board.

    It tells a turn that is following its plan from one in which the player has done something else.
    """
    old_map, position = before.position.map, after.position
    if position.map is not old_map and position.map != old_map:
        return False
    if before.is_ended_by(move):
        return False
    result = None
    if isinstance(move, Attack):
        result = position.armies(move.source), position.armies(move.target)
    try:
        expected = before.after(move, result)
    except RiskError:
        return False
    same_owners = expected.position.owner_at == position.owner_at
    same_armies = expected.position.armies_at == position.armies_at
    return same_owners and same_armies and expected.turn == after.turn
