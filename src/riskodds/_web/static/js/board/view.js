/** The board: joins the drawing, the input and the four panels to the state. */

/** @import { AdviceToEnd } from "../panels/asker.js" */
/** @import { Store } from "../store.js" */
/** @import { GameMap } from "../types.js" */
/** @import { Verdict } from "../verdict.js" */
/** @import { Scene } from "./drawing.js" */
/** @import { Brush } from "./stroke.js" */
/** @import { World } from "./layout.js" */
import { button, byId, find } from "../dom.js";
import { translator } from "../names.js";
import { askerBox } from "../panels/asker.js";
import { attackPanel, drawIgnored, pathShown } from "../panels/attack.js";
import { setupPanel } from "../panels/setup.js";
import { threatsPanel } from "../panels/threats.js";
import { turnPanel } from "../panels/turn.js";
import { learnColours } from "../players.js";
import { rulesBox } from "../rules.js";
import { tabs } from "../tabs.js";
import { verdict } from "../verdict.js";
import { Camera } from "./camera.js";
import { makeDrawing } from "./drawing.js";
import { listen } from "./input.js";
import { boxAround, pointLayout, worldLayout } from "./layout.js";
import { drawKeys, drawLegend } from "./legend.js";
import { picture } from "./picture.js";
import { resultDialog } from "./result.js";
import { standingsBar } from "./standings.js";

/**
 * What a panel wants on the map and above it. A picture has what is `written` under the map.
 * @typedef {Partial<Scene> & {verdict?: Verdict, written?: string[], adviceToEnd?: AdviceToEnd}} Shown
 *
 * @typedef {object} Panel
 * @property {() => Shown} draw
 * @property {(name: string) => void} choose A territory was clicked.
 * @property {(name: string, key: string) => boolean} [press] Whether the key meant something.
 * @property {() => Brush | null} [brush] What a drag across land does, in place of moving the map.
 */

const WIDEST_PICTURE = 2400;
/** A phone cannot show a turn that crosses the world, so it shows this many of its orders. */
const PHONE = { widest: 560, orders: 8 };

/**
 * @param {Store} store
 * @param {World} world
 */
