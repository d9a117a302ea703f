/** What tells one game from another, and what a new one takes from the last. */

/** @import { Game, Scenario, Work } from "../types.js" */

export const UNNAMED = "My game";

/** `crypto.randomUUID` needs HTTPS, which a phone on the home network does not have. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {(name: string) => Game} */
export const newGame = (name) => ({ id: newId(), name, started: Date.now(), edited: null });

/**
 * The name, with a number after it if another game has it.
 * @param {string} name
 * @param {{name: string}[]} games
 */
export function unusedName(name, games) {
  const taken = new Set(games.map((game) => game.name));
  let unused = name;
  for (let number = 2; taken.has(unused); number++) unused = `${name} ${number}`;
  return unused;
}

/**
 * Choosing a player, a goal or a threat is only a way of looking at a game.
 * @param {Work} before
 * @param {Work} after
 */
export function isEdit(before, after) {
  const parts = /** @type {(keyof Work)[]} */ (Object.keys(after));
  return parts.some((part) => part !== "question" && before[part] !== after[part]);
}

/** @param {Scenario} scenario */
export const armiesIn = ({ territories }) =>
  Object.values(territories).reduce((sum, { armies = 0 }) => sum + armies, 0);

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(one: Game, other: Game) => number} */
export const byNewest = (one, other) =>
  (other.edited ?? other.started) - (one.edited ?? one.started);
