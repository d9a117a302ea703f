/** Turn: the best one with the goals beneath it, or the orders for a goal that has been chosen. */

/** @import { TurnAnswer } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
import { button, byId, fill } from "../dom.js";
import { drawByHand } from "../moves/by-hand.js";
import { choicesOf } from "../moves/play.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { toggled } from "../state/question.js";
import { toast } from "../toast.js";
import { defenceForm } from "./defence.js";
import { goalTable } from "./goals.js";
import { orderList, turnShown } from "./orders.js";
import { asked, drawSearch, paused, search, soFar } from "./searches.js";

const PLANNING = "Planning the turn…";

/**
 * @param {Store} store
 * @returns {Panel}
 */
export function turnPanel(store) {
  const askBest = search(store, "turn");
  const askGoal = search(store, "turn");
  const askGoals = search(store, "goals");
  const box = byId("turn-result");
  const goalsBox = byId("turn-goals");
  const lapsed = byId("turn-lapsed");
  const back = button("turn-back");
  const drawDefence = defenceForm(store);
  const question = () => store.state.work.question;
  const body = () => ({ ...asked(store), reinforce: question().reinforce });
  const toSetUp = () => store.look({ mode: "setup" });
  const dropGoal = () => store.editQuestion({ goal: null });
  /** @param {string} text */
  const translate = (text) => translator(store)(text);

  back.addEventListener("click", () => {
    dropGoal();
    byId("turn").focus({ preventScroll: true });
  });

  /**
   * @param {Searched<TurnAnswer>} reply
   * @param {() => void} cancel
   * @returns {Shown}
   */
  function showTurn(reply, cancel) {
    box.hidden = false;
    const drawn = (/** @type {TurnAnswer} */ answer) =>
      orderList(store, answer, reply.isUnfinished);
    const turn = drawSearch(box, reply, PLANNING, drawn, cancel);
    if (!turn) return { verdict: { text: reply.why ?? PLANNING } };
    const figure = turn.orders.length || question().goal ? turn.win.text : "Stay put";
    return { ...turnShown(turn), verdict: soFar(reply, turn.wording.headline, figure) };
  }

  /** @param {string} title */
  function drawGoals(title) {
    const reply = askGoals(body());
    goalsBox.hidden = false;
    return drawSearch(
      goalsBox,
      reply,
      "Weighing every goal…",
      ({ wording }) => goalTable(store, wording, reply, title),
      toSetUp,
    );
  }

  /** @returns {Shown} */
  function showBest() {
    const reply = askBest(body());
    const shown = showTurn(reply, toSetUp);
    // The goals wait for the turn above them, which would push them about as it changed.
    if (!reply.fresh || reply.isUnfinished) return shown;
    drawGoals("Or go for a goal");
    const turn = reply.answer;
    const isDone = turn && !turn.next && !Object.keys(turn.reinforce).length;
    return isDone ? { ...shown, adviceToEnd: { fortify: turn.fortify } } : shown;
  }

  /** @returns {Shown} With no estimate, no turn is the best. */
  function showGoals() {
    const goals = drawGoals("Choose a goal");
    const text = goals
      ? `${goals.wording.headline} choose one for its orders.`
      : `What can ${store.player} do this turn?`;
    return { verdict: { text } };
  }

  /** @returns {Shown} */
  function show() {
    const { goal } = question();
    const pause = paused(store, Boolean(goal));
    if (pause) return pause;
    const reply = goal && askGoal({ ...body(), ...goal });
    if (reply && !reply.why) {
      back.hidden = false;
      return { ...showTurn(reply, dropGoal), selected: goal.take ?? [] };
    }
    // An edit may have taken away what the goal was about. The rest is still of use.
    lapsed.hidden = !reply;
    fill(lapsed, reply && translate(`That goal is set aside. ${reply.why}`));
    if (!choicesOf(store)) return { verdict: { text: store.board.why ?? PLANNING } };
    return paused(store) ?? (store.board.answer?.no_estimate ? showGoals() : showBest());
  }

  return {
    choose(name) {
      const isOwn = holdingOf(store.scenario, name).owner === store.player;
      if (isOwn)
        return toast(`${translate(name)} is ${store.player}'s own. Choose a territory to take.`);
      const { goal } = question();
      store.editQuestion({ goal: toggled(goal, name) });
      if (goal && !goal.take?.length)
        toast(`The goal is now to take ${translate(name)}.`, {
          label: "Back to the goal before",
          run: () => store.editQuestion({ goal }),
        });
    },

    draw() {
      drawDefence();
      drawByHand(store);
      fill(back, store.board.answer?.no_estimate ? "All goals" : "Back to the best turn");
      // Whatever is drawn shows itself.
      for (const part of [box, goalsBox, lapsed, back]) part.hidden = true;
      return show();
    },
  };
}
