"""Scoring the sampled endings of plans by the estimate of who will win the game."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .._board.cards import SET_SIZE
from .._board.position import Position
from .._board.territories import held_by, opponents_of
from .._dice.roll import Floats, Ints
from .._estimate.boards import Boards
from .._estimate.valuation import Valuation
from .battlefield import Battlefield
from .dice_samples import DiceSamples, Endings
from .turn_plans import TurnPlan

_SCORE_DECIMALS = 4


class _EarlyStop(NamedTuple):
    """The turn stops before `next_order` if all of `land` is held, or else if it is not."""

    next_order: int
    land: list[int]
    if_held: bool


class EstimateScorer:
    """Scores plans for the battlefield's player, who may have `conquered` already this turn.

    The turn stops once it takes any territory of `each_enough`.
    """

    def __init__(
        self,
        battlefield: Battlefield,
        valuation: Valuation,
        *,
        conquered: bool,
        each_enough: Collection[int] = (),
    ) -> None:
        """Get ready to score plans by how well placed they leave the player to win the game.

        If the player has `conquered` already, the turn's card is earned whatever a plan does.
        `each_enough` are targets that each meet the goal alone, so that a plan stops once it takes
        one. It also notes who could be killed, since their cards would change hands.
        """
        self.battlefield = battlefield
        self.valuation = valuation
        self._seat = valuation.seat
        self.each_enough = each_enough
        self._conquered = conquered
        self._dice_samples = DiceSamples(battlefield)
        position = battlefield.position
        lands = {
            name: held_by(position, name) for name in opponents_of(position, battlefield.player)
        }
        self._lands_in_reach = {
            name: land for name, land in lands.items() if battlefield.enemies.keys() >= set(land)
        }

    def scores(self, plans: Sequence[TurnPlan], samples: int) -> Floats:
        """Return each plan's score, for the search to rank: the log of its endings' mean value."""
        values = self.valuation.values(self.boards_after(plans, samples))
        return log_scores(values.reshape(len(plans), samples).mean(axis=1))

    def boards_after(self, plans: Sequence[TurnPlan], samples: int, tilt: float = 1) -> Boards:
        """Return the boards that the plans leave, with cards and trades, for the estimate to judge.

        There is one for the first plan in each sample, then for the second, and so on. A `tilt`
        above 1 favours the player, and one below 1 the defenders.
        """
        territories, armies = self._endings(plans, samples, tilt)
        board_count = len(plans) * samples
        boards = self.valuation.estimator.board.repeated(board_count)
        signed_armies = armies.transpose(1, 0, 2).reshape(len(territories), board_count)
        is_taken = (signed_armies > 0) & (boards.owners[territories] != self._seat)
        boards.owners[territories] = np.where(is_taken, self._seat, boards.owners[territories])
        boards.armies[territories] = abs(signed_armies)

        touched = set(territories.tolist())
        at_risk = [name for name, land in self._lands_in_reach.items() if touched.issuperset(land)]
        for victims, numbers in self._boards_by_victims(boards, at_risk):
            placed_by_plan = np.array([_armies_placed_for(plan, victims) for plan in plans])
            self._reward_kills(boards, numbers, victims, placed_by_plan[numbers // samples])
        earns_a_card = is_taken.any(axis=0) | self._conquered
        boards.cards[self._seat] += earns_a_card
        return boards

    def _endings(self, plans: Sequence[TurnPlan], samples: int, tilt: float) -> Endings:
        """Return where each plan really ends, which may be part of the way down its list.

        The estimate must judge the board that a player would really leave, but the samples always
        play a whole list. So each plan is also played up to each place where it may stop, and that
        ending is used in the samples where it does stop.
        """
        stops = [
            (index, stop) for index, plan in enumerate(plans) for stop in self._early_stops(plan)
        ]
        shortened = [plans[index].before(stop.next_order) for index, stop in stops]
        endings = self._dice_samples.endings([*plans, *shortened], samples, tilt=tilt)
        armies, armies_at_stops = endings.armies[: len(plans)], endings.armies[len(plans) :]
        for (index, stop), armies_at_stop in zip(stops, armies_at_stops, strict=True):
            is_held = (armies_at_stop[endings.rows_of(stop.land)] > 0).all(axis=0)
            has_stopped = is_held if stop.if_held else ~is_held
            armies[index][:, has_stopped] = armies_at_stop[:, has_stopped]
        return Endings(endings.territories, armies)

    def _early_stops(self, plan: TurnPlan) -> Iterator[_EarlyStop]:
        """Yield where the plan may stop. The earliest comes last, so that it overrides the rest.

        A turn stops if a kill that it counts on has failed, or once it has taken a territory that
        meets the goal alone, which is one of `each_enough`. The estimate must judge the board as it
        stands there, and not after orders that would never be made.
        """
        if not (plan.kills or self.each_enough):
            return
        victims = {kill.next_order: kill.victim for kill in plan.kills}
        for next_order in range(len(plan.orders) - 1, 0, -1):
            if next_order in victims:
                land = self.battlefield.card_holders[victims[next_order]]
                yield _EarlyStop(next_order, list(land), if_held=False)
            last_target = plan.orders[next_order - 1].target
            if last_target in self.each_enough:
                yield _EarlyStop(next_order, [last_target], if_held=True)

    def _boards_by_victims(
        self, boards: Boards, at_risk: Sequence[str]
    ) -> Iterator[tuple[tuple[str, ...], Ints]]:
        """Yield each group of players who are killed on some board, and those boards' numbers.

        Boards with the same victims get the same cards and trades, so they are rewarded together.
        """
        if not at_risk:
            return
        # Each board gets a code, with one bit for each player who is out.
        codes = np.zeros(boards.size, int)
        for bit, name in enumerate(at_risk):
            is_out = (boards.owners[self._lands_in_reach[name]] == self._seat).all(axis=0)
            codes[is_out] += 1 << bit
        for code in set(codes.tolist()) - {0}:
            victims = tuple(name for bit, name in enumerate(at_risk) if code & (1 << bit))
            yield victims, np.flatnonzero(codes == code)

    def _reward_kills(
        self, boards: Boards, numbers: Ints, victims: tuple[str, ...], already_placed: Ints
    ) -> None:
        """Hand the victims' cards over on the boards with these numbers, and make forced trades.

        The samples play only the battles, so without this the estimate would not see what a kill
        earns. The plan has `already_placed` so many of the traded armies on each board, and the
        rest go on the player's largest stack.
        """
        rewards = [
            self.battlefield.reward_for(victims[:kills]) for kills in range(1, len(victims) + 1)
        ]
        sets = sum(reward.sets for reward in rewards)
        for victim in victims:
            seat = self.valuation.estimator.players.index(victim)
            boards.cards[self._seat, numbers] += boards.cards[seat, numbers]
            boards.cards[seat, numbers] = 0
        boards.cards[self._seat, numbers] -= SET_SIZE * sets
        boards.sets[numbers] = sets
        own_armies = np.where(boards.owners[:, numbers] == self._seat, boards.armies[:, numbers], 0)
        unplaced = np.maximum(sum(reward.armies for reward in rewards) - already_placed, 0)
        boards.armies[own_armies.argmax(axis=0), numbers] += unplaced


def log_scores(values: Floats) -> Floats:
    """Return the logs of values, rounded so that every machine breaks ties alike."""
    scores: Floats = np.log(values + 1e-30).round(_SCORE_DECIMALS)
    return scores


def position_of(start: Position, valuation: Valuation, board: Boards) -> Position:
    """Return one board of the estimate's as a position, taking its map and rules from `start`.

    The estimate works on boards, but fortifying moves and threats are searched for on positions.
    `start` is the position that led to the board. The player's own hand becomes only a count.
    """
    players = valuation.estimator.players
    seats = board.owners[:, 0].tolist()
    owners = [
        players[seat] if seat >= 0 else old_owner
        for seat, old_owner in zip(seats, start.owner_at, strict=True)
    ]
    hands = [
        (name, cards if name == valuation.player else start.cards(name))
        for name, cards in zip(players, board.cards[:, 0].tolist(), strict=True)
        if cards
    ]
    game = start.game
    if board.sets[0]:
        game = replace(game, sets_traded=game.sets_traded + int(board.sets[0]))
    return replace(
        start,
        game=game,
        owner_at=tuple(owners),
        armies_at=tuple(board.armies[:, 0].tolist()),
        hands=tuple(sorted(hands)),
    )


def _armies_placed_for(plan: TurnPlan, victims: Sequence[str]) -> int:
    """Return the armies that the plan places from the trades after these kills.

    Whatever else those trades bring must still be put on the board before the estimate judges it.
    """
    kills = (kill for kill in plan.kills if kill.victim in victims)
    return sum(armies for kill in kills for _, armies in kill.placed)
