/** The quick battle: a few numbers and no board, kept current roll by roll. */

/** @import { Answers, Quick } from "./answers.js" */
/** @import { Reply } from "./state/query.js" */
/** @import { Store } from "./store.js" */
/** @import { Work } from "./types.js" */
/** @import { Verdict } from "./verdict.js" */
import { armiesForm } from "./armies.js";
import { endingsChart, stageRow } from "./charts.js";
import { button, byId, fill, html, setDisabled, table } from "./dom.js";
import { needsBox } from "./needs.js";
import { rulesBox } from "./rules.js";
import { finished, lastRoll, rolled, takenBack, withoutModifiers } from "./state/fight.js";
import { UNASKED } from "./state/query.js";
import { singleTap } from "./taps.js";
import { toast, WORKING } from "./toast.js";
import { verdict } from "./verdict.js";

const BLITZ_WAIT_MS = 150;

/**
 * Sets up the view, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function quickView(store) {
  const say = verdict("quick", store);
  const drawArmies = armiesForm(store);
  const drawRules = rulesBox("quick-rules", store);
  const drawNeeds = needsBox("quick-needs", store);
  const [askOdds, askLuck] = [store.query("quick"), store.query("luck")];
  const askBlitz = store.query("blitz", BLITZ_WAIT_MS);

  /** Returns the fight and its rules. A modifier that is in both counts once. */
  function inView() {
    const { rules, tactics } = store.ruled.scenario;
    return { fight: withoutModifiers(store.state.work.fight, rules.modifiers), rules, tactics };
  }

  /** @returns {Reply<Quick>} */
  function odds() {
    const { fight, rules, tactics } = inView();
    const { stacks, stages } = fight;
    const last = lastRoll(fight);
    return last?.movedIn ? UNASKED : askOdds({ stacks, stages, rules, tactics, lead: last?.stack });
  }

  /** Returns the rules of the battle in hand, with its territory's modifiers. */
  function localRules() {
    const { fight, rules } = inView();
    return { ...rules, modifiers: [...rules.modifiers, ...fight.stages[0].modifiers] };
  }

  /** @type {{labels: string[], work: Work} | null} Presses that wait for the odds of `work`. */
  let pressed = null;

  /** @param {string} label */
  function press(label) {
    const { work } = store.state;
    pressed = { labels: [...(pressed?.work === work ? pressed.labels : []), label], work };
    recordNext();
  }

  /**
   * Enters the next roll that was pressed, once the odds are fresh. An old answer's roll would
   * count from armies that have already fallen.
   */
  function recordNext() {
    const { answer, fresh } = odds();
    if (!pressed || !fresh) return;
    const { work } = pressed;
    const [label, ...labels] = pressed.labels;
    const roll =
      work === store.state.work && answer?.rolls.find((offered) => offered.label === label);
    pressed = null;
    if (!answer || !roll) return toast(`“${label}” was not counted: the battle has moved on.`);
    const byHand = { ...localRules(), dice: store.catalogue.dice.fair };
    store.edit({ fight: rolled(work.fight, answer.stack, roll, byHand) });
    if (labels.length) pressed = { labels, work: store.state.work };
    recordNext();
  }

  /** @param {Reply<Quick>} reply */
  function drawRolls({ answer, fresh }) {
    const buttons = (answer?.rolls ?? []).map(({ kind, label, text }) =>
      html(
        "button",
        { class: kind, onclick: singleTap(() => press(label), label) },
        label.replace(/ (?=\d)/g, "\u00a0"),
        html("small", {}, ` ${text}`),
      ),
    );
    const none = html("p", { class: "hint" }, fresh ? "There is no roll to make." : WORKING);
    fill(byId("quick-rolls"), ...(buttons.length ? buttons : [none]));
    // A drawing must not change the state.
    if (pressed && fresh) queueMicrotask(recordNext);
  }

  function drawLuck() {
    const battle = finished(store.state.work.fight);
    const { answer, fresh, why } = battle?.rules ? askLuck(battle) : UNASKED;
    const unjudged =
      "The rules or tactics changed the dice in this battle, so its luck is not judged.";
    const text = battle && !battle.rules ? unjudged : fresh && (answer?.sentence ?? why);
    fill(byId("quick-luck"), text);
  }

  const takeBack = () => store.edit({ fight: takenBack(store.state.work.fight) });
  // A last roll brings this button up under the finger.
  button("quick-back").addEventListener("click", singleTap(takeBack, "back"));

  return () => {
    const { fight, rules, tactics } = inView();
    const { stacks, stages } = fight;
    const reply = odds();
    const { answer, fresh } = reply;
    const isAssault = stacks.length > 1;
    const movedIn = lastRoll(fight)?.movedIn;
    const rolling = isAssault && fresh && answer?.rolls.length ? answer.stack : undefined;

    say({ ...(movedIn ? taken(movedIn) : headline(reply)), tactics: !isAssault, fight: true });
    drawArmies(rolling);
    drawRules();
    byId("quick-rules").classList.toggle("all-out", isAssault);
    fill(byId("quick-counting"), answer?.counting);
    fill(byId("quick-turn"), rolling !== undefined && `For the stack of ${stacks[rolling]}`);
    fill(byId("quick-replies"), answer?.replies);
    byId("quick-replies").hidden = !answer?.replies;
    drawRolls(reply);
    drawLuck();
    setDisabled(button("quick-back"), !fight.rolls.length);
    drawEndings(answer?.over ? null : answer);
    for (const id of ["counting", "replies", "rolls", "endings"])
      byId(`quick-${id}`).classList.toggle("stale", !fresh);

    drawNeeds(answer && !isAssault ? { defenders: stages, rules, tactics } : null);
    const [attackers] = stacks;
    const { defenders } = stages[0];
    const isOneBattle = !isAssault && stages.length === 1 && defenders && answer?.rolls.length;
    // A blitz shows no dice for a defender to reply to.
    const canBlitz = isOneBattle && !answer.replies;
    drawBlitz(
      canBlitz ? askBlitz({ attackers, defenders, rules: localRules(), tactics }) : UNASKED,
    );
  };
}

