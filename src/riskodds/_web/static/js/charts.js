/** Charts that several views share. */

/** @import { Bar, Stage } from "./answers.js" */
import { html } from "./dom.js";

const MEANINGS = {
  lost: "Defender wins, with this many left",
  stopped: "Called off, with these left",
  won: "Attacker wins, with this many left",
};

/** @param {[string, string][]} entries A kind and its meaning. */
export function key(entries) {
  return html(
    "ul",
    { class: "key" },
    ...entries.map(([kind, words]) => html("li", { class: kind }, words)),
  );
}

/**
 * A battle's endings, from the attacker's worst to best. Arrow keys move along them.
 * @param {Bar[]} bars
 * @param {number} width In pixels, which decides how many labels fit.
 * @param {{chosen: number, choose: (bar: Bar) => void}} [picker]
 */
export function endingsChart(bars, width, picker) {
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const peak = bars.findIndex((bar) => bar.chance === tallest);
  const room = Math.min(width / bars.length, 60);
  const every = Math.ceil((7 * Math.max(...bars.map((bar) => bar.tick.length)) + 6) / room);
  const start = picker && picker.chosen >= 0 ? picker.chosen : peak;
  /** @param {Bar} bar */
  const words = (bar) => `${bar.label}: ${bar.text}`;
  const readout = html("p", { class: "readout", "aria-hidden": "true" }, words(bars[start]));

  /** @type {HTMLElement[]} */
  const buttons = bars.map((bar, index) => {
    const point = () => readout.replaceChildren(words(bar));
    /** @param {KeyboardEvent} event */
    const move = (event) =>
      buttons[index + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0)]?.focus();
    return html(
      "button",
      {
        class: `bar ${bar.kind}`,
        "--size": bar.chance / tallest,
        "data-tick": (index - peak) % every === 0 && bar.tick,
        "aria-label": words(bar),
        "aria-pressed": picker && String(index === picker.chosen),
        tabindex: index === start ? 0 : -1,
        onpointerenter: point,
        onfocus: point,
        onkeydown: move,
        onclick: () => picker?.choose(bar),
      },
      html("i", { "data-text": (room > 36 || index === peak) && bar.text }),
    );
  });
  const kinds = Object.entries(MEANINGS).filter(([kind]) => bars.some((bar) => bar.kind === kind));
  return html(
    "div",
    {},
    html("div", { class: "bars", role: "group", "aria-label": "Endings" }, ...buttons),
    key(kinds),
    readout,
  );
}

/**
 * A stage as a line and a bar.
 * @param {Stage} stage
 * @param {() => unknown} [open] Makes it a button.
 */
export function stageRow({ name, defenders, conquered, repelled, unreached }, open) {
  const parts = Object.entries({ won: conquered, lost: repelled, unreached }).map(
    ([kind, { chance }]) => html("span", { class: kind, "--size": chance }),
  );
  const rest = `${repelled.text} repelled${unreached.chance ? `, ${unreached.text} unreached` : ""}`;
  return html(
    "li",
    {},
    html(
      open ? "button" : "div",
      { onclick: open },
      html("span", {}, name, html("small", {}, ` ${defenders}\u00a0defending`)),
      html("b", {}, conquered.text, html("span", { class: "unseen" }, " conquered,")),
      html("span", { class: "split" }, ...parts),
      html("small", {}, ` ${rest}`),
    ),
  );
}
