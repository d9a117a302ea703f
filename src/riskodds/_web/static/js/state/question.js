/** What is asked of the board in Turn and Threats, and how a file or a link carries it. */

/** @import { Game, Goal, Question, SavedQuestion, Scenario, State, Work } from "../types.js" */
import { BLANK } from "./edits.js";
import { inNewestFormat } from "./released.js";
import { edited, FIRST, looking } from "./state.js";

/**
 * Returns the scenario as a file or a link holds it: with the question, if that is what is in view.
 * @param {State} state
 * @param {string} player The one in view, who may only be the first on the board.
 * @returns {Scenario}
 */
export function shared({ work: { scenario, question }, look: { mode } }, player) {
  if (!player || (mode !== "turn" && mode !== "threats")) return scenario;
  const asked = mode === "turn" ? askedInTurn(question, player) : askedInThreats(question, player);
  return { ...scenario, question: { ...asked, reinforce: question.reinforce } };
}

/** @type {(question: Question, player: string) => SavedQuestion} */
function askedInTurn({ goal, keep }, player) {
  if (goal) return { ask: "turn", player, ...goal };
  if (keep.length) return { ask: "turn", player, keep };
  return { ask: "goals", player };
}

/** @type {(question: Question, player: string) => SavedQuestion} */
function askedInThreats({ guard, threat }, player) {
  if (guard) return { ask: "guard", player, ...guard };
  return { ask: "threats", player, opponent: threat?.opponent, ...threat?.goal };
}

/**
 * Returns a new game with a scenario from a file or a link, turned to what its sender saw.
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

/**
 * Returns the panel that a scenario opens on, unless it asks something.
 * @param {Scenario} scenario
 */
export const modeFor = ({ path }) => (path.length ? "attack" : "setup");

/**
 * Returns the state with the panel and the question that the sender of a file or a link saw.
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
 * Returns just the part of a scenario that a search reads, so that other edits do not start the
 * search again.
 * @param {Work} work
 * @returns {Scenario}
 */
export function searched({ scenario }) {
  return { ...scenario, path: [], tactics: BLANK.tactics };
}

/**
 * Returns a goal with one more territory to take, or with one fewer if it had that territory.
 * @param {Goal | null} goal
 * @param {string} name
 * @returns {Goal | null}
 */
export function toggled(goal, name) {
  const before = goal?.take ?? [];
  const take = before.includes(name)
    ? before.filter((target) => target !== name)
    : [...before, name];
  return take.length ? { take } : null;
}
