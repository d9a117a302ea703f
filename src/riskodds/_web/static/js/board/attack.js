/** Drawing an attack, territory by territory. The server says which steps are legal. */

/** @import { Store } from "../store.js" */
import { stageRow } from "../charts.js";
import { button, byId, fill, find, html } from "../dom.js";
import { holdingOf } from "../edits.js";
import { needsBox } from "../needs.js";
import { ask } from "../server.js";
import { explain, toast } from "../toast.js";

const MOST_CHIPS = 14;

/**
 * @param {Store} store
 * @param {(index: number) => void} openStage
 * @param {() => void} focusMap
 */
export function attackPanel(store, openStage, focusMap) {
  const discard = find("#discard", HTMLDialogElement);
  const askNeeds = needsBox("board-needs");
  // Each click waits for the one before, since its legality depends on it.
  let queue = Promise.resolve();
  /** @param {() => unknown} action */
  const inTurn = (action) => {
    queue = queue.then(action).then(() => {}, explain);
  };
  /** @param {string[]} path */
  const setPath = (path) => store.edit({ ...store.scenario, path });
  const takeBack = () => inTurn(() => setPath(store.scenario.path.slice(0, -1)));

  /** @param {string} target */
  async function extend(target) {
    const { scenario } = store;
    const { path } = scenario;
    if (store.fresh && store.answer?.targets.includes(target)) return setPath([...path, target]);
    const answer = await ask("step", { scenario, target });
    if (answer.why_not) toast(answer.why_not, wayOut(target));
    else if (store.scenario === scenario) setPath(answer.path);
  }

  /** @param {string} target What else a refused click may have meant. */
  function wayOut(target) {
    const { path } = store.scenario;
    const place = path.indexOf(target);
    if (place > 0) return { label: "Show its table", run: () => openStage(place - 1) };
    if (place === 0 || !holdingOf(store.scenario, target).armies) return undefined;
    const label =
      path.length > 1
        ? `Discard the path and start from ${target}`
        : `Start from ${target} instead`;
    return { label, run: () => setPath([target]) };
  }

  function restart() {
    setPath([]);
    focusMap(); // The button that had the focus is now disabled.
  }

  button("back").addEventListener("click", takeBack);
  button("restart").addEventListener("click", () => {
    discard.returnValue = "";
    if (store.scenario.path.length > 1) discard.showModal();
    else restart();
  });
  discard.addEventListener("close", () => discard.returnValue === "yes" && restart());

  /** @param {string} target */
  const choose = (target) => inTurn(() => extend(target));

  return {
    choose,
    selected: () => store.scenario.path.slice(0, 1),

    /** @type {(name: string, key: string) => boolean} */
    press(_name, key) {
      if (key === "Backspace") takeBack();
      return key === "Backspace";
    },

    draw() {
      const { path, rules, tactics } = store.scenario;
      button("back").disabled = button("restart").disabled = !path.length;
      if (!store.fresh || !store.answer) return;
      const { targets, odds } = store.answer;
      const hints = path.length
        ? [`Next, from ${path.at(-1)}:`, `There is nothing left to attack from ${path.at(-1)}.`]
        : ["Choose the territory to attack from.", "Put some armies on the board first."];
      fill(byId("attack-hint"), hints[targets.length ? 0 : 1]);
      const offered = path.length || targets.length <= MOST_CHIPS ? targets : [];
      fill(
        byId("targets"),
        ...offered.map((name) => html("button", { onclick: () => choose(name) }, name)),
      );
      fill(
        byId("stages"),
        ...(odds?.stages ?? []).map((stage, index) => stageRow(stage, () => openStage(index))),
      );
      const defenders = path.slice(1).map((name) => {
        const { armies, modifiers } = holdingOf(store.scenario, name);
        return { name, defenders: armies, modifiers };
      });
      askNeeds(odds && { defenders, rules, tactics });
    },
  };
}
