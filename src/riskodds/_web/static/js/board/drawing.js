/** The map as it now stands. This draws what it is given, and decides nothing. */

/** @import { Arrow, Share, Stage } from "../answers.js" */
/** @import { GameMap, Layout, Modifier, Scenario } from "../types.js" */
import { svg } from "../dom.js";
import { palette } from "../players.js";
import { holdingOf, ownersOf } from "../state/edits.js";
import { drawArrow } from "./arrows.js";
import { continentNames, drawGround } from "./ground.js";
import { makeMarker, RADIUS } from "./markers.js";
import { drawPie, hatch, OUTER } from "./pies.js";

/**
 * @typedef {object} Scene
 * @property {Scenario} scenario
 * @property {Record<string, Modifier>} modifiers
 * @property {string[]} selected
 * @property {string[]} targets
 * @property {Stage[]} stages
 * @property {Record<string, number>} placed New armies that are yet to be put down.
 * @property {(Arrow & {label?: string})[]} arrows
 * @property {Record<string, Share>} danger The chance that each of a player's territories falls.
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
  const [arrowLayer, pieLayer, pillLayer, nameLayer] = ["arrows", "pies", "pills", "names"].map(
    (name) => svg("g", { class: name, "aria-hidden": "true" }),
  );
  root.classList.toggle("imported", !layout.lanes.length);
  const all = [...markers.values()];
  nameLayer.append(...all.map(({ label }) => label));
  all[0].element.tabIndex = 0;
  const markerLayer = svg("g", {}, ...all.map(({ element }) => element));
  root.replaceChildren(
    svg("defs", {}, hatch()),
    ground.element,
    continentNames(layout, map),
    pieLayer,
    arrowLayer,
    nameLayer,
    markerLayer,
    pillLayer,
  );
  /** @type {Stage[]} */
  let drawnStages = [];
  let drawnArrows = "";

  /** @param {Scene} scene */
  function draw({ scenario, modifiers, selected, targets, stages, arrows, placed }) {
    const colours = palette(ownersOf(scenario));
    const staged = new Map(stages.map((stage) => [stage.name, stage]));
    const reached = new Set(arrows.map(({ target }) => target));
    const starts = arrows.length
      ? arrows.map(({ source }) => source).filter((name) => !reached.has(name))
      : [];
    for (const [name, marker] of markers) {
      const holding = holdingOf(scenario, name);
      const flags = {
        selected: selected.includes(name),
        target: targets.includes(name),
        start: starts.includes(name),
        blocked: Boolean(holding.blocked),
      };
      const states = Object.entries(flags).flatMap(([state, on]) => (on ? state : []));
      for (const [state, on] of Object.entries(flags))
        ground.lands.get(name)?.classList.toggle(state, on);
      const spoken = [
        name,
        holding.armies
          ? `${holding.owner}, ${holding.armies} ${holding.armies === 1 ? "army" : "armies"}`
          : !holding.blocked && "empty",
        ...(holding.modifiers ?? []),
        ...states,
        staged.has(name) && `conquered ${staged.get(name)?.conquered.text}`,
      ];
      marker.draw({
        holding,
        colours: holding.owner ? colours(holding.owner) : null,
        modifiers: (holding.modifiers ?? []).flatMap((modifier) => modifiers[modifier] ?? []),
        states,
        pie: staged.has(name),
        spoken: spoken.filter(Boolean).join(", "),
      });
    }
    if (
      stages.length !== drawnStages.length ||
      stages.some((stage, i) => stage !== drawnStages[i])
    ) {
      drawnStages = stages;
      pieLayer.replaceChildren(
        ...stages.map((stage, i) =>
          drawPie(stage, i, layout.places.get(stage.name) ?? { x: 0, y: 0 }),
        ),
      );
    }
    const wanted = JSON.stringify([arrows, placed, [...staged.keys()]]);
    if (wanted === drawnArrows) return;
    drawnArrows = wanted;
    /** @param {string} name */
    const gap = (name) => (staged.has(name) ? OUTER - 1 : RADIUS + 3);
    arrowLayer.replaceChildren(
      ...arrows
        .flatMap(({ source, target, label }) =>
          drawArrow(layout, [source, target], [gap(source), gap(target)], Boolean(label)),
        )
        .filter((one) => one !== null),
    );
    pillLayer.replaceChildren(
      ...arrows.flatMap(({ target, label }) => (label ? pill(layout, target, label) : [])),
      ...Object.entries(placed).map(([name, armies]) => pill(layout, name, `+${armies}`)),
    );
  }

  return {
    draw,
    trace: ground.trace,
    markerOf: (/** @type {string} */ name) => markers.get(name)?.element,
  };
}

/**
 * @param {Layout} layout
 * @param {string} name
 * @param {string} text
 */
function pill({ places }, name, text) {
  const { x, y } = places.get(name) ?? { x: 0, y: 0 };
  const width = 7 * text.length + 10;
  const plate = svg("rect", { x: -width / 2, y: -13, width, height: 18, rx: 9 });
  return svg("g", { transform: `translate(${x} ${y - RADIUS - 6})` }, plate, svg("text", {}, text));
}
