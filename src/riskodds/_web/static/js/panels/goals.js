/** The table of goals: what else the player could try this turn. */

/** @import { GoalRow, GoalTable } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { inTheirPlaces } from "../state/rows.js";
import { singleTap } from "../taps.js";
import { heading, hints, warning } from "./searches.js";

/**
 * @param {Store} store
 * @param {GoalTable} table
 * @param {Searched<GoalTable>} reply
 * @param {string} title
 */
export function goalTable(store, table, { draft, isUnfinished }, title) {
  const translate = translator(store);
  const places = inTheirPlaces(draft?.useful ?? [], table.useful, ({ goal }) => goal);
  const useful = places.map(({ row, isGone }) => goalRow(store, isGone ? faded(row) : row));
  const hopeless = table.hopeless.map((row) => goalRow(store, row));
  const list = (/** @type {HTMLElement[]} */ rows) =>
    html("ul", { class: "stages goals" }, ...rows);
  const folded = html("summary", {}, `${hopeless.length} more, under 1%`);
  const notes = ["Or choose territories to take on the map.", ...table.notes];
  return [
    warning(translate(table.caution)),
    heading(title, isUnfinished),
    useful.length ? list(useful) : html("p", {}, "No goal was found with a 1% chance."),
    hopeless.length > 0 && html("details", { class: "fold" }, folded, list(hopeless)),
    ...hints(notes.map(translate)),
  ];
}

/** @type {(row: GoalRow) => GoalRow} */
const faded = (row) => ({
  ...row,
  win: { chance: 0, text: "–" },
  gain: "The full search left this out",
  cost: "",
  estimate: "",
});

/**
 * @param {Store} store
 * @param {GoalRow} row
 */
function goalRow(store, { label, goal, win, cost, gain, estimate, sweep }) {
  const details = [estimate && `then wins ${estimate}`, gain, cost && `costs ${cost} armies`]
    .filter(Boolean)
    .join(" · ");
  return html(
    "li",
    {},
    html(
      "button",
      { onclick: singleTap(() => store.editQuestion({ goal })), "data-goal": JSON.stringify(goal) },
      html(sweep ? "strong" : "span", {}, translator(store)(label)),
      html("b", {}, win.text),
      html("span", { class: "split" }, html("span", { class: "won", "--size": win.chance })),
      html("small", { title: details }, details),
    ),
  );
}
