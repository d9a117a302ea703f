"""Fewer borders for a search to try, on a map with far more than any that is drawn by hand.

Every step of a search looks along borders, so their number must be bounded for its work to be.
"""

from bisect import bisect
from dataclasses import replace
from itertools import islice

from .front import Front, first_sources

_MOST_BORDERS = 12_000
_OF_EACH_KIND = 3


def thinned(front: Front) -> Front:
    """The front itself, or if it has too many borders, the few ways in to each that look best.

    Those are a shortest way, the strongest stacks, the weakest enemies, and the stacks and targets
    that come next in number, so that many stacks can share the targets, and one can chain them.
    """
    entries = front.setting.entries
    if sum(len(entries[at]) for at in front.enemies) <= _MOST_BORDERS:
        return front
    stacks, targets = sorted(front.stacks), sorted(front.enemies.keys() & set(front.targets))
    strongest = sorted(stacks, key=front.stacks.__getitem__, reverse=True)
    weakest = sorted(front.enemies, key=front.enemies.__getitem__)
    shortest = first_sources(strongest, front.setting.exits, front.enemies)

    kept: dict[int, list[int]] = {}
    pending = list(targets)
    while pending:
        if (here := pending.pop()) not in kept:
            around, chosen = set(entries[here]), {shortest[here]}
            for ranked in strongest, weakest, _after(here, stacks), _after(here, targets):
                chosen.update(islice(filter(around.__contains__, ranked), _OF_EACH_KIND))
            kept[here] = sorted(chosen)
            pending += (at for at in chosen if at in front.enemies)
    used = {source for sources in kept.values() for source in sources}
    return replace(
        front,
        stacks={at: armies for at, armies in front.stacks.items() if at in used},
        enemies={at: armies for at, armies in front.enemies.items() if at in kept},
        has_every_route=False,
        ways_in=kept,
    )


def _after(here: int, territories: list[int]) -> list[int]:
    index = bisect(territories, here)
    return territories[index:] + territories[:index]
