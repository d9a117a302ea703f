/** Clicks, taps and keys on the map, turned into what they mean. */

/** @import { Camera } from "./camera.js" */
/** @import { Brush } from "./stroke.js" */
/** @import { Stage } from "../answers.js" */
/** @import { Layout, Point } from "../types.js" */
import { byId, fill, html } from "../dom.js";
import { listenForStrokes } from "./stroke.js";

/**
 * @typedef {object} Host
 * @property {() => Layout} layout
 * @property {() => Stage[]} stages
 * @property {(name: string) => void} choose
 * @property {(name: string) => void} focus
 * @property {(name: string | undefined) => void} point
 * @property {(index: number) => void} openStage
 * @property {() => Brush | null} brush
 * @property {(name: string, key: string) => boolean} press Whether the key meant something.
 */

/** @typedef {{target: EventTarget | null, clientX: number, clientY: number}} Press */

/** The pixels between a tip and the map's sides, and between it and the pointer. */
const TIP_GAPS = { side: 4, above: 24, below: 28 };
/** An arrow key goes only to a territory that is at least this far in its direction. */
const LEAST_ADVANCE = 10;
const SIDEWAYS_COST = 2;

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Tells `host` of each click, tap and key on the map, and shows a tip for a pie's wedge.
 * @param {SVGSVGElement} root
 * @param {Camera} camera
 * @param {Host} host
 */
export function listen(root, camera, host) {
  const tip = byId("tip");
  let isTouch = false;
  /** @type {Press | null} */
  let press = null;

  /**
   * Returns a `data-` attribute of an event's target, or of the nearest element around it.
   * @type {(event: {target: EventTarget | null}, key: string) => string | undefined}
   */
  const dataOf = ({ target }, key) =>
    target instanceof Element
      ? (target.closest(`[data-${key}]`)?.getAttribute(`data-${key}`) ?? undefined)
      : undefined;

  function hideTip() {
    tip.hidden = true;
    root.querySelector(".pointed")?.classList.remove("pointed");
  }

  /**
   * Shows the tip for the wedge that is pointed at, and returns whether there is one.
   * @param {Press} event
   */
  function showTip(event) {
    hideTip();
    const index = Number(dataOf(event, "stage"));
    const stage = host.stages()[index];
    const wedge = stage?.wedges[Number(dataOf(event, "wedge"))];
    if (!wedge || !(event.target instanceof Element)) return false;
    event.target.classList.add("pointed");
    const open = () => {
      hideTip();
      host.openStage(index);
    };
    fill(
      tip,
      html("span", {}, html("b", {}, wedge.text), ` (${wedge.finer}) at ${stage.name}`),
      html("span", {}, wedge.label),
      isTouch && html("button", { onclick: open }, "Show the table"),
    );
    tip.hidden = false;
    const box = camera.window.getBoundingClientRect();
    const x = event.clientX - box.x;
    const y = event.clientY - box.y;
    const rightmost = box.width - tip.offsetWidth - TIP_GAPS.side;
    const left = Math.max(TIP_GAPS.side, Math.min(x - tip.offsetWidth / 2, rightmost));
    const topIfAbove = y - tip.offsetHeight - TIP_GAPS.above;
    tip.style.left = `${left}px`;
    tip.style.top = `${topIfAbove > 0 ? topIfAbove : y + TIP_GAPS.below}px`;
    return true;
  }

  root.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
    hideTip();
    // Browsers nudge a tap towards the nearest button, which would put every wedge out of reach.
    const { clientX, clientY } = event;
    press = { clientX, clientY, target: document.elementFromPoint(clientX, clientY) };
  });
  root.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons) return;
    isTouch = false;
    showTip(event);
  });
  root.addEventListener(
    "pointerover",
    (event) => event.buttons || host.point(dataOf(event, "name")),
  );
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
  root.addEventListener("click", (click) => {
    // A screen reader's click comes with no press before it, and so cannot be a drag.
    if (camera.dragged && click.detail) return;
    const event = press && click.detail && dataOf(press, "stage") ? press : click;
    const name = dataOf(event, "name");
    const stage = dataOf(event, "stage");
    if (name === undefined) return;
    if (stage === undefined) host.choose(name);
    else if (!isTouch || !showTip(event)) {
      hideTip();
      host.openStage(Number(stage));
    }
  });

  root.addEventListener("focusin", (event) => {
    const name = dataOf(event, "name");
    const place = name === undefined ? undefined : host.layout().places.get(name);
    if (!place || !(event.target instanceof SVGElement)) return;
    root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    event.target.tabIndex = 0;
    host.point(name);
    if (event.target.matches(":focus-visible")) camera.reveal(place);
  });
  root.addEventListener("keydown", (event) => {
    const name = dataOf(event, "name");
    if (name === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = nextTerritory(host.layout(), name, event.key);
    if (event.key === "Enter" || event.key === " ") host.choose(name);
    else if (next !== undefined) {
      host.focus(next);
      const brush = event.shiftKey && event.key in DIRECTIONS && host.brush();
      if (brush) {
        brush.begin();
        for (const territory of [name, next]) brush.paint(territory);
        brush.end(next);
      }
    } else if (!host.press(name, event.key)) return;
    event.preventDefault();
  });
  listenForStrokes(camera, host.brush, host.focus);
  return { hideTip };
}

/**
 * Returns the territory that a key moves to: the nearest in an arrow's direction, the next or the
 * last in the list, or the next whose name starts with a letter. For any other key it is undefined.
 * @param {Layout} layout
 * @param {string} name
 * @param {string} key
 */
function nextTerritory({ places }, name, key) {
  const names = [...places.keys()];
  const index = names.indexOf(name);
  const roundToHere = [...names.slice(index + 1), ...names.slice(0, index + 1)];
  if (key === "PageDown") return roundToHere.at(0);
  if (key === "PageUp") return roundToHere.at(-2);
  const isLetter = /^\p{L}$/u.test(key);
  if (isLetter)
    return roundToHere.find((other) => other.toLowerCase().startsWith(key.toLowerCase()));
  const here = places.get(name);
  const direction = DIRECTIONS[key];
  if (!here || !direction) return undefined;
  let best = { name, cost: Infinity };
  for (const [other, { x, y }] of places) {
    const forward = (x - here.x) * direction.x + (y - here.y) * direction.y;
    const sideways = Math.abs((x - here.x) * direction.y - (y - here.y) * direction.x);
    const cost = forward + SIDEWAYS_COST * sideways;
    if (forward > LEAST_ADVANCE && cost < best.cost) best = { name: other, cost };
  }
  return best.name;
}
