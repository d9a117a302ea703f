/**
 * All that the page knows, as one value with no DOM in it. Each function returns a new one.
 *
 * The *game* says which of the kept games it is. The *work* is what a player has entered, and is
 * what Undo restores. The *look* is where they are and what they have picked up, which Undo only
 * turns back to the place of the change.
 */

/** @import { Game, Look, Question, Reviewing, State, Step, Work } from "../types.js" */
import { BLANK } from "./edits.js";
import { FIRST_FIGHT } from "./fight.js";
import { isSame } from "./game.js";
import { unpacked } from "./history.js";
import { NO_RECORD } from "./record.js";
import { inNewestFormat, trialsOf, withNewestEnd, withPlayedTurn } from "./released.js";

const MOST_UNDOS = 200;

/** @type {Question} */
export const NO_QUESTION = {
  player: "",
  reinforce: null,
  goal: null,
  keep: [],
  threat: null,
  guard: null,
};

/** @type {Reviewing} */
export const FIRST_LOOK_AT_A_REVIEW = { stop: null, isCloseUp: true, showsPreferred: false };

/** @type {Partial<Look>} */
export const REVIEWING = { view: "review", review: FIRST_LOOK_AT_A_REVIEW };

/** @type {State} */
export const FIRST = {
  game: { id: "", name: "", started: 0, edited: null },
  work: {
    scenario: BLANK,
    record: NO_RECORD,
    dealer: { turn: 1, rolls: {}, seats: {}, hands: {} },
    dealerAtStart: null,
    lastTurn: null,
    story: [],
    stopsAside: null,
    trials: {},
    question: NO_QUESTION,
    fight: FIRST_FIGHT,
    luck: { typed: ["21", "8", "", ""], log: null },
    defence: null,
  },
  look: {
    view: "board",
    mode: "setup",
    brush: "",
    added: [],
    selected: "",
    stage: null,
    picked: {},
    armiesATap: 1,
    news: "",
    showsAdvice: null,
    advisedBattle: null,
    isChoosingLand: false,
    lesson: null,
    passedTurn: 0,
    review: null,
    language: "",
  },
  past: [],
  future: [],
  run: "",
};

/**
 * Returns the state after a change to the work, which Undo can take back. If nothing changes, it
 * returns the very same state.
 * @param {State} state
 * @param {Partial<Work>} change
 * @param {string} [run] Edits of one run, such as typed digits, undo together.
 * @returns {State}
 */
export function edited(state, change, run = "") {
  const keys = /** @type {(keyof Work)[]} */ (Object.keys(change));
  if (keys.every((key) => isSame(change[key], state.work[key]))) return state;
  const continuesRun = run && run === state.run;
  const past = continuesRun ? state.past : [...state.past, stepOf(state, state.look)];
  return {
    ...state,
    work: { ...state.work, ...change },
    past: past.slice(-MOST_UNDOS),
    future: [],
    run,
  };
}

/**
 * Returns the state after a change that is nobody's doing at the screen, such as a computer's turn.
 * Undo takes it back along with the edit before it.
 * @type {(state: State, change: Partial<Work>) => State}
 */
export const amended = (state, change) => ({
  ...state,
  work: { ...state.work, ...change },
  future: [],
});

/**
 * Returns the state after a change to the look. Looking elsewhere ends a run of edits.
 * @param {State} state
 * @param {Partial<Look>} change
 * @returns {State}
 */
export function looking(state, change) {
  return { ...state, look: { ...state.look, ...change }, run: "" };
}

/** @type {(state: State) => State} */
export function undone(state) {
  const step = state.past.at(-1);
  if (!step) return state;
  const future = [...state.future, stepOf(state, step)];
  return { ...visiting(state, step), past: state.past.slice(0, -1), future };
}

/** @type {(state: State) => State} */
export function redone(state) {
  const step = state.future.at(-1);
  if (!step) return state;
  const past = [...state.past, stepOf(state, step)];
  return { ...visiting(state, step), past, future: state.future.slice(0, -1) };
}

/**
 * Returns the state without an edit that broke a rule, as if it had never been made: Redo is as it
 * was. Of several edits that the server sees at once, any may be at fault, so only the last is
 * undone.
 * @param {State} state
 * @param {State} accepted The last state that the server took.
 * @returns {State}
 */
export function refused(state, accepted) {
  const isOneOfSeveral = state.past.slice(0, -1).some(({ work }) => work === accepted.work);
  const { work, past, future } = isOneOfSeveral ? undone(state) : accepted;
  return { ...state, work, past, future, run: "" };
}

/**
 * Returns kept work in today's form. What an earlier version kept may lack the parts added since,
 * and be in an older format.
 * @param {Partial<Work>} work
 * @returns {Work}
 */
export function wholeWork(work) {
  const scenario = inNewestFormat({ ...BLANK, ...work.scenario });
  const record = withNewestEnd(work.record ?? NO_RECORD);
  const question = { ...NO_QUESTION, ...work.question };
  const whole = withPlayedTurn({ ...FIRST.work, ...work, scenario, record, question });
  return { ...whole, trials: work.trials ?? trialsOf(whole) };
}

/**
 * Returns the state that an earlier visit kept.
 * @param {{game: Game, work: Work, look: Partial<Look>, past?: Step[], future?: Step[]}} kept
 * @returns {State}
 */
export function restored({ game, work, look, past = [], future = [] }) {
  const whole = (/** @type {Step} */ step) => ({ ...step, work: wholeWork(step.work) });
  return {
    game,
    work: wholeWork(work),
    look: { ...FIRST.look, ...look, stage: null },
    past: unpacked(past.map(whole)),
    future: unpacked(future.map(whole)),
    run: "",
  };
}

/**
 * Returns a step for Undo or Redo: the work, and the place where it was changed.
 * @type {(state: State, place: Pick<Look, "view" | "mode">) => Step}
 */
const stepOf = ({ work }, { view, mode }) => ({ work, view, mode });

/**
 * Returns the state with a step's work, turned to that step's place.
 * @type {(state: State, step: Step) => State}
 */
const visiting = (state, { work, view, mode }) => ({
  ...looking(state, { view, mode, stage: null, picked: {}, news: "" }),
  work,
});
