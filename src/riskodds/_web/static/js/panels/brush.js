/** The player in hand, whom a drag across the map paints with, and adding another. */

/** @import { Store } from "../store.js" */
import { button, byId, fill, find, html } from "../dom.js";
import { BOX_COLOURS, emblem, palette } from "../players.js";
import { playersOf, spelt } from "../state/setup.js";

/**
 * Sets up the row of players, and returns the means to draw it and to ask who is in hand.
 * @param {Store} store
 */
export function brushBox(store) {
  const form = find("#new-player", HTMLFormElement);
  const name = find("input", HTMLInputElement, form);
  const opener = button("add-player");
  /**
   * Returns whether a colour is offered. It is not, once a player with another name wears it.
   * @param {string} colour
   */
  const isOffered = (colour) => store.liveryOf(colour) === palette([])(colour);
  const players = () => playersOf(store.state, BOX_COLOURS.filter(isOffered));
  const owner = () => spelt(store.state.look.brush, players());

  /** @param {boolean} open */
  function showForm(open) {
    form.hidden = !open;
    form.reset();
    opener.setAttribute("aria-expanded", String(open));
    (open ? name : opener).focus();
  }

  button("no-brush").addEventListener("click", () => store.look({ brush: "" }));
  opener.addEventListener("click", () => showForm(Boolean(form.hidden)));
  name.addEventListener("keydown", ({ key }) => key === "Escape" && showForm(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const brush = spelt(name.value.trim().replace(/\s+/g, " "), players());
    const { added } = store.state.look;
    if (brush) store.look({ brush, added: players().includes(brush) ? added : [...added, brush] });
    showForm(false);
  });

  return {
    owner,
    draw() {
      const brush = owner();
      const { liveryOf } = store;
      /** @param {string} player */
      const swatch = (player) =>
        html(
          "button",
          {
            "aria-pressed": String(player === brush),
            title: player,
            onclick: () => store.look({ brush: player }),
          },
          emblem(liveryOf(player)),
          html("span", {}, player),
        );
      fill(byId("brush"), ...players().map(swatch));
      button("no-brush").setAttribute("aria-pressed", String(!brush));
      byId("brush-hint").textContent = hintFor(brush);
    },
  };
}

/** @param {string} brush */
function hintFor(brush) {
  if (!brush) return "Pick a player to paint with, or choose a territory and type its armies.";
  if (matchMedia("(any-pointer: coarse)").matches)
    return `Hold a finger on land, and then drag, to give it to ${brush}. A swipe moves the map.`;
  return `Drag across land to give it to ${brush}, with one army each. Dragging the sea moves the map.`;
}
