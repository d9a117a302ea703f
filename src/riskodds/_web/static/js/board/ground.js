/** What never changes on a map: land, and the borders that shapes alone do not show. */

/** @import { GameMap, Layout, Place } from "../types.js" */
import { svg } from "../dom.js";
import { along, bend, distance, lines } from "./layout.js";

const PLOT_RADIUS = 45;
const LONGEST_CAUSEWAY = 420;

/**
 * @param {Layout} layout
 * @param {GameMap} map
 */
export function drawGround(layout, map) {
  const lands = new Map(
    [...layout.places].map(([name, { outline, x, y, hue }]) => {
      const shared = { "data-name": name, "--hue": hue };
      const land = outline
        ? svg("path", { ...shared, class: "land", d: outline })
        : svg("circle", { ...shared, class: "land plot", cx: x, cy: y + 8, r: PLOT_RADIUS });
      return [name, land];
    }),
  );
  const outlines = [...layout.places.values()].map(({ outline }) => outline ?? "").join("");
  const { causeways, links, heads } = outlines
    ? { causeways: [], links: [], heads: [] }
    : borders(layout, map);
  const element = svg(
    "g",
    { class: "ground", "aria-hidden": "true" },
    outlines && svg("path", { class: "shore", d: outlines }),
    ...layout.lanes.map(({ line }) => svg("path", { class: "lane", d: line })),
    ...causeways,
    ...lands.values(),
    svg("g", { "pointer-events": "none" }, ...links.map(({ path }) => path), ...heads),
  );
  return {
    element,
    lands,
    /** @param {string | undefined} name Picks out its borders, on a map that draws them as lines. */
    trace(name) {
      for (const { ends, path } of links)
        path.classList.toggle("near", name !== undefined && ends.includes(name));
    },
  };
}

/**
 * Each continent's name over its middle, for when an imported map is too far off to read.
 * @param {Layout} layout
 * @param {GameMap} map
 */
export function continentNames({ places, lanes, width }, map) {
  const names = map.continents.flatMap(({ name }) => {
    const own = map.territories.flatMap(
      (one) => (one.continent === name && places.get(one.name)) || [],
    );
    const [x, y] = /** @type {const} */ (["x", "y"]).map(
      (axis) => own.reduce((sum, place) => sum + place[axis], 0) / own.length,
    );
    const size = Math.max(width / 85, 30);
    return (own.length ? lines(name) : []).map((line, i) =>
      svg("text", { x, y: y + i * size, "font-size": size }, line),
    );
  });
  return svg("g", { class: "continents", "aria-hidden": "true" }, ...(lanes.length ? [] : names));
}

/**
 * A line for each border, with an arrowhead if it is one-way, and land between near neighbours.
 * @param {Layout} layout
 * @param {GameMap} map
 */
function borders({ places }, map) {
  const territories = new Map(map.territories.map((territory) => [territory.name, territory]));
  const [causeways, heads] = /** @type {SVGElement[][]} */ ([[], []]);
  const links = [];
  for (const { name, continent, borders } of map.territories) {
    for (const other of borders) {
      const [from, to, neighbour] = [places.get(name), places.get(other), territories.get(other)];
      const oneWay = !neighbour?.borders.includes(name);
      if (!from || !to || (!oneWay && other < name)) continue;
      const control = bend(from, to, places.values());
      const d = `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`;
      const home = neighbour?.continent === continent;
      links.push({
        ends: [name, other],
        path: svg("path", { class: `link ${oneWay ? "one-way" : home ? "" : "abroad"}`, d }),
      });
      if (home && distance(from, to) < LONGEST_CAUSEWAY) {
        const shared = borders.filter(
          (third) =>
            neighbour.borders.includes(third) && territories.get(third)?.continent === continent,
        );
        causeways.push(
          ...causeway(
            d,
            from,
            to,
            shared.flatMap((third) => places.get(third) ?? []),
          ),
        );
      }
      if (!oneWay) continue;
      const [tail, tip] = [0.5, 0.56].map((t) => along(from, control, to, t));
      const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
      heads.push(
        svg("path", {
          class: "one-way-head",
          d: "M9 0-7 7-3 0-7-7z",
          transform: `translate(${tip.x} ${tip.y}) rotate(${angle})`,
        }),
      );
    }
  }
  return { causeways, links, heads };
}

/**
 * Land along a border, and across the triangles that it makes with shared neighbours.
 * @param {string} d
 * @param {Place} from
 * @param {Place} to
 * @param {Place[]} thirds
 */
function causeway(d, from, to, thirds) {
  const shared = { transform: "translate(0 8)", "--hue": from.hue };
  const near = thirds.filter(
    (third) =>
      third.y >= Math.max(from.y, to.y) &&
      [from, to].every((end) => distance(end, third) < LONGEST_CAUSEWAY),
  );
  return [
    svg("path", { ...shared, class: "causeway", d }),
    ...near.map(({ x, y }) => svg("path", { ...shared, class: "infill", d: `${d}L${x} ${y}z` })),
  ];
}
