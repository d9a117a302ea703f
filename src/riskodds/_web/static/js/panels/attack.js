/** Drawing an attack, territory by territory. The server says which steps are legal. */

/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { defence, stageRow } from "../charts.js";
import { button, byId, fill, find, html, setDisabled } from "../dom.js";
import { place, translator } from "../names.js";
import { needsBox } from "../needs.js";
import { ask } from "../server.js";
import { holdingOf, ownersOf, withHolding } from "../state/edits.js";
import { singleTap } from "../taps.js";
import { explain, toast, WORKING } from "../toast.js";
import { unenteredForm } from "./unentered.js";

const MOST_CHIPS = 14;

/**
 * Returns the path, without any end of it that an edit has made illegal.
 * @param {Store} store
 */
function legalPath({ scenario, board: { answer } }) {
  const isCutShort = answer?.notice && String(scenario.path).startsWith(String(answer.path));
  return isCutShort ? answer.path : scenario.path;
}

/**
 * Returns the path's arrows, pies and odds, which show while setting up too.
 * @param {Store} store
 * @returns {Shown}
 */
export function pathShown(store) {
  const path = legalPath(store);
  const { answer, fresh, why } = store.board;
  const text = answer?.odds?.sentence ?? answer?.problem ?? why ?? nextStep(store);
  // Until the answer comes, the pies of the stages that are still on the path stay, dimmed.
  const stages = (answer?.odds?.stages ?? []).filter(({ name }, index) => path[index + 1] === name);
  return {
    stages,
    written: stages.map(
      (stage, index) =>
        `${index + 1}. ${stage.name} (${defence(stage)}): ${stage.conquered.text} conquered.`,
    ),
    arrows: path.slice(1).map((target, index) => ({ source: path[index], target, kind: "attack" })),
    verdict: { text, figure: answer?.odds?.win.text, stale: !fresh, tactics: true },
  };
}

/**
 * Returns the Attack panel, in which each click on the map adds a territory to the path.
 * @param {Store} store
 * @returns {Panel}
 */
