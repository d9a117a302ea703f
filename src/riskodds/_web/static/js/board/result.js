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

  /**
   * Opens the next stage's table, or the one before. After the last comes the first.
   * @param {number} step
   */
  function turnPage(step) {
    const stages = store.board.answer?.odds?.stages.length ?? 1;
    store.look({ stage: ((store.state.look.stage ?? 0) + step + stages) % stages });
  }

  button("result-previous").addEventListener("click", () => turnPage(-1));
  button("result-next").addEventListener("click", () => turnPage(1));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.open || store.look({ stage: null }));

  return () => {
    const index = store.state.look.stage;
    const reply = index === null ? null : ask({ scenario: store.scenario, index });
    if (reply && !reply.fresh) return;
    if (!reply?.answer) return dialog.close();
    const { title, summary, outcomes, rows, grouped } = reply.answer;
    const likeliest = Math.max(...rows.map(({ chance }) => chance));
    const rowAttributes = (/** @type {number} */ row) => ({
      class: rows[row].kind,
      "--size": rows[row].chance / likeliest,
    });
    fill(byId("result-title"), translator(store)(title));
    fill(byId("result-summary"), table(summary, "Summary"));
    fill(
      byId("result-outcomes"),
      rows.length
        ? table(outcomes, "Outcomes", rowAttributes)
        : html("p", {}, "The stack never gets to fight here."),
      grouped && html("p", { class: "hint" }, "There are so many outcomes that they are grouped."),
    );
    if (!dialog.open) dialog.showModal();
  };
}
