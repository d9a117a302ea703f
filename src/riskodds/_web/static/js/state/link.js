/**
 * A first look inside a link, so that its board is drawn, and takes edits, while the engine is still
 * loading. Only the engine reads a scenario: this picks out the armies and the path, and no more.
 */

/** @import { GameMap, Scenario, State, Step, Work } from "../types.js" */
import { BLANK, withHolding } from "./edits.js";
import { isSame } from "./game.js";

const LONGEST = 4000; // No board on the classic map comes near it, and it cannot unpack to much.

/**
 * Returns the armies and the path in a link to a board on the classic map.
 * @param {string} link
 * @param {GameMap} classic
 * @returns {Promise<Scenario | null>} Null for any link that has to wait for the engine.
 */
export async function glimpsed(link, classic) {
  const code = /^#s\d+=([\w-]+)$/.exec(link)?.[1];
  if (!code || code.length > LONGEST) return null;
  try {
    const data = await unpacked(code);
    return data.map ? null : boardIn(data, classic);
  } catch {
    return null;
  }
}

/**
 * Returns the JSON in a link, which is deflated and then written in base 64.
 * @param {string} code
 */
function unpacked(code) {
  const packed = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/**
 * Returns a scenario with the armies and the path in `data`. It is built afresh from checked
 * values, so it can always be drawn.
 * @type {(data: any, classic: GameMap) => Scenario}
 */
function boardIn({ territories, path = [] }, classic) {
  const names = classic.territories.map(({ name }) => name);
  let scenario = { ...BLANK, path: [...path].filter((name) => names.includes(name)) };
  for (const name of Object.keys(territories).filter((key) => names.includes(key))) {
    const { owner, armies, blocked } = territories[name];
    scenario = withHolding(scenario, name, {
      owner: String(owner ?? ""),
      armies: Number.isSafeInteger(armies) ? armies : 0,
      blocked: blocked === true,
    });
  }
  return scenario;
}

/**
 * Returns the state with all that the engine found in the link, under whatever was entered since
 * the glimpse.
 * @param {State} state
 * @param {Scenario} glimpse
 * @param {Scenario} whole
 * @returns {State}
 */
export function filledIn(state, glimpse, whole) {
  /** @type {(work: Work) => Work} */
  const filled = (work) => ({ ...work, scenario: merged(glimpse, work.scenario, whole) });
  /** @type {(step: Step) => Step} */
  const filledStep = (step) => ({ ...step, work: filled(step.work) });
  return {
    ...state,
    work: filled(state.work),
    past: state.past.map(filledStep),
    future: state.future.map(filledStep),
  };
}

/**
 * Returns `theirs`, but with every change that `mine` has made to `base`.
 * @type {(base: any, mine: any, theirs: any) => any}
 */
function merged(base, mine, theirs) {
  if (isSame(base, mine)) return theirs;
  if (mine?.constructor !== Object || theirs?.constructor !== Object) return mine;
  const keys = Object.keys({ ...theirs, ...mine });
  const entries = keys.map((key) => [key, merged(base?.[key], mine[key], theirs[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
