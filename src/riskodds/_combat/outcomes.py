"""Ranked outcomes: kept in arrays, and made into objects only on demand."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from .._core.chances import BARELY, NEARLY
from .._core.result import Record, fraction_text
from .._dice.cups import Cups
from .._dice.roll import Floats
from .engine import States


class Generator(Protocol):
    """A source of randomness, such as `random.Random` or a NumPy generator."""

    def random(self) -> float: ...


class Start(NamedTuple):
    """The battle that outcomes belong to. A campaign's stage has no one number of `attackers`."""

    attackers: int | None
    defenders: int
    cups: Cups


@dataclass(frozen=True, slots=True)
class Outcome(Record):
    """One way a battle ends, before anyone moves in. Above percentile 50, the attacker did well."""

    won: bool
    attackers_left: int
    defenders_left: int
    chance: float
    percentile: float
    chance_exact: Fraction | None
    _start: Start = field(kw_only=True, repr=False, compare=False, metadata={"json": False})


@dataclass(frozen=True, slots=True)
class StageOutcome(Outcome):
    """`avail` and `leave` split the armies on the territory taken, or else the attacking one."""

    moved_in: int
    avail: int
    leave: int


Row = TypeVar("Row", bound=Outcome)


class Outcomes(Sequence[Row]):
    """An immutable sequence of outcomes, from the attacker's best to worst.

    `worse` is the chance of whatever ranks below them all, and `extra` holds further columns.
    """

    def __init__(
        self,
        row: type[Row],
        start: Start,
        states: States,
        *,
        certain: bool,
        worse: float = 0,
        **extra: NDArray[Any],
    ) -> None:
        self._row: Callable[..., Row] = partial(row, _start=start)
        self._states, self._extra = states, extra
        self._certain, self._worse = certain, worse

    @cached_property
    def _columns(self) -> dict[str, NDArray[Any]]:
        attackers, defenders, exact = self._states
        chances: Floats = np.clip(exact.astype(float), BARELY, NEARLY)
        if self._certain:
            chances[:] = 1
        at_most = chances[::-1].cumsum()[::-1] + self._worse
        return {
            "won": defenders == 0,
            "attackers_left": attackers,
            "defenders_left": defenders,
            "chance": chances,
            "percentile": np.minimum(100 * (at_most - chances / 2), 100),
            "chance_exact": exact if exact.dtype == object else np.full(len(exact), None),
            **self._extra,
        }

    @property
    def _given(self) -> dict[str, NDArray[Any]]:
        exact = self._states.chances.dtype == object
        return {
            name: column
            for name, column in self._columns.items()
            if exact or name != "chance_exact"
        }

    def __len__(self) -> int:
        return self._states.size

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Row, ...]: ...
    def __getitem__(self, index: int | slice) -> Row | tuple[Row, ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(len(self))[index])
        return self._row(*(column.item(index) for column in self._columns.values()))

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, *(column.tolist() for column in self._columns.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcomes) and self.tolist() == other.tolist()

    def __hash__(self) -> int:
        return hash(len(self))

    def __repr__(self) -> str:
        return f"<{len(self):,} outcomes>"

    def tolist(self) -> list[dict[str, Any]]:
        """Each outcome as the plain data that `--json` prints."""
        lists = {name: column.tolist() for name, column in self._given.items()}
        if "chance_exact" in lists:
            lists["chance_exact"] = list(map(fraction_text, lists["chance_exact"]))
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]

    @cached_property
    def _running(self) -> Floats:
        return self._columns["chance"].cumsum()


def columns(outcomes: Sequence[Outcome]) -> dict[str, NDArray[Any]]:
    """Each field of the outcomes as an array, without making the objects."""
    assert isinstance(outcomes, Outcomes)
    return outcomes._columns


def arrays(outcomes: Sequence[Outcome]) -> dict[str, NDArray[Any]]:
    """The same as copies for a user, with fractions only if they were asked for."""
    assert isinstance(outcomes, Outcomes)
    return {name: column.copy() for name, column in outcomes._given.items()}


def draw(outcomes: Sequence[Row], rng: Generator | None) -> Row:
    """One outcome at random, each as often as its chance says."""
    assert isinstance(outcomes, Outcomes)
    index = outcomes._running.searchsorted((rng or random).random(), side="right")
    outcome: Row = outcomes[min(int(index), len(outcomes) - 1)]
    return outcome
