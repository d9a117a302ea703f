/** The map with its camera and its keys. Board and Review each take it in turn, and fill it. */

/** @import { Store } from "../store.js" */
/** @import { GameMap } from "../types.js" */
/** @import { Scene } from "./drawing.js" */
/** @import { World } from "./layout.js" */
/** @import { Brush } from "./stroke.js" */
import { button, byId, find } from "../dom.js";
import { translator } from "../names.js";
import { Camera } from "./camera.js";
import { makeDrawing } from "./drawing.js";
import { listen } from "./input.js";
import { boxAround, pointLayout, worldLayout } from "./layout.js";
import { drawKeys, drawLegend } from "./legend.js";
import { picture } from "./picture.js";

/**
 * What clicks and keys on the map do.
 * @typedef {object} Hands
 * @property {(name: string) => void} [choose] A territory was clicked.
 * @property {(name: string, key: string) => boolean} [press] Whether the key meant something.
 * @property {() => Brush | null} [brush] What a drag across land does, in place of moving the map.
 *
 * @typedef {ReturnType<typeof mapStage>} MapStage
 */

const WIDEST_PICTURE = 2400;
/** A phone cannot show a turn that crosses the world, so it shows this many of its orders. */
const PHONE = { widest: 560, orders: 8 };

/**
 * Returns the page's one map, with the means to draw on it and to aim its camera.
 * @param {Store} store
 * @param {World} world
 */
export function mapStage(store, world) {
  const root = find("#map", SVGSVGElement);
  const camera = new Camera(root);
  const askPoints = store.query("points");
  let board = laidOut(store.map);
  /** @type {Scene | null} */
  let scene = null;
  /** @type {Hands} */
  let hands = {};
  let followed = "";
  const drawMap = () => scene && board.drawing.draw(scene, camera.drawn.scale || 1);
  camera.onScale = drawMap;

  /**
   * Lays out a map, shows the whole of it, and returns its layout and its drawing.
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

  /** Lays the map out again if the game's map has changed, or if its points have just arrived. */
  function keepUpWithMap() {
    if (store.map !== board.map) {
      const isSame = JSON.stringify(store.map) === JSON.stringify(board.map);
      board = isSame ? { ...board, map: store.map } : laidOut(store.map);
    }
    const { format, map } = store.scenario;
    if (map?.territories.some(({ point }) => !point)) {
      const { answer, fresh } = askPoints({ scenario: { format, map, territories: {} } });
      if (fresh && answer && !board.points) board = laidOut(map, answer.points);
    }
  }

  /**
   * Returns the territories that get new armies or that the arrows touch. With `first`, only so
   * many arrows count.
   * @param {number} [first]
   */
  function territoriesInAction(first) {
    const arrows = scene?.arrows.slice(0, first) ?? [];
    const ends = arrows.flatMap(({ source, target }) => [source, target]);
    return [...ends, ...Object.keys(scene?.placed ?? {})];
  }

  /** @param {string[]} names */
  function frame(names) {
    camera.frame(names.flatMap((name) => board.layout.places.get(name) ?? []));
  }

  /** Returns the whole map, or the part where the attack is if the whole is too large to read. */
  function boxToPicture() {
    const { width, height, places } = board.layout;
    const points = territoriesInAction().flatMap((name) => places.get(name) ?? []);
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
      hands.choose?.(name);
    },
    focus,
    point: (name) => board.drawing.trace(name),
    openStage: (stage) => store.look({ stage }),
    brush: () => hands.brush?.() ?? null,
    press: (name, key) => hands.press?.(name, key) ?? false,
  });

  button("zoom-in").addEventListener("click", () => camera.zoom(1.5));
  button("zoom-out").addEventListener("click", () => camera.zoom(1 / 1.5));
  button("zoom-fit").addEventListener("click", () => camera.showAll());

  return {
    reveal,
    focus: () => find('.marker[tabindex="0"]', SVGElement, root).focus({ preventScroll: true }),

    /**
     * Moves the map into `slot`, and draws it.
     * @param {HTMLElement} slot Where on the page it goes.
     * @param {Partial<Scene>} shown What differs from the bare board of the game in view.
     * @param {Hands} [newHands]
     * @param {boolean} [isStale] Whether its odds are from before the last edit.
     */
    draw(slot, shown, newHands = {}, isStale = false) {
      if (byId("stage").parentElement !== slot) slot.append(byId("stage"));
      byId("stage").classList.toggle("stale", isStale);
      keepUpWithMap();
      const before = scene?.scenario;
      hands = newHands;
      scene = {
        scenario: store.scenario,
        modifiers: store.catalogue.modifiers,
        translate: translator(store),
        liveryOf: store.liveryOf,
        selected: [],
        targets: [],
        lit: [],
        stages: [],
        arrows: [],
        danger: {},
        placed: {},
        traded: {},
        kills: {},
        chances: {},
        ...shown,
      };
      if (scene.scenario !== before) hideTip();
      drawMap();
      drawKeys(scene);
    },

    /**
     * Aims the camera at the action, if that has changed. A turn's arrows may be anywhere, so all
     * are framed. A path only grows at its end, so its end is kept in view.
     * @param {boolean} isTurn
     */
    follow(isTurn) {
      const isPhone = isTurn && camera.window.clientWidth <= PHONE.widest;
      const next = territoriesInAction(isPhone ? PHONE.orders : undefined);
      const action = next.length ? next : Object.keys(scene?.danger ?? {});
      if (String(action) === followed || !action.length) return;
      followed = String(action);
      if (isTurn) frame(action);
      else if (camera.isReadable) reveal(action[action.length - 1]);
      else frame([...action.slice(-4), ...(scene?.targets ?? [])]);
    },

    /** Stops following and shows the whole map, which the player may then move as they like. */
    stepBack() {
      if (followed) camera.showAll();
      followed = "";
    },

    /**
     * Returns a PNG of the map. It is the same from any screen and at any zoom, and shows nothing
     * as chosen.
     * @param {string} caption
     * @param {string[]} written
     */
    picture(caption, written) {
      board.drawing.trace(undefined);
      const box = boxToPicture();
      const scale = Math.min(WIDEST_PICTURE / box.width, 1);
      const stages = scene?.stages ?? [];
      const chances = Object.fromEntries(stages.map((stage) => [stage.name, stage.conquered.text]));
      const unchosen = { selected: [], targets: [], lit: [] };
      if (scene) board.drawing.draw({ ...scene, ...unchosen, chances }, scale);
      const png = picture({ root, box, key: byId("keys"), caption, written });
      drawMap();
      return png;
    },

    /** Aims the camera at a scenario that has just been opened. */
    survey() {
      const { path, territories, map } = store.scenario;
      const firstFew = map ? [] : store.map.territories.slice(0, 9).map(({ name }) => name);
      frame([path, Object.keys(territories), firstFew].find((names) => names.length > 1) ?? []);
    },
  };
}