export function attackPanel(store) {
  const discard = find("#discard", HTMLDialogElement);
  const drawNeeds = needsBox("board-needs", store);
  const drawUnentered = unenteredForm(store);
  // Each click waits for the one before, since its legality depends on it.
  let queue = Promise.resolve();
  /** @param {() => unknown} action */
  const enqueue = (action) => {
    queue = queue.then(action).then(() => {}, explain);
  };
  /** @param {string[]} path */
  const setPath = (path) => store.editScenario({ ...store.scenario, path });
  const takeBack = () => enqueue(() => setPath(legalPath(store).slice(0, -1)));
  /** @param {number} stage */
  const openStage = (stage) => store.look({ stage });

  /**
   * Adds a territory to the path, or says why not. One that the path already attacks has its table
   * opened instead.
   * @param {string} target
   */
  async function extend(target) {
    await store.reading;
    const { scenario, board } = store;
    const index = legalPath(store).indexOf(target);
    if (index > 0) return openStage(index - 1);
    if (board.fresh && board.answer?.targets.includes(target))
      return setPath([...board.answer.path, target]);
    const { why_not, path = [] } = await ask("step", { scenario, target });
    if (why_not) toast(translator(store)(why_not), wayOut(target));
    else if (store.scenario === scenario) setPath(path);
  }

  /**
   * Returns an offer of what else a refused click may have meant: to start a new path there.
   * @param {string} target
   */
  function wayOut(target) {
    const path = legalPath(store);
    const isStart = path[0] === target;
    if (isStart || !holdingOf(store.scenario, target).armies) return undefined;
    const name = translator(store)(target);
    const label =
      path.length > 1 ? `Discard the path and start from ${name}` : `Start from ${name} instead`;
    return { label, run: () => setPath([target]) };
  }

  /** Moves the attacker's modifiers from the start, where they do nothing, to every battle. */
  function applyIgnored() {
    const { scenario } = store;
    const [start] = scenario.path;
    const moved = store.board.answer?.ignored ?? [];
    const modifiers = holdingOf(scenario, start).modifiers?.filter(
      (modifier) => !moved.includes(modifier),
    );
    const added = moved.filter((modifier) => !scenario.rules.modifiers.includes(modifier));
    const rules = { ...scenario.rules, modifiers: [...scenario.rules.modifiers, ...added] };
    store.editScenario({ ...withHolding(scenario, start, { modifiers }), rules });
  }

  button("back").addEventListener("click", takeBack);
  button("restart").addEventListener("click", () => {
    discard.returnValue = "";
    if (store.scenario.path.length > 1) discard.showModal();
    else setPath([]);
  });
  discard.addEventListener("close", () => discard.returnValue === "yes" && setPath([]));
  button("ignored-apply").addEventListener("click", applyIgnored);

  /** @param {string} target */
  const choose = (target) => enqueue(() => extend(target));

  return {
    choose,

    press(_name, key) {
      if (key === "Backspace") takeBack();
      return key === "Backspace";
    },

    draw() {
      const path = legalPath(store);
      const { answer, fresh } = store.board;
      const translate = translator(store);
      const { rules, tactics } = store.scenario;
      const { targets = [], odds = null, notice = null } = answer ?? {};
      for (const id of ["back", "restart"]) setDisabled(button(id), !store.scenario.path.length);
      if (fresh) {
        fill(byId("attack-hint"), translate(`${notice ?? ""} ${hintFor(path, targets)}`));
        const offered = path.length || targets.length <= MOST_CHIPS ? targets : [];
        const chips = offered.map((name) =>
          html("button", { onclick: singleTap(() => choose(name)) }, translate(name)),
        );
        fill(byId("targets"), ...chips);
      }
      const rows = (odds?.stages ?? []).map((stage, index) =>
        stageRow({ ...stage, name: translate(stage.name) }, () => openStage(index)),
      );
      drawUnentered(path);
      fill(byId("stages"), ...rows);
      fill(byId("stops"), odds?.stops);
      byId("stages").classList.toggle("stale", !fresh);
      const defenders = path.slice(1).map((name) => {
        const { armies, modifiers } = holdingOf(store.scenario, name);
        return { name, defenders: armies, modifiers };
      });
      drawNeeds(odds && defenders.length ? { defenders, rules, tactics } : null);
      return { selected: path.slice(0, 1), targets: fresh && path.length ? targets : [] };
    },
  };
}

/**
 * Says so if a modifier on the path's start looks as if it helped the attack.
 * @param {Store} store
 */
export function drawIgnored(store) {
  const { mode } = store.state.look;
  const { ignored = [], path = [] } =
    (mode === "setup" || mode === "attack") && store.board.answer ? store.board.answer : {};
  byId("ignored").hidden = !ignored.length;
  const words = `${ignored.join(", ")} on ${place(path[0])} counts only in a battle for it, so not in this attack.`;
  fill(byId("ignored-why"), translator(store)(words));
}

/**
 * Returns the words that go above the territories that can be chosen next.
 * @type {(path: string[], targets: string[]) => string}
 */
function hintFor(path, targets) {
  const last = path.at(-1);
  if (last && targets.length) return `Next, from ${place(last)}:`;
  if (last) return `There is nothing left to attack from ${place(last)}.`;
  if (targets.length) return "Choose the territory to attack from.";
  return "Put some armies on the board first.";
}

/**
 * Returns what to tell a player whose board has no odds yet.
 * @param {Store} store
 */
function nextStep({ scenario, state, board }) {
  if (!board.fresh && (scenario.path.length > 1 || state.game.unread)) return WORKING;
  if (!ownersOf(scenario).length) return "Choose a player, and put armies on the map.";
  if (state.look.mode === "setup")
    return "When the armies are in place, choose Turn to see what you can do, or Attack to draw a path.";
  return scenario.path.length
    ? "Now choose a territory to attack."
    : "Choose the territory to attack from.";
}
