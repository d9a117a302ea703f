/** The board: joins the drawing, the input and the three panels to the scenario. */

/** @import { Store } from "../store.js" */
/** @import { World } from "./layout.js" */
/** @import { GameMap, Stage } from "../types.js" */
import { button, byId, find } from "../dom.js";
import { rulesBox } from "../rules.js";
import { Tabs } from "../tabs.js";
import { verdict } from "../verdict.js";
import { attackPanel } from "./attack.js";
import { Camera } from "./camera.js";
import { makeDrawing } from "./drawing.js";
import { listen } from "./input.js";
import { boxAround, pointLayout, worldLayout } from "./layout.js";
import { drawLegend } from "./legend.js";
import { picture } from "./picture.js";
import { planPanel } from "./plan.js";
import { resultDialog } from "./result.js";
import { setupPanel } from "./setup.js";

const WIDEST_PICTURE = 2400;

/**
 * @param {Store} store
 * @param {World} world
 */
export function boardView(store, world) {
  const root = find("#map", SVGSVGElement);
  const camera = new Camera(root);
  const focusMap = () =>
    find('.marker[tabindex="0"]', SVGElement, root).focus({ preventScroll: true });
  const modes = new Tabs("modes");
  const say = verdict("board");
  const openStage = resultDialog(store);
  const setup = setupPanel(store, update, reveal);
  const attack = attackPanel(store, openStage, focusMap);
  const planner = planPanel(store, {
    redraw: update,
    showPlan() {
      update();
      frame(underAttack());
    },
    showPath: () => modes.choose("attack"),
  });
  const panel = () => ({ setup, attack })[modes.current] ?? planner;
  let board = laidOut(store.map);
  /** @type {Stage[]} */
  let stages = [];

  /** @param {GameMap} map */
  function laidOut(map) {
    const layout = map === store.catalogue.classic ? worldLayout(world, map) : pointLayout(map);
    camera.bounds = layout;
    camera.showAll();
    drawLegend(layout, map);
    return { map, layout, drawing: makeDrawing(root, layout, map) };
  }

  function update() {
    if (store.map !== board.map) {
      board =
        JSON.stringify(store.map) === JSON.stringify(board.map)
          ? { ...board, map: store.map }
          : laidOut(store.map);
    }
    const { scenario, answer, fresh } = store;
    panel().draw();
    const planning = modes.current === "plan";
    const [plan, path] = [shownPlan(), planning ? [] : scenario.path];
    // Until the answer comes, the pies of the stages that are still on the path stay, dimmed.
    stages = (answer?.odds?.stages ?? []).filter(({ name }, index) => path[index + 1] === name);
    byId("board-view").classList.toggle("stale", !fresh);
    byId("board-rules").classList.toggle("all-out", planning);
    byId("pie-key").hidden = !stages.length;
    board.drawing.draw({
      scenario,
      modifiers: store.catalogue.modifiers,
      selected: panel().selected(),
      targets: modes.current === "attack" && fresh && path.length ? (answer?.targets ?? []) : [],
      stages,
      arrows: plan
        ? plan.attacks.map(({ source, target, conquered }, i) => ({
            source,
            target,
            label: `${i + 1} · ${conquered.text}`,
          }))
        : path.slice(1).map((target, i) => ({ source: path[i], target })),
      placed: plan?.reinforce ?? {},
    });
    if (plan) say(plan.sentence, plan.win.text);
    else if (planning) say(nextStep(store, "plan"));
    else if (answer?.odds) say(answer.odds.sentence, answer.odds.win.text);
    else say(answer?.problem ?? nextStep(store, modes.current));
  }

  function shownPlan() {
    return modes.current === "plan" ? planner.plan() : null;
  }

  /** The territories of the plan in view, or else of the path. */
  function underAttack() {
    return (
      shownPlan()?.attacks.flatMap(({ source, target }) => [source, target]) ?? store.scenario.path
    );
  }

  /** @param {string[]} names */
  function frame(names) {
    camera.frame(names.flatMap((name) => board.layout.places.get(name) ?? []));
  }

  /** The whole map; or, if it is too large to read in a picture, the part where the attack is. */
  function pictured() {
    const { width, height, places } = board.layout;
    const points = underAttack().flatMap((name) => places.get(name) ?? []);
    return width > WIDEST_PICTURE && points.length
      ? boxAround(points, 330)
      : { x: 0, y: 0, width, height };
  }

  /** @param {string} name */
  function reveal(name) {
    const place = board.layout.places.get(name);
    if (place) camera.reveal(place);
  }

  /** @param {string} name */
  const focus = (name) => board.drawing.markerOf(name)?.focus({ preventScroll: true });

  const { hideTip } = listen(root, camera, {
    layout: () => board.layout,
    stages: () => stages,
    choose(name) {
      focus(name);
      panel().choose(name);
    },
    focus,
    point: (name) => board.drawing.trace(name),
    openStage,
    press: (name, key) => panel().press(name, key),
  });

  rulesBox("board-rules", store);
  modes.addEventListener("change", () => {
    update();
    if (modes.current === "attack" && planner.plan() && store.scenario.path.length)
      frame(store.scenario.path);
  });
  store.on(["answer", "edition"], update);
  store.on(["change"], hideTip);
  button("zoom-in").addEventListener("click", () => camera.zoom(1.5));
  button("zoom-out").addEventListener("click", () => camera.zoom(1 / 1.5));
  button("zoom-fit").addEventListener("click", () => camera.showAll());
  byId("skip").addEventListener("click", (event) => {
    event.preventDefault(); // The address holds the scenario, so this link must not change it.
    find("#modes [aria-selected=true]", HTMLElement).focus();
  });

  return {
    update,
    focus: focusMap,
    picture: () =>
      picture(
        root,
        pictured(),
        button("board-copy").hidden ? "" : (byId("board-sentence").textContent ?? ""),
      ),

    /** Turn to a scenario that has just been opened. */
    survey(keepMode = false) {
      const { path, territories, map } = store.scenario;
      if (!keepMode) modes.choose(path.length ? "attack" : "setup");
      update();
      if (keepMode) planner.resume();
      const firstFew = map ? [] : store.map.territories.slice(0, 9).map(({ name }) => name);
      frame([path, Object.keys(territories), firstFew].find((names) => names.length > 1) ?? []);
    },
  };
}

/**
 * @param {Store} store
 * @param {string} mode
 */
function nextStep({ scenario }, mode) {
  if (!Object.keys(scenario.territories).length)
    return "Choose a player, and put armies on the map.";
  if (mode === "setup")
    return "When the armies are in place, choose Attack to draw a path, or Plan to have one found.";
  if (mode === "plan") return "Choose a player and a goal, and the best plan appears on the map.";
  return scenario.path.length
    ? "Now choose a territory to attack."
    : "Choose the territory to attack from.";
}
