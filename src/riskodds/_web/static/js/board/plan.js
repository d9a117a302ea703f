/** Asking for the best plan, and for the best spread of a defence. */

/** @import { Store } from "../store.js" */
/** @import { Attack, Plan } from "../types.js" */
import { button, byId, fill, find, html, setOptions, table, wholeNumber } from "../dom.js";
import { holdingOf, ownersOf, withHolding } from "../edits.js";
import { recall, remember } from "../memory.js";
import { newest } from "../server.js";

const CHOSEN = JSON.stringify({ take: [] });

/**
 * @param {Store} store
 * @param {{redraw: () => void, showPlan: () => void, showPath: () => void}} host
 */
export function planPanel(store, host) {
  const player = find("#plan-player", HTMLSelectElement);
  const goal = find("#plan-goal", HTMLSelectElement);
  const reinforce = find("#plan-reinforce", HTMLInputElement);
  const result = byId("plan-result");
  /** @type {Plan | null} */
  let plan = null;
  /** @type {string[]} */
  let chosen = [];
  const kept = recall("plan");
  const ask = newest("plan", show, (why) => fill(result, problem(why)));

  /** @param {Plan} found */
  function show(found) {
    plan = found;
    result.replaceChildren();
    fill(
      result,
      html("p", { class: "hint" }, found.proof ?? found.sentence),
      found.placing && html("p", {}, found.placing),
      found.path && html("button", { onclick: () => adopt(found) }, "Use it as the current path"),
      html(
        "ol",
        { class: "stages", "aria-label": "Attacks, in order" },
        ...found.attacks.map(attackRow),
      ),
    );
    host.showPlan();
  }

  /** @param {Plan} found A plan is fought all out, with its new armies in place. */
  function adopt(found) {
    let scenario = { ...store.scenario, path: found.path ?? [], tactics: store.blank().tactics };
    for (const [name, armies] of Object.entries(found.reinforce)) {
      scenario = withHolding(scenario, name, { armies: holdingOf(scenario, name).armies + armies });
    }
    store.edit(scenario);
    host.showPath();
  }

  function forget() {
    plan = null;
    remember("plan", null);
    ask(null);
    fill(result);
  }

  store.on(["change"], forget);
  byId("plan-form").addEventListener("input", () => {
    forget();
    host.redraw();
  });
  byId("plan-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const armies = reinforce.value.trim() ? wholeNumber(reinforce) : 0;
    if (armies === null) return fill(result, problem("New armies must be a whole number."));
    remember("plan", {
      player: player.value,
      goal: goal.value,
      reinforce: reinforce.value,
      chosen,
    });
    fill(result, html("p", { class: "hint" }, "Searching…"));
    const aim = goal.value === CHOSEN ? { take: chosen } : JSON.parse(goal.value);
    ask({ scenario: store.scenario, player: player.value, reinforce: armies, ...aim });
  });
  defenceForm(store);

  return {
    plan: () => plan,
    selected: () => (goal.value === CHOSEN ? chosen : []),
    press: () => false,

    /** Ask again what was asked before a reload. The same question gets the same plan. */
    resume() {
      if (!kept) return;
      this.draw();
      [player.value, reinforce.value, chosen] = [kept.player, kept.reinforce, kept.chosen];
      this.draw();
      goal.value = kept.goal;
      button("plan-go").click();
    },

    /** @param {string} name */
    choose(name) {
      if (goal.value !== CHOSEN) chosen = [];
      chosen = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
      goal.value = CHOSEN;
      forget();
      host.redraw();
    },

    draw() {
      const { scenario, map } = store;
      const owners = ownersOf(scenario);
      chosen = chosen.filter((name) =>
        map.territories.some((territory) => territory.name === name),
      );
      setOptions(
        player,
        owners.map((name) => [name, name]),
        player.value || (holdingOf(scenario, scenario.path[0]).owner ?? ""),
      );
      /** @type {(aim: object, label: string) => [string, string]} */
      const option = (aim, label) => [JSON.stringify(aim), label];
      const goals = [
        ...map.continents.map(({ name }) => option({ continent: name }, `Take ${name}`)),
        ...owners
          .filter((name) => name !== player.value)
          .map((name) => option({ eliminate: name }, `Eliminate ${name}`)),
        option({ take: [] }, "Take territories I choose"),
      ];
      setOptions(goal, goals, goal.value);
      const choosing = chosen.length ? `To take: ${chosen.join(", ")}.` : "Choose them on the map.";
      fill(
        byId("plan-chosen"),
        owners.length ? goal.value === CHOSEN && choosing : "Put some armies on the board first.",
      );
      button("plan-go").disabled = !owners.length;
    },
  };
}

/** @param {string} why */
const problem = (why) => html("p", { class: "problem" }, why);

/** @type {(attack: Attack, index: number) => HTMLElement} */
function attackRow({ source, target, conquered, move_in, fork }, index) {
  const moves = fork?.map(([left, moved]) => html("span", {}, `${left} → ${moved} `));
  const usual = move_in === "all" || move_in === "any";
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("span", {}, `${index + 1}. ${source} → ${target}`),
      html("b", {}, conquered.text),
      !usual &&
        html(
          "small",
          {},
          moves ? "A fork. Attackers left → how many to move in:" : `Move in ${move_in}.`,
        ),
      moves && html("span", { class: "forks" }, ...moves),
    ),
  );
}

/** @param {Store} store */
function defenceForm(store) {
  const [form, result] = [byId("defend-form"), byId("defend-result")];
  const ask = newest(
    "defend",
    (answer) =>
      fill(result, table(answer.table, "Spreads"), html("p", { class: "hint" }, answer.proof)),
    (why) => fill(result, problem(why)),
  );
  store.on(["change"], () => {
    ask(null);
    fill(result);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const numbers = [...form.querySelectorAll("input")].map((input) => [
      input.name,
      wholeNumber(input),
    ]);
    if (numbers.some(([, number]) => number === null))
      return fill(result, problem("Give three whole numbers."));
    fill(result, html("p", { class: "hint" }, "Searching…"));
    ask({ ...Object.fromEntries(numbers), rules: store.scenario.rules });
  });
}
