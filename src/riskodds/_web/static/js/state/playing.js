/**
 * A game as it is played on the page: who sits where, and the work after some moves.
 *
 * A game is *dealt* if the page holds its cards, as it does in any game against the computer.
 */

/** @import { ComputerAnswer, Lesson, PlayAnswer } from "../answers.js" */
/** @import { Dealer, Scenario, State, Work } from "../types.js" */
import { playersIn } from "./edits.js";
import { newId } from "./game.js";
import { positionIn, recordOf, withMoves } from "./record.js";
import { NO_QUESTION } from "./state.js";

/** @param {Work} work */
export const isDealt = ({ dealer }) => Object.keys(dealer.seats).length > 0;

/** @type {(dealer: Dealer, player: string) => string} Returns "person", or a computer's name. */
export const seatOf = ({ seats }, player) =>
  Object.hasOwn(seats, player) ? seats[player] : "person";

/**
 * Returns the people who are still on the board.
 * @param {Work} work
 */
export const peopleIn = ({ scenario, dealer }) =>
  playersIn(scenario).filter((player) => seatOf(dealer, player) === "person");

/** @type {(state: State) => boolean} Unless it is switched, only a dealt game has the coach. */
export const hasCoach = ({ game, work }) => game.hasCoach ?? isDealt(work);

/** @type {(state: State) => boolean} In a dealt game the advice is a hint, which is asked for. */
export function showsAdvice(state) {
  const { showsAdvice: wanted } = state.look;
  return isDealt(state.work) ? hasCoach(state) && wanted === true : wanted !== false;
}

/**
 * Returns what a request needs for dice to be thrown. A game that an earlier release kept has no
 * seed, and so uses the time at which it was started.
 * @param {State} state
 */
export const dealing = ({ game, work }) => ({
  dealer: work.dealer,
  seed: game.seed ?? String(game.started),
});

/**
 * Returns the change to the work after a person's moves.
 * @type {(work: Work, answer: PlayAnswer) => Partial<Work>}
 */
export function afterMoves(work, answer) {
  const change = {
    ...afterAnyMoves(work, answer),
    question: { ...work.question, ...answer.question },
  };
  const dealerAtStart = work.dealerAtStart ?? work.dealer;
  if (!answer.has_ended) return { ...change, dealerAtStart };
  const lastTurn = { id: newId(), steps: change.record.steps.length, dealer: dealerAtStart };
  const story = isDealt(work) ? [answer.news] : [];
  return { ...change, dealerAtStart: null, lastTurn, story };
}

/**
 * Returns the change to the work after a computer's turn.
 * @type {(work: Work, answer: ComputerAnswer) => Partial<Work>}
 */
export const afterComputer = (work, answer) => ({
  ...afterAnyMoves(work, answer),
  question: NO_QUESTION,
  story: [...work.story, answer.summary],
});

/** @type {(work: Work, answer: PlayAnswer | ComputerAnswer) => Pick<Work, "scenario" | "record" | "dealer">} */
const afterAnyMoves = (work, { scenario, record, dealer }) => ({
  scenario: { ...scenario, path: work.scenario.path },
  record: withMoves(work, record, scenario),
  dealer,
});

/**
 * Returns the game's record up to the end of the last turn that a person played.
 * @type {(work: Work, lastTurn: NonNullable<Work["lastTurn"]>) => ReturnType<typeof recordOf>}
 */
export function recordToJudge({ scenario, record }, lastTurn) {
  const steps = record.steps.slice(0, lastTurn.steps);
  return recordOf({ work: { scenario, record: { steps, end: positionIn(scenario) } } });
}

/**
 * Returns the change that takes back the turn of a lesson, and all that has been played since. The
 * dealer goes back too, so the same attacks meet the same dice.
 * @type {(work: Work, lesson: Lesson) => Partial<Work>}
 */
export function takenBack({ scenario: current, record, lastTurn }, lesson) {
  if (!lastTurn) return {};
  const { map, order, tactics } = current;
  /** @type {Scenario} */
  const scenario = { ...lesson.start, map, order, tactics };
  const steps = record.steps.slice(0, lastTurn.steps - lesson.steps);
  return {
    scenario,
    record: { ...record, steps, end: positionIn(scenario) },
    dealer: lastTurn.dealer,
    dealerAtStart: null,
    lastTurn: null,
    story: [],
    question: NO_QUESTION,
  };
}
