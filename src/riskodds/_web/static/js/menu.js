/** The File menu, and the buttons elsewhere that do the same things. */

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
import { linkTo } from "./address.js";
import { copy } from "./clipboard.js";
import { button, find } from "./dom.js";
import { newGameBox } from "./new-game.js";
import { opener } from "./opening.js";
import { saveBoard, savePicture, saveRecord } from "./saving.js";
import { request } from "./server.js";
import { cleared, emptyLike } from "./state/edits.js";
import { hasHistory } from "./state/record.js";
import { explain, NOT_READY, toast } from "./toast.js";

/**
 * Gives each of those buttons its action.
 * @param {Store} store
 * @param {Games} games
 * @param {Record<"board" | "review", () => Promise<Blob> | null>} pictures Null if not ready.
 * @returns {() => void} Draws the menu.
 */
export function fileMenu(store, games, pictures) {
  const menu = find("#menu", HTMLDetailsElement);
  const { startGame, paste, chooseFiles } = opener(store, games);
  const newGame = newGameBox(store, games);

  const example = async () =>
    games.open("Example", await request("example.json"), { isOwn: !store.shelf.last() });

  /** @type {Record<string, () => unknown>} */
  const actions = {
    open: chooseFiles,
    "review-open": chooseFiles,
    paste,
    "review-paste": paste,
    "copy-link": () => {
      const { answer, fresh } = store.board;
      return fresh && answer ? copy(linkTo(answer.link, store.coloursToSend)) : toast(NOT_READY);
    },
    "save-picture"() {
      store.look({ view: "board" });
      return savePicture("risk-odds.png", pictures.board());
    },
    "review-picture": () => savePicture("risk-review.png", pictures.review()),
    "save-json": () => saveBoard(store, "json", "scenario"),
    "save-record": () => saveRecord(store),
    "review-save": () => saveRecord(store),
    "review-map": () => saveBoard(store, "map", "guessed"),
    "save-csv": () => saveBoard(store, "csv", "position"),
    example,
    "welcome-example": example,
    async clear() {
      await store.reading;
      startGame(cleared(store.scenario), "This is a clear board, in a new game.");
    },
    "new-game": () => startGame(emptyLike(store.scenario)),
    "play-game": newGame.open,
    "games-play": newGame.open,
    "welcome-choose": newGame.open,
    "welcome-play": newGame.startUsual,
    "welcome-review": () => store.look({ view: "review" }),
    "games-new": () => startGame(emptyLike(store.scenario)),
    "games-open": chooseFiles,
    classic: () => startGame({ ...emptyLike(store.scenario), map: undefined }),
    "unkept-save": () =>
      hasHistory(store.state.work) ? saveRecord(store) : saveBoard(store, "json", "scenario"),
  };
  for (const [id, action] of Object.entries(actions)) {
    button(id).addEventListener("click", async () => {
      if (menu.open) closeMenu();
      await Promise.resolve(action()).catch(explain);
    });
  }

  function closeMenu() {
    menu.open = false;
    find("summary", HTMLElement, menu).focus();
  }
  menu.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
  }

  return () => {
    button("classic").hidden = !store.scenario.map;
  };
}
