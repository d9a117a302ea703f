"""Made-up maps, so that the estimate learns Risk and not only the classic board."""

import math
from random import Random

from riskodds import Continent, Map, Territory

Point = tuple[float, float]

_SIZES = 20, 64
_CONTINENT_SIZES = 4, 9


def made_up_map(rng: Random) -> Map:
    """Scattered points, joined to their neighbours, and grouped round a few of them."""
    points = [(1.6 * rng.random(), rng.random()) for _ in range(rng.randint(*_SIZES))]
    seats = rng.sample(points, max(round(len(points) / rng.uniform(*_CONTINENT_SIZES)), 2))
    homes = [seats.index(min(seats, key=lambda seat: math.dist(seat, one))) for one in points]
    borders = _borders(points, homes, rng)
    generosity, continents = rng.uniform(0.7, 1.5), []
    for home in range(len(seats)):
        members = [at for at in range(len(points)) if homes[at] == home]
        doors = sum(any(homes[to] != home for to in borders[at]) for at in members)
        # The classic board's bonuses follow this within an army.
        bonus = (len(members) / 3 + doors * 0.6) * generosity * rng.uniform(0.8, 1.2)
        continents.append(Continent(f"C{home}", max(round(bonus), 1)))
    territories = (
        Territory(f"T{at}", f"C{home}", tuple(f"T{to}" for to in sorted(borders[at])))
        for at, home in enumerate(homes)
    )
    return Map(tuple(territories), tuple(continents))


def _borders(points: list[Point], homes: list[int], rng: Random) -> list[set[int]]:
    """A tree that joins them all, and then near neighbours: fewer of those across continents."""
    borders: list[set[int]] = [set() for _ in points]

    def join(one: int, other: int) -> None:
        borders[one].add(other)
        borders[other].add(one)

    def apart(pair: tuple[int, int]) -> float:
        return math.dist(points[pair[0]], points[pair[1]])

    joined = {0}
    while left := [at for at in range(len(points)) if at not in joined]:
        one, other = min(((a, b) for a in sorted(joined) for b in left), key=apart)
        join(one, other)
        joined.add(other)
    nearest, across = rng.randint(3, 5), rng.uniform(0.3, 0.9)
    for one in range(len(points)):
        for pair in sorted(((one, at) for at in range(len(points))), key=apart)[1 : nearest + 1]:
            if homes[one] == homes[pair[1]] or rng.random() < across:
                join(*pair)
    return borders
