/** Luck alone, where there is no board to review: in one battle, or over a table of them. */

/** @import { Answers, Bar, Luck } from "../answers.js" */
/** @import { Reply } from "../state/query.js" */
/** @import { Store } from "../store.js" */
/** @import { Work } from "../types.js" */
import { endingsChart } from "../charts.js";
import { copy } from "../clipboard.js";
import { button, byId, fill, find, html, table, wholeNumber } from "../dom.js";
import { rulesBox } from "../rules.js";
import { UNASKED } from "../state/query.js";
import { NOT_READY, toast } from "../toast.js";
import { verdict } from "../verdict.js";
import { luckChart } from "./lines.js";

const FIELDS = ["attackers", "defenders", "attackers_left", "defenders_left"];
const HINT = "Was it the dice, or the play? Review a whole game, or judge one battle.";

/**
 * Sets up the sheet, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function luckSheet(store) {
  const say = verdict("luck", store);
  const drawRules = rulesBox("luck-rules", store, ".tactic");
  const inputs = FIELDS.map((name) => find(`#luck-form [name=${name}]`, HTMLInputElement));
  const [askBattle, askGame] = [store.query("luck"), store.query("luck")];
  const askEndings = store.query("endings");
  const [endings, game] = [byId("luck-endings"), byId("luck-log")];
  /** @type {Work["luck"]["log"]} Only so that a new one is scrolled to once. */
  let logInView = null;

  /** @type {(change: Partial<Work["luck"]>, run?: string) => void} */
  const edit = (change, run) => store.edit({ luck: { ...store.state.work.luck, ...change } }, run);

  /**
   * Enters the ending that a bar stands for as what really happened.
   * @param {Bar} bar
   */
  function choose({ ending }) {
    if (endings.matches(".stale")) toast(NOT_READY);
    else if (!ending) toast("That bar holds several endings. Type the armies left instead.");
    else edit({ typed: [...store.state.work.luck.typed.slice(0, 2), ...ending.map(String)] });
  }

  /**
   * @param {Reply<Answers["endings"]>} reply
   * @param {(number | null)[]} left
   * @param {string | undefined} footnote
   */
  function drawEndings({ answer, fresh }, left, footnote) {
    endings.classList.toggle("stale", !fresh);
    if (!answer) return fill(endings);
    const chosen = answer.bars.findIndex(({ ending }) => String(ending) === String(left));
    fill(
      endings,
      html("h2", {}, "Pick what really happened"),
      endingsChart(answer.bars, endings, { chosen, choose }),
      html("p", { class: "hint" }, footnote),
    );
  }

  /**
   * @param {Reply<Luck>} reply
   * @param {boolean} isHeadline Whether its sentence is already at the top of the view.
   */
  function drawGame({ answer, fresh, why }, isHeadline) {
    game.classList.toggle("stale", !fresh);
    if (!answer) return fill(game, why && html("p", { class: "problem" }, why));
    const { sentence, players, extremes, lines, footnote } = answer;
    const onclick = () => (game.matches(".stale") ? toast(NOT_READY) : copy(sentence));
    fill(
      game,
      !isHeadline && html("p", {}, html("b", {}, sentence)),
      table(players, "Luck by player"),
      luckChart(lines),
      ...extremes.map((line) => html("p", {}, line)),
      html("p", { class: "hint" }, footnote),
      !isHeadline && html("button", { onclick }, "Copy the verdict"),
    );
  }

  for (const input of inputs) {
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () =>
      edit({ typed: inputs.map(({ value }) => value) }, input.name),
    );
  }
  button("luck-close").addEventListener("click", () => edit({ log: null }));

  return () => {
    const { typed, log } = store.state.work.luck;
    const { rules } = store.ruled.scenario;
    for (const [index, input] of inputs.entries())
      if (input.value !== typed[index]) input.value = typed[index];
    const numbers = inputs.map(wholeNumber);
    const [attackers, defenders, ...left] = numbers;
    const hasBegun = attackers !== null && defenders !== null;
    const hasEnded = !numbers.includes(null);
    const armies = Object.fromEntries(FIELDS.map((name, index) => [name, numbers[index]]));

    const endingsReply = hasBegun ? askEndings({ attackers, defenders, rules }) : UNASKED;
    const battle = hasEnded ? askBattle({ ...armies, rules }) : UNASKED;
    const gameReply = log ? naming(log.name, askGame({ log: log.text, rules })) : UNASKED;
    const headline = hasEnded || endingsReply.why ? battle : gameReply;
    const { answer, fresh, why } = headline;
    const text = answer?.sentence ?? why ?? endingsReply.why ?? HINT;
    say({ figure: answer?.percentile, text, stale: !fresh });
    drawRules();
    drawEndings(endingsReply, left, battle.answer?.footnote);
    drawGame(gameReply, headline === gameReply);

    fill(byId("luck-name"), log?.name);
    if (!log && button("luck-close").matches(":focus")) button("review-open").focus();
    byId("luck-game").hidden = !log;
    if (!gameReply.fresh || log === logInView) return;
    logInView = log;
    // An open log's card comes first.
    if (log) byId("luck-sheet").scrollTo(0, 0);
  };
}

/**
 * Returns the reply with the file's name in any refusal, since the server knows a file only as
 * "log".
 * @type {(name: string, reply: Reply<Luck>) => Reply<Luck>}
 */
const naming = (name, reply) => ({ ...reply, why: reply.why?.replace(/^log/, () => name) ?? null });
