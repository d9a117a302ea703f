"""Write shapes as compact SVG paths."""

import numpy as np
import shapely
from shapely import Geometry


def outline_path(outline: Geometry) -> str:
    """Return closed rings. Lakes wind against their shores, so either fill rule works."""
    rings = shapely.get_rings(shapely.get_parts(outline))
    return "".join(_polyline(ring.coords[:-1]) + "Z" for ring in rings)


def lane_path(lane: Geometry) -> str:
    """Return each parabola of a lane as the quadratic curve that it is."""
    pieces = []
    for arc in shapely.get_parts(lane):
        points = shapely.get_coordinates(arc)
        start, middle, end = points[0], points[len(points) // 2], points[-1]
        control = 2 * middle - (start + end) / 2
        pieces.append(f"M{_numbers(*start)}Q{_numbers(*control, *end)}")
    return "".join(pieces)


def _polyline(coordinates: list[tuple[float, float]]) -> str:
    # Rounding before taking the steps keeps the error from adding up along a coast.
    points = np.round(coordinates, 1)
    return f"M{_numbers(*points[0])}l{_numbers(*np.diff(points, axis=0).flat)}"


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for value in values).replace(" -", "-")
