/** Tabs, which arrow keys move along. */

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

/** Fires "change" when another tab is chosen. */
export class Tabs extends EventTarget {
  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    this.tabs = [...byId(id).querySelectorAll("button")];
    this.panels = this.tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");
    this.current = "";
    this.tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.choose(this.panels[index]));
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
        if (!step) return;
        const next = (index + step + this.tabs.length) % this.tabs.length;
        this.choose(this.panels[next]);
        this.tabs[next].focus();
      });
    });
    this.choose(this.panels.includes(recall(id)) ? recall(id) : this.panels[0]);
  }

  /** @param {string} panel */
  choose(panel) {
    this.current = panel;
    remember(this.id, panel);
    this.panels.forEach((id, index) => {
      byId(id).hidden = id !== panel;
      this.tabs[index].setAttribute("aria-selected", String(id === panel));
      this.tabs[index].tabIndex = id === panel ? 0 : -1;
    });
    this.dispatchEvent(new Event("change"));
  }
}
