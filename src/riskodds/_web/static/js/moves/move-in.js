/** Choosing how many move into a territory that has just been taken. */

/** @import { MovingIn } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { armiesField } from "./fields.js";
import { play } from "./play.js";

/**
 * Returns the form for moving in. It starts at what the last order advised, or else at the most.
 * @param {Store} store
 * @param {MovingIn} conquest
 */
export function moveInPrompt(store, { source, target, armies, fewest, most }) {
  const [from, to] = [source, target].map(translator(store));
  const left = (/** @type {number} */ moved) => `That leaves ${armies - moved} on ${from}.`;
  const advice = store.state.look.moveIn;
  const first = advice?.target === target ? advice.armies : most;
  const count = armiesField("Armies to move in", { fewest, most, first }, left);
  const onsubmit = count.submit((moved) => play(store, [{ move: "move_in", armies: moved }]));
  return html(
    "form",
    { class: "next stack", onsubmit },
    html("p", {}, html("b", {}, `${to} is taken.`), " How many move in?"),
    count.element,
    html("button", { class: "primary" }, "Move in"),
  );
}