export function boardView(store, world) {
  learnColours(store.catalogue.colours);
  const root = find("#map", SVGSVGElement);
  const camera = new Camera(root);
  const focusMap = () =>
    find('.marker[tabindex="0"]', SVGElement, root).focus({ preventScroll: true });
  const showMode = tabs("modes", (mode) => store.look({ mode, selected: "" }));
  const say = verdict("board", store);
  const drawResult = resultDialog(store);
  const drawRules = rulesBox("board-rules", store);
  const drawStandings = standingsBar(store);
  const drawAsker = askerBox(store);
  /** @type {Record<string, Panel>} */
  const panels = {
    setup: setupPanel(store, reveal),
    attack: attackPanel(store),
    turn: turnPanel(store),
    threats: threatsPanel(store),
  };
  const panel = () => panels[store.state.look.mode];
  const askPoints = store.query("points");
  let board = laidOut(store.map);
  /** @type {Scene | null} */
  let scene = null;
  let [followed, shownLast] = ["", ""];
  /** @type {string[]} */
  let written = [];
  /** @type {Element | undefined} */
  let prompt;
  const drawMap = () => scene && board.drawing.draw(scene, camera.drawn.scale || 1);
  camera.onScale = drawMap;

  /**
   * @param {GameMap} map
   * @param {[number, number][]} [points]
   */
  function laidOut(map, points) {
    const isClassic = map === store.catalogue.classic;
    const layout = isClassic ? worldLayout(world, map) : pointLayout(map, points);
    camera.bounds = layout;
    camera.showAll();
    drawLegend(layout);
    return { map, points, layout, drawing: makeDrawing(root, layout, map) };
  }

  function draw() {
    if (store.map !== board.map) {
      const isSame = JSON.stringify(store.map) === JSON.stringify(board.map);
      board = isSame ? { ...board, map: store.map } : laidOut(store.map);
    }
    const { format, map } = store.scenario;
    if (map?.territories.some(({ point }) => !point)) {
      const { answer, fresh } = askPoints({ scenario: { format, map, territories: {} } });
      if (fresh && answer && !board.points) board = laidOut(map, answer.points);
    }
    const { mode } = store.state.look;
    const { question } = store.state.work;
    const searching = mode === "turn" || mode === "threats";
    showMode(mode);
    const wanted = { ...(!searching && pathShown(store)), ...panel().draw() };
    const { verdict, adviceToEnd, written: lines = [], ...shown } = wanted;
    written = lines;
    if (store.scenario !== scene?.scenario) hideTip();
    scene = {
      scenario: store.scenario,
      modifiers: store.catalogue.modifiers,
      translate: translator(store),
      liveryOf: store.liveryOf,
      ...{ selected: [], targets: [], stages: [], arrows: [], danger: {} },
      ...{ placed: {}, traded: {}, kills: {}, chances: {} },
      ...shown,
    };
    drawMap();
    drawKeys(scene);
    if (verdict) say({ ...verdict, text: scene.translate(verdict.text), game: searching });
    byId("stage").classList.toggle("stale", Boolean(verdict?.stale));
    byId("board-rules").classList.toggle("all-out", searching);
    byId("asker").hidden = byId("prompt").hidden = !searching;
    drawStandings();
    drawAsker(adviceToEnd);
    drawIgnored(store);
    drawRules();
    drawResult();
    follow(searching);
    // A new question starts at the top of the panel, where its answer appears.
    const asking = JSON.stringify([
      mode,
      searching && [question.goal, question.guard, store.player],
    ]);
    if (asking !== shownLast) find(".panel", HTMLElement).scrollTo(0, 0);
    shownLast = asking;
    revealPrompt();
  }

  /** A phone's panel is short, so it scrolls to each new move or error. */
  function revealPrompt() {
    const prompts = document.querySelectorAll(
      ".panel :is(.next, .problem, .searching):not(:empty)",
    );
    // The goals come in under a turn that is being read, and must not pull it out of view.
    const first = [...prompts].find((one) => one.clientHeight && !one.closest("#turn-goals"));
    if (first !== prompt) first?.scrollIntoView({ block: "nearest" });
    prompt = first;
  }

  /** @param {boolean} searching A search's arrows may be anywhere, so the view goes to them. */
  function follow(searching) {
    const isPhone = searching && camera.window.clientWidth <= PHONE.widest;
    const next = inAction(isPhone ? PHONE.orders : undefined);
    const action = next.length ? next : Object.keys(scene?.danger ?? {});
    if (String(action) === followed || !action.length) return;
    followed = String(action);
    if (searching) frame(action);
    else if (camera.isReadable) reveal(action[action.length - 1]);
    else frame([...action.slice(-4), ...(scene?.targets ?? [])]);
  }

  /** @param {number} [first] Gives the territories that the arrows touch, or that so many do. */
  function inAction(first) {
    const arrows = scene?.arrows.slice(0, first) ?? [];
    const ends = arrows.flatMap(({ source, target }) => [source, target]);
    return [...ends, ...Object.keys(scene?.placed ?? {})];
  }

  /** @param {string[]} names */
  function frame(names) {
    camera.frame(names.flatMap((name) => board.layout.places.get(name) ?? []));
  }

  /** The whole map; or, if it is too large to read in a picture, the part where the attack is. */
  function pictured() {
    const { width, height, places } = board.layout;
    const points = inAction().flatMap((name) => places.get(name) ?? []);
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
    stages: () => scene?.stages ?? [],
    choose(name) {
      focus(name);
      panel().choose(name);
    },
    focus,
    point: (name) => board.drawing.trace(name),
    openStage: (stage) => store.look({ stage }),
    brush: () => panel().brush?.() ?? null,
    press: (name, key) => panel().press?.(name, key) ?? false,
  });

  button("zoom-in").addEventListener("click", () => camera.zoom(1.5));
  button("zoom-out").addEventListener("click", () => camera.zoom(1 / 1.5));
  button("zoom-fit").addEventListener("click", () => camera.showAll());
  byId("skip").addEventListener("click", (event) => {
    event.preventDefault(); // The address holds the scenario, so this link must not change it.
    find("#modes [aria-selected=true]", HTMLElement).focus();
  });

  return {
    draw,
    focus: focusMap,

    /** It is the same from any screen and at any zoom, and shows nothing as chosen. */
    picture() {
      const caption = button("board-copy").hidden ? "" : (byId("board-sentence").textContent ?? "");
      board.drawing.trace(undefined);
      const box = pictured();
      const scale = Math.min(WIDEST_PICTURE / box.width, 1);
      const stages = scene?.stages ?? [];
      const chances = Object.fromEntries(stages.map((one) => [one.name, one.conquered.text]));
      if (scene) board.drawing.draw({ ...scene, selected: [], targets: [], chances }, scale);
      const png = picture(root, box, caption, written.map(translator(store)));
      drawMap();
      return png;
    },

    /** Turn to a scenario that has just been opened. */
    survey() {
      const { path, territories, map } = store.scenario;
      const firstFew = map ? [] : store.map.territories.slice(0, 9).map(({ name }) => name);
      frame([path, Object.keys(territories), firstFew].find((names) => names.length > 1) ?? []);
    },
  };
}
