/** The selected territory: its armies, its owner and its modifiers. */

/** @import { Store } from "../store.js" */
/** @import { Holding } from "../types.js" */
import { button, byId, find, setNumber, setOptions, wholeNumber } from "../dom.js";
import { drawModifiers, inEveryBattle } from "../modifiers.js";
import { translator } from "../names.js";
import { BOX_COLOURS } from "../players.js";
import { holdingOf, withHolding } from "../state/edits.js";
import { changed, countAfter, playersOf, spelt, typed } from "../state/setup.js";
import { singleTap } from "../taps.js";
import { toast } from "../toast.js";

/**
 * Sets up the editor, and returns the means to draw it and to change the count from the keyboard.
 * @param {Store} store
 */
export function editorBox(store) {
  const owner = find("#owner", HTMLSelectElement);
  const armies = find("#armies", HTMLInputElement);
  const held = () => holdingOf(store.scenario, store.state.look.selected);
  const players = () => playersOf(store.state, BOX_COLOURS);
  const defaultOwner = () => spelt(store.state.look.brush || BOX_COLOURS[0], players());

  /** @type {(change: Partial<Holding>, kind?: string) => void} */
  const set = (change, kind) => store.set(changed(store.state, change, defaultOwner(), kind));

  /**
   * Returns whether the selected territory can hold so many armies. If it cannot, this says why.
   * @param {number} count
   */
  function fits(count) {
    const name = store.state.look.selected;
    const most = store.catalogue.most_armies;
    if (count > 0 && held().blocked) {
      toast(`${translator(store)(name)} is blocked: nobody can hold, enter or cross it.`, {
        label: "Unblock it",
        run: () => store.editScenario(withHolding(store.scenario, name, { blocked: false })),
      });
      return false;
    }
    if (count > most) {
      toast(`A territory holds at most ${most.toLocaleString("en")} armies.`);
      return false;
    }
    return true;
  }

  /** @param {number} step */
  function add(step) {
    const count = held().armies + step;
    if (fits(count)) set({ armies: count });
  }

  /** @param {string} key */
  function type(key) {
    const count = countAfter(store.state, key);
    if (fits(count)) store.set(typed(store.state, count, defaultOwner()));
  }

  owner.addEventListener("change", () => {
    if (fits(1)) set({ owner: owner.value, armies: held().armies || 1 }, "owner");
    else store.refresh();
  });
  armies.addEventListener("focus", () => armies.select());
  armies.addEventListener("blur", () => store.look({}));
  armies.addEventListener("input", () => {
    const count = wholeNumber(armies);
    if (count === null) return;
    if (fits(count)) set({ armies: count }, "field");
    else armies.setAttribute("aria-invalid", "true");
  });
  for (const key of byId("editor").querySelectorAll("button")) {
    const { add: step, key: digit } = key.dataset;
    if (step) key.addEventListener("click", () => add(Number(step)));
    if (digit) key.addEventListener("click", () => type(digit));
  }
  button("block").addEventListener(
    "click",
    singleTap(() => set({ blocked: !held().blocked })),
  );

  return {
    add,
    type,
    empty: () => add(-held().armies),

    draw() {
      const { selected } = store.state.look;
      const isOnMap = store.map.territories.some(({ name }) => name === selected);
      for (const part of ["editor", "local"]) byId(part).hidden = !isOnMap;
      const { owner: holder = "", blocked = false } = held();
      setNumber(armies, held().armies);
      // A held territory is not offered to nobody, since arrowing past would take its armies.
      const choices = [...(holder ? [] : [""]), ...players()];
      setOptions(
        owner,
        choices.map((name) => [name, name || "nobody"]),
        spelt(holder, choices),
      );
      button("block").setAttribute("aria-pressed", String(blocked));
      byId("local-name").textContent = translator(store)(selected);
      drawModifiers(byId("local-modifiers"), store, {
        isOnBoard: true,
        current: () => held().modifiers ?? [],
        change: (modifiers) => set({ modifiers }),
        countedAlready: inEveryBattle(store),
      });
    },
  };
}
