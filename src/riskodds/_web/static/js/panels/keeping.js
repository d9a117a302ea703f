/** The land that the advised turn is asked to keep safe. */

/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";

/**
 * Returns the continents that the player in view holds.
 * @param {Store} store
 */
export const continentsHeld = (store) =>
  store.board.answer?.players.find(({ name }) => name === store.player)?.continents;

/** @type {(store: Store, territory: string) => boolean} */
export const isOwn = (store, territory) =>
  holdingOf(store.scenario, territory).owner === store.player;

/**
 * Returns the land to keep, without any that an edit has taken away.
 * @param {Store} store
 */
export function landToKeep(store) {
  const { keep } = store.state.work.question;
  return keep.filter((name) => continentsHeld(store)?.includes(name) || isOwn(store, name));
}

/**
 * Asks to keep a place safe, or stops asking.
 * @type {(store: Store, name: string) => void}
 */
export function toggleKeeping(store, name) {
  const before = landToKeep(store);
  const keep = before.includes(name) ? before.filter((kept) => kept !== name) : [...before, name];
  store.editQuestion({ goal: null, keep });
}

/**
 * Draws a button for each of the player's continents and capitals, and for whatever else is kept.
 * @param {Store} store
 */
export function drawKeeps(store) {
  const kept = landToKeep(store);
  const capitals = store.board.answer?.winning.capitals.filter((name) => isOwn(store, name));
  const offered = new Set([...(continentsHeld(store) ?? []), ...(capitals ?? []), ...kept]);
  const chips = [...offered].map((name) =>
    html(
      "button",
      { onclick: () => toggleKeeping(store, name), "aria-pressed": String(kept.includes(name)) },
      `Keep ${translator(store)(name)}`,
    ),
  );
  fill(byId("keeps"), ...chips);
}
