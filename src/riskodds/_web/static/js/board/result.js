/** A stage's result table, over the board. */

/** @import { Store } from "../store.js" */
import { button, byId, fill, find, html, table } from "../dom.js";
import { translator } from "../names.js";

/**
 * @param {Store} store
 * @returns {() => void} Draws the table of the stage that is open, if one is.
 */
export function resultDialog(store) {
  const dialog = find("#result", HTMLDialogElement);
  const ask = store.query("stage");

  /** @param {number} by Counted round from either end. */
  function turn(by) {
    const stages = store.board.answer?.odds?.stages.length ?? 1;
    store.look({ stage: ((store.state.look.stage ?? 0) + by + stages) % stages });
  }

  button("result-previous").addEventListener("click", () => turn(-1));
  button("result-next").addEventListener("click", () => turn(1));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.open || store.look({ stage: null }));

  return () => {
    const index = store.state.look.stage;
    const reply = index === null ? null : ask({ scenario: store.scenario, index });
    if (reply && !reply.fresh) return;
    if (!reply?.answer) return dialog.close();
    const { title, summary, outcomes, rows, grouped } = reply.answer;
    const likeliest = Math.max(...rows.map(({ chance }) => chance));
    const marks = (/** @type {number} */ i) => ({
      class: rows[i].kind,
      "--size": rows[i].chance / likeliest,
    });
    fill(byId("result-title"), translator(store)(title));
    fill(byId("result-summary"), table(summary, "Summary"));
    fill(
      byId("result-outcomes"),
      rows.length
        ? table(outcomes, "Outcomes", marks)
        : html("p", {}, "The stack never gets to fight here."),
      grouped && html("p", { class: "hint" }, "There are so many outcomes that they are grouped."),
    );
    if (!dialog.open) dialog.showModal();
  };
}
