"""The territories a campaign has to take."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .._core import limits
from .._core.counts import count, parse_count
from .._core.errors import RiskError, located
from .._core.frozen import assign
from .._core.names import clean
from .._dice.modifiers import parse_modifiers, proper_names


@dataclass(frozen=True)
class Step:
    """A territory to attack: its defenders, a label, and modifiers for that battle alone."""

    defenders: int
    _: KW_ONLY
    name: str | None = None
    modifiers: Sequence[str] = ()

    def __post_init__(self) -> None:
        assign(
            self,
            defenders=count(self.defenders, "Defenders", scope="a side in a battle"),
            name=None if self.name is None else clean(self.name, "A name") or None,
            modifiers=proper_names(self.modifiers),
        )


Path = int | str | Step | Iterable[int | str | Step]
"""Steps, each a count, a `Step`, or text such as "Ontario=3:bunker". One may stand alone."""


def parse_step(text: str) -> Step:
    """The step written as `[NAME=]ARMIES[:MODIFIER,...]`."""
    name, _, rest = text.rpartition("=")
    armies, _, modifiers = rest.partition(":")
    return Step(parse_count(armies, "Defenders"), name=name, modifiers=parse_modifiers(modifiers))


def steps_of(path: Path) -> tuple[Step, ...]:
    """The checked steps of a path."""
    alone = isinstance(path, str) or not isinstance(path, Iterable) or getattr(path, "ndim", 1) == 0
    given: Any = [path] if alone else path
    steps = []
    for number, step in enumerate(given, start=1):
        if number > limits.STAGES:
            raise RiskError(f"This path is past the limit of {limits.STAGES} stages.")
        with located(f"Stage {number}"):
            if isinstance(step, str):
                step = parse_step(step)
            steps.append(step if isinstance(step, Step) else Step(step))
    if not steps:
        raise RiskError("A campaign needs at least one territory to attack.")
    return tuple(steps)
