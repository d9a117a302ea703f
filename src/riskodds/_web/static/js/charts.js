/** Charts that several views share. */

/** @import { Bar, Stage } from "./answers.js" */
import { html } from "./dom.js";

const MEANINGS = {
  lost: "Defender wins, with this many left",
  stopped: "Called off, with these left",
  won: "Attacker wins, with this many left",
};

const PIXELS = { letter: 6.6, line: 14, padding: 34 };

/**
 * Returns a chart's key, from each kind of bar and its meaning.
 * @param {[string, string][]} entries
 */
function key(entries) {
  return html(
    "ul",
    { class: "key" },
    ...entries.map(([kind, words]) => html("li", { class: kind }, words)),
  );
}

/**
 * Returns a chart of a battle's endings, from the attacker's worst to best. Arrow keys move
 * along it.
 *
 * Every bar has its number and its chance. Labels wider than a bar are turned on their side, and
 * where even that would not fit, the bars lie in rows.
 * @param {Bar[]} bars
 * @param {HTMLElement} card The one that it is for.
 * @param {{chosen: number, choose: (bar: Bar) => void}} [picker]
 */
export function endingsChart(bars, card, picker) {
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const peak = bars.findIndex((bar) => bar.chance === tallest);
  const start = picker && picker.chosen >= 0 ? picker.chosen : peak;
  const barWidth = (widthFor(card) - PIXELS.padding) / bars.length;
  /** @param {"tick" | "text"} label */
  const lettersInLongest = (label) => Math.max(...bars.map((bar) => bar[label].length));
  /** @param {"tick" | "text"} label */
  const classIfTurned = (label) =>
    lettersInLongest(label) * PIXELS.letter + 4 > barWidth && `turned-${label}`;
  const isUpright =
    barWidth >= PIXELS.line && !(classIfTurned("text") && barWidth * bars.length < 400);
  const shape = isUpright ? ["upright", classIfTurned("tick"), classIfTurned("text")] : ["lying"];
  /** @param {Bar} bar */
  const words = (bar) => `${bar.label}: ${bar.text}`;
  const readout = html("p", { class: "readout", "aria-hidden": "true" }, words(bars[start]));

  /** @type {HTMLElement[]} */
  const buttons = bars.map((bar, index) => {
    const showInReadout = () => readout.replaceChildren(words(bar));
    /** @param {KeyboardEvent} event */
    const move = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[index + step]?.focus();
    };
    return html(
      "button",
      {
        class: `bar ${bar.kind}`,
        "--size": bar.chance / tallest,
        "aria-label": words(bar),
        "aria-pressed": picker && String(index === picker.chosen),
        tabindex: index === start ? 0 : -1,
        onpointerenter: showInReadout,
        onfocus: showInReadout,
        onkeydown: move,
        onclick: () => picker?.choose(bar),
      },
      html("b", {}, bar.tick),
      html("i"),
      html("span", {}, bar.text),
    );
  });
  const kinds = Object.entries(MEANINGS).filter(([kind]) => bars.some((bar) => bar.kind === kind));
  const chart = {
    class: ["bars", ...shape].filter(Boolean).join(" "),
    "--tick": `${lettersInLongest("tick")}ch`,
    role: "group",
    "aria-label": "Endings",
  };
  return html("div", {}, key(kinds), html("div", chart, ...buttons), readout);
}

/**
 * Returns the width of a card. An empty card is not laid out, so its width is read from one that
 * stands beside it.
 * @param {HTMLElement} card
 */
function widthFor(card) {
  const column = card.parentElement;
  return column?.clientWidth || (column?.parentElement?.querySelector(".card")?.clientWidth ?? 0);
}

/**
 * Returns one bar that is divided among these chances.
 * @param {{kind: string, chance: number}[]} parts
 */
export function splitBar(parts) {
  const spans = parts.map(({ kind, chance }) => html("span", { class: kind, "--size": chance }));
  return html("span", { class: "split" }, ...spans);
}

/** @param {Pick<Stage, "defenders" | "modifiers">} stage */
export const defence = ({ defenders, modifiers }) =>
  [`${defenders}\u00a0defending`, ...modifiers].join(", ");

/**
 * Returns a stage as a line of words and a bar.
 * @param {Stage} stage
 * @param {() => unknown} [open] Makes it a button.
 */
export function stageRow({ name, defenders, modifiers, conquered, repelled, unreached }, open) {
  const parts = Object.entries({ won: conquered, lost: repelled, unreached }).map(
    ([kind, { chance }]) => ({ kind, chance }),
  );
  const rest = `${repelled.text} repelled${unreached.chance ? `, ${unreached.text} unreached` : ""}`;
  return html(
    "li",
    {},
    html(
      open ? "button" : "div",
      { onclick: open },
      html("span", {}, name, html("small", {}, ` ${defence({ defenders, modifiers })}`)),
      html("b", {}, conquered.text, html("span", { class: "unseen" }, " conquered,")),
      splitBar(parts),
      html("small", {}, ` ${rest}`),
    ),
  );
}
