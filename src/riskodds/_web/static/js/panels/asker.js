/** What Turn and Threats share: whose turn it is, their new armies, and making a move. */

/** @import { Store } from "../store.js" */
/** @import { Move, Question } from "../types.js" */
import { button, fill, find, html, setOptions, wholeNumber } from "../dom.js";
import { ask } from "../server.js";
import { playedBy, playedWith, questionFor, searched } from "../state/question.js";
import { NO_QUESTION } from "../state/state.js";
import { explain, toast } from "../toast.js";

/** A search waits this long, so that a run of edits starts only one. */
export const SETTLE_MS = 200;

/**
 * @param {Store} store
 * @returns {() => void} Draws the fields.
 */
export function askerBox(store) {
  const player = find("#asker-player", HTMLSelectElement);
  const reinforce = find("#asker-reinforce", HTMLInputElement);
  player.addEventListener("change", () =>
    store.editQuestion(questionFor(store.state.work, player.value)),
  );
  reinforce.addEventListener("focus", () => reinforce.select());
  reinforce.addEventListener("input", () => {
    const armies = wholeNumber(reinforce);
    if (armies !== null || !reinforce.value.trim())
      store.editQuestion({ reinforce: armies }, "reinforce");
  });
  button("asker-new").addEventListener("click", () => {
    store.edit({ question: { ...NO_QUESTION, player: store.player }, played: null });
    player.focus();
  });
  return () => {
    const given = store.state.work.question.reinforce;
    setOptions(
      player,
      store.players.map((name) => [name, name]),
      store.player,
    );
    const own = store.board.answer?.players.find(({ name }) => name === store.player);
    reinforce.placeholder = String(own?.new_armies ?? "");
    if (wholeNumber(reinforce) !== given) reinforce.value = String(given ?? "");
    button("asker-new").hidden = given === null && !playedBy(store.state.work, store.player);
  };
}

/** @param {Store} store The start of every search's body. */
export const asked = (store) => ({ scenario: searched(store.state.work), player: store.player });

/**
 * Have the server make a move. The board and the question then change in one step of Undo.
 * @param {Store} store
 * @param {Move} move
 * @param {(isDone: boolean) => Partial<Question>} then
 */
export async function play(store, move, then) {
  const { work } = store.state;
  const body = { ...asked(store), own_armies: work.question.reinforce === null, ...move };
  const answer = await ask("play", body).catch(explain);
  if (!answer || store.state.work !== work) return;
  const { path, tactics } = work.scenario;
  const question = {
    ...work.question,
    player: body.player,
    reinforce: 0,
    ...then(Boolean(answer.done)),
  };
  const played = playedWith(work, body.player, move);
  store.edit({ scenario: { ...answer.scenario, path, tactics }, question, played });
  if (answer.done) toast(answer.done);
}

/**
 * Draw a search's answer, or that it is under way, or why there is none.
 * @template A
 * @param {HTMLElement} box
 * @param {import("../state/query.js").Reply<A>} reply
 * @param {string} doing
 * @param {(answer: A) => (Node | null | false)[]} drawn
 * @param {() => void} cancel
 * @returns {A | null} The answer, if it is about the board as it stands.
 */
export function drawSearch(box, { answer, fresh, why }, doing, drawn, cancel) {
  box.setAttribute("aria-busy", String(!fresh));
  if (why) fill(box, html("p", { class: "problem" }, why));
  else if (fresh && answer) fill(box, ...drawn(answer));
  else
    fill(
      box,
      html("p", { class: "searching" }, doing, html("button", { onclick: cancel }, "Cancel")),
    );
  return fresh ? answer : null;
}

/** @param {string} text What must be read before the answer, if anything. */
export const warning = (text) => text !== "" && html("p", { class: "caution" }, text);

/** @param {string[]} notes */
export const hints = (notes) => notes.map((note) => html("p", { class: "hint" }, note));
