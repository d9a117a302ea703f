/** The land that the advised turn is asked to keep safe. */

/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";

/** @param {Store} store Returns the continents that the player in view holds. */
export const continentsHeld = (store) =>
  store.board.answer?.players.find(({ name }) => name === store.player)?.continents;

/** @type {(store: Store, territory: string) => boolean} */
export const isOwn = (store, territory) =>
  holdingOf(store.scenario, territory).owner === store.player;

/** @param {Store} store Returns the land to keep, without any that an edit has taken away. */
export function landToKeep(store) {
  const { keep } = store.state.work.question;
  return keep.filter((name) => continentsHeld(store)?.includes(name) || isOwn(store, name));
}

/** @type {(store: Store, name: string) => void} Asks to keep a place, or stops asking. */
export function toggleKeeping(store, name) {
  const before = landToKeep(store);
  const keep = before.includes(name) ? before.filter((kept) => kept !== name) : [...before, name];
  store.editQuestion({ goal: null, keep });
}

/** @param {Store} store Offers the player's continents and capitals, and whatever else is kept. */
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
