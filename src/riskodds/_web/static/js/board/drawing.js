/** The map as it now stands. This draws what it is given, and decides nothing. */

/** @import { Arrow, Share, Stage } from "../answers.js" */
/** @import { Livery } from "../players.js" */
/** @import { Modifier } from "../answers.js" */
/** @import { GameMap, Layout, Scenario } from "../types.js" */
/** @import { Disc } from "./arrows.js" */
import { svg } from "../dom.js";
import { holdingOf, isListed } from "../state/edits.js";
import { drawGround } from "./ground.js";
import { makeMarker, RING, radiusOf } from "./markers.js";
import { drawOverlay } from "./overlay.js";
import { drawPie, hatch, OUTER } from "./pies.js";

/** Below this many pixels to a map unit, markers stop shrinking with the map… */
const LEAST_SCALE = 0.66;
/** …until they are this much larger than life, and neighbours would touch. */
const MOST_GROWTH = { marker: 2.25, inPie: 1.8, pie: 1.35 };

/**
 * @typedef {object} Scene
 * @property {Scenario} scenario
 * @property {Record<string, Modifier>} modifiers
 * @property {string[]} selected
 * @property {string[]} targets
 * @property {Stage[]} stages
 * @property {Record<string, number>} placed New armies that are yet to be put down.
 * @property {Record<string, number>} traded Those that a kill will bring.
 * @property {Record<string, string>} kills Who will be out, by the territory that is their last.
 * @property {(Arrow & {label?: string})[]} arrows
 * @property {Record<string, Share>} danger The chance that each of a player's territories falls.
 * @property {Record<string, string>} chances Those to write beside the pies.
 * @property {(owner: string) => Livery} liveryOf
 * @property {(name: string) => string} translate
 */

/**
 * @param {SVGSVGElement} root
 * @param {Layout} layout
 * @param {GameMap} map
 */
export function makeDrawing(root, layout, map) {
  const ground = drawGround(layout, map);
  const markers = new Map(
    [...layout.places].map(([name, place]) => [name, makeMarker(name, place)]),
  );
  const [pieLayer, nameLayer, arrowLayer, tagLayer] = ["pies", "names", "arrows", "pills"].map(
    (name) => svg("g", { class: name, "aria-hidden": "true" }),
  );
  const all = [...markers.values()].map(({ element }) => element);
  all[0].tabIndex = 0;
  root.replaceChildren(
    svg("defs", {}, hatch()),
    ground.element,
    pieLayer,
    nameLayer,
    arrowLayer,
    svg("g", {}, ...all),
    tagLayer,
  );
  /** @type {unknown[]} */
  let drawnPies = [];
  let drawnOverlay = "";

  /**
   * @param {Scene} scene
   * @param {number} scale Pixels to a map unit.
   */
  function draw(scene, scale) {
    const { scenario, modifiers, selected, targets, stages, arrows, placed, danger } = scene;
    const { traded, kills, chances, liveryOf } = scene;
    const staged = new Map(stages.map((stage) => [stage.name, stage]));
    const reached = new Set(arrows.map(({ target }) => target));
    const starts = arrows.map(({ source }) => source).filter((name) => !reached.has(name));
    /** @param {keyof typeof MOST_GROWTH} part */
    const growth = (part) => Math.min(Math.max(LEAST_SCALE / scale, 1), MOST_GROWTH[part]);
    /** @type {Map<string, Disc>} */
    const discs = new Map();
    ground.element.classList.toggle("dangers", Object.keys(danger).length > 0);
    for (const [name, { x, y }] of layout.places) {
      const holding = holdingOf(scenario, name);
      // A territory just taken is the player's, though nobody has moved in yet.
      const owner = holding.owner ?? (scenario.turn?.target === name && scenario.turn.player);
      const livery = owner ? liveryOf(owner) : null;
      const isEmpty = isListed(scenario, name) && !holding.armies && !holding.blocked;
      const stage = staged.get(name);
      const risk = Object.hasOwn(danger, name) ? danger[name] : null;
      const flags = {
        selected: selected.includes(name),
        target: targets.includes(name),
        start: starts.includes(name),
        blocked: Boolean(holding.blocked),
      };
      const states = Object.entries(flags).flatMap(([state, on]) => (on ? state : []));
      const spoken = [
        scene.translate(name),
        holding.armies
          ? `${holding.owner}, ${holding.armies} ${holding.armies === 1 ? "army" : "armies"}`
          : !holding.blocked && (isEmpty ? "empty" : "not listed"),
        ...(holding.modifiers ?? []),
        ...states,
        stage && `conquered ${stage.conquered.text}`,
        risk && `falls ${risk.text}`,
        Object.hasOwn(placed, name) && `${placed[name]} to place`,
        Object.hasOwn(traded, name) && `${traded[name]} to place after a kill`,
        Object.hasOwn(kills, name) && `${kills[name]} is out`,
      ];
      const grow = stage ? 0.92 * growth("inPie") : growth("marker");
      const radius = stage ? OUTER * growth("pie") : radiusOf(holding, livery) * grow;
      discs.set(name, { x, y, radius: radius + (states.length && !stage ? RING * grow : 0) });
      ground.paint(name, states, livery?.fill, risk?.chance);
      markers.get(name)?.draw({
        holding,
        livery,
        count: holding.armies || isEmpty ? String(holding.armies) : "",
        modifiers: (holding.modifiers ?? []).flatMap((modifier) => modifiers[modifier] ?? []),
        states,
        grow,
        radius,
        spoken: spoken.filter(Boolean).join(", "),
      });
    }

    const pies = [growth("pie"), ...stages];
    if (pies.length !== drawnPies.length || pies.some((one, i) => one !== drawnPies[i])) {
      drawnPies = pies;
      pieLayer.replaceChildren(
        ...stages.map((stage, i) =>
          drawPie(stage, i, layout.places.get(stage.name) ?? { x: 0, y: 0 }, growth("pie")),
        ),
      );
    }

    const room = [...discs].map(([name, { radius }]) => [scene.translate(name), radius]);
    const tags = [placed, traded, kills, danger, chances];
    const wanted = JSON.stringify([arrows, tags, selected, room, scale]);
    if (wanted === drawnOverlay) return;
    drawnOverlay = wanted;
    const overlay = drawOverlay(layout, scene, discs, scale);
    arrowLayer.replaceChildren(...overlay.arrows);
    tagLayer.replaceChildren(...overlay.tags);
    nameLayer.replaceChildren(...overlay.names);
  }

  return {
    draw,
    trace: ground.trace,
    markerOf: (/** @type {string} */ name) => markers.get(name)?.element,
  };
}
