/** What tells one game from another, and what a new one takes from the last. */

/** @import { Game, Scenario, Work } from "../types.js" */

export const UNNAMED = "My game";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Returns a random id. `crypto.randomUUID` needs HTTPS, which a phone on the home network does not
 * have.
 */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {(name: string) => Game} */
export const newGame = (name) => ({
  id: newId(),
  name,
  started: Date.now(),
  edited: null,
  seed: newId(),
});

/**
 * Returns the name, with a number after it if another game has it.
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
 * Returns whether the game itself has changed. Asking about it, drawing an attack on it, and all
 * that is done in the other views are only ways of looking.
 * @param {Work} before
 * @param {Work} after
 */
export function isEdit(before, after) {
  /** @param {Work} work */
  const gameIn = ({ scenario }) => ({ ...scenario, path: null, tactics: null });
  return before.record !== after.record || !isSame(gameIn(before), gameIn(after));
}

/**
 * Returns a short text that is the same for the same scenario. It is the 32-bit FNV-1a hash, since
 * the browser's own hashes need HTTPS.
 * @param {Scenario} scenario
 */
export function fingerprintOf(scenario) {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(JSON.stringify(scenario)))
    hash = Math.imul(hash ^ byte, FNV_PRIME);
  return hash.toString(36);
}

/** @param {Scenario} scenario */
export const armiesIn = ({ territories }) =>
  Object.values(territories).reduce((sum, { armies = 0 }) => sum + armies, 0);

/**
 * Returns whether two values have the same JSON, and so their keys in the same order too.
 * @type {(value: unknown, other: unknown) => boolean}
 */
export const isSame = (value, other) => JSON.stringify(value) === JSON.stringify(other);

/**
 * Compares two games, so that the one last edited or started is sorted first.
 * @type {(game: Game, other: Game) => number}
 */
export const byNewest = (game, other) =>
  (other.edited ?? other.started) - (game.edited ?? game.started);
