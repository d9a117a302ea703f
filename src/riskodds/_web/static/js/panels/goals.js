/** The alternatives and the table of goals: what else the player could try this turn. */

/** @import { AlternativeRow, GoalRow, GoalsAnswer, GoalsWording } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Goal } from "../types.js" */
/** @import { Searched } from "./searches.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { inTheirPlaces } from "../state/rows.js";
import { singleTap } from "../taps.js";
import { foldedNotes, heading, linesOf } from "./searches.js";

/**
 * Returns the table of goals, with those that have little chance in a fold.
 * @param {Store} store
 * @param {GoalsWording} wording
 * @param {Searched<GoalsAnswer>} reply
 * @param {string} title
 */
export function goalTable(store, wording, { draft, isUnfinished }, title) {
  const { caution, summary, closing, notes } = linesOf(store, wording);
  const places = inTheirPlaces(draft?.wording.rows ?? [], wording.rows, ({ is_win, goal }) => [
    is_win,
    goal,
  ]);
  const useful = places.map(({ row, isGone }) => goalRow(store, isGone ? faded(row) : row));
  const hopeless = wording.hopeless.map((row) => goalRow(store, row));
  const foldTitle = html("summary", {}, `${hopeless.length} more, with little chance`);
  const noAttack = wording.no_attack ? [goalRow(store, wording.no_attack)] : [];
  return [
    ...caution,
    heading(title, isUnfinished),
    useful.length === 0 && html("p", {}, "No goal was found with a fair chance."),
    list(useful.toSpliced(wording.rows_above_no_attack, 0, ...noAttack)),
    hopeless.length > 0 && html("details", { class: "fold" }, foldTitle, list(hopeless)),
    foldedNotes([...summary, ...closing, ...notes]),
  ];
}

/**
 * Returns a list of the turns that really differ from the advised one, each with its reasons.
 * @param {Store} store
 * @param {AlternativeRow[]} alternatives
 */
export function alternativeList(store, alternatives) {
  const translate = translator(store);
  const rows = alternatives.map(({ label, figures, why, goal }) =>
    html(
      "li",
      {},
      html(
        "button",
        choosing(store, goal),
        html("span", {}, html("b", {}, `${translate(label)}:`), ` ${figures}.`),
        why && html("small", {}, translate(why)),
      ),
    ),
  );
  return [
    heading("Or else", false),
    html("ul", { class: "stages alternatives", "aria-label": "Alternatives" }, ...rows),
  ];
}

/**
 * Returns the attributes of a button that asks for a goal's orders. An empty goal is no attack.
 * @param {Store} store
 * @param {Goal} keywords
 */
function choosing(store, keywords) {
  const goal = Object.keys(keywords).length ? keywords : { no_attack: true };
  return {
    onclick: singleTap(() => store.editQuestion({ goal })),
    "data-goal": JSON.stringify(goal),
  };
}

/** @param {HTMLElement[]} rows */
const list = (rows) => html("ul", { class: "stages goals" }, ...rows);

/**
 * Returns a row of the first answer that the full search left out. It keeps its place, so nothing
 * jumps.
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
 * Returns one goal's row, which asks for that goal's orders when it is pressed.
 * @param {Store} store
 * @param {GoalRow} row
 */
function goalRow(store, row) {
  const { label, goal, chance, chance_text, cost, estimate, is_sweep, is_win } = row;
  const translate = translator(store);
  const gain = translate(row.gain);
  const isAttack = Object.keys(goal).length > 0;
  const bar = html("span", { class: "split" }, html("span", { class: "won", "--size": chance }));
  const details = [estimate && `then wins ${estimate}`, gain, cost && `costs ${cost} armies`]
    .filter(Boolean)
    .join(" · ");
  return html(
    "li",
    { class: (is_win && "wins") || (!isAttack && "no-attack") },
    html(
      "button",
      choosing(store, goal),
      html(is_sweep || is_win ? "strong" : "span", {}, translate(label)),
      html("b", {}, chance_text),
      isAttack && bar,
      html("small", { title: details }, details),
    ),
  );
}
