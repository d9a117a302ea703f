/** Tabs, which arrow keys move along. */

import { byId } from "./dom.js";

/**
 * Each tab's `value` names it, and `aria-controls` its panel.
 * @param {string} id
 * @param {(value: any) => void} choose
 * @returns {(current: string) => void} Shows that one.
 */
export function tabs(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  buttons.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(tab.value));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const next = step && buttons[(index + step + buttons.length) % buttons.length];
      if (!next) return;
      choose(next.value);
      next.focus();
    });
  });
  return (current) => {
    for (const tab of buttons) {
      byId(tab.getAttribute("aria-controls") ?? "").hidden = tab.value !== current;
      tab.setAttribute("aria-selected", String(tab.value === current));
      tab.tabIndex = tab.value === current ? 0 : -1;
    }
  };
}
