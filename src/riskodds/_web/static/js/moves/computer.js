/**
 * The computers' turns, shown deed by deed.
 *
 * The game changes only once a whole turn has been shown. A reload in the middle of one asks for it
 * again, and gets the same turn, since its dice come from the game's seed.
 */

/** @import { Arrow, ComputerAnswer, Frame } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Scenario } from "../types.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Prompt } from "./controls.js" */
import { html } from "../dom.js";
import { everyTab } from "../memory.js";
import { translator } from "../names.js";
import { ask, Offline, Refusal } from "../server.js";
import { withHolding } from "../state/edits.js";
import { afterComputer, dealing, seatOf } from "../state/playing.js";
import { searched } from "../state/question.js";
import { amended, looking } from "../state/state.js";
import { endOnReview, howItEnded } from "./game-over.js";

const FRAME_MS = { usual: 900, hurried: 220 };
/** The computers wait this long for the coach, who can still speak once they have begun. */
const COACH_MS = 1500;

/**
 * A turn that is being shown.
 * @typedef {object} Showing
 * @property {Scenario} start
 * @property {Scenario} scenario The board after the frames so far.
 * @property {Arrow[]} arrows Those of the frames so far.
 * @property {Frame} [frame]
 * @property {string} [problem] Why the turn could not be played.
 */

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Returns the function that plays a computer's turn if one is due, and gives its prompt.
 * @param {Store} store
 * @param {Coach} coach
 * @returns {() => Prompt | null}
 */
export function computers(store, coach) {
  /** @type {Showing | null} */
  let showing = null;
  let isHurried = Boolean(everyTab.recall("hurry"));
  /** Whether to show no more frames, until a person is to move. */
  let isSkipping = false;

  /** Returns the computer that is to move, if any is. */
  function mover() {
    const player = store.board.answer?.fitted.turn?.player;
    const isComputer = player && seatOf(store.state.work.dealer, player) !== "person";
    return isComputer && !howItEnded(store) ? player : null;
  }

  /** @param {Showing} turn */
  const isDropped = (turn) => showing !== turn || store.scenario !== turn.start;

  /**
   * Waits until the turn can be watched, and returns whether it is still wanted.
   * @param {Showing} turn
   */
  async function canGoOn(turn) {
    const isInView = () => store.state.look.view === "board" && store.state.look.mode === "turn";
    await store.until(() => isDropped(turn) || (isInView() && !coach.isSpeaking));
    return !isDropped(turn);
  }

  /** @param {Showing} turn */
  async function playTurn(turn) {
    const body = { scenario: searched(store.state.work), ...dealing(store.state) };
    const isAfterAPerson = store.state.work.story.length === 1;
    const coachTime = sleep(isAfterAPerson ? COACH_MS : 0);
    const answer = await ask("computer", body);
    await Promise.race([coachTime, store.until(() => !coach.isThinking || isSkipping)]);
    for (const frame of answer.frames) {
      if (isSkipping || !(await canGoOn(turn))) break;
      showFrame(turn, frame);
      const frameTime = sleep(isHurried ? FRAME_MS.hurried : FRAME_MS.usual);
      await Promise.race([frameTime, store.until(() => isSkipping || isDropped(turn))]);
    }
    if (await canGoOn(turn)) keep(answer);
  }

  /** @type {(turn: Showing, frame: Frame) => void} */
  function showFrame(turn, frame) {
    for (const [name, garrison] of Object.entries(frame.changes))
      turn.scenario = withHolding(turn.scenario, name, garrison);
    if (frame.arrow) turn.arrows = [...turn.arrows, frame.arrow];
    turn.frame = frame;
    store.refresh();
  }

  /**
   * Puts a turn in the game, as part of the person's last step of Undo.
   * @param {ComputerAnswer} answer
   */
  function keep(answer) {
    const { game, work } = store.state;
    // Another tab that shows this game may have got there first, and this one is about to hear.
    if ((store.shelf.get(game.id) ?? game).revision !== game.revision) return;
    const state = amended(store.state, afterComputer(work, answer));
    store.set(looking(state, { news: "" }));
    endOnReview(store, () => !coach.isThinking && !coach.isSpeaking);
  }

  function start() {
    /** @type {Showing} */
    const turn = { start: store.scenario, scenario: store.scenario, arrows: [] };
    playTurn(turn).catch((error) => {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      turn.problem = error.message;
      store.refresh();
    });
    return turn;
  }

  function toggleHurry() {
    isHurried = !isHurried;
    everyTab.remember("hurry", isHurried);
    store.refresh();
  }

  function skip() {
    isSkipping = true;
    store.refresh();
  }

  function tryAgain() {
    showing = null;
    store.refresh();
  }

  /** @type {(player: string, turn: Showing) => Prompt} */
  function promptFor(player, { scenario, arrows, frame, problem }) {
    const prompt = { kind: "computer", isPaused: true, player };
    if (problem) {
      const foot = [html("button", { onclick: tryAgain }, "Try again")];
      return { ...prompt, say: [html("span", { class: "problem" }, problem)], foot };
    }
    const thinking = `${player} (${seatOf(store.state.work.dealer, player)}) is thinking…`;
    const lit = frame?.arrow ? [frame.arrow.source, frame.arrow.target] : [];
    return {
      ...prompt,
      say: [frame ? translator(store)(frame.text) : thinking],
      foot: [
        html("button", { onclick: toggleHurry, "aria-pressed": String(isHurried) }, "Hurry"),
        html("button", { onclick: skip, "data-first": "" }, "Skip"),
      ],
      shown: { scenario, arrows, placed: frame?.placed ?? {}, selected: lit.slice(1) },
    };
  }

  return () => {
    if (!store.board.fresh) return null;
    const player = mover();
    if (!player) {
      showing = null;
      isSkipping = false;
      return null;
    }
    if (showing?.start !== store.scenario) showing = start();
    return promptFor(player, showing);
  };
}
