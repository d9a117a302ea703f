"""What stands on one territory."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._core.counts import count
from .._core.errors import RiskError
from .._core.frozen import assign
from .._core.names import clean
from .._dice.modifiers import proper_names


@dataclass(frozen=True)
class Holding:
    """What stands on a territory. One with no armies has no owner."""

    owner: str | None = None
    armies: int = 0
    modifiers: Sequence[str] = ()

    def __post_init__(self) -> None:
        armies = count(self.armies, "Armies", scope="on a territory")
        owner = None if self.owner is None else clean(self.owner, "An owner")
        if armies and not owner:
            raise RiskError('Armies need an owner. Any name will do, such as "neutral".')
        modifiers = proper_names(self.modifiers)
        assign(self, owner=owner if armies else None, armies=armies, modifiers=modifiers)


EMPTY = Holding()
