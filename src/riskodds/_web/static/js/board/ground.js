/** The land in its owners' colours, and the borders that shapes alone do not show. */

/** @import { GameMap, Layout, Place } from "../types.js" */
import { svg } from "../dom.js";
import { along, bend, bowed, distance, wayRound } from "./layout.js";

const PLOT_RADIUS = 42;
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
        ? svg("path", { ...shared, d: outline })
        : svg("circle", { ...shared, cx: x, cy: y, r: PLOT_RADIUS });
      return [name, land];
    }),
  );
  const continents = layout.continents.map(({ hue, members }) => {
    const own = members.flatMap((name) => layout.places.get(name) ?? []);
    const d = own.map(({ outline, x, y }) => outline ?? `M${x} ${y}h0`).join("");
    return { hue, d, lands: members.flatMap((name) => lands.get(name) ?? []) };
  });
  const isDrawn = layout.lanes.length > 0;
  const { causeways, links, heads } = isDrawn
    ? { causeways: [], links: [], heads: [] }
    : borders(layout, map);
  const element = svg(
    "g",
    { class: "ground", "aria-hidden": "true" },
    ...continents.map(({ d, hue }) =>
      svg("path", { class: isDrawn ? "shore" : "causeway", d, "--hue": hue }),
    ),
    ...layout.lanes.map(({ line }) => svg("path", { class: "lane", d: line })),
    ...causeways,
    // A continent's land hides all of its coast but the outer half, which also marks its frontiers.
    ...continents.flatMap(({ d, lands }) => [
      isDrawn && svg("path", { class: "coast", d }),
      ...lands,
    ]),
    svg("g", { "pointer-events": "none" }, ...links.map(({ path }) => path), ...heads),
  );
  return {
    element,

    /**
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

    /** @param {string | undefined} name Picks out its borders, on a map that draws them as lines. */
    trace(name) {
      for (const { ends, path } of links)
        path.classList.toggle("near", name !== undefined && ends.includes(name));
    },
  };
}

/**
 * A line for each border, with an arrowhead if it is one-way, and land between near neighbours.
 * @param {Layout} layout
 * @param {GameMap} map
 */
function borders(layout, map) {
  const { places } = layout;
  const territories = new Map(map.territories.map((territory) => [territory.name, territory]));
  const [causeways, heads] = /** @type {SVGElement[][]} */ ([[], []]);
  const links = [];
  for (const { name, continent, borders } of map.territories) {
    for (const other of borders) {
      const [from, to, neighbour] = [places.get(name), places.get(other), territories.get(other)];
      const oneWay = !neighbour?.borders.includes(name);
      if (!from || !to || (!oneWay && other < name)) continue;
      const [exit, entry] = wayRound(layout, from, to) ?? [to];
      const control = entry ? bowed(from, exit, 0) : bend(from, to, places.values());
      const rest = entry ? `M${entry.x} ${entry.y}L${to.x} ${to.y}` : "";
      const d = `M${from.x} ${from.y}Q${control.x} ${control.y} ${exit.x} ${exit.y}${rest}`;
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
      const [tail, tip] = [0.5, 0.56].map((t) => along(from, control, exit, t));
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
  const shared = { "--hue": from.hue };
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
