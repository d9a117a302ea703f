"""Scoring where plays end by the estimate of who will win."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from .._board.position import Position, held_by
from .._dice.roll import Floats, Ints
from .._estimate.boards import Boards
from .._estimate.estimator import Estimator
from .draws import Draws
from .field import Field
from .plays import Play


class Outlook:
    """For the field's player, who may have `conquered` already this turn.

    The turn stops once any of `enough` is taken.
    """

    def __init__(
        self, field: Field, estimator: Estimator, *, conquered: bool, enough: Collection[int] = ()
    ) -> None:
        self.field, self.estimator = field, estimator
        self._conquered, self._enough = conquered, enough
        position, player = field.position, field.front.player
        self.seat = estimator.players.index(player)
        self._draws = Draws(field)
        lands = {name: held_by(position, name) for name in estimator.players if name != player}
        self._lands = {
            name: land for name, land in lands.items() if field.enemies.keys() >= {*land}
        }

    def scores(self, plays: Sequence[Play], draws: int) -> Floats:
        """The log of the player's mean prospect after each play."""
        prospects = self.estimator.prospects(self.boards(plays, draws))[:, self.seat]
        scores: Floats = np.log(prospects.reshape(len(plays), draws).mean(axis=1) + 1e-30)
        # Otherwise each machine's rounding would break ties its own way, and find another turn.
        return scores.round(4)

    def boards(self, plays: Sequence[Play], draws: int, tilt: float = 1) -> Boards:
        """Where the first play ends in each draw, then the second, and so on.

        A `tilt` above 1 favours the player, and one below 1 the defenders.
        """
        territories, states = self._ends(plays, draws, tilt)
        boards = self.estimator.board.some(np.zeros(len(plays) * draws, int))
        states = states.transpose(1, 0, 2).reshape(len(territories), len(plays) * draws)
        is_taken = (states > 0) & (boards.owners[territories] != self.seat)
        boards.owners[territories] = np.where(is_taken, self.seat, boards.owners[territories])
        boards.armies[territories] = abs(states)
        touched = set(territories.tolist())
        if victims := [name for name, land in self._lands.items() if touched.issuperset(land)]:
            self._collect(boards, victims, plays, draws)
        boards.cards[self.seat] += is_taken.any(axis=0) | self._conquered
        return boards

    def position_of(self, board: Boards) -> Position:
        """One board as a position. Every hand is only a count."""
        position, players = self.field.position, self.estimator.players
        seats, cards = board.owners[:, 0].tolist(), board.cards[:, 0].tolist()
        owners = [
            old if seat < 0 else players[seat]
            for old, seat in zip(position.owner_at, seats, strict=True)
        ]
        hands = {name: count for name, count in zip(players, cards, strict=True) if count}
        hands |= {
            name: hand
            for name, hand in position.hands
            if name in hands.keys() - {players[self.seat]}
        }
        game = replace(position.game, sets_traded=position.game.sets_traded + int(board.sets[0]))
        return replace(
            position,
            game=game,
            owner_at=tuple(owners),
            armies_at=tuple(board.armies[:, 0].tolist()),
            hands=tuple(sorted(hands.items())),
        )

    def _ends(self, plays: Sequence[Play], draws: int, tilt: float) -> tuple[Ints, Ints]:
        """As the draws give them, but for the turns that stop part of the way down their list."""
        stops = [(row, *stop) for row, play in enumerate(plays) for stop in self._stops(play)]
        parts = [plays[row].until(index) for row, index, _, _ in stops]
        territories, states = self._draws.ends([*plays, *parts], draws, tilt=tilt)
        for (row, _, land, if_held), part in zip(stops, states[len(plays) :], strict=True):
            has_stopped = (part[territories.searchsorted(land)] > 0).all(axis=0) == if_held
            states[row][:, has_stopped] = part[:, has_stopped]
        return territories, states[: len(plays)]

    def _stops(self, play: Play) -> Iterator[tuple[int, list[int], bool]]:
        """Where the turn may stop, last first: before which order, on what land it depends, and
        whether it stops if that land is held (True) or if it is not (False)."""
        kills = {kill.next_order: kill.victim for kill in play.kills}
        for index in range(len(play.orders) - 1, 0, -1) if kills or self._enough else ():
            if index in kills:
                yield index, list(self.field.lands[kills[index]]), False
            if (target := play.orders[index - 1].target) in self._enough:
                yield index, [target], True

    def _collect(
        self, boards: Boards, victims: list[str], plays: Sequence[Play], draws: int
    ) -> None:
        """Hand over the cards of those who are out. A trade not yet placed joins the top stack."""
        is_out = np.array(
            [(boards.owners[self._lands[v]] == self.seat).all(axis=0) for v in victims]
        )
        kinds = 2 ** np.arange(len(victims)) @ is_out
        for kind in set(kinds.tolist()) - {0}:
            which = np.flatnonzero(kinds == kind)
            out = tuple(name for bit, name in enumerate(victims) if kind >> bit & 1)
            spoils = [self.field.spoils(out[: number + 1]) for number in range(len(out))]
            seats = np.array([self.estimator.players.index(name) for name in out])
            sets = sum(one.sets for one in spoils)
            boards.cards[self.seat, which] += boards.cards[seats][:, which].sum(axis=0) - 3 * sets
            boards.cards[np.ix_(seats, which)] = 0
            boards.sets[which] = sets
            placed = np.array([_traded(play, out) for play in plays])[which // draws]
            own = boards.armies[:, which] * (boards.owners[:, which] == self.seat)
            unplaced = np.maximum(sum(one.armies for one in spoils) - placed, 0)
            boards.armies[own.argmax(axis=0), which] += unplaced


def _traded(play: Play, out: Sequence[str]) -> int:
    return sum(new for kill in play.kills if kill.victim in out for _, new in kill.placed)
