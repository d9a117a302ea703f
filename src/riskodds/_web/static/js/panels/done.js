/** "red is done": ending a turn that was typed into Set up, with its card, its trades and its kills. */

/** @import { ChangesAnswer } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { button, byId, fill, find, html, setOptions } from "../dom.js";
import { OVERTAKEN } from "../moves/play.js";
import { ask, Offline, Refusal } from "../server.js";
import { boardBeforeEdits, withTurnTyped } from "../state/record.js";
import { NO_QUESTION } from "../state/state.js";
import { explain, toast } from "../toast.js";
import { clearWarnings } from "../warnings.js";

const NO_CARD = "";

/**
 * Sets up the box that asks about the turn, and returns the function that opens it.
 * @param {Store} store
 * @returns {(player: string) => Promise<void>}
 */
export function doneBox(store) {
  const dialog = find("#done-box", HTMLDialogElement);
  const sets = find("#done-sets", HTMLSelectElement);
  const card = find("#done-card", HTMLSelectElement);
  /** The board that the box is open for, and the request that says so. */
  let asked = { work: store.state.work, request: {} };

  /** @type {(player: string, changes: ChangesAnswer) => void} */
  function drawQuestions(player, changes) {
    const kills = changes.victims.map(({ name, cards }) =>
      html(
        "label",
        { class: "switch" },
        html("input", { type: "checkbox", role: "switch", value: name, checked: true }),
        `${player} put ${name} out, and takes ${cards === 1 ? "1 card" : `${cards} cards`}`,
      ),
    );
    byId("done-kills").replaceChildren(...kills);
    const counts = Array.from({ length: changes.most_sets + 1 }, (_, count) => String(count));
    setOptions(
      sets,
      counts.map((count) => [count, count === "0" ? "None" : count]),
      String(changes.sets),
    );
    const [unknown, ...kinds] = changes.cards;
    /** @type {[string, string][]} */
    const named = kinds.map((kind) => [kind, `Yes: ${kind}`]);
    const drawn = changes.draws_card ? unknown : NO_CARD;
    setOptions(card, [[NO_CARD, "No"], [unknown, "Yes, unseen"], ...named], drawn);
    byId("done-sets-label").hidden = changes.most_sets === 0;
    byId("done-card-label").hidden = changes.cards.length === 0;
    fill(byId("done-title"), `${player} is done`);
    fill(byId("done-problem"));
  }

  async function endTurn() {
    const { work, request } = asked;
    const victims = [...dialog.querySelectorAll("input")].filter(({ checked }) => checked);
    const answer = await ask("done", {
      ...request,
      victims: victims.map(({ value }) => value),
      sets: Number(sets.value),
      card: card.value || null,
    });
    if (!dialog.open) return; // It was cancelled, or a double tap has already ended the turn.
    dialog.close();
    if (store.state.work !== work) return toast(OVERTAKEN);
    store.edit({
      scenario: { ...answer.scenario, path: work.scenario.path },
      record: withTurnTyped(work.record, answer.record, answer.scenario),
      question: NO_QUESTION,
      dealerAtStart: null,
    });
    if (victims.length) clearWarnings(); // They said that a player had cards and no land.
    if (answer.news) toast(answer.news);
  }

  button("done-go").addEventListener("click", () =>
    endTurn().catch((error) => {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      fill(byId("done-problem"), error.message);
    }),
  );

  return async (player) => {
    await store.reading;
    const { work } = store.state;
    const request = { scenario: work.scenario, player, before: boardBeforeEdits(store.state) };
    const changes = await ask("changes", request).catch(explain);
    if (!changes) return;
    asked = { work, request };
    drawQuestions(player, changes);
    dialog.showModal();
  };
}
