"""Choose where each territory shows its armies, its pie and its name."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, Point, affinity, box

from layout import Points

# These mirror how the page draws a marker.
DISC, RING = 20, 35
CHARACTER, LINE, ASCENT, DESCENT = 7.2, 14, 11, 3
BASELINE, BASELINE_WITH_RING = 35, 49

LONGEST_LINE = 12
ELBOW_ROOM = 3


class Marker(NamedTuple):
    """The centre of a territory's disc, and the lines of its name."""

    x: int
    y: int
    label: list[str]

    def disc(self) -> Geometry:
        """Return the disc that holds the army count."""
        return Point(self.x, self.y).buffer(DISC)

    def name(self, baseline: float) -> Geometry:
        """Return the area that the name covers, given its first baseline."""
        lines = []
        for row, text in enumerate(self.label):
            half, y = len(text) * CHARACTER / 2, self.y + baseline + row * LINE
            lines.append(box(self.x - half, y - ASCENT, self.x + half, y + DESCENT))
        return shapely.union_all(lines)

    def footprint(self) -> Geometry:
        """Return all that the marker can cover, with its ring or without."""
        ring = Point(self.x, self.y).buffer(RING)
        return ring | self.name(BASELINE) | self.name(BASELINE_WITH_RING)


def place_markers(outlines: dict[str, Geometry], canvas: Geometry) -> dict[str, Marker]:
    """Start each marker at its best spot, then let them take turns to step out of the way."""
    land = shapely.union_all(list(outlines.values()))
    spots = {name: _rate_spots(name, own, land - own) for name, own in outlines.items()}
    markers = {name: rated[0][1] for name, rated in spots.items()}
    taken = {name: marker.footprint() for name, marker in markers.items()}

    # A slowly rising price on overlap makes neighbours share the move between them.
    for price in np.geomspace(0.002, 100, 20):
        for name, rated in spots.items():
            reach = outlines[name].envelope.buffer(4 * RING)
            near = [area for other, area in taken.items() if other != name]
            blocked = (shapely.union_all(near) | (reach - canvas)) & reach
            markers[name] = _cheapest(rated, blocked.buffer(ELBOW_ROOM), price)
            taken[name] = markers[name].footprint()
    return markers


def _cheapest(rated: list[tuple[float, Marker]], blocked: Geometry, price: float) -> Marker:
    best, lowest = rated[0][1], np.inf
    stamp = best._replace(x=0, y=0).footprint()
    for cost, marker in rated:
        if cost >= lowest:
            break
        total = cost + price * (affinity.translate(stamp, marker.x, marker.y) & blocked).area
        if total < lowest:
            best, lowest = marker, total
    return best


def _rate_spots(name: str, own: Geometry, foreign: Geometry) -> list[tuple[float, Marker]]:
    """List the possible markers of a territory with their costs, best first."""
    stamp = Marker(0, 0, _wrap(name))
    spots = _grid(own, 2)

    def share(area: Geometry, of: Geometry) -> Points:
        shapely.prepare(area)
        samples = spots[:, None] + _grid(of, 4)
        return np.asarray(shapely.contains_xy(area, *samples.T).mean(axis=0))

    # The eye takes disc and name as one figure, whose middle lies below the disc's.
    middles = shapely.points(spots + np.array([0, 4 + 4 * len(stamp.label)]))
    mainland = max(shapely.get_parts(own), key=lambda part: part.area)
    depth = shapely.distance(own.boundary, shapely.points(spots))
    costs = (
        300 * (1 - share(own, stamp.disc()))
        + 3 * np.maximum(0, DISC + 3 - depth)
        + 40 * share(foreign, stamp.name(BASELINE))
        + 15 * share(foreign, stamp.name(BASELINE_WITH_RING))
        + 10 * (1 - share(own, stamp.name(BASELINE)))
        + 0.25 * shapely.distance(mainland.centroid, middles)
        - 0.3 * shapely.distance(own.boundary, middles)
    )
    return sorted(
        (cost, Marker(int(x), int(y), stamp.label))
        for cost, (x, y) in zip(costs, spots, strict=True)
    )


def _grid(area: Geometry, step: int) -> Points:
    left, top, right, bottom = np.round(area.bounds)
    x, y = np.meshgrid(np.arange(left, right, step), np.arange(top, bottom, step))
    inside = shapely.contains_xy(area, x, y)
    return np.column_stack([x[inside], y[inside]])


def _wrap(name: str) -> list[str]:
    return name.split(" ", 1) if len(name) > LONGEST_LINE else [name]
