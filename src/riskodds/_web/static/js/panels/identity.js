/** The box in which a player is given another name or another colour. */

/** @import { Store } from "../store.js" */
import { byId, fill, find, html } from "../dom.js";
import { colourOf, emblem, LIVERIES, recoloured } from "../players.js";
import { ownersOf } from "../state/edits.js";
import { renamed } from "../state/renaming.js";
import { spelt } from "../state/setup.js";
import { edited, looking } from "../state/state.js";

/**
 * Sets up the box, and returns the function that opens it for a player.
 * @param {Store} store
 * @returns {(player: string) => void}
 */
export function identityBox(store) {
  const dialog = find("#identity-box", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const nameField = find("#identity-name", HTMLInputElement);
  let player = "";

  /** @param {string} name */
  function isTaken(name) {
    const others = [...ownersOf(store.scenario), ...Object.keys(store.scenario.cards ?? {})];
    return name.toLowerCase() !== player.toLowerCase() && others.includes(spelt(name, others));
  }

  /** @type {(name: string, colour: string) => void} */
  function apply(name, colour) {
    const { game, work, look } = store.state;
    // The old name keeps the colour too, for when Undo brings that name back.
    const colours = recoloured(game.colours ?? [], [player, name], colour);
    const change = name === player ? {} : renamed(work, player, name);
    const state = looking(edited(store.state, change), {
      brush: look.brush === player ? name : look.brush,
      added: look.added.filter((added) => added !== player),
    });
    store.set({ ...state, game: { ...game, colours } });
    store.save();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = nameField.value.trim().replace(/\s+/g, " ") || player;
    if (isTaken(name)) return fill(byId("identity-problem"), `Another player is called ${name}.`);
    dialog.close();
    apply(name, String(new FormData(form).get("colour")));
  });
  byId("identity-cancel").addEventListener("click", () => dialog.close());

  return (chosen) => {
    player = chosen;
    nameField.value = player;
    const worn = colourOf(player, store.state.game.colours ?? []);
    const swatches = [...LIVERIES].map(([colour, livery]) => {
      const radio = { type: "radio", name: "colour", value: colour, checked: colour === worn };
      return html("label", {}, html("input", radio), emblem(livery), colour);
    });
    byId("identity-colours").replaceChildren(...swatches);
    fill(byId("identity-problem"));
    dialog.showModal();
    nameField.select();
  };
}
