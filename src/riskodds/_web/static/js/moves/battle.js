/** The prompt for a battle: its odds, and then how it ended, or dice for the page to throw. */

/** @import { AdvisedBattle, BattleAnswer, EndingGroup } from "../answers.js" */
/** @import { Reply } from "../state/query.js" */
/** @import { Store } from "../store.js" */
/** @import { Move } from "../types.js" */
/** @import { Prompt } from "./controls.js" */
import { html, wholeNumber } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { hasCoach, isDealt } from "../state/playing.js";
import { singleTap } from "../taps.js";
import { toast } from "../toast.js";
import { actionButton, cancelButton, MAIN } from "./controls.js";
import { inTurn, pick, send } from "./play.js";

/**
 * Returns the prompt for the battle that has been picked.
 * @param {Store} store
 * @param {{source: string, target: string}} border
 * @param {Reply<BattleAnswer>} reply
 * @returns {Prompt}
 */
export function battlePrompt(store, { source, target }, reply) {
  const { work, look } = store.state;
  const [attackers, defenders] = [source, target].map(
    (name) => holdingOf(work.scenario, name).armies,
  );
  const [from, to] = [source, target].map(translator(store));
  const showsOdds = !isDealt(work) || hasCoach(store.state);
  const odds = showsOdds && reply.fresh ? reply.answer : null;
  const say = [
    html("b", {}, `${from} ${attackers} attacks ${to} ${defenders}.`),
    odds && ` It wins ${odds.win.text}.`,
    reply.why && ` ${reply.why}`,
  ];
  /** @type {Prompt["shown"]} */
  const shown = { arrows: [{ source, target, kind: "attack" }], lit: [source, target] };
  const prompt = { kind: "battle", say, shown };
  if (look.picked.asks === "ending")
    return { ...prompt, kind: "ending", ...endingForm(store, source, target) };
  const foot = diceButtons(store, source, target);
  if (isDealt(work) || !defenders) {
    const wins = html("span", { class: "won", "--size": reply.answer?.win.chance ?? 0 });
    const controls = [showsOdds && html("span", { class: "split" }, wins)];
    return { ...prompt, controls, foot: [cancelButton(store), ...foot] };
  }
  const groups = (look.picked.isAdvised && look.advisedBattle?.groups) || odds?.groups || [];
  const another = () => pick(store, { ...look.picked, asks: "ending" });
  return {
    ...prompt,
    controls: groups.map((group) => endingRow(store, source, target, group)),
    foot: [cancelButton(store), actionButton("Other…", another), ...foot],
  };
}

/**
 * Returns the advice's battle if it is this one, since its rule for moving in then applies.
 * @type {(battle: AdvisedBattle | null | undefined, source: string, target: string) => AdvisedBattle | null}
 */
export const ifSameBattle = (battle, source, target) =>
  battle?.source === source && battle.target === target ? battle : null;

/**
 * Makes an attack, unless a press just before this one has ended its battle.
 * @type {(store: Store, attack: Move) => void}
 */
function fight(store, attack) {
  inTurn(store, ({ attacks }) => {
    const { source, target } = store.state.look.picked;
    const isStillOn = source === attack.source && target === attack.target;
    return isStillOn && attacks?.[`${source}`] && send(store, [attack]);
  });
}

/** @type {(store: Store, source: string, target: string) => HTMLElement[]} */
function diceButtons(store, source, target) {
  const attack = { move: "attack", source, target };
  const border = { "data-moves": JSON.stringify(attack) };
  /** @param {string} label */
  const toTheEnd = (label) =>
    actionButton(label, () => fight(store, attack), { ...MAIN, ...border });
  if (!holdingOf(store.scenario, target).armies) return [toTheEnd("Walk in")];
  const rollOnce = singleTap(() => fight(store, { ...attack, rolls: 1 }), "one roll");
  const isBlitz = store.scenario.rules.dice === store.catalogue.dice.balanced;
  return [
    html("button", { onclick: rollOnce, ...border }, "Roll once"),
    toTheEnd(isBlitz ? "Blitz" : "Roll it out"),
  ];
}

/** @type {(store: Store, source: string, target: string, group: EndingGroup) => HTMLElement} */
function endingRow(store, source, target, { kind, short_heading, heading, endings }) {
  const buttons = endings.map(({ label, left, text }) => {
    const attack = { move: "attack", source, target, result: left };
    return actionButton(label, () => fight(store, attack), {
      "aria-label": `${heading} ${label}`,
      "data-moves": JSON.stringify(attack),
      title: `${heading} ${label} (${text})`,
    });
  });
  const title = html("small", { "aria-hidden": "true" }, short_heading);
  return html("div", { class: `endings ${kind}` }, title, ...buttons);
}

/**
 * Returns the fields for an ending that has no button, such as that of a battle that was broken off.
 * @type {(store: Store, source: string, target: string) => Pick<Prompt, "controls" | "foot">}
 */
function endingForm(store, source, target) {
  const [attackers, defenders] = [{ "data-first": "" }, {}].map((marks) =>
    html("input", { inputmode: "numeric", autocomplete: "off", ...marks }),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const result = [attackers, defenders].flatMap((field) => wholeNumber(field) ?? []);
    if (result.length === 2) fight(store, { move: "attack", source, target, result });
    else toast("Give both counts, before anyone moves in.");
  };
  const form = html(
    "form",
    { id: "ending-form", class: "grid", onsubmit, "data-moves": JSON.stringify([source, target]) },
    html("label", {}, "Attackers left", attackers),
    html("label", {}, "Defenders left", defenders),
  );
  return {
    controls: [form],
    foot: [
      actionButton("Back", () => pick(store, { ...store.state.look.picked, asks: undefined })),
      html("button", { class: "primary", form: "ending-form" }, "It ended so"),
    ],
  };
}
