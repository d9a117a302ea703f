/** Setting up: who holds each territory, and with how many armies. */

/** @import { Panel } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { find, setOptions } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { painted } from "../state/setup.js";
import { brushBox } from "./brush.js";
import { editorBox } from "./editor.js";
import { lineBox } from "./line.js";
import { moverBox } from "./mover.js";
import { rosterBox } from "./roster.js";
import { winningBox } from "./winning.js";

/**
 * These keys add or remove an army. "=" is "+" without Shift.
 * @type {Record<string, number>}
 */
const STEPS = { "+": 1, "=": 1, "-": -1 };

/**
 * Returns the Set up panel, in which clicks and keys on the map edit the board.
 * @param {Store} store
 * @param {(name: string) => void} reveal
 * @returns {Panel}
 */
export function setupPanel(store, reveal) {
  const chooser = find("#territory", HTMLSelectElement);
  const brush = brushBox(store);
  const editor = editorBox(store);
  const drawLine = lineBox(store, reveal);
  const drawMover = moverBox(store);
  const drawRoster = rosterBox(store);
  const drawWinning = winningBox(store);

  /** @param {string} name */
  function paint(name) {
    const scenario = painted(store.scenario, name, brush.owner());
    store.editScenario(scenario, "stroke");
  }

  chooser.addEventListener("change", () => {
    const selected = chooser.value;
    store.look({ selected });
    reveal(selected);
  });
  // Leaving a territory ends the number that was being typed on it.
  find("#map", SVGSVGElement).addEventListener("focusout", () => {
    if (store.state.run.includes("digits")) store.look({});
  });

  return {
    choose(name) {
      store.look({ selected: name });
      chooser.scrollIntoView({ block: "nearest" });
      if (brush.owner() && !holdingOf(store.scenario, name).armies) paint(name);
    },

    press(name, key) {
      if (!STEPS[key] && !/^(\d|Backspace|Delete)$/.test(key)) return false;
      if (name !== store.state.look.selected) store.look({ selected: name });
      if (STEPS[key]) editor.add(STEPS[key]);
      else if (key === "Delete") editor.empty();
      else editor.type(key);
      return true;
    },

    brush: () =>
      brush.owner()
        ? { begin: () => store.look({}), paint, end: (selected) => store.look({ selected }) }
        : null,

    draw() {
      const translate = translator(store);
      const { selected } = store.state.look;
      const names = store.map.territories
        .map(({ name }) => /** @type {[string, string]} */ ([name, translate(name)]))
        .sort(([, label], [, otherLabel]) => byName(label, otherLabel));
      setOptions(chooser, [["", "Choose a territory"], ...names], selected);
      brush.draw();
      editor.draw();
      drawLine();
      drawMover();
      drawRoster();
      drawWinning();
      return { selected: selected ? [selected] : [] };
    },
  };
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
