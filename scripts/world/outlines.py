"""Turn survey-grade shapes into clean outlines whose shared edges match exactly."""

from collections import defaultdict

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon

GRID = 0.1  # the precision of the output
SMALLEST_ISLAND = 70
SMALLEST_LAKE = 100


def draw_outlines(shapes: dict[str, Geometry]) -> dict[str, Geometry]:
    """Smooth the coast and each border once, then cut the land along those lines."""
    shapes = {name: _large_parts(shape, 30) for name, shape in shapes.items()}
    land = _smooth_land(shapely.union_all(list(shapes.values())))
    realms = _realms(shapes)
    edges = shapely.line_merge(shapely.union_all([realm.boundary for realm in realms.values()]))
    borders = [_round_corners(edge.simplify(1.2)) for edge in edges.geoms]
    lines = shapely.union_all([land.boundary, *borders], grid_size=GRID)

    faces = defaultdict(list)
    for face in shapely.polygonize(lines.geoms).geoms:
        if land.contains(face.point_on_surface()):
            owner = max(realms, key=lambda name: (realms[name] & face).area)
            faces[owner].append(face)
    return {name: shapely.union_all(faces[name]).normalize() for name in shapes}


def _smooth_land(land: Geometry) -> Geometry:
    """Fill fjords, blunt spits, and drop small islands and lakes."""
    land = land.simplify(0.2).buffer(1.5).buffer(-2.3).buffer(1.4)
    islands = [
        Polygon(part.exterior, [r for r in part.interiors if Polygon(r).area > SMALLEST_LAKE])
        for part in _large_parts(land, SMALLEST_ISLAND).geoms
    ]
    return shapely.union_all(islands).simplify(0.3)


def _realms(shapes: dict[str, Geometry]) -> dict[str, Geometry]:
    """Give every point of the plane to the nearest territory.

    This carries the borders out over the land that smoothing adds, and mends the slivers
    where countries and provinces disagree.
    """
    owners = {
        (x, y): name
        for name, shape in shapes.items()
        for x, y in shapely.get_coordinates(shape.buffer(-0.6).simplify(0.2).segmentize(1))
    }
    cells = shapely.voronoi_polygons(shapely.MultiPoint(list(owners)), ordered=True)
    owned = defaultdict(list)
    for name, cell in zip(owners.values(), cells.geoms, strict=True):
        owned[name].append(cell)
    return {name: shapely.union_all(parts, grid_size=1e-3) for name, parts in owned.items()}


def _round_corners(line: LineString) -> LineString:
    """Cut corners by Chaikin's rule. The ends stay put, since other borders meet them."""
    points = shapely.get_coordinates(line.segmentize(8))
    for _ in range(2):
        start, step = points[:-1], np.diff(points, axis=0)
        cuts = np.stack([start + step / 4, start + step * 3 / 4], axis=1).reshape(-1, 2)
        points = np.vstack([points[0], cuts, points[-1]])
    return LineString(points).simplify(0.2)


def _large_parts(shape: Geometry, area: float) -> Geometry:
    return shapely.MultiPolygon([part for part in shapely.get_parts(shape) if part.area > area])
