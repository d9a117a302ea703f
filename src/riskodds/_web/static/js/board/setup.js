/** Setting up: who holds a territory, with how many armies and which modifiers. */

/** @import { Store } from "../store.js" */
/** @import { Holding, Scenario } from "../types.js" */
import { byId, fill, find, html, setNumber, setOptions, wholeNumber } from "../dom.js";
import { holdingOf, ownersOf, withHolding } from "../edits.js";
import { drawModifiers } from "../modifiers.js";
import { PLAYERS, palette } from "../players.js";
import { toast } from "../toast.js";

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
  /**
   * The number being typed, and the scenario as it stood before. Each key starts from that one, so
   * passing through 0 on the way to another number loses neither the owner nor the path.
   * @type {{digits: string, from: Scenario} | null}
   */
  let typing = null;

  const held = () => holdingOf(store.scenario, selected);

  /** @param {Partial<Holding>} change */
  function set(change, from = store.scenario, kind = "") {
    const name = selected;
    const { owner = brush, blocked } = holdingOf(from, name);
    if (blocked && Number(change.armies) > 0) {
      toast(`${name} is blocked: nobody can hold, enter or cross it.`, {
        label: "Unblock it",
        run: () => store.edit(withHolding(store.scenario, name, { blocked: false })),
      });
      redraw();
    } else store.edit(withHolding(from, name, { owner, ...change }), kind);
  }

  /** @param {string} digits */
  function type(digits) {
    const most = store.catalogue.most_armies;
    if (Number(digits) > most) {
      armies.setAttribute("aria-invalid", String(armies === document.activeElement));
      return toast(`A territory holds at most ${most.toLocaleString("en")} armies.`);
    }
    const from = typing?.from ?? store.scenario;
    set({ armies: Number(digits) }, from, `armies ${selected}`);
    typing = { digits, from };
  }

  /** @param {number} step */
  const add = (step) => set({ armies: held().armies + step });

  /** @param {string} name */
  function select(name) {
    [selected, typing] = [name, null];
    store.lastEdit = "";
    redraw();
  }

  store.on(["change"], () => {
    typing = null;
  });
  chooser.addEventListener("change", () => {
    select(chooser.value);
    reveal(selected);
  });
  owner.addEventListener("change", () =>
    set({ owner: owner.value, armies: owner.value ? held().armies || 1 : 0 }),
  );
  armies.addEventListener("focus", () => armies.select());
  armies.addEventListener("blur", () => {
    typing = null;
    setNumber(armies, held().armies);
  });
  armies.addEventListener("input", () => {
    const count = wholeNumber(armies);
    if (count !== null) type(String(count));
  });
  for (const step of byId("editor").querySelectorAll("[data-add]")) {
    step.addEventListener("click", () => add(Number(step.getAttribute("data-add"))));
  }

  return {
    selected: () => (selected ? [selected] : []),

    /** @param {string} name */
    choose(name) {
      // Enter after a number confirms it.
      const [again, confirming] = [name === selected, name === selected && typing !== null];
      select(name);
      if (!confirming && (again || !held().armies)) add(1);
    },

    /** @type {(name: string, key: string) => boolean} */
    press(name, key) {
      const step = { "+": 1, "=": 1, "-": -1 }[key];
      if (!step && !/^(\d|Backspace|Delete)$/.test(key)) return false;
      if (name !== selected) select(name);
      if (step || key === "Delete") add(step ?? -held().armies);
      else if (key === "Backspace") type(String(held().armies).slice(0, -1));
      else type((typing?.digits ?? "") + key);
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
