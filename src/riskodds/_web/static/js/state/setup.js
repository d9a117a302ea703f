/** Setting up a position: typing a count, painting, and who the players are. */

/** @import { Holding, Scenario, State } from "../types.js" */
import { holdingOf, ownersOf, withHolding } from "./edits.js";
import { edited } from "./state.js";

/**
 * Returns everyone who can be given a territory. "Red" from a spreadsheet stands in for the usual
 * "red", so that one colour is one player.
 * @param {State} state
 * @param {string[]} usual
 */
export function playersOf({ work, look, past, run }, usual) {
  // The list must not change under someone who is arrowing through it.
  const isChoosingOwner = run.startsWith("owner ");
  const { scenario } = (isChoosingOwner && past.at(-1)?.work) || work;
  const known = [...ownersOf(scenario).sort(), ...look.added];
  return [...new Set([...usual, ...known].map((name) => spelt(name, known)))];
}

/**
 * Returns a name as it is spelt among `players`, or unchanged if it is not among them.
 * @type {(name: string, players: string[]) => string}
 */
export const spelt = (name, players) => players.find((player) => alike(player, name)) ?? name;

/**
 * Returns the state with a change to the selected territory.
 * @param {State} state
 * @param {Partial<Holding>} change
 * @param {string} defaultOwner Who gets it, if it has never had an owner.
 * @param {string} [kind] Edits of one kind undo together, until the player turns to something else.
 */
export function changed(state, change, defaultOwner, kind) {
  const { selected } = state.look;
  const scenario = withHolding(state.work.scenario, selected, change, defaultOwner);
  return edited(state, { scenario }, kind && `${kind} ${selected}`);
}

/**
 * Returns the selected territory's count after a digit or Backspace. The first digit replaces the
 * count, and later ones add to its end.
 * @param {State} state
 * @param {string} key
 */
export function countAfter({ work, look: { selected }, run }, key) {
  const { armies } = holdingOf(work.scenario, selected);
  if (key === "Backspace") return Math.floor(armies / 10);
  const isTyping = [`digits ${selected}`, `same digits ${selected}`].includes(run);
  return (isTyping ? armies * 10 : 0) + Number(key);
}

/**
 * Returns the state with a typed count on the selected territory. Its digits undo together.
 * @type {(state: State, armies: number, defaultOwner: string) => State}
 */
export function typed(state, armies, defaultOwner) {
  const next = changed(state, { armies }, defaultOwner, "digits");
  // Typing the count that is already there leaves nothing to undo, but still begins a number.
  const begins = next === state && state.run !== `digits ${state.look.selected}`;
  return begins ? { ...state, run: `same digits ${state.look.selected}` } : next;
}

/**
 * Returns the scenario with a territory given to `owner`. A territory that changes hands holds one
 * army, as most do that a conquest has passed through.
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
 * Returns the scenario with a player's cards replaced.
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
 * Returns the order of play with one player a place earlier. The first goes round to the end.
 * @param {string[]} order
 * @param {string} player
 */
export function movedEarlier(order, player) {
  const seat = order.indexOf(player);
  const others = order.toSpliced(seat, 1);
  return seat === 0 ? [...others, player] : others.toSpliced(seat - 1, 0, player);
}

/** @type {(name: string, other: string) => boolean} */
const alike = (name, other) => name.toLowerCase() === other.toLowerCase();
