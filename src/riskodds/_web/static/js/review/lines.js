/** Each player's luck through a game, as a line. */

/** @import { Luck } from "../answers.js" */
import { html, svg } from "../dom.js";
import { palette } from "../players.js";
import { range, roundStep } from "./scales.js";

const DASHES = ["none", "8 4", "2 3", "12 3 2 3", "18 5", "8 3 2 3 2 3", "2 8", "4 3 4 9"];

/**
 * Returns a chart with a stepped line for each player, and its key.
 * @param {Luck["lines"]} lines
 */
export function luckChart(lines) {
  const colour = palette(lines.map(([name]) => name));
  const points = lines.flatMap(([, line]) => line);
  const battles = points.reduce((most, [battle]) => Math.max(most, battle), 1);
  const furthest = points.reduce((most, [, luck]) => Math.max(most, Math.abs(luck)), 1);
  const luckStep = roundStep(furthest / 3);
  const battleStep = roundStep(battles / 6);
  const reach = luckStep * Math.ceil(furthest / luckStep);
  const levels = range(-reach, reach, luckStep);

  /** @type {(index: number, outline: string) => SVGElement} */
  const stroke = (index, outline) =>
    svg("path", {
      d: outline,
      "--tone": colour(lines[index][0]).line,
      "stroke-dasharray": DASHES[index % DASHES.length],
    });
  const drawing = svg(
    "svg",
    { viewBox: `0 ${-reach} ${battles} ${2 * reach}`, preserveAspectRatio: "none" },
    ...levels.map((y) => svg("path", { class: y ? "rule" : "rule zero", d: `M0 ${y}H${battles}` })),
    ...lines.map(([, line], index) =>
      stroke(index, `M0 0${line.map(([battle, luck]) => `H${battle}V${-luck}`).join("")}`),
    ),
  );
  const numbers = [
    ...levels.map((y) =>
      html("span", { class: "armies", "--at": (y / reach + 1) / 2 }, y > 0 ? `+${y}` : y),
    ),
    ...range(0, battles, battleStep).map((x) =>
      html("span", { class: "battles", "--at": x / battles }, x),
    ),
  ];
  const samples = lines.map(([name], index) =>
    html("li", {}, svg("svg", { "aria-hidden": "true" }, stroke(index, "M0 5H40")), name),
  );
  const title = "Armies above expectation, battle by battle";
  return html(
    "div",
    { class: "stack" },
    html("h3", {}, title),
    html("ul", { class: "key samples" }, ...samples),
    html("div", { class: "plot", role: "img", "aria-label": title }, drawing, ...numbers),
  );
}
