/**
 * The land in its owners' colours, and the borders that shapes alone do not show.
 *
 * The classic map has an outline for each territory. An imported map has only points, so each
 * territory is a round plot, and *causeways* of land join the near neighbours of one continent.
 */

/** @import { GameMap, Layout, Place, Point } from "../types.js" */
import { svg } from "../dom.js";
import { along, bend, bowed, distance, wayRound } from "./layout.js";

const PLOT_RADIUS = 42;
const LONGEST_CAUSEWAY = 420;

/**
 * Returns the element that holds the land, and the means to colour it.
 * @param {Layout} layout
 * @param {GameMap} map
 */
export function drawGround(layout, map) {
  const lands = new Map(
    [...layout.places].map(([name, { outline, x, y, hue }]) => {
      const attributes = { "data-name": name, "--hue": hue };
      const land = outline
        ? svg("path", { ...attributes, d: outline })
        : svg("circle", { ...attributes, cx: x, cy: y, r: PLOT_RADIUS });
      return [name, land];
    }),
  );
  const continents = layout.continents.map(({ hue, members }) => {
    const places = members.flatMap((name) => layout.places.get(name) ?? []);
    const coastline = places.map(({ outline, x, y }) => outline ?? `M${x} ${y}h0`).join("");
    return { hue, coastline, lands: members.flatMap((name) => lands.get(name) ?? []) };
  });
  const hasOutlines = layout.lanes.length > 0;
  const { causeways, links, heads } = hasOutlines
    ? { causeways: [], links: [], heads: [] }
    : drawBorders(layout, map);
  const element = svg(
    "g",
    { class: "ground", "aria-hidden": "true" },
    ...continents.map(({ coastline, hue }) =>
      svg("path", { class: hasOutlines ? "shore" : "causeway", d: coastline, "--hue": hue }),
    ),
    ...layout.lanes.map(({ line }) => svg("path", { class: "lane", d: line })),
    ...causeways,
    // A continent's land hides all of its coast but the outer half, which also marks its frontiers.
    ...continents.flatMap(({ coastline, lands }) => [
      hasOutlines && svg("path", { class: "coast", d: coastline }),
      ...lands,
    ]),
    svg("g", { "pointer-events": "none" }, ...links.map(({ path }) => path), ...heads),
  );
  return {
    element,

    /**
     * Colours one territory's land for its owner, or for its chance of falling.
     * @param {string} name
     * @param {string[]} states
     * @param {string} [colour] Its owner's.
     * @param {number} [danger]
     */
    paint(name, states, colour, danger) {
      const land = lands.get(name);
      const kinds = ["land", ...states, colour && "owned", danger !== undefined && "heat"];
      const wanted = kinds.filter(Boolean).join(" ");
      if (land?.getAttribute("class") !== wanted) land?.setAttribute("class", wanted);
      land?.style.setProperty("--player", colour ?? null);
      land?.style.setProperty("--heat", danger?.toFixed(3) ?? null);
    },

    /**
     * Picks out a territory's borders, on a map that draws them as lines.
     * @param {string | undefined} name
     */
    trace(name) {
      for (const { ends, path } of links)
        path.classList.toggle("near", name !== undefined && ends.includes(name));
    },
  };
}

/**
 * Returns a line for each border, an arrowhead for each that is one-way, and the causeways.
 * @param {Layout} layout
 * @param {GameMap} map
 */
function drawBorders(layout, map) {
  const { places } = layout;
  const territories = new Map(map.territories.map((territory) => [territory.name, territory]));
  const causeways = [];
  const heads = [];
  const links = [];
  for (const { name, continent, borders } of map.territories) {
    for (const other of borders) {
      const from = places.get(name);
      const to = places.get(other);
      const neighbour = territories.get(other);
      const isOneWay = !neighbour?.borders.includes(name);
      const isDrawnFromOtherEnd = !isOneWay && other < name;
      if (!from || !to || isDrawnFromOtherEnd) continue;
      const { line, control, exit } = borderLine(layout, from, to);
      const isWithinContinent = neighbour?.continent === continent;
      let kind = isWithinContinent ? "" : "abroad";
      if (isOneWay) {
        kind = "one-way";
        heads.push(oneWayHead(from, control, exit));
      }
      links.push({ ends: [name, other], path: svg("path", { class: `link ${kind}`, d: line }) });
      if (isWithinContinent && distance(from, to) < LONGEST_CAUSEWAY) {
        const sharedNeighbours = borders
          .filter((third) => neighbour.borders.includes(third))
          .filter((third) => territories.get(third)?.continent === continent)
          .flatMap((third) => places.get(third) ?? []);
        causeways.push(...causeway(line, from, to, sharedNeighbours));
      }
    }
  }
  return { causeways, links, heads };
}

/**
 * Returns the SVG path of a border, with the control point and the end of its first curve. That
 * curve ends at the map's edge if the border goes round the world.
 * @type {(layout: Layout, from: Point, to: Point) => {line: string, control: Point, exit: Point}}
 */
function borderLine(layout, from, to) {
  const [exit, entry] = wayRound(layout, from, to) ?? [to];
  const control = entry ? bowed(from, exit, 0) : bend(from, to, layout.places.values());
  const curve = `M${from.x} ${from.y}Q${control.x} ${control.y} ${exit.x} ${exit.y}`;
  const farSide = entry ? `M${entry.x} ${entry.y}L${to.x} ${to.y}` : "";
  return { line: curve + farSide, control, exit };
}

/**
 * Returns an arrowhead just past the middle of a curve.
 * @type {(from: Point, control: Point, to: Point) => SVGElement}
 */
function oneWayHead(from, control, to) {
  const tail = along(from, control, to, 0.5);
  const tip = along(from, control, to, 0.56);
  const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  return svg("path", {
    class: "one-way-head",
    d: "M9 0-7 7-3 0-7-7z",
    transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})`,
  });
}

/**
 * Returns land along a border, and across the triangles that it makes with shared neighbours.
 * @param {string} line The border's SVG path.
 * @param {Place} from
 * @param {Place} to
 * @param {Place[]} sharedNeighbours
 */
function causeway(line, from, to, sharedNeighbours) {
  const colour = { "--hue": from.hue };
  // A triangle has three borders, and is filled only from the one opposite its lowest corner.
  const corners = sharedNeighbours
    .filter((corner) => corner.y >= Math.max(from.y, to.y))
    .filter((corner) => [from, to].every((end) => distance(end, corner) < LONGEST_CAUSEWAY));
  const triangles = corners.map(({ x, y }) =>
    svg("path", { ...colour, class: "infill", d: `${line}L${x} ${y}z` }),
  );
  return [svg("path", { ...colour, class: "causeway", d: line }), ...triangles];
}
