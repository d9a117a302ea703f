/** The move bar, which never scrolls away: whose turn it is, their cards, and what to do next. */

/** @import { Store } from "../store.js" */
/** @import { Prompt } from "./controls.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { emblem } from "../players.js";
import { NOTHING_PICKED } from "../state/picks.js";
import { handShown, tradeButton } from "./cards.js";
import { moveButton } from "./controls.js";
import { choicesOf, pick } from "./play.js";

/**
 * Sets up the bar, and returns the function that draws a prompt in it.
 * @param {Store} store
 * @param {() => void} focusMap
 * @returns {(prompt: Prompt) => void}
 */
export function moveBar(store, focusMap) {
  const bar = byId("moves");
  let lastKind = "";
  bar.addEventListener("keydown", ({ key }) => key === "Escape" && pick(store, NOTHING_PICKED));

  /**
   * Draws whose turn it is, their cards, and the button to trade or to end the turn.
   * @param {Prompt} prompt
   */
  function drawTop({ player = store.player, isPaused, kind }) {
    const hand = store.scenario.cards?.[player] ?? 0;
    const size = typeof hand === "number" ? hand : hand.length;
    const { trade, end } = (!isPaused && choicesOf(store)) || {};
    const title = player
      ? [emblem(store.liveryOf(player)), html("span", {}, player)]
      : ["The game"];
    bar.style.setProperty("--tone", player ? store.liveryOf(player).fill : null);
    fill(byId("moves-player"), ...title);
    fill(byId("moves-hand"), ...(player ? handShown(isPaused ? size : hand) : []));
    fill(
      byId("moves-always"),
      trade && kind !== "set" && tradeButton(store, trade),
      end && kind !== "card" && moveButton(store, "End turn", [{ move: "end" }]),
    );
  }

  return (prompt) => {
    const focused = document.activeElement;
    const usesKeyboard = focused?.matches("#moves :focus-visible, #map :focus-visible");
    const wasInBar = bar.contains(focused);
    const news = prompt.kind === "computer" || prompt.kind === "coach" ? "" : store.state.look.news;
    drawTop(prompt);
    const told = news && html("small", {}, translator(store)(news));
    fill(byId("moves-say"), html("span", {}, ...prompt.say), told);
    fill(byId("moves-controls"), ...(prompt.controls ?? []));
    fill(byId("moves-foot"), ...(prompt.foot ?? []));
    bar.dataset.kind = prompt.kind;
    if (prompt.kind !== lastKind && usesKeyboard) {
      const first = bar.querySelector("[data-first]");
      if (first instanceof HTMLElement) first.focus();
      else if (wasInBar) focusMap();
    }
    lastKind = prompt.kind;
  };
}
