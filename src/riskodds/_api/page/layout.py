"""Points for a map that has none, worked out from its borders."""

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
_WORK, _MOST_ROUNDS = 50_000_000, 300


def laid_out(board: Map) -> dict[str, tuple[float, float]]:
    """A point for each territory: neighbours near, continents together, islands apart.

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
    """How far apart each two territories should be: about as far as the way between them."""
    number = {territory.name: at for at, territory in enumerate(piece)}
    _, continent, sizes = np.unique(
        [territory.continent for territory in piece], return_inverse=True, return_counts=True
    )
    together = continent[:, None] == continent
    borders = np.zeros(together.shape, bool)
    for at, territory in enumerate(piece):
        borders[at, [number[name] for name in territory.borders]] = True
    lengths = np.where(together, _INLAND, _FRONTIER)
    ways = np.where(borders | borders.T, lengths, _NO_WAY).astype(np.int16)
    np.fill_diagonal(ways, 0)
    for via in range(len(piece)):
        np.minimum(ways, ways[:, via, None] + ways[via], out=ways)
    if len(sizes) == 1:
        return ways.astype(np.float32)
    # A continent stays compact even if its own borders do not join it up.
    widths = 1.5 * _INLAND * np.sqrt(sizes[continent])
    return np.where(together, np.minimum(ways, widths), ways + 1).astype(np.float32)


def _spread(distances: Points) -> Points:
    """Points about so far apart, by classical scaling and then stress majorization."""
    size = len(distances)
    turns = np.arange(size)
    spiral = np.sqrt(turns / size)[:, None] * np.c_[np.cos(2.4 * turns), np.sin(2.4 * turns)]
    if size < 3:
        return np.array([(at, 0) for at in range(size)], np.float32)
    squares = distances.astype(float) ** 2
    squares -= squares.mean(axis=0)
    values, vectors = np.linalg.eigh(squares.mean(axis=1)[:, None] / 2 - squares / 2)
    axes = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    # The spiral parts territories that have the same neighbours.
    points: Points = (axes + spiral).astype(np.float32)
    pull = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    weights = pull**2
    totals = weights.sum(axis=1)[:, None]
    for _ in range(min(_WORK // size**2, _MOST_ROUNDS)):
        push = pull / np.maximum(_gaps(points), 1e-3)
        points = (weights @ points + push.sum(axis=1)[:, None] * points - push @ points) / totals
    return points


def _gaps(points: Points) -> Points:
    x, y = points.T.copy()
    gaps: Points = np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)
    return gaps


def _settled(points: Points) -> Points:
    """The points, from (0, 0), each moved to the nearest spot that is a `GAP` from the others."""
    if len(points) == 1:
        return points
    nearest = np.partition(_gaps(points), 1, axis=1)[:, 1]
    cells = np.rint(points * (1.25 * _CELLS / max(float(np.median(nearest)), 1e-2))).astype(int)
    reach = _CELLS * (ceil(sqrt(len(points))) + 1)
    span = range(-reach, reach + 1)
    steps = sorted((dx * dx + dy * dy, dx, dy) for dx in span for dy in span)
    too_near = [(dx, dy) for square, dx, dy in steps if square < _CELLS**2]
    taken, spots = set[tuple[int, int]](), []
    for x, y in cells.tolist():
        x, y = next((x + dx, y + dy) for _, dx, dy in steps if (x + dx, y + dy) not in taken)
        taken.update((x + dx, y + dy) for dx, dy in too_near)
        spots.append((x, y))
    settled: Points = np.array(spots, np.float32) * (GAP // _CELLS)
    settled -= settled.min(axis=0)
    return settled


def _packed(shapes: list[Points]) -> list[Points]:
    """The shapes side by side, in rows that fill a landscape page."""
    sizes = [shape.max(axis=0) + 2 * GAP for shape in shapes]
    page = max(*(w for w, _ in sizes), sqrt(1.6 * sum(w * h for w, h in sizes)))
    x = top = bottom = 0.0
    packed = []
    for shape, (width, height) in zip(shapes, sizes, strict=True):
        if x + width > page:
            x, top = 0.0, bottom
        packed.append(shape + np.array([x, top], np.float32))
        x, bottom = x + width, max(bottom, top + height)
    return packed
