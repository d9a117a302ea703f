/** Making and finding elements. Text only ever goes in as text, so a name cannot become markup. */

import { unmarked } from "./names.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Gives an element its attributes and children, and returns it.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes `on…` adds a listener, and `--…` sets a CSS variable.
 * @param {Child[]} children
 */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Returns the children as nodes, without those that are null, undefined, false or empty.
 * @param {Child[]} children
 */
function nodes(children) {
  return children
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : textNode(String(child))));
}

/**
 * Returns a node for a text. If nobody has translated it, its places are shown in English.
 * @param {string} text
 */
const textNode = (text) => document.createTextNode(unmarked(text));

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) =>
  built(document.createElement(tag), attributes, children);

/** @type {<K extends keyof SVGElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => SVGElementTagNameMap[K]} */
export const svg = (tag, attributes = {}, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Returns the first element that matches, and throws unless there is one of this kind.
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 * @param {ParentNode} [within]
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/**
 * This holds what each element was last filled with, so that the same is not drawn again.
 * @type {WeakMap<Element, string>}
 */
const fillings = new WeakMap();

/**
 * Replaces an element's children, unless they would look the same: a button that is swapped in the
 * middle of a click loses the click. The keyboard's place is kept.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const fresh = nodes(children);
  const old = parent.childNodes;
  // What the player has unfolded or typed since is no difference, so it is the last filling that counts.
  const looks = fresh
    .map((node) => (node instanceof Element ? node.outerHTML : node.textContent))
    .join("\0");
  if (fillings.get(parent) === looks && fresh.length === old.length) return;
  fillings.set(parent, looks);
  const controls = () => [...parent.querySelectorAll("button, input")];
  const focusedIndex = controls().findIndex((control) => control.matches(":focus"));
  parent.replaceChildren(...fresh);
  if (focusedIndex < 0) return;
  const next = controls()[focusedIndex] ?? controls().at(-1) ?? parent;
  if (next === parent) parent.setAttribute("tabindex", "-1");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Gives a list its options, and selects `chosen`, or the first if that is not among them.
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options Values and their labels.
 * @param {string} chosen
 */
export function setOptions(select, options, chosen) {
  const listed = JSON.stringify(options);
  if (fillings.get(select) !== listed)
    select.replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
  fillings.set(select, listed);
  if (select.value !== chosen) select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/**
 * Returns the whole number in a field. Otherwise it returns null, and marks the field as invalid
 * unless it is empty.
 * @param {HTMLInputElement} input
 */
export function wholeNumber(input) {
  const text = input.value.trim();
  const valid = /^(\d{1,15}|\d{1,3}([, ]\d{3}){1,4})$/.test(text);
  input.setAttribute("aria-invalid", String(!valid && text !== ""));
  return valid ? Number(text.replace(/\D/g, "")) : null;
}

/**
 * Shows a number in a field, without disturbing someone who is typing there.
 * @param {HTMLInputElement} input
 * @param {number} number
 */
export function setNumber(input, number) {
  const typed = wholeNumber(input);
  if (typed === number || (typed === null && input === document.activeElement)) return;
  input.value = String(number);
  input.setAttribute("aria-invalid", "false");
}

/**
 * Returns a table with a header row, and a heading at the start of each other row.
 * @param {string[][]} rows
 * @param {string} label
 * @param {(index: number) => Attributes} [marks] Attributes for each row of the body.
 */
export function table([header, ...body], label, marks = () => ({})) {
  const headings = header.map((text) =>
    html("th", { scope: "col" }, text || html("span", { class: "unseen" }, "Row")),
  );
  const rows = body.map(([first, ...rest], index) =>
    html(
      "tr",
      marks(index),
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "table",
    { "aria-label": label },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );
}

/**
 * Makes a button ignore presses. Unlike `disabled`, this lets it keep the keyboard's place.
 * @param {HTMLButtonElement} control
 * @param {boolean} disabled
 */
export function setDisabled(control, disabled) {
  if (!control.hasAttribute("aria-disabled")) {
    /** @param {Event} event */
    const swallow = (event) => control.ariaDisabled === "true" && event.stopImmediatePropagation();
    control.addEventListener("click", swallow, { capture: true });
  }
  control.setAttribute("aria-disabled", String(disabled));
}
