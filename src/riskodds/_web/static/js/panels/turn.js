/** Turn, where the game is played: the move bar, the advice, the computers and the coach. */

/** @import { MapStage } from "../board/stage.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Suggestion } from "../moves/advised.js" */
/** @import { Prompt } from "../moves/controls.js" */
/** @import { Store } from "../store.js" */
/** @import { Look } from "../types.js" */
import { button, byId } from "../dom.js";
import { moveBar } from "../moves/bar.js";
import { ifSameBattle } from "../moves/battle.js";
import { Coach } from "../moves/coach.js";
import { computers } from "../moves/computer.js";
import { gameOverPrompt, howItEnded } from "../moves/game-over.js";
import { inTurn, pick, send } from "../moves/play.js";
import { prompter } from "../moves/prompts.js";
import { translator } from "../names.js";
import { meaningOfTap, NOTHING_PICKED } from "../state/picks.js";
import { hasCoach, isDealt, showsAdvice } from "../state/playing.js";
import { dismiss, toast } from "../toast.js";
import { adviceBox } from "./advice.js";
import { drawScoreboard } from "./scoreboard.js";

/**
 * Returns the Turn panel, in which a tap on the map makes a move.
 * @param {Store} store
 * @param {MapStage} stage
 * @returns {Panel}
 */
export function turnPanel(store, stage) {
  const advice = adviceBox(store);
  const coach = new Coach(store);
  const computerPrompt = computers(store, coach);
  const personPrompt = prompter(store);
  const drawBar = moveBar(store, stage.focus);
  /** @type {Prompt | null} */
  let prompt = null;
  /** @type {Suggestion} */
  let suggestion = {};
  let revealed = "";

  button("turn-advice").addEventListener("click", () =>
    store.look({ showsAdvice: !showsAdvice(store.state), isChoosingLand: false }),
  );
  button("turn-coach").addEventListener("click", () =>
    store.save({ hasCoach: !hasCoach(store.state) }),
  );
  button("turn-choose").addEventListener("click", () =>
    store.look({ isChoosingLand: !store.state.look.isChoosingLand, picked: NOTHING_PICKED }),
  );

  /** @type {(name: string, look?: Partial<Look>) => void} */
  function tap(name, look) {
    inTurn(store, (choices) => {
      if (prompt?.isPaused) return undefined;
      const meaning = meaningOfTap(name, choices, store.scenario, { ...store.state.look, ...look });
      if ("moves" in meaning) return send(store, meaning.moves);
      if ("whyNot" in meaning) return toast(translator(store)(meaning.whyNot));
      const { source = "", target = "" } = meaning.picked;
      const advisedBattle = ifSameBattle(suggestion.next?.battle, source, target);
      dismiss();
      return store.look({ picked: meaning.picked, advisedBattle, news: "" });
    });
  }

  function drawSwitches() {
    const isAdvised = showsAdvice(store.state);
    const isHint = isDealt(store.state.work);
    button("turn-advice").textContent = isHint ? "Hint" : "Advice";
    button("turn-advice").hidden = isHint && !isAdvised; // The move bar offers the hint.
    button("turn-advice").setAttribute("aria-pressed", String(isAdvised));
    button("turn-coach").setAttribute("aria-pressed", String(hasCoach(store.state)));
    button("turn-choose").hidden = !isAdvised;
    button("turn-choose").setAttribute("aria-pressed", String(store.state.look.isChoosingLand));
  }

  /**
   * Pans to the end of a prompt's latest arrow, in case the player has zoomed in elsewhere.
   * @param {Shown | undefined} shown
   */
  function revealAction(shown) {
    const latest = shown?.arrows?.at(-1)?.target ?? Object.keys(shown?.placed ?? {}).at(0) ?? "";
    if (latest && latest !== revealed && !shown?.follows) stage.reveal(latest);
    revealed = latest;
  }

  return {
    choose: (name) => (prompt?.kind === "choosing" ? advice.choose(name) : tap(name)),

    press(name, key) {
      const isCount = /^[1-9]$/.test(key) && prompt?.kind === "place";
      if (isCount) tap(name, { armiesATap: Number(key) });
      if (key === "Escape") pick(store, NOTHING_PICKED);
      return isCount || key === "Escape";
    },

    draw() {
      const ending = howItEnded(store);
      const lesson = coach.draw();
      const computer = computerPrompt();
      const interruption = lesson ?? (ending ? gameOverPrompt(store, ending) : computer);
      const isAdvised = showsAdvice(store.state) && !interruption;
      const { suggestion: suggested = {}, ...advised } = advice.draw(isAdvised);
      suggestion = suggested;
      // For the moment that the referee takes to say what may be done next, the bar stays as it is.
      const isBetweenMoves = !store.board.fresh && store.board.answer?.choices && !lesson;
      if (!prompt || !isBetweenMoves) {
        prompt = interruption ?? personPrompt(suggestion);
        drawBar(prompt);
      }
      byId("moves").setAttribute("aria-busy", String(!store.board.fresh));
      drawSwitches();
      drawScoreboard(store, !isAdvised && !lesson);
      revealAction(prompt.shown);
      const verdict = ending ? { text: ending, figure: "Game over" } : { text: statusOf(store) };
      // The advice's arrows give way to the one of the move that is being made.
      const bare = prompt.shown?.arrows ? { placed: {}, traded: {}, kills: {} } : {};
      return { verdict, ...advised, ...bare, ...prompt.shown };
    },
  };
}

/**
 * Returns the sentence over the map while no advice is shown.
 * @param {Store} store
 */
function statusOf({ player, board }) {
  if (!player) return "There is no game on the board yet.";
  const mover = board.answer?.choices?.mover ?? player;
  return `It is ${mover}'s turn. ${board.answer?.winning.reminder ?? ""}`;
}
