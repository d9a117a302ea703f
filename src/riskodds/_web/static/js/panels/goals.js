/** The table of goals: what else the player could try this turn. */

/** @import { GoalRow, GoalsAnswer, GoalsWording } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { inTheirPlaces } from "../state/rows.js";
import { singleTap } from "../taps.js";
import { heading, linesOf, paragraphs } from "./searches.js";

/**
 * @param {Store} store
 * @param {GoalsWording} wording
 * @param {Searched<GoalsAnswer>} reply
 * @param {string} title
 */
export function goalTable(store, wording, { draft, isUnfinished }, title) {
  const { caution, summary, closing, notes } = linesOf(store, wording);
  const places = inTheirPlaces(draft?.wording.rows ?? [], wording.rows, ({ goal }) => goal);
  const useful = places.map(({ row, isGone }) => goalRow(store, isGone ? faded(row) : row));
  const hopeless = wording.hopeless.map((row) => goalRow(store, row));
  const foldTitle = html("summary", {}, `${hopeless.length} more, under 1%`);
  const hints = ["Or choose territories to take on the map."];
  if (wording.staying_put) hints.push(`Staying put wins ${wording.staying_put} of games.`);
  return [
    ...caution,
    heading(title, isUnfinished),
    ...summary,
    useful.length ? list(useful) : html("p", {}, "No goal was found with a 1% chance."),
    hopeless.length > 0 && html("details", { class: "fold" }, foldTitle, list(hopeless)),
    ...closing,
    ...paragraphs(store, hints, "hint"),
    ...notes,
  ];
}

/** @param {HTMLElement[]} rows */
const list = (rows) => html("ul", { class: "stages goals" }, ...rows);

/**
 * A row of the first answer that the full search left out. It keeps its place, so nothing jumps.
 * @type {(row: GoalRow) => GoalRow}
 */
const faded = (row) => ({
  ...row,
  chance: 0,
  chance_text: "–",
  gain: "The full search left this out",
  cost: "",
  estimate: "",
});

/**
 * @param {Store} store
 * @param {GoalRow} row
 */
function goalRow(store, { label, goal, chance, chance_text, cost, gain, estimate, is_sweep }) {
  const details = [estimate && `then wins ${estimate}`, gain, cost && `costs ${cost} armies`]
    .filter(Boolean)
    .join(" · ");
  return html(
    "li",
    {},
    html(
      "button",
      { onclick: singleTap(() => store.editQuestion({ goal })), "data-goal": JSON.stringify(goal) },
      html(is_sweep ? "strong" : "span", {}, translator(store)(label)),
      html("b", {}, chance_text),
      html("span", { class: "split" }, html("span", { class: "won", "--size": chance })),
      html("small", { title: details }, details),
    ),
  );
}
