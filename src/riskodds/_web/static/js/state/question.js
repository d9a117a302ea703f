/** What is asked of the board in Turn and Threats, and how a file or a link carries it. */

/** @import { Game, Goal, Question, SavedQuestion, Scenario, State, Work } from "../types.js" */
import { BLANK } from "./edits.js";
import { inNewestFormat } from "./released.js";
import { edited, FIRST, looking } from "./state.js";

/**
 * The scenario as a file or a link holds it: with the question, if that is what is in view.
 * @param {State} state
 * @param {string} player The one in view, who may only be the first on the board.
 * @returns {Scenario}
 */
export function shared({ work: { scenario, question }, look: { mode } }, player) {
  if (!player || (mode !== "turn" && mode !== "threats")) return scenario;
  const { reinforce, goal, keep, threat, guard } = question;
  /** @type {SavedQuestion} */
  let asked = { ask: "threats", player, opponent: threat?.opponent, ...threat?.goal };
  if (mode === "turn" && goal) asked = { ask: "turn", player, ...goal };
  else if (mode === "turn" && keep.length) asked = { ask: "turn", player, keep };
  else if (mode === "turn") asked = { ask: "goals", player };
  else if (guard) asked = { ask: "guard", player, ...guard };
  return { ...scenario, question: { ...asked, reinforce } };
}

/**
 * A new game with a scenario from a file or a link on the board, turned to what its sender saw.
 * @param {Game} game
 * @param {Scenario} file
 * @returns {State}
 */
export function opened(game, file) {
  const { question: _, ...rest } = file;
  const scenario = inNewestFormat(rest);
  const state = turnedTo({ ...FIRST, game, work: { ...FIRST.work, scenario } }, file);
  return { ...state, past: [] };
}

/** @param {Scenario} scenario The panel that it opens on, unless it asks something. */
export const modeFor = ({ path }) => (path.length ? "attack" : "setup");

/**
 * Turned to what the sender of a file or a link saw.
 * @param {State} state
 * @param {Scenario} file
 * @returns {State}
 */
export function turnedTo(state, file) {
  const board = looking(state, { view: "board", mode: modeFor(file), selected: "", stage: null });
  if (!file.question) return board;
  const { ask, player = "", reinforce = null, opponent, keep = [], ...goal } = file.question;
  const hasGoal = Object.keys(goal).length > 0;
  /** @type {Question} */
  const question = {
    player,
    reinforce,
    goal: ask === "turn" && hasGoal ? goal : null,
    keep,
    threat: ask === "threats" && opponent ? { opponent, goal } : null,
    guard: ask === "guard" ? goal : null,
  };
  const mode = ask === "turn" || ask === "goals" ? "turn" : "threats";
  return edited(looking(board, { mode }), { question });
}

/**
 * Just the part of a scenario that a search reads, so that other edits do not start it again.
 * @param {Work} work
 * @returns {Scenario}
 */
export function searched({ scenario }) {
  return { ...scenario, path: [], tactics: BLANK.tactics };
}

/**
 * A goal with one more territory to take, or one fewer if it had it.
 * @param {Goal | null} goal
 * @param {string} name
 * @returns {Goal | null}
 */
export function toggled(goal, name) {
  const before = goal?.take ?? [];
  const take = before.includes(name) ? before.filter((one) => one !== name) : [...before, name];
  return take.length ? { take } : null;
}
