/** Turn: the advised one with the others beneath it, or the orders for a goal that is chosen. */

/** @import { GoalsAnswer, TurnAnswer } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
import { button, byId, fill } from "../dom.js";
import { drawByHand } from "../moves/by-hand.js";
import { choicesOf } from "../moves/play.js";
import { translator } from "../names.js";
import { toggled } from "../state/question.js";
import { toast } from "../toast.js";
import { defenceForm } from "./defence.js";
import { alternativeList, goalTable } from "./goals.js";
import { holdingForm } from "./holding.js";
import { drawKeeps, isOwn, landToKeep, toggleKeeping } from "./keeping.js";
import { orderList, turnShown } from "./orders.js";
import { asked, drawSearch, paused, search, soFar } from "./searches.js";

const PLANNING = "Planning the turn…";

/**
 * Returns the Turn panel, in which a click on the map chooses a territory to take or to keep.
 * @param {Store} store
 * @returns {Panel}
 */
export function turnPanel(store) {
  const askAdvice = search(store, "turn");
  const askGoal = search(store, "turn");
  const searchGoals = search(store, "goals");
  // After the advised turn the goals come at once, from its analysis, and so need no first answer.
  const askGoals = store.query("goals");
  const box = byId("turn-result");
  const goalsBox = byId("turn-goals");
  const keepBox = byId("turn-keep");
  const othersBox = byId("turn-others");
  const lapsed = byId("turn-lapsed");
  const back = button("turn-back");
  const drawDefence = defenceForm(store);
  const question = () => store.state.work.question;
  const body = () => ({ ...asked(store), reinforce: question().reinforce });
  const toSetUp = () => store.look({ mode: "setup" });
  const dropGoal = () => store.editQuestion({ goal: null });
  /** @param {string} text */
  const translate = (text) => translator(store)(text);

  holdingForm(store);
  back.addEventListener("click", () => {
    dropGoal();
    byId("turn").focus({ preventScroll: true });
  });

  /**
   * Draws a turn's orders, and returns what the map shows of them.
   * @param {Searched<TurnAnswer>} reply
   * @param {{cancel: () => void, hasAim: boolean}} options One with no aim goes on to its end.
   * @returns {Shown}
   */
  function showTurn(reply, { cancel, hasAim }) {
    box.hidden = false;
    const drawn = (/** @type {TurnAnswer} */ answer) =>
      orderList(store, answer, reply.isUnfinished);
    const turn = drawSearch(box, reply, PLANNING, drawn, cancel);
    if (!turn) return { verdict: { text: reply.why ?? PLANNING } };
    const figure = turn.orders.length || hasAim ? turn.win.text : "No attack";
    const shown = { ...turnShown(turn), verdict: soFar(reply, turn.wording.headline, figure) };
    const isDone = !reply.isUnfinished && !turn.next && !Object.keys(turn.reinforce).length;
    return isDone && !hasAim ? { ...shown, adviceToEnd: { fortify: turn.fortify } } : shown;
  }

  /**
   * @param {Searched<GoalsAnswer>} reply
   * @param {string} title
   */
  function drawGoals(reply, title) {
    goalsBox.hidden = false;
    return drawSearch(
      goalsBox,
      reply,
      "Weighing every goal…",
      ({ wording }) => goalTable(store, wording, reply, title),
      toSetUp,
    );
  }

  /**
   * Draws the advised turn and then the other choices, and returns what the map shows.
   * @returns {Shown}
   */
  function showAdvice() {
    const keep = landToKeep(store);
    const reply = askAdvice({ ...body(), keep: keep.length ? keep : undefined });
    const cancel = keep.length ? () => store.editQuestion({ keep: [] }) : toSetUp;
    const shown = showTurn(reply, { cancel, hasAim: false });
    // The rest waits for the turn above it, which would push it about as it changed.
    if (!reply.fresh || reply.isUnfinished) return shown;
    keepBox.hidden = false;
    drawKeeps(store);
    const alternatives = reply.answer?.wording.alternatives ?? [];
    othersBox.hidden = alternatives.length === 0;
    fill(othersBox, ...alternativeList(store, alternatives));
    drawGoals({ ...askGoals(body()), draft: null, isUnfinished: false }, "Or go for a goal");
    return { ...shown, standings: reply.answer?.standings };
  }

  /**
   * Draws the goals alone, for a board that has no estimate and so no advised turn.
   * @returns {Shown}
   */
  function showGoals() {
    const goals = drawGoals(searchGoals(body()), "Choose a goal");
    const text = goals
      ? `${goals.wording.headline} choose one for its orders.`
      : `What can ${store.player} do this turn?`;
    return { verdict: { text } };
  }

  /**
   * Draws the chosen goal's turn if there is one, and otherwise the advice or the goals.
   * @returns {Shown}
   */
  function show() {
    const { goal } = question();
    const pause = paused(store, Boolean(goal));
    if (pause) return pause;
    const reply = goal && askGoal({ ...body(), ...goal });
    if (reply && !reply.why) {
      back.hidden = false;
      const shown = showTurn(reply, { cancel: dropGoal, hasAim: !goal.no_attack });
      return { ...shown, selected: goal.take ?? [] };
    }
    // An edit may have taken away what the goal was about. The rest is still of use.
    lapsed.hidden = !reply;
    fill(lapsed, reply && translate(`That goal is set aside. ${reply.why}`));
    if (!choicesOf(store)) return { verdict: { text: store.board.why ?? PLANNING } };
    return paused(store) ?? (store.board.answer?.no_estimate ? showGoals() : showAdvice());
  }

  /**
   * Answers a click on one of the player's own territories, which can be kept but not taken.
   * @param {string} name
   */
  function offerToKeep(name) {
    const own = `${translate(name)} is ${store.player}'s own.`;
    if (store.board.answer?.no_estimate) return toast(`${own} Choose a territory to take.`);
    const label = landToKeep(store).includes(name) ? "Stop keeping it" : "Keep it safe";
    toast(own, { label, run: () => toggleKeeping(store, name) });
  }

  return {
    choose(name) {
      if (isOwn(store, name)) return offerToKeep(name);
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
      fill(back, store.board.answer?.no_estimate ? "All goals" : "Back to the advised turn");
      byId("hold").hidden = Boolean(paused(store));
      // Whatever is drawn shows itself.
      for (const part of [box, keepBox, othersBox, goalsBox, lapsed, back]) part.hidden = true;
      return show();
    },
  };
}
