/** A territory's marker: its owner's colour and shape, its armies, and its modifiers. */

/** @import { Livery } from "../players.js" */
/** @import { Modifier } from "../answers.js" */
/** @import { Holding, Place } from "../types.js" */
import { svg } from "../dom.js";

const RADIUS = 21;
/** How far outside a marker its ring lies. */
export const RING = 7;
const EMPTY_RADIUS = 11;
const ZERO_SIZE = 17;
const CROSS = "M-5-5 5 5M5-5-5 5";
/** A capital's star, on the marker's upper right. */
const STAR = "m20-31 3.3 7.5 8.1.8-6.1 5.4 1.8 8-7.1-4.1-7.1 4.1 1.8-8-6.1-5.4 8.1-.8z";

/**
 * @typedef {object} Look
 * @property {Holding} holding
 * @property {Livery | null} livery
 * @property {string} count Blank where the board does not say.
 * @property {Modifier[]} modifiers
 * @property {string[]} states Any of "selected", "start", "target", "blocked" and "dim".
 * @property {number} grow How much larger than life it is drawn.
 * @property {number} radius On the map, with its pie if it has one.
 * @property {string} spoken
 */

/** @type {(holding: Holding, livery: Livery | null) => number} */
export const radiusOf = ({ modifiers }, livery) =>
  livery || modifiers?.length ? RADIUS : EMPTY_RADIUS;

/**
 * Returns a territory's marker, and the means to draw it. It is rebuilt only when its look changes.
 * @param {string} name
 * @param {Place} place
 */
export function makeMarker(name, { x, y }) {
  const element = svg("g", { role: "button", tabindex: -1, "data-name": name });
  let drawn = "";
  return {
    element,
    /** @param {Look} look */
    draw({ grow, radius, ...look }) {
      const transform = `translate(${x} ${y}) scale(${grow})`;
      if (element.getAttribute("transform") !== transform)
        element.setAttribute("transform", transform);
      const ring = Math.round(radius / grow) + RING;
      const wanted = JSON.stringify([look, ring]);
      if (wanted === drawn) return;
      drawn = wanted;
      const { holding, livery, count, modifiers, states, spoken } = look;
      const size = livery ? fontSizeFor(count) : ZERO_SIZE;
      const isCapital = modifiers.some(({ is_capital }) => is_capital);
      element.setAttribute("class", ["marker", ...states, livery ? "" : "empty"].join(" "));
      element.setAttribute("aria-label", spoken);
      element.replaceChildren(
        svg("circle", { class: "ring", r: ring }),
        livery
          ? svg("path", {
              class: "disc",
              d: livery.shape,
              "--player": livery.fill,
              "--on-player": livery.ink,
            })
          : svg("circle", { class: "disc", r: radiusOf(holding, livery) }),
        ...(holding.blocked ? [svg("path", { class: "cross", d: CROSS })] : []),
        ...cap(modifiers, "top"),
        ...cap(modifiers, "bottom"),
        ...(isCapital ? [svg("path", { class: "star", d: STAR })] : []),
        svg(
          "text",
          { class: "count", y: size * 0.36, "font-size": size, "--on-player": livery?.ink },
          count,
        ),
      );
    },
  };
}

/**
 * Returns the font size at which a count of armies fits on its marker.
 * @param {string} count
 */
function fontSizeFor(count) {
  if (count.length === 1) return 25;
  if (count.length === 2) return 22;
  return 52 / count.length;
}

/**
 * Returns the strip across a marker that holds the symbols of one side's modifiers, if it has any.
 * @param {Modifier[]} modifiers
 * @param {"top" | "bottom"} side The attacker's go on top.
 */
function cap(modifiers, side) {
  const own = modifiers.filter(({ attackers }) => attackers === (side === "top"));
  if (!own.length) return [];
  const text = own.map(({ symbol }) => symbol).join(" ");
  const squeezed = text.length > 5 && { textLength: 32, lengthAdjust: "spacingAndGlyphs" };
  const width = Math.min(6 * text.length, 32) + 8;
  const y = side === "top" ? -22 : 10.5;
  return [
    svg("rect", { class: "cap", x: -width / 2, y, width, height: 11.5, rx: 5 }),
    svg("text", { class: `symbol ${side}`, y: y + 9, ...squeezed }, text),
  ];
}
