"""Walking outward along borders, a step at a time."""

from collections.abc import Collection, Iterable, Sequence

Links = Sequence[Sequence[int]]
"""For each territory, those that are one step from it."""


def step_outward(edge: Iterable[int], links: Links, unvisited: set[int]) -> dict[int, int]:
    """Return each `unvisited` territory next to `edge`, with where it is reached from.

    It is one step of finding how far a stack could march, or by which route. `edge` is as far as
    the walk has got, and `links` are each territory's neighbours. The territories that are reached
    are taken out of `unvisited`.
    """
    reached_from = {}
    for territory in edge:
        if not unvisited:
            break
        for neighbour in links[territory]:
            if neighbour in unvisited:
                unvisited.remove(neighbour)
                reached_from[neighbour] = territory
    return reached_from


def shortest_ways(starts: Iterable[int], links: Links, within: Iterable[int]) -> dict[int, int]:
    """Return each territory that can be reached by staying `within`, with the step before it.

    Following those steps back gives the route from the `starts` that crosses the fewest borders.
    The search uses it to see which enemies a stack could get to, and what it must take on the way.
    """
    edge = list(starts)
    unvisited = set(within).difference(edge)
    reached_from: dict[int, int] = {}
    while edge:
        next_ring = step_outward(edge, links, unvisited)
        reached_from |= next_ring
        edge = list(next_ring)
    return reached_from


def reachable(starts: Collection[int], links: Links, within: Iterable[int]) -> set[int]:
    """Return the `starts`, and all that can be reached from them by staying `within`."""
    return {*starts, *shortest_ways(starts, links, within)}
