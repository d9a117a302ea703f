/** Each player's share of wins through a game, as bands that add up to all of them. */

/** @import { Review } from "../answers.js" */
/** @import { Livery } from "../players.js" */
import { picture } from "../board/picture.js";
import { byId, fill, find, html, svg } from "../dom.js";
import { emblem } from "../players.js";
import { range, roundStep } from "./scales.js";
import { letterOf } from "./stops.js";

/** @typedef {(name: string) => Livery} Liveries */

/** In pixels: the row of letters above the bands, the turns below, and the room at each side. */
const [HEAD, FOOT, SIDE] = [28, 17, 14];
const LETTER = 12;
const LONE = 6;
const NO_BANDS = "No estimates can be given for this game.";
const PIXELS_TO_A_TICK = 70;
const PICTURE = { x: 0, y: 0, width: 900, height: 330 };

/**
 * A drag moves along it, and so do the keys of a slider that is not seen.
 * @param {(stop: number) => void} goTo
 * @param {(stop: number) => void} openMoment
 * @returns {(review: Review, stop: number, liveryOf: Liveries) => void} Draws it.
 */
export function chartBox(goTo, openMoment) {
  const [box, bands] = [byId("review-chart"), byId("review-bands")];
  const slider = find("input", HTMLInputElement, box);

  /** @param {PointerEvent} event */
  function drag({ clientX }) {
    const { x, width } = box.getBoundingClientRect();
    const along = Math.max(0, Math.min((clientX - x - SIDE) / (width - 2 * SIDE), 1));
    const stop = Math.round(along * Number(slider.max));
    if (stop !== slider.valueAsNumber) goTo(stop);
  }

  box.addEventListener("pointerdown", (event) => {
    const letter = event.target instanceof Element && event.target.closest("[data-stop]");
    if (letter) return openMoment(Number(letter.getAttribute("data-stop")));
    box.setPointerCapture(event.pointerId);
    drag(event);
  });
  box.addEventListener("pointermove", (event) => {
    if (box.hasPointerCapture(event.pointerId)) drag(event);
  });
  box.addEventListener("click", () => slider.focus({ preventScroll: true }));
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));

  return (review, stop, liveryOf) => {
    const { title, standings } = review.stops[stop];
    const shares = standings.map(({ name, text }) => `${name} ${text}`);
    Object.assign(slider, { max: review.stops.length - 1, value: stop });
    slider.setAttribute("aria-valuetext", `${title}. ${shares.join(", ")}`);
    const [width, height] = [box.clientWidth, box.clientHeight];
    const x = placeOf(review, width)(stop);
    const sheet = drawing(review, liveryOf, width, height);
    const line = { x: x - 2, y: HEAD - 3, width: 4, height: height - HEAD - FOOT + 6, rx: 2 };
    sheet.append(svg("rect", { class: "cursor", ...line }));
    fill(bands, sheet);
  };
}

/**
 * The chart as a PNG, with the verdict above it and each moment below.
 * @param {Review} review
 * @param {Liveries} liveryOf
 * @param {(text: string) => string} translate
 */
export function chartPicture(review, liveryOf, translate) {
  const root = drawing(review, liveryOf, PICTURE.width, PICTURE.height);
  const [header, ...rows] = review.luck;
  const entries = rows.map((row) => {
    const luck = row[header.indexOf("Luck")];
    const words = Number.isNaN(Number(luck)) ? row[0] : `${row[0]}, luck ${luck}`;
    return html("span", {}, emblem(liveryOf(row[0])), words);
  });
  const key = html("div", {}, ...entries);
  const moments = review.moments.map(
    ({ heading, sentence }, index) => `${letterOf(index)}. ${heading}. ${translate(sentence)}`,
  );
  const written = review.assumes
    ? [...moments, `The bands are shares of wins. ${review.assumes}`]
    : [review.no_moments];
  // Only what is on the page has styles to copy.
  const holder = html("div", { class: "chart unseen" }, root, key);
  document.body.append(holder);
  const png = picture({ root, box: PICTURE, key, caption: review.sentence, written });
  holder.remove();
  return png;
}

