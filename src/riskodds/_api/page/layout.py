"""Points for a map that has none, worked out from its borders.

Each connected piece of the map is laid out alone. It is given the distance that each pair of
territories should be apart, spread to fit those, and settled on a grid. The pieces are then packed.
"""

from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from ..._board.map import Map, Territory, components

Points = NDArray[np.float32]

GAP = 100
"""No two points are closer than this."""

_CELLS = 4  # To a gap, on the grid that points settle on.
_INLAND, _FRONTIER = 2, 3  # The lengths of borders within a continent, and between two.
_NO_WAY = 10_000  # Longer than any way, and twice it still fits in 16 bits.
_MOST_ROUNDS = 300
_MOST_WORK = 50_000_000  # Pairs of points times rounds, so that a huge map gets fewer rounds.
_CONTINENT_WIDTH = 1.5  # In inland borders, for each square root of its territories.
_GOLDEN_ANGLE = 2.4  # In radians. A spiral that turns by it spreads its points evenly.
_USUAL_GAP = 1.25  # From a typical point to its nearest neighbour, in gaps.
_PAGE_SHAPE = 1.6  # Its width over its height.


def laid_out(board: Map) -> dict[str, tuple[float, float]]:
    """Return a point for each territory: neighbours near, continents together, islands apart.

    It is the same on every run, and takes no notice of any points that the map has.
    """
    pieces = [[board.territory(name) for name in piece] for piece in components(board)]
    shapes = _packed([_settled(_spread(_distances(piece))) for piece in pieces])
    points = {
        territory.name: (float(x), float(y))
        for piece, shape in zip(pieces, shapes, strict=True)
        for territory, (x, y) in zip(piece, shape, strict=True)
    }
    return {territory.name: points[territory.name] for territory in board.territories}


def _distances(piece: list[Territory]) -> Points:
    """Return how far apart each two territories should be: about the way between them."""
    number = {territory.name: index for index, territory in enumerate(piece)}
    _, continent, sizes = np.unique(
        [territory.continent for territory in piece], return_inverse=True, return_counts=True
    )
    together = continent[:, None] == continent
    borders = np.zeros(together.shape, bool)
    for index, territory in enumerate(piece):
        borders[index, [number[name] for name in territory.borders]] = True
    lengths = np.where(together, _INLAND, _FRONTIER)
    ways = np.where(borders | borders.T, lengths, _NO_WAY).astype(np.int16)
    np.fill_diagonal(ways, 0)
    for via in range(len(piece)):  # Floyd and Warshall's shortest ways.
        np.minimum(ways, ways[:, via, None] + ways[via], out=ways)
    if len(sizes) == 1:
        return ways.astype(np.float32)
    # A continent stays compact even if its own borders do not join it up.
    widths = _CONTINENT_WIDTH * _INLAND * np.sqrt(sizes[continent])
    return np.where(together, np.minimum(ways, widths), ways + 1).astype(np.float32)


def _spread(distances: Points) -> Points:
    """Return points that are about these distances apart."""
    if len(distances) < 3:
        return np.array([(index, 0) for index in range(len(distances))], np.float32)
    # The spiral parts territories that have the same neighbours.
    first_guess = _classically_scaled(distances) + _spiral(len(distances))
    return _stress_reduced(first_guess.astype(np.float32), distances)


def _spiral(size: int) -> NDArray[np.float64]:
    """Return so many points, spread evenly over a circle of radius 1."""
    indices = np.arange(size)
    radii, angles = np.sqrt(indices / size), _GOLDEN_ANGLE * indices
    points: NDArray[np.float64] = radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    return points


def _classically_scaled(distances: Points) -> NDArray[np.float64]:
    """Return points by classical scaling, on the two axes that explain most of the distances."""
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    values, vectors = np.linalg.eigh(squares.mean(axis=1)[:, None] / 2 - squares / 2)
    two_largest = [-1, -2]
    points: NDArray[np.float64] = vectors[:, two_largest] * np.sqrt(np.abs(values[two_largest]))
    return np.ascontiguousarray(points)


def _stress_reduced(points: Points, distances: Points) -> Points:
    """Return the points after stress majorization, which moves each to fit its distances better."""
    pull = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    weights = pull**2
    totals = weights.sum(axis=1)[:, None]
    for _ in range(min(_MOST_WORK // len(points) ** 2, _MOST_ROUNDS)):
        push = pull / np.maximum(_gaps(points), 1e-3)
        points = (weights @ points + push.sum(axis=1)[:, None] * points - push @ points) / totals
    return points


def _gaps(points: Points) -> Points:
    """Return the distance between each two points."""
    x, y = points.T.copy()
    gaps: Points = np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)
    return gaps


def _settled(points: Points) -> Points:
    """Return the points from (0, 0), each moved to the nearest spot a `GAP` from the others."""
    if len(points) == 1:
        return points
    to_nearest = np.partition(_gaps(points), 1, axis=1)[:, 1]
    scale = _USUAL_GAP * _CELLS / max(float(np.median(to_nearest)), 1e-2)
    cells = np.rint(points * scale).astype(int)
    reach = _CELLS * (ceil(sqrt(len(points))) + 1)
    span = range(-reach, reach + 1)
    steps = sorted((dx * dx + dy * dy, dx, dy) for dx in span for dy in span)  # Shortest first.
    too_near = [(dx, dy) for square, dx, dy in steps if square < _CELLS**2]
    taken: set[tuple[int, int]] = set()
    spots = []
    for wanted_x, wanted_y in cells.tolist():
        nearby = ((wanted_x + dx, wanted_y + dy) for _, dx, dy in steps)
        x, y = next(spot for spot in nearby if spot not in taken)
        taken.update((x + dx, y + dy) for dx, dy in too_near)
        spots.append((x, y))
    settled: Points = np.array(spots, np.float32) * (GAP // _CELLS)
    settled -= settled.min(axis=0)
    return settled


def _packed(shapes: list[Points]) -> list[Points]:
    """Return the shapes side by side, in rows that fill a landscape page."""
    sizes = [shape.max(axis=0) + 2 * GAP for shape in shapes]
    area = sum(width * height for width, height in sizes)
    widest = max(width for width, _ in sizes)
    page_width = max(widest, sqrt(_PAGE_SHAPE * area))
    left = top = bottom = 0.0
    packed = []
    for shape, (width, height) in zip(shapes, sizes, strict=True):
        if left + width > page_width:
            left, top = 0.0, bottom
        packed.append(shape + np.array([left, top], np.float32))
        left = left + width
        bottom = max(bottom, top + height)
    return packed
