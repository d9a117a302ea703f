"""Check that the map tells the truth about the board, and that everything on it fits."""

from collections.abc import Iterator
from itertools import combinations

import shapely
from shapely import Geometry

from lanes import Pair
from markers import Marker

VISIBLE_CONTACT = 8  # the length of shared edge that reads as a border
VISIBLE_GAP = 4  # any closer, and two coasts seem to touch
LEAST_DISC_ON_LAND = 0.85


def land_contacts(outlines: dict[str, Geometry]) -> set[Pair]:
    """Return the pairs of territories that visibly share an edge."""
    return {
        (a, b)
        for a, b in combinations(sorted(outlines), 2)
        if (outlines[a].boundary & outlines[b].boundary).length >= VISIBLE_CONTACT
    }


def border_faults(
    borders: set[Pair], outlines: dict[str, Geometry], lanes: dict[Pair, Geometry]
) -> Iterator[str]:
    """Describe each way in which the map and the board disagree."""
    contacts = land_contacts(outlines)
    for a, b in combinations(sorted(outlines), 2):
        if (a, b) not in borders and outlines[a].distance(outlines[b]) < VISIBLE_GAP:
            yield f"{a} and {b} seem to touch, but have no border"
        if (a, b) in borders and (a, b) not in contacts and (a, b) not in lanes:
            yield f"{a} and {b} have a border, but neither a land contact nor a lane"
        if (outlines[a] & outlines[b]).area > 0:
            yield f"{a} and {b} overlap"

    for pair, lane in lanes.items():
        reached = [name for name in sorted(outlines) if lane.distance(outlines[name]) < 1]
        if reached != list(pair):
            yield f"the lane between {' and '.join(pair)} reaches {reached}"


def fit_faults(
    outlines: dict[str, Geometry], markers: dict[str, Marker], canvas: Geometry
) -> Iterator[str]:
    """Describe each marker or outline that is out of place."""
    footprints = {name: marker.footprint() for name, marker in markers.items()}
    for a, b in combinations(footprints, 2):
        if footprints[a].intersects(footprints[b]):
            yield f"the markers of {a} and {b} collide"

    for name, marker in markers.items():
        if not shapely.contains(canvas, [footprints[name], outlines[name]]).all():
            yield f"{name} or its marker leaves the canvas"
        on_land = (marker.disc() & outlines[name]).area / marker.disc().area
        if on_land < LEAST_DISC_ON_LAND:
            yield f"only {on_land:.0%} of the disc of {name} is on its territory"
