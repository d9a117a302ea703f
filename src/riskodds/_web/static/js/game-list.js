/** The name of the game in view, and the list behind it: switching, naming and deleting. */

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
/** @import { KeptGame } from "./types.js" */
import { button, byId, fill, find, html, svg } from "./dom.js";
import { askToKeepGames } from "./persistence.js";
import { emblem, palette } from "./players.js";
import { ownersOf } from "./state/edits.js";
import { byNewest } from "./state/game.js";
import { singleTap } from "./taps.js";

const LONGEST_NAME = 60;
const MOST_EMBLEMS = 8;
const PENCIL = "m3 17 1-4L14 3l3 3L7 16zm9-12 3 3";
const BIN = "M3 5.5h14M8 5V3h4v2M5 6l1 11h8l1-11M8.5 9v5m3-5v5";
const TROUBLES = {
  full: "This browser's storage is full, so your changes will be lost when this tab closes. Delete an old game to make room.",
  forbidden: "This browser forbids storage, so your games will be lost when this tab closes.",
};

/**
 * Sets up the list, and returns the function that draws it and the name of the game in view.
 * @param {Store} store
 * @param {Games} games
 * @returns {() => void}
 */
export function gameList(store, games) {
  const dialog = find("#games", HTMLDialogElement);
  const list = byId("game-list");
  /** @type {Map<string, KeptGame>} They stay in their places, with Undo, while the list is open. */
  const deleted = new Map();
  let renaming = "";

  /**
   * Draws the page, and puts the keyboard on a control in a game's row.
   * @type {(id: string, selector: string) => void}
   */
  function drawAt(id, selector) {
    store.refresh();
    find(`[data-game="${id}"] ${selector}`, HTMLElement, list).focus();
  }

  /** @param {KeptGame} game */
  function row(game) {
    const { id, name } = game;
    const open = () => {
      dialog.close();
      games.show(id);
    };
    const rename = () => {
      renaming = id;
      drawAt(id, "input");
    };
    const remove = () => {
      deleted.set(id, store.shelf.get(id) ?? game);
      games.remove(id);
      drawAt(id, "button");
    };
    const current = id === games.current && "true";
    return [
      html("button", { class: "open", "aria-current": current, onclick: open }, ...summary(game)),
      iconButton(`Rename ${name}`, PENCIL, rename),
      iconButton(`Delete ${name}`, BIN, singleTap(remove)),
    ];
  }

  /** @param {KeptGame} game */
  function renamingRow({ id, name }) {
    /** @type {HTMLInputElement} */
    const field = html("input", {
      class: "draft",
      "aria-label": "The game's name",
      value: name,
      placeholder: name,
      maxlength: LONGEST_NAME,
      onfocus: () => field.select(),
      onchange: keepName,
    });
    function keepName() {
      if (field.value.trim()) games.rename(id, field.value.trim());
    }
    /** @param {Event} event */
    function finish(event) {
      event.preventDefault();
      renaming = "";
      drawAt(id, ".icon");
    }
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      field.value = name;
      finish(event);
    });
    const done = html("button", { class: "primary" }, "Done");
    return [html("form", { class: "inline", onsubmit: finish }, field, done)];
  }

  /** @param {KeptGame} game */
  function deletedRow(game) {
    const restore = () => {
      deleted.delete(game.id);
      const { id } = store.shelf.put(game);
      drawAt(id, ".open");
    };
    const label = `Undo deleting ${game.name}`;
    return [
      html("p", { class: "hint" }, `Deleted “${game.name}”.`),
      html("button", { "aria-label": label, onclick: singleTap(restore) }, "Undo"),
    ];
  }

  /** @param {KeptGame} game */
  function contentsOfRow(game) {
    if (deleted.has(game.id)) return deletedRow(game);
    return game.id === renaming ? renamingRow(game) : row(game);
  }

  function drawList() {
    const kept = store.shelf.all().filter(({ id }) => !deleted.has(id));
    const listed = [...kept, ...deleted.values()].sort(byNewest);
    const items = listed.map((game) =>
      html("li", { "data-game": game.id }, ...contentsOfRow(game)),
    );
    const none = html("li", { class: "hint" }, "None yet. A game is kept from its first edit.");
    fill(list, ...(items.length ? items : [none]));
  }

  button("game").addEventListener("click", () => {
    deleted.clear();
    renaming = "";
    drawList();
    dialog.showModal();
  });

  return () => {
    const { trouble } = store.shelf;
    // Someone who is only looking has nothing to lose, so is not asked.
    if (store.state.game.edited)
      askToKeepGames().then((isSafe) => {
        byId("games-fleeting").hidden = isSafe;
      });
    fill(byId("game-name"), store.state.game.name);
    byId("unkept").hidden = !trouble;
    fill(byId("unkept-why"), trouble && TROUBLES[trouble]);
    // A redraw would take away a name that is being typed.
    const isTyping = renaming && list.querySelector(`[data-game="${renaming}"] input`);
    if (dialog.open && !isTyping) drawList();
  };
}

/**
 * Returns a game's name, players and date, which is enough to know it by if it was never named.
 * @param {KeptGame} game
 */
function summary({ name, started, edited, colours, work: { scenario } }) {
  const owners = ownersOf(scenario).sort();
  const emblems = owners.slice(0, MOST_EMBLEMS).map(palette(owners, colours)).map(emblem);
  const players = owners.length === 1 ? "1 player" : `${owners.length} players`;
  const when = dated(edited ?? started);
  return [
    html("b", {}, name),
    html(
      "small",
      {},
      html("span", {}, ...emblems, owners.length ? players : "Empty board"),
      html("span", {}, edited ? when : `${when}, not edited`),
    ),
  ];
}

/** @param {number} time */
const dated = (time) =>
  new Date(time).toLocaleString(undefined, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** @type {(label: string, shape: string, onclick: (event: MouseEvent) => void) => HTMLElement} */
const iconButton = (label, shape, onclick) =>
  html(
    "button",
    { class: "icon", "aria-label": label, title: label, onclick },
    svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: shape })),
  );
