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
/** A marker is drawn at this share of its size inside a pie, to leave the wedges in sight. */
const SIZE_IN_PIE = 0.92;
/** On a small map, markers hide the land. So one on land that is dimmed is drawn smaller too. */
const SIZE_IF_DIM = 0.8;

/**
 * @typedef {object} Scene
 * @property {Scenario} scenario
 * @property {Record<string, Modifier>} modifiers
 * @property {string[]} selected
 * @property {string[]} targets
 * @property {string[]} lit If there are any, all other land is dimmed.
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
 * Builds the map's layers inside `root`, and returns the means to draw a scene on them.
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
  const markerElements = [...markers.values()].map(({ element }) => element);
  markerElements[0].tabIndex = 0;
  root.replaceChildren(
    svg("defs", {}, hatch()),
    ground.element,
    pieLayer,
    nameLayer,
    arrowLayer,
    svg("g", {}, ...markerElements),
    tagLayer,
  );
  /** @type {unknown[]} */
  let drawnPies = [];
  let drawnOverlay = "";

  /**
   * Draws a scene. The pies and the overlay are slow to draw, so each is left be unless it changed.
   * @param {Scene} scene
   * @param {number} scale Pixels to a map unit.
   */
  function draw(scene, scale) {
    ground.element.classList.toggle("dangers", Object.keys(scene.danger).length > 0);
    const starts = startsOf(scene.arrows);
    /** @type {Map<string, Disc>} */
    const discs = new Map();
    for (const [name, { x, y }] of layout.places) {
      const states = statesOf(scene, name, starts);
      discs.set(name, { x, y, radius: drawTerritory(scene, name, states, scale) });
    }
    drawPies(scene.stages, growthOf("pie", scale));
    drawBetweenMarkers(scene, discs, scale);
  }

  /**
   * Draws a territory's land and marker, and returns the radius that the overlay must keep clear.
   * @type {(scene: Scene, name: string, states: string[], scale: number) => number}
   */
  function drawTerritory(scene, name, states, scale) {
    const { scenario, modifiers, stages, danger } = scene;
    const holding = holdingOf(scenario, name);
    // A territory just taken is the player's, though nobody has moved in yet.
    const owner = holding.owner ?? (scenario.turn?.target === name && scenario.turn.player);
    const livery = owner ? scene.liveryOf(owner) : null;
    const hasPie = stages.some((stage) => stage.name === name);
    const isDim = scene.lit.length > 0 && !scene.lit.includes(name);
    const usualGrowth = growthOf("marker", scale);
    const growth = isDim ? Math.max(SIZE_IF_DIM * usualGrowth, 1) : usualGrowth;
    const grow = hasPie ? SIZE_IN_PIE * growthOf("inPie", scale) : growth;
    const radius = hasPie ? OUTER * growthOf("pie", scale) : radiusOf(holding, livery) * grow;
    const chanceOfFalling = Object.hasOwn(danger, name) ? danger[name].chance : undefined;
    const hasCount = holding.armies || (isListed(scenario, name) && !holding.blocked);
    const classes = isDim ? [...states, "dim"] : states;
    ground.paint(name, classes, livery?.fill, chanceOfFalling);
    markers.get(name)?.draw({
      holding,
      livery,
      count: hasCount ? String(holding.armies) : "",
      modifiers: (holding.modifiers ?? []).flatMap((modifier) => modifiers[modifier] ?? []),
      states: classes,
      grow,
      radius,
      spoken: spokenDescription(scene, name, states),
    });
    const hasRing = states.length > 0 && !hasPie;
    return hasRing ? radius + RING * grow : radius;
  }

  /** @type {(stages: Stage[], grow: number) => void} */
  function drawPies(stages, grow) {
    const wanted = [grow, ...stages];
    const isDrawn =
      wanted.length === drawnPies.length &&
      wanted.every((part, index) => part === drawnPies[index]);
    if (isDrawn) return;
    drawnPies = wanted;
    const pies = stages.map((stage, index) => {
      const centre = layout.places.get(stage.name) ?? { x: 0, y: 0 };
      return drawPie(stage, index, centre, grow);
    });
    pieLayer.replaceChildren(...pies);
  }

  /** @type {(scene: Scene, discs: Map<string, Disc>, scale: number) => void} */
  function drawBetweenMarkers(scene, discs, scale) {
    const room = [...discs].map(([name, { radius }]) => [scene.translate(name), radius]);
    const tags = [scene.placed, scene.traded, scene.kills, scene.danger, scene.chances];
    const wanted = JSON.stringify([scene.arrows, tags, scene.selected, scene.targets, room, scale]);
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

/**
 * Returns how much larger than life a part is drawn, so that it can be read on a small map.
 * @type {(part: keyof typeof MOST_GROWTH, scale: number) => number}
 */
const growthOf = (part, scale) => Math.min(Math.max(LEAST_SCALE / scale, 1), MOST_GROWTH[part]);

/**
 * Returns the territories that arrows leave and that no arrow reaches.
 * @param {Scene["arrows"]} arrows
 */
function startsOf(arrows) {
  const reached = new Set(arrows.map(({ target }) => target));
  return arrows.map(({ source }) => source).filter((name) => !reached.has(name));
}

/**
 * Returns the words for a territory's part in the scene. They are its CSS classes, and are spoken.
 * @type {(scene: Scene, name: string, starts: string[]) => string[]}
 */
function statesOf({ scenario, selected, targets }, name, starts) {
  const states = [];
  if (selected.includes(name)) states.push("selected");
  if (targets.includes(name)) states.push("target");
  if (starts.includes(name)) states.push("start");
  if (holdingOf(scenario, name).blocked) states.push("blocked");
  return states;
}

/**
 * Returns all that the map shows of a territory, in words for a screen reader.
 * @type {(scene: Scene, name: string, states: string[]) => string}
 */
function spokenDescription(scene, name, states) {
  const { scenario, stages, danger, placed, traded, kills } = scene;
  const { owner, armies, blocked, modifiers = [] } = holdingOf(scenario, name);
  const phrases = [scene.translate(name)];
  if (armies) phrases.push(`${owner}, ${armies} ${armies === 1 ? "army" : "armies"}`);
  else if (!blocked) phrases.push(isListed(scenario, name) ? "empty" : "not listed");
  phrases.push(...modifiers, ...states);
  const stage = stages.find((candidate) => candidate.name === name);
  if (stage) phrases.push(`conquered ${stage.conquered.text}`);
  if (Object.hasOwn(danger, name)) phrases.push(`falls ${danger[name].text}`);
  if (Object.hasOwn(placed, name)) phrases.push(`${placed[name]} to place`);
  if (Object.hasOwn(traded, name)) phrases.push(`${traded[name]} to place after a kill`);
  if (Object.hasOwn(kills, name)) phrases.push(`${kills[name]} is out`);
  return phrases.join(", ");
}
