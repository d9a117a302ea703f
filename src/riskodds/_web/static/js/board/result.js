/** A stage's result table, over the board. */

/** @import { Store } from "../store.js" */
import { button, byId, fill, find, html, table } from "../dom.js";
import { newest } from "../server.js";
import { toast } from "../toast.js";

/** @typedef {{title: string, summary: string[][], outcomes: string[][], rows: {kind: string, chance: number}[], grouped: boolean}} Result */

/**
 * @param {Store} store
 * @returns {(index: number) => void} Opens the table of that stage.
 */
export function resultDialog(store) {
  const dialog = find("#result", HTMLDialogElement);
  const ask = newest("stage", draw, toast);
  let shown = 0;

  /** @param {Result} result */
  function draw({ title, summary, outcomes, rows, grouped }) {
    const likeliest = Math.max(...rows.map(({ chance }) => chance));
    const marks = (/** @type {number} */ i) => ({
      class: rows[i].kind,
      "--size": rows[i].chance / likeliest,
    });
    fill(byId("result-title"), title);
    fill(byId("result-summary"), table(summary, "Summary"));
    fill(
      byId("result-outcomes"),
      rows.length
        ? table(outcomes, "Outcomes", marks)
        : html("p", {}, "The stack never gets to fight here."),
      grouped && html("p", { class: "hint" }, "There are so many outcomes that they are grouped."),
    );
    if (!dialog.open) dialog.showModal();
  }

  /** @param {number} index Counted round from either end. */
  function open(index) {
    const stages = store.scenario.path.length - 1;
    shown = (index + stages) % stages;
    ask({ scenario: store.scenario, index: shown });
  }

  button("result-previous").addEventListener("click", () => open(shown - 1));
  button("result-next").addEventListener("click", () => open(shown + 1));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.open || ask(null));
  store.on(["change"], () => {
    ask(null);
    dialog.close();
  });
  return open;
}
