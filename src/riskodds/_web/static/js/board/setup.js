/** Setting up: who holds a territory, with how many armies and which modifiers. */

/** @import { Store } from "../store.js" */
/** @import { Holding } from "../types.js" */
import { byId, fill, find, html, setNumber, setOptions, wholeNumber } from "../dom.js";
import { holdingOf, ownersOf, withHolding } from "../edits.js";
import { drawModifiers } from "../modifiers.js";
import { PLAYERS, palette } from "../players.js";

/**
 * @param {Store} store
 * @param {() => void} redraw
 * @param {(name: string) => void} reveal
 */
export function setupPanel(store, redraw, reveal) {
  const chooser = find("#territory", HTMLSelectElement);
  const owner = find("#owner", HTMLSelectElement);
  const armies = find("#armies", HTMLInputElement);
  let brush = PLAYERS[0];
  let selected = "";
  /** The digits typed on the map since the territory was chosen. */
  let typed = "";

  const held = () => holdingOf(store.scenario, selected);
  /** @type {(change: Partial<Holding>, kind?: string) => void} */
  const set = (change, kind) =>
    store.edit(
      withHolding(store.scenario, selected, { owner: held().owner ?? brush, ...change }),
      kind,
    );
  /** @param {number} count */
  const type = (count) => set({ armies: count }, `armies ${selected}`);

  /** @param {string} name */
  function select(name) {
    [selected, typed] = [name, ""];
    store.lastEdit = "";
    redraw();
  }

  chooser.addEventListener("change", () => {
    select(chooser.value);
    reveal(selected);
  });
  owner.addEventListener("change", () =>
    set({ owner: owner.value, armies: owner.value ? held().armies || 1 : 0 }),
  );
  armies.addEventListener("focus", () => armies.select());
  armies.addEventListener("blur", () => setNumber(armies, held().armies));
  armies.addEventListener("input", () => {
    const count = wholeNumber(armies);
    if (count !== null) type(count);
  });
  for (const step of byId("editor").querySelectorAll("[data-add]")) {
    step.addEventListener("click", () =>
      set({ armies: held().armies + Number(step.getAttribute("data-add")) }),
    );
  }

  return {
    selected: () => (selected ? [selected] : []),

    /** @param {string} name */
    choose(name) {
      const again = name === selected;
      select(name);
      if (again || !held().armies) type(held().armies + 1);
    },

    /** @type {(name: string, key: string) => boolean} */
    press(name, key) {
      const step = { "+": 1, "=": 1, "-": -1 }[key];
      if (!step && !/^(\d|Backspace|Delete)$/.test(key)) return false;
      if (name !== selected) select(name);
      if (step) typed = String(Math.max(held().armies + step, 0));
      else if (key === "Backspace") typed = String(held().armies).slice(0, -1);
      else typed = key === "Delete" ? "" : typed + key;
      type(Number(typed));
      if (step) typed = "";
      return true;
    },

    draw() {
      const names = store.map.territories
        .map(({ name }) => name)
        .sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
      if (!names.includes(selected)) selected = "";
      const owners = ownersOf(store.scenario);
      const colours = palette(owners);
      // "Red" from a spreadsheet stands in for our own "red", so that one colour is one player.
      const usual = PLAYERS.map(
        (player) => owners.find((name) => name.toLowerCase() === player) ?? player,
      );
      const players = [...new Set([...usual, ...owners])];
      if (!players.includes(brush))
        brush = players.find((name) => name.toLowerCase() === brush) ?? players[0];
      const swatches = players.map((player) => {
        const pick = () => {
          brush = player;
          redraw();
        };
        const attributes = {
          "--player": colours(player).fill,
          "aria-pressed": String(player === brush),
          onclick: pick,
        };
        return html("button", attributes, html("span", {}, player));
      });
      fill(byId("brush"), ...swatches);
      setOptions(chooser, [["", "None chosen"], ...names.map(pair)], selected);
      byId("editor").hidden = !selected;
      byId("setup").classList.toggle("editing", Boolean(selected));
      setNumber(armies, held().armies);
      setOptions(owner, [["", "nobody"], ...players.map(pair)], held().owner ?? "");
      drawModifiers(
        byId("local-modifiers"),
        store,
        () => held().modifiers ?? [],
        (modifiers) => set({ modifiers }),
      );
    },
  };
}

/** @type {(name: string) => [string, string]} */
const pair = (name) => [name, name];
