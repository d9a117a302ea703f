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
const HEAD = 28;
const FOOT = 17;
const SIDE = 14;
/** The radius of a moment's letter. */
const LETTER = 12;
/** Half the width that is given to a board whose neighbours both have no estimate. */
const LONE = 6;
const NO_BANDS = "No estimates can be given for this game.";
const PIXELS_TO_A_TICK = 70;
const PICTURE = { x: 0, y: 0, width: 900, height: 330 };

/**
 * Sets up the chart, and returns the function that draws it. A drag moves along the chart, and so
 * do the keys of a slider that is not seen.
 * @param {(stop: number) => void} goTo
 * @param {(stop: number) => void} openMoment
 * @returns {(review: Review, stop: number, liveryOf: Liveries) => void}
 */
export function chartBox(goTo, openMoment) {
  const box = byId("review-chart");
  const bands = byId("review-bands");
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
 * Returns the chart as a PNG, with the verdict above it and each moment below.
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

/**
 * Returns a function that gives how far across the chart a stop is.
 * @type {(review: Review, width: number) => (stop: number) => number}
 */
const placeOf =
  ({ stops }, width) =>
  (stop) =>
    SIDE + (stop / (stops.length - 1)) * (width - 2 * SIDE);

/**
 * Returns the chart: a band for each player, the numbers of the turns, and a letter for each
 * moment.
 * @type {(review: Review, liveryOf: Liveries, width: number, height: number) => SVGSVGElement}
 */
function drawing(review, liveryOf, width, height) {
  const { players, stops, moments } = review;
  const xOf = placeOf(review, width);
  const foot = height - FOOT;
  const across = Math.max(width - 2 * SIDE, 0);
  const depth = Math.max(foot - HEAD, 0);

  /**
   * Returns each player's band over a run of stops. Each band lies under the one before.
   * @param {number[]} run
   */
  function bandsOver(run) {
    const isLone = run.length === 1;
    const corners = isLone ? [run[0], run[0]] : run;
    const xs = isLone ? [xOf(run[0]) - LONE, xOf(run[0]) + LONE] : run.map(xOf);
    /** @param {number[]} shares */
    const edgeAt = (shares) =>
      shares.map((share, index) => `${xs[index].toFixed(1)} ${(HEAD + share * depth).toFixed(1)}`);
    let sharesSoFar = corners.map(() => 0);
    return players.map((player) => {
      const top = edgeAt(sharesSoFar);
      sharesSoFar = corners.map((stop, index) => sharesSoFar[index] + shareOf(player, stops[stop]));
      const bottom = edgeAt(sharesSoFar).reverse();
      const outline = `M${[...top, ...bottom].join("L")}z`;
      return svg("path", { class: "band", d: outline, fill: liveryOf(player).fill });
    });
  }

  const bands = runsWithEstimates(stops).flatMap(bandsOver);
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
    const x = places[index];
    const { fill, ink } = liveryOf(player);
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

/**
 * Returns the letters' places moved apart, so that none overlap and none is past `last`.
 * @type {(places: number[], last: number) => number[]}
 */
function spread(places, last) {
  let taken = -Infinity;
  return places.map((x, index) => {
    const room = last - 2 * LETTER * (places.length - 1 - index);
    taken = Math.min(Math.max(x, taken + 2 * LETTER), room);
    return taken;
  });
}
