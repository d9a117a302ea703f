/** The quick battle: two numbers and no board, kept current roll by roll. */

/** @import { Store } from "./store.js" */
/** @import { Bar, Odds, Part } from "./types.js" */
import { endingsChart, stageRow } from "./charts.js";
import { button, byId, fill, html, setNumber, table, wholeNumber } from "./dom.js";
import { recall, remember } from "./memory.js";
import { needsBox } from "./needs.js";
import { rulesBox } from "./rules.js";
import { newest } from "./server.js";
import { verdict } from "./verdict.js";

/**
 * @typedef {Part & {left: [number, number], moved_in: number | null}} Roll
 * @typedef {object} Fight
 * @property {number[]} armies The attackers, then the defenders of each territory.
 * @property {number[]} [began] Both sides before the first roll of the battle in hand.
 * @property {number[]} [fought] A battle as it began and as it now stands, for its luck.
 * @property {number | null} [movedIn] Those who go on, if the last territory has just been taken.
 * @property {Omit<Fight, "past">[]} [past] The fight before each roll.
 */

const MOST_TAKE_BACKS = 200;

/**
 * @param {Store} store
 * @returns {() => void} Brings the view up to date.
 */
export function quickView(store) {
  /** @type {Fight} */
  let fight = recall("fight", true) ?? { armies: [20, 10] };
  /** @type {Roll[]} */
  let rolls = [];
  const view = byId("quick-view");
  const say = verdict("quick");
  const askNeeds = needsBox("quick-needs");
  const askOdds = newest("quick", drawOdds, (why) => {
    view.classList.remove("stale");
    say(why);
    for (const id of ["chart", "rolls", "stages", "losses", "counting"]) fill(byId(`quick-${id}`));
  });
  const askLuck = newest(
    "luck",
    ({ sentence }) => fill(byId("quick-luck"), sentence),
    () => fill(byId("quick-luck")),
  );
  const askBlitz = newest(
    "blitz",
    drawBlitz,
    (why) => fill(byId("quick-blitz"), blitzTitle(), html("p", { class: "hint" }, why)),
    150,
  );

  /** @param {Fight} next */
  function change(next) {
    fight = next;
    remember("fight", fight, true);
    update();
  }

  /** @param {number[]} armies */
  const retype = (armies) => change({ armies, past: fight.past });

  /** @param {number} index */
  function rolled(index) {
    // A second click before the answer would count from armies that have already fallen.
    if (view.classList.contains("stale")) return;
    const { left, moved_in } = rolls[index];
    const began = fight.began ?? fight.armies.slice(0, 2);
    const rest = fight.armies.slice(2);
    const next =
      moved_in && rest.length
        ? { armies: [moved_in, ...rest] }
        : { armies: [...left, ...rest], began, movedIn: moved_in };
    const { past = [], ...before } = fight;
    change({
      ...next,
      fought: [...began, ...left],
      past: [...past, before].slice(-MOST_TAKE_BACKS),
    });
  }

  /** @param {number} index */
  function stepper(index) {
    const name = index ? `Defenders${index > 1 ? ` ${index}` : ""}` : "Attackers";
    /** @param {number} armies */
    const set = (armies) => retype(fight.armies.with(index, Math.max(armies, index ? 0 : 1)));
    /** @type {(step: number, sign: string, words: string) => HTMLElement} */
    const nudge = (step, sign, words) =>
      html(
        "button",
        { "aria-label": `${name}: ${words}`, onclick: () => set(fight.armies[index] + step) },
        sign,
      );
    const input = html("input", {
      id: `quick-${index}`,
      inputmode: "numeric",
      autocomplete: "off",
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("blur", () => setTimeout(drawArmies));
    input.addEventListener("input", () => {
      const armies = wholeNumber(input);
      if (armies !== null) retype(fight.armies.with(index, armies));
    });
    const controls = html(
      "div",
      { class: "stepper" },
      nudge(-1, "−", "one fewer"),
      input,
      nudge(1, "+", "one more"),
    );
    return html("div", { class: "field" }, html("label", { for: input.id }, name), controls);
  }

  function drawArmies() {
    const box = byId("quick-armies");
    while (box.children.length > fight.armies.length) box.lastElementChild?.remove();
    while (box.children.length < fight.armies.length) box.append(stepper(box.children.length));
    for (const [index, input] of box.querySelectorAll("input").entries())
      setNumber(input, fight.armies[index]);
    button("quick-remove").disabled = fight.armies.length <= 2;
    button("quick-back").disabled = !fight.past?.length;
  }

  /** @param {Odds & {bars: Bar[], rolls: Roll[]}} odds */
  function drawOdds(odds) {
    view.classList.remove("stale");
    rolls = odds.rolls;
    const path = odds.stages.length > 1;
    const taken = fight.movedIn;
    say(
      taken ? `The territory is taken. Add another to go on with ${taken}.` : odds.sentence,
      taken ? "" : odds.win.text,
    );
    fill(byId("quick-counting"), !taken && odds.counting);
    fill(byId("quick-title"), path ? "How the first battle ends" : "How it ends");
    fill(byId("quick-chart"), endingsChart(odds.bars, byId("quick-title").clientWidth));
    fill(byId("quick-losses"), `${odds.losses}${path ? ", over the whole path" : ""}.`);
    fill(byId("quick-stages"), ...(path ? odds.stages.map((stage) => stageRow(stage)) : []));
    const buttons = rolls.map(({ kind, label, text }, index) =>
      html(
        "button",
        { class: kind, onclick: () => rolled(index) },
        label.replace(/ (?=\d)/g, "\u00a0"),
        html("small", {}, ` ${text}`),
      ),
    );
    fill(
      byId("quick-rolls"),
      ...buttons,
      !rolls.length && html("p", { class: "hint" }, "There is no roll to make."),
    );
  }

  function update() {
    const { rules, tactics } = store.scenario;
    const [attackers, ...defenders] = fight.armies;
    view.classList.add("stale");
    drawArmies();
    askOdds({ attackers, defenders, rules, tactics });
    askNeeds(fight.movedIn ? null : { defenders, rules, tactics });
    const single = defenders.length === 1 && defenders[0] > 0 && attackers > 1;
    askBlitz(single ? { attackers, defenders: defenders[0], rules } : null);
    if (!single) fill(byId("quick-blitz"));
    const [a, d, attackers_left, defenders_left] = fight.fought ?? [];
    const byHand = { ...rules, dice: store.catalogue.dice.fair };
    const over = defenders_left === 0 || attackers_left === 1;
    if (!over) fill(byId("quick-luck"));
    askLuck(
      over ? { attackers: a, defenders: d, attackers_left, defenders_left, rules: byHand } : null,
    );
  }

  rulesBox("quick-rules", store);
  button("quick-add").addEventListener("click", () => {
    retype(fight.movedIn ? [fight.movedIn, 1] : [...fight.armies, 1]);
    byId(`quick-${fight.armies.length - 1}`).focus();
  });
  button("quick-remove").addEventListener("click", () => retype(fight.armies.slice(0, -1)));
  button("quick-back").addEventListener("click", () => {
    const past = fight.past ?? [];
    change({ ...past[past.length - 1], past: past.slice(0, -1) });
  });
  return update;
}

const blitzTitle = () =>
  html("h2", {}, "Roll or blitz? ", html("small", {}, "In RISK: Global Domination"));

/** @param {{move: string, ways: string[][], notes: string[]}} advice */
function drawBlitz({ move, ways, notes }) {
  fill(
    byId("quick-blitz"),
    blitzTitle(),
    html("p", {}, html("b", {}, move)),
    table([["Way of playing", "Chance"], ...ways], "Chance by way of playing"),
    html("p", { class: "hint" }, notes.join(" ")),
  );
}
