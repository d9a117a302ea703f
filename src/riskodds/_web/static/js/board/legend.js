/** The keys: to what is on the map now, and to an imported map's continents. */

/** @import { Layout } from "../types.js" */
/** @import { Scene } from "./drawing.js" */
import { byId, fill, html, svg } from "../dom.js";
import { emblem } from "../players.js";
import { ownersOf } from "../state/edits.js";
import { drawArrow } from "./arrows.js";

const ARROWS = {
  attack: "Attack",
  soften: "Softening",
  fallback: "Fallback",
  fortify: "Fortify",
};
const WEDGES = { won: "Conquered", lost: "Repelled", unreached: "Unreached" };

/**
 * Lists an imported map's continents and their bonuses. The classic map needs no list.
 * @param {Layout} layout
 */
export function drawLegend({ continents, lanes }) {
  byId("legend").hidden = lanes.length > 0;
  const rows = continents.map(({ name, bonus, hue }) =>
    html("li", { "--hue": hue }, `${name} (${bonus})`),
  );
  fill(byId("continents"), ...rows);
}

/**
 * Draws the key to the players, and to each kind of sign that is on the map now.
 * @param {Scene} scene
 */
export function drawKeys({ scenario, arrows, stages, danger, placed, traded, liveryOf }) {
  const owners = ownersOf(scenario);
  fill(byId("player-key"), ...owners.map((owner) => entry(emblem(liveryOf(owner)), owner)));

  const line = [1, 29, 40].map((x) => ({ x, y: 10 }));
  const square = { y: 2, width: 16, height: 16, rx: 3 };
  // Along a path there is one kind of arrow, and the pies need the room.
  const arrowKinds = Object.entries(stages.length ? {} : ARROWS).filter(([kind]) =>
    arrows.some((arrow) => arrow.kind === kind),
  );
  const heatSamples = [0, 0.5, 1].map((heat, index) =>
    svg("rect", { ...square, class: "heat", x: 16 * index, rx: 0, "--heat": heat }),
  );
  /** @param {string} kind */
  const plusSign = (kind) => {
    const text = svg("text", { x: 8, y: 15, "font-size": 14 }, "+");
    return sign(16, "pills", svg("g", { class: kind }, svg("rect", { ...square, rx: 8 }), text));
  };
  fill(
    byId("sign-key"),
    ...arrowKinds.map(([kind, text]) => entry(sign(42, "", drawArrow(line, kind, 1)), text)),
    ...Object.entries(stages.length ? WEDGES : {}).map(([kind, text]) =>
      entry(sign(16, "wedge", svg("rect", { ...square, class: kind })), text),
    ),
    Object.keys(placed).length > 0 && entry(plusSign("placed"), "New armies"),
    Object.keys(traded).length > 0 && entry(plusSign("traded"), "After a kill"),
    Object.keys(danger).length > 0 && entry(sign(48, "", ...heatSamples), "Chance of falling"),
  );
}

/**
 * Returns a small picture for the key.
 * @type {(width: number, kind: string, ...parts: SVGElement[]) => SVGElement}
 */
const sign = (width, kind, ...parts) =>
  svg("svg", { class: kind, viewBox: `0 0 ${width} 20`, "aria-hidden": "true" }, ...parts);

/** @type {(icon: Element, text: string) => HTMLElement} */
const entry = (icon, text) => html("li", {}, icon, html("span", {}, text));
