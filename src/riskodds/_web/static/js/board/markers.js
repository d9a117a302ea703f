/** A territory's marker: its owner's colour, its armies, and its modifiers above and below. */

/** @import { Holding, Modifier, Place } from "../types.js" */
import { svg } from "../dom.js";
import { OUTER } from "./pies.js";

export const RADIUS = 20;
const CAP = "M-17.4-8A19.2 19.2 0 0 1 17.4-8z";
const CROSS = "M-6-6 6 6M6-6-6 6";

/**
 * @typedef {object} Look
 * @property {Holding} holding
 * @property {{fill: string, ink: string} | null} colours
 * @property {Modifier[]} modifiers
 * @property {string[]} states Any of "selected", "start", "target" and "blocked".
 * @property {boolean} pie
 * @property {string} spoken
 */

/**
 * @param {string} name
 * @param {Place} place
 */
export function makeMarker(name, place) {
  const transform = `translate(${place.x} ${place.y})`;
  const element = svg("g", { transform, role: "button", tabindex: -1, "data-name": name });
  const label = svg("g", { transform });
  let drawn = "";
  return {
    element,
    label,
    /** @param {Look} look */
    draw(look) {
      if (JSON.stringify(look) === drawn) return;
      drawn = JSON.stringify(look);
      const { holding, colours, modifiers, states, pie, spoken } = look;
      const empty = !holding.armies && !holding.blocked;
      const digits = String(holding.armies).length;
      const size = Math.min(modifiers.length ? 16 : 20, 54 / digits);
      const radius = holding.armies || modifiers.length || pie ? RADIUS : 12;
      element.setAttribute("class", ["marker", ...states, empty ? "empty" : ""].join(" "));
      element.setAttribute("aria-label", spoken);
      element.replaceChildren(
        svg("circle", { class: "ring", r: pie ? OUTER + 4 : radius + 5 }),
        svg("circle", { class: "disc", r: radius, "--player": colours?.fill }),
        ...(holding.blocked ? [svg("path", { class: "cross", d: CROSS })] : []),
        ...cap(
          modifiers.filter((modifier) => modifier.attackers),
          0,
        ),
        ...cap(
          modifiers.filter((modifier) => !modifier.attackers),
          180,
        ),
        svg(
          "text",
          { class: "count", y: size * 0.36, "font-size": size, "--on-player": colours?.ink },
          holding.armies || "",
        ),
      );
      const first = pie ? OUTER + 14 : radius + (states.length ? 19 : 15);
      label.replaceChildren(
        ...place.label.map((line, i) => svg("text", { class: "name", y: first + 14 * i }, line)),
      );
    },
  };
}

/**
 * @param {Modifier[]} modifiers
 * @param {number} turn 0 for the top of the disc, 180 for the bottom.
 */
function cap(modifiers, turn) {
  if (!modifiers.length) return [];
  const text = modifiers.map(({ symbol }) => symbol).join(" ");
  const squeezed = text.length > 4 && { textLength: 25, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("path", { class: "cap", d: CAP, transform: `rotate(${turn})` }),
    svg(
      "text",
      { class: turn ? "symbol bottom" : "symbol top", y: turn ? 16.5 : -9.5, ...squeezed },
      text,
    ),
  ];
}
