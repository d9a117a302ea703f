"""Lay the territories out on the canvas, larger where the board is crowded."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, affinity

WIDTH, HEIGHT = 1600, 960

Points = NDArray[np.float64]
Pins = dict[tuple[float, float], tuple[float, float]]

# Each mainland is a rubber sheet, pinned from (longitude, latitude) to (x, y).
AMERICAS: Pins = {
    (-168, 65.6): (28, 140),  # Bering Strait
    (-141, 69.6): (146, 100),  # Alaska's border, north
    (-141, 60): (146, 190),  # Alaska's border, south
    (-95, 72): (342, 78),  # Boothia
    (-95, 60): (338, 192),  # Hudson Bay
    (-77, 62.4): (436, 190),  # Ungava
    (-123, 49): (200, 288),  # Vancouver
    (-95, 49): (338, 290),  # Lake of the Woods
    (-56, 52): (540, 272),  # Labrador
    (-117, 32.5): (218, 396),  # San Diego
    (-80.5, 25): (414, 446),  # Florida
    (-99, 16.5): (286, 510),  # Acapulco
    (-77.5, 8): (378, 570),  # Darién
    (-62, 10.5): (470, 540),  # Orinoco
    (-81, -5): (334, 656),  # Peru's west cape
    (-35, -7): (586, 666),  # Brazil's east cape
    (-70.3, -18.5): (388, 740),  # Arica
    (-54, -34.8): (492, 820),  # River Plate
    (-68, -55): (428, 938),  # Tierra del Fuego
}
# Eurasia and Africa share these, so they meet at Sinai and the seas between them can widen.
SINAI: Pins = {(34.2, 31.3): (958, 536), (34.9, 29.5): (962, 549)}
EURASIA: Pins = SINAI | {
    (-9, 37): (640, 486),  # Cape St Vincent
    (-4.7, 48.4): (684, 382),  # Brittany
    (10.5, 57.7): (802, 264),  # Skagen
    (5, 62): (770, 212),  # Norway's west cape
    (26, 71): (888, 92),  # North Cape
    (-9, 43.2): (642, 422),  # Finisterre
    (15, 37): (832, 492),  # Sicily
    (24, 52): (896, 332),  # Brest-Litovsk
    (29, 41): (930, 454),  # Bosporus
    (60, 69): (1062, 128),  # Urals, north
    (60, 51): (1074, 326),  # Urals, south
    (44, 12.7): (1030, 648),  # Aden
    (60, 22.5): (1102, 574),  # Oman
    (77.5, 8): (1176, 646),  # Cape Comorin
    (88, 49): (1196, 334),  # Altai
    (104, 77.7): (1244, 48),  # Cape Chelyuskin
    (104, 1.3): (1310, 650),  # Singapore
    (122, 31): (1398, 486),  # Shanghai
    (132, 43): (1424, 384),  # Vladivostok
    (157, 51): (1520, 296),  # Kamchatka's tip
    (150, 72): (1424, 90),  # Indigirka
    (143, 59.3): (1446, 226),  # Okhotsk
    (190, 66): (1574, 140),  # Bering Strait
}
AFRICA: Pins = SINAI | {
    (-5.6, 35.9): (686, 518),  # Tangier
    (10, 37.3): (786, 514),  # Tunis
    (-17.5, 14.7): (636, 632),  # Dakar
    (9, 4): (790, 700),  # Cameroon
    (51.3, 11.8): (1048, 676),  # Horn of Africa
    (20, -34.8): (858, 934),  # Cape Agulhas
}
AFRICAN = {"North Africa", "Egypt", "East Africa", "Congo", "South Africa"}
AUSTRALIA: Pins = {
    (113.5, -22): (1304, 830),  # North West Cape
    (142.5, -10.7): (1492, 758),  # Cape York
    (146.5, -39): (1516, 920),  # Wilsons Promontory
}
AUSTRALIAN = {"Western Australia", "Eastern Australia"}


class Island(NamedTuple):
    """The box that an island territory fills, and how far its coast swells to hold a marker."""

    left: float
    top: float
    width: float
    height: float
    swell: float = 0


ISLANDS = {
    "Greenland": Island(456, 18, 192, 160),
    "Iceland": Island(646, 128, 92, 60, swell=1),
    "Great Britain": Island(600, 222, 112, 118, swell=2),
    "Madagascar": Island(1010, 796, 54, 108, swell=3),
    "Japan": Island(1462, 342, 108, 144, swell=6),
    "Indonesia": Island(1226, 672, 186, 100, swell=2),
    "New Guinea": Island(1450, 640, 130, 80, swell=3),
}


def lay_out(regions: dict[str, Geometry]) -> dict[str, Geometry]:
    """Move every territory from degrees to canvas units."""
    return {name: _place(name, land) for name, land in regions.items()}


def _place(name: str, land: Geometry) -> Geometry:
    if name in ISLANDS:
        return _fit(shapely.transform(land, _miller), ISLANDS[name])
    if name in AFRICAN:
        pins = AFRICA
    elif name in AUSTRALIAN:
        pins = AUSTRALIA
    else:
        pins = AMERICAS if land.centroid.x < -30 else EURASIA
    # A long straight border needs points along it to bend with the sheet.
    return shapely.transform(land.segmentize(0.5), lambda points: _warp(points, pins)).buffer(0)


def _miller(degrees: Points) -> Points:
    """Project with Miller's cylinder, y down: familiar shapes, and a roomy north."""
    longitude, latitude = np.radians(degrees).T
    return np.column_stack([longitude, -1.25 * np.arcsinh(np.tan(0.8 * latitude))])


def _warp(degrees: Points, pins: Pins) -> Points:
    """Apply the thin-plate spline through the pins: of all warps, the one that bends least."""
    anchors = _miller(np.array(list(pins)))

    def basis(points: Points) -> Points:
        reach = np.linalg.norm(points[:, None] - anchors, axis=2)
        return np.column_stack([reach**2 * np.log(reach + 1e-12), np.ones(len(points)), points])

    rows = basis(anchors)
    balance = np.hstack([rows[:, -3:].T, np.zeros((3, 3))])
    targets = np.vstack([list(pins.values()), np.zeros((3, 2))])
    return basis(_miller(degrees)) @ np.linalg.solve(np.vstack([rows, balance]), targets)


def _fit(land: Geometry, island: Island) -> Geometry:
    """Scale the larger islands of a group into its box; the specks would only stretch it."""
    land = shapely.union_all([p for p in shapely.get_parts(land) if p.area > land.area / 60])
    left, top, right, bottom = land.bounds
    land = affinity.translate(land, -left, -top)
    scale = [island.width / (right - left), 0, 0, island.height / (bottom - top)]
    return affinity.affine_transform(land, [*scale, island.left, island.top]).buffer(island.swell)
