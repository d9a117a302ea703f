"""Keeping the candidates that score best, and varying them.

It starts many lines of descent, since the best route is often unlike the first good one. Each round
tries some children of each line on a few draws, and the most promising on many. The weakest lines
are dropped as it goes. Work is counted in candidates tried, and never by the clock, so the same
input always gives the same answer.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import cycle
from typing import Generic, Protocol, TypeVar

from .._dice.roll import Floats
from .draws import MANY, SOME

Candidate = TypeVar("Candidate", bound=Hashable)

_FRESH = 0.15
"""The share of the work that goes to candidates made from nothing."""
_LINES, _FEWEST_FOR_A_LINE, _MOST_FOR_A_LINE = 12, 40, 200
"""So many lines are started, unless each would then get fewer candidates than this, or more."""
_ONE_LINE_FROM = 0.8
"""The share of the work after which only the best line is left."""
_SMALLEST_BROOD, _LARGEST_BROOD, _ROUNDS = 24, 96, 12
_PROMISING = 0.17
"""The share of a brood that gets many draws."""
_MATES = 11
_STALE = 0.1
"""With no more than this share of a brood new, there is little left to try."""


class Space(Protocol[Candidate]):
    """Where candidates come from."""

    def fresh(self, number: int) -> Candidate: ...

    def varied(self, candidate: Candidate, other: Candidate) -> Candidate:
        """A child of `candidate`, which may take something from the `other` too."""

    def outline(self, candidate: Candidate) -> Hashable:
        """What candidates share if they are much alike."""


class Evolution(Generic[Candidate]):
    """`scorer` says how good each of some candidates is, judged on so many draws.

    Early on, a line gives way even to a child that is worse by the `slack`, to get out of a rut.
    """

    def __init__(
        self,
        space: Space[Candidate],
        scorer: Callable[[Sequence[Candidate], int], Floats],
        draws: tuple[int, int] = (SOME, MANY),
        slack: float = 0,
    ) -> None:
        self._space, self._scorer, self._draws, self._slack = space, scorer, draws, slack
        self._rough: dict[Candidate, float] = {}
        self.scores: dict[Candidate, float] = {}
        """Of those that were tried on many draws."""

    def ranked(self) -> list[Candidate]:
        return sorted(self.scores, key=self.scores.__getitem__, reverse=True)

    def run(
        self, first: int, budget: Callable[[Candidate], float], seeds: Iterable[Candidate] = ()
    ) -> None:
        """Try the seeds and the `first` so many, and go on to as many as the best one is worth."""
        self._start([*seeds, *map(self._space.fresh, range(first))])
        spent, total = first, budget(self.ranked()[0])
        if (more := round(_FRESH * total) - spent) > 0:
            self._start(list(map(self._space.fresh, range(spent, spent + more))))
            spent += more
        lines = self._distinct()
        wanted = min(max(_LINES, total / _MOST_FOR_A_LINE), total / _FEWEST_FOR_A_LINE)
        most_lines = max(min(len(lines), round(wanted)), 1)
        while spent < (total := budget(max(lines, key=self.scores.__getitem__))):
            done = spent / total
            kept = round(most_lines ** (1 - done / _ONE_LINE_FROM))
            lines = sorted(lines, key=self.scores.__getitem__, reverse=True)[: max(kept, 1)]
            brood = min(max(round(total / _ROUNDS), _SMALLEST_BROOD), _LARGEST_BROOD)
            spent += brood
            if self._bred(lines, brood, self._slack * (1 - done)) <= _STALE * brood:
                break

    def _start(self, candidates: list[Candidate]) -> None:
        ranked = sorted(self._tried(candidates), key=self._rough.__getitem__, reverse=True)
        self._refine(ranked[: max(round(_PROMISING * len(ranked)), 3)])

    def _distinct(self) -> list[Candidate]:
        """The best candidate of each outline, the best first."""
        found: dict[Hashable, Candidate] = {}
        for candidate in self.ranked():
            found.setdefault(self._space.outline(candidate), candidate)
        return list(found.values())

    def _bred(self, lines: list[Candidate], brood: int, slack: float) -> int:
        """One round, in which a line gives way to its best child. It says how many were new."""
        mates = cycle(self._distinct()[:_MATES])
        parents: dict[Candidate, int] = {}
        for number in range(brood):
            line = number % len(lines)
            parents.setdefault(self._space.varied(lines[line], next(mates)), line)
        gains = {
            child: self._rough[child] - self._rough[lines[parents[child]]]
            for child in self._tried(parents)
        }
        promising = sorted(gains, key=gains.__getitem__, reverse=True)[: round(_PROMISING * brood)]
        self._refine(promising)
        floors = [self.scores[one] - slack for one in lines]
        for child in promising:
            if self.scores[child] > floors[parents[child]]:
                floors[parents[child]] = self.scores[child]
                lines[parents[child]] = child
        return len(gains)

    def _tried(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those that are new, once they have been scored on a few draws."""
        new = [one for one in dict.fromkeys(candidates) if one not in self._rough]
        if new:
            self._rough.update(zip(new, self._scorer(new, self._draws[0]).tolist(), strict=True))
        return new

    def _refine(self, candidates: list[Candidate]) -> None:
        if candidates:
            scores = self._scorer(candidates, self._draws[1]).tolist()
            self.scores.update(zip(candidates, scores, strict=True))
