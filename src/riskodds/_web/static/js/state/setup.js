/** Setting up a position: typing a count, painting, and who the players are. */

/** @import { Holding, Scenario, State } from "../types.js" */
import { holdingOf, ownersOf, withHolding } from "./edits.js";
import { edited } from "./state.js";

/**
 * Everyone who can be given a territory. "Red" from a spreadsheet stands in for the usual "red", so
 * that one colour is one player.
 * @param {State} state
 * @param {string[]} usual
 */
export function playersOf({ work, look, past, run }, usual) {
  // The list must not change under someone who is arrowing through it.
  const { scenario } = (run.startsWith("owner ") && past.at(-1)?.work) || work;
  const known = [...ownersOf(scenario).sort(), ...look.added];
  return [...new Set([...usual, ...known].map((name) => spelt(name, known)))];
}

/** @type {(name: string, players: string[]) => string} As it is among `players`, if it is. */
export const spelt = (name, players) => players.find((one) => alike(one, name)) ?? name;

/**
 * With a change to the selected territory.
 * @param {State} state
 * @param {Partial<Holding>} change
 * @param {string} otherwise Who gets it, if it has never had an owner.
 * @param {string} [kind] Edits of one kind undo together, until the player turns to something else.
 */
export function changed(state, change, otherwise, kind) {
  const { selected } = state.look;
  const scenario = withHolding(state.work.scenario, selected, change, otherwise);
  return edited(state, { scenario }, kind && `${kind} ${selected}`);
}

/**
 * The count after a digit or Backspace. The first digit replaces it, and later ones add to its end.
 * @param {State} state
 * @param {string} key
 */
export function countAfter({ work, look: { selected }, run }, key) {
  const { armies } = holdingOf(work.scenario, selected);
  if (key === "Backspace") return Math.floor(armies / 10);
  const isTyping = [`digits ${selected}`, `same digits ${selected}`].includes(run);
  return (isTyping ? armies * 10 : 0) + Number(key);
}

/** @type {(state: State, armies: number, otherwise: string) => State} */
export function typed(state, armies, otherwise) {
  const next = changed(state, { armies }, otherwise, "digits");
  // Typing the count that is already there leaves nothing to undo, but still begins a number.
  const begins = next === state && state.run !== `digits ${state.look.selected}`;
  return begins ? { ...state, run: `same digits ${state.look.selected}` } : next;
}

/**
 * A territory that changes hands holds one army, as most do that a conquest has passed through.
 * @param {Scenario} scenario
 * @param {string} name
 * @param {string} owner
 */
export function painted(scenario, name, owner) {
  const held = holdingOf(scenario, name);
  if (held.blocked || held.owner === owner) return scenario;
  return withHolding(scenario, name, { owner, armies: 1 });
}

/**
 * @param {Scenario} scenario
 * @param {string} player
 * @param {number | string[]} hand
 * @returns {Scenario}
 */
export function withHand(scenario, player, hand) {
  const others = Object.entries(scenario.cards ?? {}).filter(([name]) => !alike(name, player));
  const cards = Object.fromEntries(hand ? [...others, [player, hand]] : others);
  return { ...scenario, cards };
}

/** @type {(scenario: Scenario, change: Scenario["game"]) => Scenario} */
export const withGame = (scenario, change) => ({
  ...scenario,
  game: { ...scenario.game, ...change },
});

/**
 * The order of play with one player a place earlier. The first goes round to the end.
 * @param {string[]} order
 * @param {string} player
 */
export function movedEarlier(order, player) {
  const seat = order.indexOf(player);
  return order.toSpliced(seat, 1).toSpliced(seat ? seat - 1 : order.length, 0, player);
}

/** @type {(one: string, other: string) => boolean} */
const alike = (one, other) => one.toLowerCase() === other.toLowerCase();
