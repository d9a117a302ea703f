"""Keeping the ideas that score best, and varying them. An idea is an attack list, or a guard.

It starts many *lines* of descent, since the best route is often unlike the first good one. Each
round makes a brood of children from the lines, scores them on a few samples, and scores the most
promising again on many. A line gives way to its best child, and the weakest lines are dropped as
the work goes on: from twelve, say, to three at the half, and one for the last fifth.

Work is counted in ideas tried, and never by the clock, so one input always gives one answer.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import cycle
from typing import Generic, Protocol, TypeVar

from .._dice.roll import Floats
from .dice_samples import FEW_SAMPLES, MANY_SAMPLES

Idea = TypeVar("Idea", bound=Hashable)

_FRESH_SHARE = 0.15
"""The share of the work that goes to ideas that are made from nothing."""
_USUAL_LINES, _FEWEST_FOR_A_LINE, _MOST_FOR_A_LINE = 12, 40, 200
"""So many lines are started, unless each would then get fewer ideas than this, or more."""
_ONE_LINE_FROM = 0.8
"""The share of the work after which only the best line is left."""
_SMALLEST_BROOD, _LARGEST_BROOD, _USUAL_ROUNDS = 24, 96, 12
_PROMISING_SHARE, _FEWEST_PROMISING = 0.14, 3
"""The share of new ideas that are scored on many samples."""
_MATES = 11
_STALE_SHARE = 0.1
"""With no more than this share of a brood new, there is little left to try."""


class Mutator(Protocol[Idea]):
    """Where ideas come from."""

    def fresh(self, number: int, /) -> Idea:
        """Return an idea that is made from nothing."""

    def varied(self, parent: Idea, mate: Idea, /) -> Idea:
        """Return a child of `parent`, which may take something from the `mate` too."""

    def outline(self, idea: Idea, /) -> Hashable:
        """Return what ideas share if they are much alike."""


class Evolution(Generic[Idea]):
    """One run of the search. `score` says how good some ideas are, judged on so many samples.

    Early on, a line gives way even to a child that is worse by the `slack`, to get out of a rut.
    """

    def __init__(
        self,
        mutator: Mutator[Idea],
        score: Callable[[Sequence[Idea], int], Floats],
        *,
        rough_samples: int = FEW_SAMPLES,
        careful_samples: int = MANY_SAMPLES,
        slack: float = 0,
    ) -> None:
        """Set up a search that varies the `mutator`'s ideas, and keeps those that `score` best.

        Every idea is scored on `rough_samples` of the dice, and a promising one again on
        `careful_samples`. Early on, a child may replace a parent that is better by up to `slack`.
        """
        self._mutator = mutator
        self._score = score
        self._rough_samples = rough_samples
        self._careful_samples = careful_samples
        self._slack = slack
        self._rough_scores: dict[Idea, float] = {}
        self.scores: dict[Idea, float] = {}
        """The scores of the ideas that were judged carefully."""

    def ranked(self) -> list[Idea]:
        """Return the ideas that were judged carefully, the best first."""
        return self._best_first(self.scores)

    def run(
        self, first_ideas: int, budget: Callable[[Idea], float], seeds: Iterable[Idea] = ()
    ) -> None:
        """Try the `seeds` and so many fresh ideas, and then breed until the budget is spent.

        This is the main loop of the search for a turn or a guard, and `ranked` then gives what it
        found. `budget` says how many ideas the search is worth in all, given the best so far. It
        follows many lines at first and fewer as it goes on, and stops early if little is new.
        """
        self._add([*seeds, *map(self._mutator.fresh, range(first_ideas))])
        total = budget(self.ranked()[0])
        spent = max(first_ideas, round(_FRESH_SHARE * total))
        self._add(map(self._mutator.fresh, range(first_ideas, spent)))

        lines = self._best_of_each_outline()
        affordable_lines = min(
            max(_USUAL_LINES, total / _MOST_FOR_A_LINE), total / _FEWEST_FOR_A_LINE
        )
        first_lines = max(min(len(lines), round(affordable_lines)), 1)
        while True:
            lines = self._best_first(lines)
            total = budget(lines[0])
            if spent >= total:
                return
            done = spent / total
            lines_kept = max(round(first_lines ** (1 - done / _ONE_LINE_FROM)), 1)
            lines = lines[:lines_kept]
            brood = min(max(round(total / _USUAL_ROUNDS), _SMALLEST_BROOD), _LARGEST_BROOD)
            spent += brood
            new_children = self._breed(lines, brood, self._slack * (1 - done))
            if new_children <= _STALE_SHARE * brood:
                return

    def _add(self, ideas: Iterable[Idea]) -> None:
        """Score these ideas roughly, and the most promising of them carefully.

        Most ideas are plainly bad, so only a few earn the cost of many samples.
        """
        new_ideas = self._score_roughly(ideas)
        new_ideas.sort(key=self._rough_scores.__getitem__, reverse=True)
        promising = max(round(_PROMISING_SHARE * len(new_ideas)), _FEWEST_PROMISING)
        self._score_carefully(new_ideas[:promising])

    def _breed(self, lines: list[Idea], brood: int, slack: float) -> int:
        """Make a `brood` of children from the `lines`, and return how many of them are new.

        This is one round of the search. Each line is replaced by its best child, unless that scores
        worse than its parent by the `slack` or more.
        """
        mates = cycle(self._best_of_each_outline()[:_MATES])
        line_of: dict[Idea, int] = {}
        for number in range(brood):
            line = number % len(lines)
            child = self._mutator.varied(lines[line], next(mates))
            line_of.setdefault(child, line)
        gains = {
            child: self._rough_scores[child] - self._rough_scores[lines[line_of[child]]]
            for child in self._score_roughly(line_of)
        }
        by_gain = sorted(gains, key=gains.__getitem__, reverse=True)
        promising = by_gain[: round(_PROMISING_SHARE * brood)]
        self._score_carefully(promising)

        scores_to_beat = [self.scores[parent] - slack for parent in lines]
        for child in promising:
            line = line_of[child]
            if self.scores[child] > scores_to_beat[line]:
                scores_to_beat[line] = self.scores[child]
                lines[line] = child
        return len(gains)

    def _best_of_each_outline(self) -> list[Idea]:
        """Return the best idea of each kind, the best first, so that no two are much alike.

        Breeding from these keeps several routes alive, and not only copies of the leader.
        """
        best: dict[Hashable, Idea] = {}
        for idea in self.ranked():
            best.setdefault(self._mutator.outline(idea), idea)
        return list(best.values())

    def _best_first(self, ideas: Iterable[Idea]) -> list[Idea]:
        return sorted(ideas, key=self.scores.__getitem__, reverse=True)

    def _score_roughly(self, ideas: Iterable[Idea]) -> list[Idea]:
        """Score on a few samples the ideas that have not been seen before, and return those.

        This cheap first look tells the search which ideas deserve many samples.
        """
        new_ideas = [idea for idea in dict.fromkeys(ideas) if idea not in self._rough_scores]
        if new_ideas:
            scores = self._score(new_ideas, self._rough_samples).tolist()
            self._rough_scores.update(zip(new_ideas, scores, strict=True))
        return new_ideas

    def _score_carefully(self, ideas: list[Idea]) -> None:
        """Score these ideas on many samples. Only ideas that are scored so can win the search."""
        if ideas:
            scores = self._score(ideas, self._careful_samples).tolist()
            self.scores.update(zip(ideas, scores, strict=True))
