/** Starts the page, and joins its parts. */

import { showLink, startsWithNewLink } from "./address.js";
import { boardView } from "./board/view.js";
import { diceView } from "./dice.js";
import { button, byId, find, setDisabled, setOptions } from "./dom.js";
import { files } from "./files.js";
import { luckView } from "./luck.js";
import { kept, recall, remember } from "./memory.js";
import { languageOf } from "./names.js";
import { quickView } from "./quick.js";
import { request } from "./server.js";
import { opened } from "./state/question.js";
import { redone, undone } from "./state/state.js";
import { Store } from "./store.js";
import { tabs } from "./tabs.js";

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  button("theme").setAttribute("aria-pressed", String(dark));
}

setTheme(recall("dark", true) ?? matchMedia("(prefers-color-scheme: dark)").matches);
button("theme").addEventListener("click", () => {
  const dark = document.documentElement.dataset.theme !== "dark";
  remember("dark", dark, true);
  setTheme(dark);
});

const [catalogue, world] = await Promise.all([request("page/catalogue"), request("world.json")]);
const [reloaded, linked] = [recall("look") !== null, startsWithNewLink()];
const firstVisit = !kept().work && !linked && !catalogue.opening;
const store = new Store(catalogue);
const untouched = store.state.work;
const board = boardView(store, world);
const views = {
  board: board.draw,
  quick: quickView(store),
  dice: diceView(store),
  luck: luckView(store),
};
const showView = tabs("views", (view) => store.look({ view }));
const fileMenu = files(store, board);

const language = find("#language", HTMLSelectElement);
const languages = ["en", ...Object.keys(catalogue.names)].map(
  (code) =>
    /** @type {[string, string]} */ ([
      code,
      new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code,
    ]),
);
language.addEventListener("change", () => store.look({ language: language.value }));

store.draw = () => {
  const { look, work, past, future } = store.state;
  showView(look.view);
  setDisabled(button("undo"), !past.length);
  setDisabled(button("redo"), !future.length);
  setOptions(language, languages, languageOf(store));
  if (work !== untouched) byId("welcome").hidden = true;
  views[look.view]();
  fileMenu.draw();
  byId("offline").hidden = !store.isOffline;
  const { answer, fresh } = store.board;
  if (fresh && answer && !byId("board-view").inert) showLink(answer.link);
};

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
  board.focus();
});
addEventListener("resize", () => store.refresh());

if (linked) await fileMenu.openLink();
else if (catalogue.opening && !reloaded) store.set(opened(store.state, catalogue.opening));
else if (!reloaded && store.scenario.path.length) store.look({ mode: "attack" });
store.refresh();
board.survey();
byId("welcome").hidden = !firstVisit;
document.body.dataset.ready = "";
