/** The advice in Turn: the advised turn with the others beneath it, or a chosen goal's orders. */

/** @import { GoalsAnswer, TurnAnswer } from "../answers.js" */
/** @import { Shown } from "../board/view.js" */
/** @import { Suggestion } from "../moves/advised.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
import { button, byId, fill } from "../dom.js";
import { advisedMoveIn } from "../moves/advised.js";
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

/** @typedef {Shown & {suggestion?: Suggestion}} Advice What the map and the move bar show of it. */

const PLANNING = "Planning the turn…";

/**
 * Returns the means to draw the advice, and to choose a territory for it to take or to keep.
 * @param {Store} store
 */
export function adviceBox(store) {
  const askAdvice = search(store, "turn", { is_draft: true });
  const askGoal = search(store, "turn");
  const searchGoals = search(store, "goals");
  // After the advised turn the goals come at once, from its analysis, and so need no first answer.
  const askGoals = store.query("goals");
  const box = byId("turn-result");
  const goalsBox = byId("turn-goals");
  const keepBox = byId("keeps");
  const othersBox = byId("turn-others");
  const lapsed = byId("turn-lapsed");
  const back = button("turn-back");
  const drawDefence = defenceForm(store);
  const question = () => store.state.work.question;
  const body = () => ({ ...asked(store), reinforce: question().reinforce });
  const stop = () => store.look({ showsAdvice: false, isChoosingLand: false });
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
   * @param {{cancel: () => void, hasAim: boolean}} options One with no aim may make no attack.
   * @returns {Advice}
   */
  function showTurn(reply, { cancel, hasAim }) {
    box.hidden = false;
    const drawn = (/** @type {TurnAnswer} */ answer) =>
      orderList(store, answer, reply.isUnfinished);
    const turn = drawSearch(box, reply, PLANNING, drawn, cancel);
    if (reply.why) return { verdict: { text: reply.why } };
    const isSearching = !turn || reply.isUnfinished;
    // A first answer may yet change, so its move is not offered.
    const suggestion = isSearching ? { isSearching } : { next: turn.next };
    if (!turn) return { verdict: { text: PLANNING }, suggestion, awaitsStandings: true };
    const figure = turn.orders.length || hasAim ? turn.win.text : "No attack";
    const soFarLabel = reply.isUnfinished && { short_headline: "Who wins? (so far)" };
    return {
      ...turnShown(turn),
      verdict: soFar(reply, turn.wording.headline, figure),
      standings: turn.standings && { ...turn.standings, ...soFarLabel },
      suggestion,
    };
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
      stop,
    );
  }

  /**
   * Draws the advised turn and then the other choices, and returns what the map shows.
   * @returns {Advice}
   */
  function showAdvice() {
    const keep = landToKeep(store);
    const reply = askAdvice({ ...body(), keep: keep.length ? keep : undefined });
    const cancel = keep.length ? () => store.editQuestion({ keep: [] }) : stop;
    const shown = showTurn(reply, { cancel, hasAim: false });
    // The rest waits for the turn above it, which would push it about as it changed.
    if (!reply.fresh || reply.isUnfinished) return shown;
    keepBox.hidden = false;
    drawKeeps(store);
    const alternatives = reply.answer?.wording.alternatives ?? [];
    othersBox.hidden = alternatives.length === 0;
    fill(othersBox, ...alternativeList(store, alternatives));
    drawGoals({ ...askGoals(body()), draft: null, isUnfinished: false }, "Or go for a goal");
    return { ...shown, isAnalysed: keep.length === 0 && question().reinforce === null };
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
   * @returns {Advice}
   */
  function show() {
    const { goal } = question();
    const pause = paused(store, !advisedMoveIn(store));
    if (pause) return pause;
    const reply = goal && askGoal({ ...body(), ...goal });
    if (reply && !reply.why) {
      back.hidden = false;
      const shown = showTurn(reply, { cancel: dropGoal, hasAim: !goal.no_attack });
      return { ...shown, selected: goal.take ?? [], follows: !store.state.look.isChoosingLand };
    }
    // An edit may have taken away what the goal was about. The rest is still of use.
    lapsed.hidden = !reply;
    fill(lapsed, reply && translate(`That goal is set aside. ${reply.why}`));
    if (!choicesOf(store)) return { verdict: { text: store.board.why ?? PLANNING } };
    return store.board.answer?.no_estimate ? showGoals() : showAdvice();
  }

  return {
    /** @param {string} name */
    choose(name) {
      if (!isOwn(store, name)) store.editQuestion({ goal: toggled(question().goal, name) });
      else if (!store.board.answer?.no_estimate) toggleKeeping(store, name);
      else toast(`${translate(name)} is ${store.player}'s own. Choose a territory to take.`);
    },

    /** @type {(isWanted: boolean) => Advice} */
    draw(isWanted) {
      byId("advice").hidden = !isWanted;
      if (!isWanted) return {};
      drawDefence();
      fill(back, store.board.answer?.no_estimate ? "All goals" : "Back to the advised turn");
      byId("hold").hidden = Boolean(paused(store));
      // Whatever is drawn shows itself.
      for (const part of [box, keepBox, othersBox, goalsBox, lapsed, back]) part.hidden = true;
      return show();
    },
  };
}