/** @type {(review: Review, width: number) => (stop: number) => number} */
const placeOf =
  ({ stops }, width) =>
  (stop) =>
    SIDE + (stop / (stops.length - 1)) * (width - 2 * SIDE);

/** @type {(review: Review, liveryOf: Liveries, width: number, height: number) => SVGSVGElement} */
function drawing(review, liveryOf, width, height) {
  const { players, stops, moments } = review;
  const [xOf, foot] = [placeOf(review, width), height - FOOT];
  const [across, depth] = [Math.max(width - 2 * SIDE, 0), Math.max(foot - HEAD, 0)];
  const bands = runsWithEstimates(stops).flatMap((run) => {
    // A board between two gaps is still given some width.
    const drawn = run.length > 1 ? run : [run[0], run[0]];
    const places = run.length > 1 ? run.map(xOf) : [xOf(run[0]) - LONE, xOf(run[0]) + LONE];
    /** @param {number[]} shares */
    const edge = (shares) =>
      shares.map((share, i) => `${places[i].toFixed(1)} ${(HEAD + share * depth).toFixed(1)}`);
    let above = drawn.map(() => 0);
    return players.map((player) => {
      const top = edge(above);
      above = drawn.map((stop, i) => above[i] + shareOf(player, stops[stop]));
      const d = `M${[...top, ...edge(above).reverse()].join("L")}z`;
      return svg("path", { class: "band", d, fill: liveryOf(player).fill });
    });
  });
  const track = svg("rect", { class: "track", x: SIDE, y: HEAD, width: across, height: depth });
  const middle = { x: width / 2, y: HEAD + depth / 2 + 4 };
  const blank = bands.length ? [] : [svg("text", { class: "tick", ...middle }, NO_BANDS)];

  const turns = stops.length - 1;
  const step = roundStep((turns * PIXELS_TO_A_TICK) / width);
  const ticks = range(step, turns, step).map((turn) =>
    svg("text", { class: "tick", x: xOf(turn - 1), y: height - 3 }, turn),
  );
  const places = spread(
    moments.map(({ stop }) => xOf(stop)),
    width - SIDE,
  );
  const letters = moments.map(({ stop, player }, index) => {
    const [x, { fill, ink }] = [places[index], liveryOf(player)];
    return svg(
      "g",
      { class: "letter", "data-stop": stop },
      svg("path", { d: `M${x} ${LETTER}L${xOf(stop)} ${HEAD + 2}V${foot}` }),
      svg("circle", { cx: x, cy: LETTER + 1, r: LETTER - 1, fill }),
      svg("text", { x, y: LETTER + 5.5, fill: ink }, letterOf(index)),
    );
  });
  const parts = [track, ...bands, ...blank, ...ticks, ...letters];
  return svg("svg", { width, height, "aria-hidden": "true" }, ...parts);
}

/** @type {(player: string, stop: Review["stops"][number]) => number} */
const shareOf = (player, { standings }) =>
  standings.find(({ name }) => name === player)?.estimate ?? 0;

/**
 * @param {Review["stops"]} stops
 * @returns {number[][]} The numbers of the stops that have estimates, split at each that has none.
 */
function runsWithEstimates(stops) {
  /** @type {number[][]} */
  const runs = [[]];
  for (const [number, { standings }] of stops.entries()) {
    if (standings.length) runs[runs.length - 1].push(number);
    else runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/** @type {(places: number[], last: number) => number[]} Moved apart, so that no letters overlap. */
function spread(places, last) {
  let taken = -Infinity;
  return places.map((x, index) => {
    const room = last - 2 * LETTER * (places.length - 1 - index);
    taken = Math.min(Math.max(x, taken + 2 * LETTER), room);
    return taken;
  });
}
