"""Draw the page's world map from Natural Earth. See the README beside this file."""

import argparse
import json
from pathlib import Path

from shapely import box

from checks import border_faults, fit_faults, land_contacts
from lanes import Pair, draw_lanes
from layout import HEIGHT, WIDTH, lay_out
from markers import place_markers
from outlines import draw_outlines
from paths import lane_path, outline_path
from regions import COUNTRY_FILE, PROVINCE_FILE, read_regions

PACKAGE = Path(__file__).resolve().parents[2] / "src" / "riskodds"
BOARD = PACKAGE / "_board" / "classic.json"
OUTPUT = PACKAGE / "_web" / "static" / "world.json"


def main() -> None:
    """Draw the map, and write it only if it passes every check."""
    parser = argparse.ArgumentParser(prog="python scripts/world", description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of Natural Earth's shapefiles")
    folder = parser.parse_args().folder
    for file in (COUNTRY_FILE, PROVINCE_FILE):
        if not (folder / file).is_file():
            parser.error(f"{folder} has no {file}")

    names, borders = _read_board()
    regions = read_regions(folder)
    if strangers := set(names) ^ set(regions):
        raise SystemExit(f"the board and the map disagree about {sorted(strangers)}")

    canvas = box(0, 0, WIDTH, HEIGHT)
    outlines = draw_outlines(lay_out(regions))
    contacts = land_contacts(outlines)
    markers = place_markers(outlines, canvas)
    lanes = draw_lanes(sorted(borders - contacts), outlines, markers)
    if faults := [*border_faults(borders, outlines, lanes), *fit_faults(outlines, markers, canvas)]:
        raise SystemExit("\n".join(["the map is wrong:", *faults]))

    world = {
        "width": WIDTH,
        "height": HEIGHT,
        "territories": {
            name: {"outline": outline_path(outlines[name]), **markers[name]._asdict()}
            for name in names
        },
        "lanes": [{"between": pair, "line": lane_path(lane)} for pair, lane in lanes.items()],
    }
    OUTPUT.parent.mkdir(parents=True, exist_ok=True)
    size = OUTPUT.write_bytes(json.dumps(world, separators=(",", ":")).encode() + b"\n")
    print(f"{len(contacts)} land contacts, {len(lanes)} sea lanes, {size:,} bytes")


def _read_board() -> tuple[list[str], set[Pair]]:
    """Return the territories' names, and each border once, in alphabetical order."""
    territories = json.loads(BOARD.read_bytes())["territories"]
    borders = {(t["name"], b) for t in territories for b in t["borders"] if t["name"] < b}
    return [territory["name"] for territory in territories], borders


if __name__ == "__main__":
    main()
