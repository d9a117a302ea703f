"""Scoring where plays end by whether they meet a goal."""

from collections.abc import Collection, Sequence

import numpy as np

from .._dice.roll import Floats, Ints
from .draws import Ends
from .field import Field
from .plays import Play

_NEAR_MISS, _FADING = 0.1, 0.8
"""A draw that fails earns this credit, fading with each army short. It guides hopeless plays."""
_CREDITS = np.concatenate([[1], _NEAR_MISS * _FADING ** np.arange(400)])
_USUAL_SIZE = 15
"""Against larger garrisons than this, the credit fades more slowly."""

_STRANDED = 0.5
"""What an army is worth where it will have no enemy beside it."""


class GoalScorer:
    """Judges by all of `targets` being taken, or `any_one` of them."""

    def __init__(self, field: Field, targets: Collection[int], *, any_one: bool) -> None:
        self._field, self._any_one = field, any_one
        position, player = field.position, field.front.player
        self._is_target = np.zeros(len(position.owner_at), bool)
        self._is_target[list(targets)] = True
        self._coarseness = max(
            round((max(field.enemies.get(at, 0) for at in targets) / _USUAL_SIZE) ** 0.5), 1
        )
        ours = {at for at, owner in enumerate(position.owner_at) if owner == player}
        ours.update(() if any_one else targets)
        is_inland = np.array([ours.issuperset(exits) for exits in position.setting.exits])
        self._worths = np.where(is_inland, _STRANDED, 1.0)
        self._start = np.zeros(len(position.owner_at))
        self._start[list(field.stacks)] = list(field.stacks.values())

    def shortfalls(self, plays: Sequence[Play], ends: Ends) -> Ints:
        """By play and draw: the armies that it would still take. It is 0 where the goal is met."""
        lacking = np.maximum(1 - ends.states[:, self._is_target[ends.territories]], 0)
        short: Ints = lacking.min(axis=1) if self._any_one else lacking.sum(axis=1)
        for row, play in enumerate(plays):
            for kill in play.kills:  # The turn would have ended there.
                land = [
                    at
                    for at in self._field.lands[kill.victim]
                    if self._any_one or not self._is_target[at]
                ]
                if land:
                    states = ends.states[row, ends.territories.searchsorted(land)]
                    short[row] += np.maximum(1 - states, 0).sum(axis=0)
        return short

    def credits(self, shortfalls: Ints) -> Floats:
        """By play: about its chance, and a little more for coming close."""
        steps = -(-shortfalls // self._coarseness) if self._coarseness > 1 else shortfalls
        credits: Floats = _CREDITS.take(steps, mode="clip").mean(axis=1)
        return credits

    def waste(self, plays: Sequence[Play], ends: Ends) -> Floats:
        """By play: the mean armies lost, and a part of those that end up stranded."""
        standing = (
            np.maximum(ends.states[:, :, ::8], 0).mean(axis=2) - self._start[ends.territories]
        )
        traded = [sum(new for kill in play.kills for _, new in kill.placed) for play in plays]
        waste: Floats = np.array(traded) - standing @ self._worths[ends.territories]
        return waste
