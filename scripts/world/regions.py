"""Gather Natural Earth's countries and provinces into the territories, in degrees."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import shapefile
import shapely
from shapely import Geometry, Polygon, affinity, box
from shapely.geometry import shape

COUNTRY_FILE = "ne_50m_admin_0_countries_lakes.shp"
PROVINCE_FILE = "ne_50m_admin_1_states_provinces_lakes.shp"

# By Natural Earth's ADM0_A3 code. A country that is not listed is left off the map.
COUNTRIES = {
    "Greenland": "GRL",
    "Central America": "MEX GTM BLZ SLV HND NIC CRI PAN CUB HTI DOM",
    "Venezuela": "VEN COL GUY SUR",
    "Peru": "PER ECU BOL",
    "Brazil": "BRA",
    "Argentina": "ARG CHL URY PRY",
    "Iceland": "ISL",
    "Great Britain": "GBR IRL",
    "Scandinavia": "NOR SWE FIN DNK",
    "Western Europe": "FRA ESP PRT AND",
    "Northern Europe": "DEU NLD BEL LUX POL CZE SVK AUT CHE LIE",
    "Southern Europe": "ITA SVN HRV BIH SRB MNE KOS MKD ALB GRC BGR ROU HUN",
    "Ukraine": "UKR BLR MDA LTU LVA EST GEO ARM AZE",
    "North Africa": "MAR SAH DZA TUN MRT MLI NER TCD SEN GMB GNB GIN SLE LBR CIV BFA GHA TGO "
    "BEN NGA",
    "Egypt": "EGY LBY",
    "East Africa": "SDN SDS ERI DJI ETH SOM SOL KEN UGA TZA",
    "Congo": "COD COG GAB GNQ CMR CAF RWA BDI",
    "South Africa": "ZAF LSO SWZ NAM BWA ZWE MOZ MWI ZMB AGO",
    "Madagascar": "MDG",
    "Middle East": "TUR SYR LBN ISR PSX JOR IRQ IRN KWT SAU QAT ARE OMN YEM",
    "Afghanistan": "AFG KAZ UZB TKM TJK KGZ",
    "India": "IND PAK NPL BTN BGD LKA KAS",
    "Siam": "MMR THA LAO KHM VNM MYS",
    "China": "TWN",
    "Mongolia": "MNG PRK KOR",
    "Japan": "JPN",
    "Indonesia": "IDN BRN",
    "New Guinea": "PNG",
}

# By country and province name. The empty name takes the rest of the country.
PROVINCES = {
    "USA": {
        "Alaska": "Alaska",
        "Western United States": "Washington, Oregon, California, Nevada, Idaho, Montana, Utah, "
        "Wyoming, Colorado, Arizona, New Mexico, North Dakota, South Dakota, Nebraska, Kansas",
        "Eastern United States": "",
    },
    "CAN": {
        "Northwest Territory": "Yukon, Northwest Territories, Nunavut",
        "Alberta": "British Columbia, Alberta, Saskatchewan",
        "Ontario": "Manitoba, Ontario",
        "Quebec": "",
    },
    "RUS": {
        "Ural": "Yamal-Nenets, Khanty-Mansiy, Sverdlovsk, Chelyabinsk, Kurgan, Tyumen', Omsk, "
        "Novosibirsk, Altay, Gorno-Altay",
        "Siberia": "Krasnoyarsk, Tomsk, Kemerovo, Khakass, Tuva",
        "Irkutsk": "Irkutsk, Buryat, Chita, Amur",
        "Yakutsk": "Sakha (Yakutia)",
        "Kamchatka": "Chukchi Autonomous Okrug, Maga Buryatdan, Kamchatka, Khabarovsk, Yevrey, "
        "Primor'ye, Sakhalin",
        "Ukraine": "",
    },
    "CHN": {"Mongolia": "Inner Mongol, Heilongjiang, Jilin, Liaoning", "China": ""},
    "AUS": {
        "Western Australia": "Western Australia, Northern Territory, South Australia",
        "Eastern Australia": "",
    },
}


def _area(corners: str) -> Polygon:
    return Polygon([[float(number) for number in pair.split()] for pair in corners.split(",")])


# What the first territory holds inside the area goes to the second.
TRANSFERS = [
    # Parts Mongolia from Ural, and gives China its borders with Ural and Siberia.
    ("Mongolia", "China", box(80, 40, 94, 55)),
    # These two borders would be too short to notice.
    ("Afghanistan", "Ural", _area("82.5 51.5, 84.5 48.8, 87 47.5, 88 51.5")),
    ("Northern Europe", "Scandinavia", box(8, 53.9, 11.4, 55.1)),
    # These three would be too narrow for their markers. The new borders wander like real ones.
    ("Brazil", "Peru", _area("-75 -3, -69.9 -4.2, -69.6 -6, -68 -7, -67 -9, -65 -9.8, -75 -14")),
    (
        "Brazil",
        "Venezuela",
        _area("-72 6, -70 -4, -68 -2.6, -65 -3.2, -63.4 -1.8, -60.6 -2, -59.6 0, -58 1.6, -58 6"),
    ),
    (
        "Yakutsk",
        "Kamchatka",
        _area(
            "130 55, 132 58.4, 131.4 60, 135 61.4, 135.6 63.2, 140 64.2, 142 65.8, 147 65.7, "
            "151 66.9, 155 66.7, 159 67.6, 165 55"
        ),
    ),
    # Alaska's panhandle would be a sliver.
    ("Alberta", "Alaska", _area("-140 60.1, -132 60.1, -130 58, -128.4 56, -130 54.4, -140 54")),
    # Exclaves and shared islands join the land around them.
    ("South Africa", "Congo", box(11, -5.8, 13.2, -4)),  # Cabinda
    ("Western Europe", "Venezuela", box(-56, 0, -50, 7)),  # French Guiana
    ("Siam", "Indonesia", box(109.5, 0, 120, 8)),  # Malaysian Borneo
    ("Indonesia", "New Guinea", box(130.8, -10, 142, 0)),  # West Papua
]

# Islands that lie wholly in these boxes would clutter the map or block a sea lane.
STRAYS = [
    box(-180, 73.5, 190, 90),  # the high Arctic
    box(-91, 51, -60, 74),  # Baffin Island and Hudson Bay
    box(40, 68, 190, 78),  # off Russia's north coast
    box(-180, 50, -152, 58.7),  # the Aleutians and Kodiak
    box(-137, 51, -130, 58.4),  # off Alaska's panhandle
    box(23, 34, 29, 37),  # Crete
    box(148, -12, 160, 0),  # the Bismarck Archipelago
    box(115.5, -11, 128, -7.5),  # the Lesser Sundas
]
IRELAND = box(-11, 51, -5.3, 55.5)
PANAMA = box(-86, 6, -77, 11)  # widened, since it carries the only road to South America


def read_regions(folder: Path) -> dict[str, Geometry]:
    """Return each territory's land, with longitudes that run on past 180 in Siberia."""
    pieces = defaultdict(list)
    for territory, land in _owned_land(folder):
        pieces[territory].append(shapely.make_valid(land))
    regions = {name: shapely.union_all(parts) for name, parts in pieces.items()}

    for giver, taker, area in TRANSFERS:
        regions[taker] |= regions[giver] & area
        regions[giver] -= area

    west = box(-180, -90, 0, 90)
    chukotka = affinity.translate(regions["Kamchatka"] & west, 360)
    regions["Kamchatka"] = (regions["Kamchatka"] - west) | chukotka
    regions["Alaska"] &= west
    isthmus = (regions["Central America"] & PANAMA).buffer(0.55)
    regions["Central America"] |= isthmus - regions["Venezuela"]
    # Great Britain swells to hold its marker, and would otherwise swallow Ireland.
    regions["Great Britain"] = shapely.union_all(
        [
            affinity.translate(part, -1.3) if IRELAND.contains(part) else part
            for part in shapely.get_parts(regions["Great Britain"])
        ]
    )
    return {name: _without_strays(land) for name, land in regions.items()}


def _without_strays(land: Geometry) -> Geometry:
    parts = shapely.get_parts(land)
    return shapely.union_all([part for part in parts if not shapely.within(part, STRAYS).any()])


def _owned_land(folder: Path) -> Iterator[tuple[str, Geometry]]:
    owners = {code: name for name, codes in COUNTRIES.items() for code in codes.split()}
    for record, land in _features(folder / COUNTRY_FILE):
        if record["ADM0_A3"] in owners:
            yield owners[record["ADM0_A3"]], land

    for record, land in _features(folder / PROVINCE_FILE):
        if split := PROVINCES.get(record["adm0_a3"]):
            owners = {each: name for name, names in split.items() for each in names.split(", ")}
            yield owners.get(record["name"], owners[""]), land


def _features(path: Path) -> Iterator[tuple[Any, Geometry]]:
    with shapefile.Reader(path) as reader:
        for feature in reader.iterShapeRecords():
            yield feature.record, shape(feature.shape)