/** @type {(movedIn: number) => Verdict} */
const taken = (movedIn) => ({
  figure: "Won",
  text: `The territory is taken. Add another to go on with ${movedIn}.`,
});

/** @type {(reply: Reply<Quick>) => Verdict} */
const headline = ({ answer, fresh, why }) => ({
  figure: answer?.over?.word ?? answer?.win.text,
  text: answer?.over?.sentence ?? answer?.sentence ?? why ?? WORKING,
  stale: !fresh,
});

/**
 * Draws how the next battle may end, and each stage if there is a path.
 * @param {Quick | null} odds
 */
function drawEndings(odds) {
  const card = byId("quick-endings");
  if (!odds) return fill(card);
  const { stages, bars, losses, stops } = odds;
  const isAssault = stages.length === 0;
  const isPath = stages.length > 1;
  let subject = "it";
  let scope = "";
  if (isAssault) {
    subject = "this stack's battle";
    scope = ", over all the stacks";
  } else if (isPath) {
    subject = "the first battle";
    scope = ", over the whole path";
  }
  fill(
    card,
    html("h2", {}, `How ${subject} ends`),
    endingsChart(bars, card),
    html("p", { class: "hint" }, `${losses}${scope}.`),
    isPath &&
      html(
        "ol",
        { class: "stages", "aria-label": "Stages" },
        ...stages.map((stage) => stageRow(stage)),
      ),
    isPath && stops && html("p", { class: "hint" }, stops),
  );
}

/**
 * Draws whether to roll or to blitz, for a single battle.
 * @param {Reply<Answers["blitz"]>} reply
 */
function drawBlitz({ answer, fresh, why }) {
  const card = byId("quick-blitz");
  card.classList.toggle("stale", !fresh);
  if (!answer && !why) return fill(card);
  const ways = answer?.ways ?? [];
  fill(
    card,
    html("h2", {}, "Roll or blitz? ", html("small", {}, "In RISK: Global Domination")),
    answer && html("p", {}, html("b", {}, answer.move)),
    ways.length > 0 && table([["Way of playing", "Chance"], ...ways], "Chance by way of playing"),
    html("p", { class: "hint" }, answer?.notes.join(" ") ?? why),
  );
}
