/** Starts the page, and joins its parts. */

import { showAddress } from "./address.js";
import { mapStage } from "./board/stage.js";
import { boardView } from "./board/view.js";
import { diceView } from "./dice.js";
import { button, byId, find, setDisabled, setOptions } from "./dom.js";
import { gameList } from "./game-list.js";
import { Games } from "./games.js";
import { links } from "./links.js";
import { everyTab } from "./memory.js";
import { fileMenu } from "./menu.js";
import { languageOf } from "./names.js";
import { learnColours } from "./players.js";
import { quickView } from "./quick.js";
import { reviewView } from "./review/view.js";
import { request } from "./server.js";
import { Shelf } from "./shelf.js";
import { FIRST, redone, undone } from "./state/state.js";
import { Store } from "./store.js";
import { tabs } from "./tabs.js";
import { carryOver } from "./upgrade.js";

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  button("theme").setAttribute("aria-pressed", String(dark));
}

setTheme(everyTab.recall("dark") ?? matchMedia("(prefers-color-scheme: dark)").matches);
button("theme").addEventListener("click", () => {
  const dark = document.documentElement.dataset.theme !== "dark";
  everyTab.remember("dark", dark);
  setTheme(dark);
});

const [catalogue, world] = await Promise.all([request("page/catalogue"), request("world.json")]);
learnColours(catalogue.colours);
const shelf = new Shelf();
carryOver(shelf);
const store = new Store(catalogue, shelf);
const games = new Games(store);
const linkOpener = links(store, games);
const stage = mapStage(store, world);
const board = boardView(store, stage);
const review = reviewView(store, games, stage);
const views = {
  board: board.draw,
  quick: quickView(store),
  dice: diceView(store),
  review: review.draw,
};
const showView = tabs("views", (view) => store.look({ view }));
const drawFileMenu = fileMenu(store, games, { board: board.picture, review: review.picture });
const drawGames = gameList(store, games);

const language = find("#language", HTMLSelectElement);
const languages = ["en", ...Object.keys(catalogue.names)].map(
  (code) =>
    /** @type {[string, string]} */ ([
      code,
      new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code,
    ]),
);
language.addEventListener("change", () => {
  everyTab.remember("language", language.value);
  store.look({ language: language.value });
});

function draw() {
  const { game, look, work, past, future } = store.state;
  showView(look.view);
  setDisabled(button("undo"), !past.length);
  setDisabled(button("redo"), !future.length);
  setOptions(language, languages, languageOf(store));
  const isUntouched = work === FIRST.work;
  if (!isUntouched) byId("welcome").hidden = true;
  // A link that could not be glimpsed may be on any map, so there is nothing yet to edit.
  byId("board-view").inert = game.unread?.glimpse === null;
  views[look.view]();
  review.drawWayBack();
  drawFileMenu();
  drawGames();
  byId("offline").hidden = !store.isOffline;
  const { answer, fresh } = store.board;
  const link = game.unread?.link ?? (fresh ? answer?.link : undefined);
  showAddress(game.id, isUntouched ? "" : link, game.unread?.colours ?? store.coloursToSend);
}

button("undo").addEventListener("click", () => store.set(undone(store.state)));
button("redo").addEventListener("click", () => store.set(redone(store.state)));
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  // Text that is not yet in the state has the browser's own Undo.
  const isDraft =
    event.target instanceof HTMLElement && event.target.matches(".draft:not(:placeholder-shown)");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isDraft) return;
  event.preventDefault();
  button(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
button("welcome-empty").addEventListener("click", () => {
  byId("welcome").hidden = true;
  stage.focus();
});
addEventListener("resize", () => store.refresh());

await linkOpener.start();
byId("welcome").hidden = shelf.all().length > 0;
store.draw = draw;
store.refresh();
games.onTurn = () => {
  stage.survey();
  linkOpener.readRest();
};
games.onTurn();
document.body.dataset.ready = "";
