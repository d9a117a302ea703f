"""What a search is asked to do."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from ..._combat.engine import Battles, model_of, plane_of
from ..._dice.roll import Ints
from ..front import Front
from ..tables import table_work
from .arena import Arena
from .plays import Manner, Play, Strike, moved_in


class Task:
    """To take all the targets of a `front`, or with `any_one`, one of them."""

    def __init__(self, front: Front, arena: Arena, *, any_one: bool = False) -> None:
        self.front, self.arena, self.any_one = front, arena, any_one
        self.targets = tuple(at for at in front.targets if at in front.enemies)
        self.goal = frozenset(self.targets)
        self.size = max(front.stacks.values()) + front.new + 1
        self.table_work = table_work(self.size, front.enemies.values())
        self.rules = {at: front.setting.rules_at(at) for at in front.enemies}
        can_blitz = not model_of(front.position.rules).roll_by_roll
        self.manners = (Manner.BLITZ, Manner.ROLL) if can_blitz else (Manner.ROLL,)
        self._states = _states_of(front)

    def battles(self, strike: Strike) -> Battles:
        defenders = self.front.enemies[strike.target]
        return self.arena.battles(self.rules[strike.target], strike.manner, self.size, defenders)

    def moved_in(self, strike: Strike) -> Ints:
        return moved_in(strike.move, plane_of(self.rules[strike.target]), self.size)

    def start(self, play: Play) -> dict[int, int]:
        """The state of each territory once the new armies are placed."""
        return self._states | {at: self.front.stacks[at] + new for at, new in play.placed}

    def against(self, armies: Sequence[int]) -> "Task":
        """The same task, if the enemies had these armies."""
        other = copy(self)
        other.front = replace(self.front, enemies={at: armies[at] for at in self.front.enemies})
        other._states = _states_of(other.front)
        return other


def _states_of(front: Front) -> dict[int, int]:
    return front.stacks | {at: -armies for at, armies in front.enemies.items()}
