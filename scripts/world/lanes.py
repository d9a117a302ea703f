"""Draw a sea lane for every border that is not a land contact."""

import numpy as np
import shapely
from shapely import Geometry, LineString, MultiLineString, Point

from layout import WIDTH, Points
from markers import Marker

Pair = tuple[str, str]

SHORTEST = 22  # any shorter, and a dashed line does not read as one
CLEARANCE = 4
BOW = 0.12
AROUND_THE_WORLD = ("Alaska", "Kamchatka")


def draw_lanes(
    pairs: list[Pair], outlines: dict[str, Geometry], markers: dict[str, Marker]
) -> dict[Pair, Geometry]:
    """Route the lanes one by one, each clear of the markers and of those before it."""
    taken = [marker.footprint() for marker in markers.values()]
    lanes = {}
    for pair in pairs:
        if pair == AROUND_THE_WORLD:
            lanes[pair] = _off_the_edges(*(outlines[name] for name in pair))
        else:
            others = [outline for name, outline in outlines.items() if name not in pair]
            obstacles = shapely.union_all(others + taken).buffer(CLEARANCE)
            lanes[pair] = _crossing(pair, outlines, markers, obstacles)
        taken.append(lanes[pair].buffer(CLEARANCE))
    return lanes


def _crossing(
    pair: Pair, outlines: dict[str, Geometry], markers: dict[str, Marker], obstacles: Geometry
) -> LineString:
    """Find a short arc over open water, leaning towards the two markers that it links."""
    shores = [_shore(outlines[name], markers[name]) for name in pair]
    lengths = np.linalg.norm(shores[0][:, None] - shores[1], axis=2)
    # A lane that lands beside a third territory leaves doubt about where it leads.
    penalties = [
        0.2 * np.linalg.norm(shore - markers[name][:2], axis=1)
        - np.minimum(shapely.distance(obstacles, shapely.points(shore)), 25)
        for name, shore in zip(pair, shores, strict=True)
    ]
    costs = lengths + np.add.outer(*penalties)
    costs[lengths < SHORTEST] = np.inf

    land = outlines[pair[0]] | outlines[pair[1]]
    inland, shallows = land.buffer(-0.3), land.buffer(2)
    shapely.prepare([obstacles, inland, shallows])
    for index in np.argsort(costs, axis=None, kind="stable")[:20_000]:
        i, j = np.unravel_index(index, costs.shape)
        for bow in (BOW, -BOW):
            arc = _arc(shores[0][i], shores[1][j], bow)
            middle = LineString(arc.coords[2:-2])
            blocked = obstacles.intersects(arc) or inland.intersects(arc)
            if not blocked and not shallows.intersects(middle):
                return arc
    raise SystemExit(f"no room for a sea lane between {pair[0]} and {pair[1]}")


def _shore(outline: Geometry, marker: Marker) -> Points:
    """Sample the coast of a territory's main islands: a lane to an islet looks unfinished."""
    parts = [
        part
        for part in shapely.get_parts(outline)
        if part.area > outline.area / 8 or part.contains(Point(marker.x, marker.y))
    ]
    points = [part.exterior.interpolate(np.arange(0, part.exterior.length, 3)) for part in parts]
    return np.array(shapely.get_coordinates(np.concatenate(points)))


def _off_the_edges(left: Geometry, right: Geometry) -> MultiLineString:
    """Run from the two capes to the canvas's sides, at one height so that they seem to join."""
    west = min(shapely.get_coordinates(left), key=lambda point: point[0])
    east = max(shapely.get_coordinates(right), key=lambda point: point[0])
    y = (west[1] + east[1]) / 2 - 6
    return MultiLineString(
        [_arc(np.array([0, y]), west, BOW / 2), _arc(east, np.array([WIDTH, y]), BOW / 2)]
    )


def _arc(start: Points, end: Points, bow: float) -> LineString:
    """Return a parabola. A positive bow arches it upwards, like a route on a chart."""
    dx, dy = end - start
    lift = np.array([dy, -dx]) * np.copysign(2, dx) * bow
    t = np.linspace(0, 1, 13)[:, None]
    return LineString(start + t * (end - start) + t * (1 - t) * lift * 1.5)
