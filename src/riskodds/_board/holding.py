"""What stands on one territory."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.frozen import assign
from .._core.names import clean
from .._dice.modifiers import proper_names


@dataclass(frozen=True)
class Holding:
    """What stands on a territory. One with no armies has no owner; one `blocked` has neither."""

    owner: str | None = None
    armies: int = 0
    modifiers: Sequence[str] = ()
    blocked: bool = False

    def __post_init__(self) -> None:
        armies = count(self.armies, "Armies", scope="on a territory")
        owner = None if self.owner is None else clean(self.owner, "An owner")
        if not isinstance(self.blocked, bool):
            raise RiskError(f"Blocked is true or false, not {quoted(self.blocked)}.")
        if armies and self.blocked:
            raise RiskError("Nobody can hold a blocked territory, so it can have no armies.")
        if armies and not owner:
            raise RiskError('Armies need an owner. Any name will do, such as "neutral".')
        modifiers = proper_names(self.modifiers)
        assign(self, owner=owner if armies else None, armies=armies, modifiers=modifiers)


EMPTY = Holding()
