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

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {SVGSVGElement} root
 * @param {Camera} camera
 * @param {Host} host
 */
export function listen(root, camera, host) {
  const tip = byId("tip");
  let touched = false;
  /** @type {Press | null} */
  let press = null;

  /** @type {(event: {target: EventTarget | null}, key: string) => string | undefined} */
  const data = ({ target }, key) =>
    target instanceof Element
      ? (target.closest(`[data-${key}]`)?.getAttribute(`data-${key}`) ?? undefined)
      : undefined;

  function hideTip() {
    tip.hidden = true;
    root.querySelector(".pointed")?.classList.remove("pointed");
  }

  /** @param {Press} event */
  function showTip(event) {
    hideTip();
    const index = Number(data(event, "stage"));
    const stage = host.stages()[index];
    const wedge = stage?.wedges[Number(data(event, "wedge"))];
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
      touched && html("button", { onclick: open }, "Show the table"),
    );
    tip.hidden = false;
    const box = camera.window.getBoundingClientRect();
    const [x, y] = [event.clientX - box.x, event.clientY - box.y];
    const above = y - tip.offsetHeight - 24;
    tip.style.left = `${Math.max(4, Math.min(x - tip.offsetWidth / 2, box.width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${above > 0 ? above : y + 28}px`;
    return true;
  }

  root.addEventListener("pointerdown", (event) => {
    touched = event.pointerType !== "mouse";
    hideTip();
    // Browsers nudge a tap towards the nearest button, which would put every wedge out of reach.
    const { clientX, clientY } = event;
    press = { clientX, clientY, target: document.elementFromPoint(clientX, clientY) };
  });
  root.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons) return;
    touched = false;
    showTip(event);
  });
  root.addEventListener("pointerover", (event) => event.buttons || host.point(data(event, "name")));
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
  root.addEventListener("click", (click) => {
    // A screen reader's click comes with no press before it, and so cannot be a drag.
    if (camera.dragged && click.detail) return;
    const event = press && click.detail && data(press, "stage") ? press : click;
    const [name, stage] = [data(event, "name"), data(event, "stage")];
    if (name === undefined) return;
    if (stage === undefined) host.choose(name);
    else if (!touched || !showTip(event)) {
      hideTip();
      host.openStage(Number(stage));
    }
  });

  root.addEventListener("focusin", (event) => {
    const name = data(event, "name");
    const place = name === undefined ? undefined : host.layout().places.get(name);
    if (!place || !(event.target instanceof SVGElement)) return;
    root.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    event.target.tabIndex = 0;
    host.point(name);
    if (event.target.matches(":focus-visible")) camera.reveal(place);
  });
  root.addEventListener("keydown", (event) => {
    const name = data(event, "name");
    if (name === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = nextTerritory(host.layout(), name, event.key);
    if (event.key === "Enter" || event.key === " ") host.choose(name);
    else if (next !== undefined) {
      host.focus(next);
      const brush = event.shiftKey && event.key in DIRECTIONS && host.brush();
      if (brush) {
        brush.begin();
        for (const one of [name, next]) brush.paint(one);
        brush.end(next);
      }
    } else if (!host.press(name, event.key)) return;
    event.preventDefault();
  });
  listenForStrokes(camera, host.brush, host.focus);
  return { hideTip };
}

/**
 * The nearest territory in an arrow's direction, or the next whose name starts with a letter.
 * @param {Layout} layout
 * @param {string} name
 * @param {string} key
 */
function nextTerritory({ places }, name, key) {
  const names = [...places.keys()];
  const index = names.indexOf(name);
  const ahead = [...names.slice(index + 1), ...names.slice(0, index + 1)];
  if (key === "PageDown" || key === "PageUp") return ahead.at(key === "PageDown" ? 0 : -2);
  if (/^\p{L}$/u.test(key))
    return ahead.find((other) => other.toLowerCase().startsWith(key.toLowerCase()));
  const [here, way] = [places.get(name), DIRECTIONS[key]];
  if (!here || !way) return undefined;
  let best = { name, cost: Infinity };
  for (const [other, { x, y }] of places) {
    const forward = (x - here.x) * way.x + (y - here.y) * way.y;
    const cost = forward + 2 * Math.abs((x - here.x) * way.y - (y - here.y) * way.x);
    if (forward > 10 && cost < best.cost) best = { name: other, cost };
  }
  return best.name;
}
