/** Starts the page, and joins its parts. */

import { boardView } from "./board/view.js";
import { diceView } from "./dice.js";
import { button, byId } from "./dom.js";
import { files } from "./files.js";
import { luckView } from "./luck.js";
import { recall, remember } from "./memory.js";
import { quickView } from "./quick.js";
import { request } from "./server.js";
import { Store } from "./store.js";
import { Tabs } from "./tabs.js";
import { explain } from "./toast.js";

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

const views = new Tabs("views");
const [catalogue, world] = await Promise.all([request("page/catalogue"), request("world.json")]);
const reloaded = recall("scenario") !== null;
const firstVisit = recall("scenario", true) === null;
const store = new Store(catalogue);
const board = boardView(store, world);
const luck = luckView(store);

/** @type {Record<string, () => void>} */
const updates = {
  "board-view": board.update,
  "quick-view": quickView(store),
  "dice-view": diceView(store),
  "luck-view": luck.update,
};
function update() {
  // Elsewhere, Undo would change a board that is out of sight.
  const onBoard = views.current === "board-view";
  button("undo").disabled = !onBoard || !store.past.length;
  button("redo").disabled = !onBoard || !store.future.length;
  updates[views.current]();
}
views.addEventListener("change", update);
store.on(["change"], () => {
  byId("welcome").hidden = true;
  update();
});

const { openLink } = files(store, {
  showScenario(scenario) {
    store.edit(scenario);
    store.guessEdition();
    views.choose("board-view");
    board.survey();
  },
  showLog(name, text) {
    luck.useLog(name, text);
    views.choose("luck-view");
  },
  picture: board.picture,
});

button("undo").addEventListener("click", () => store.undo());
button("redo").addEventListener("click", () => store.redo());
document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const ownUndo =
    event.target instanceof HTMLElement && event.target.matches("textarea, input:not(#armies)");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || ownUndo) return;
  event.preventDefault();
  button(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
button("welcome-empty").addEventListener("click", () => {
  byId("welcome").hidden = true;
  board.focus();
});

// A link that this tab wrote itself may lag behind its last edit, so it is not opened again.
const linked = location.hash.length > 1 && location.hash !== recall("link");
if (linked) await openLink().catch(explain);
else if (catalogue.opening && !reloaded) {
  store.edit(catalogue.opening);
  store.guessEdition();
}
store.show(store.scenario);
board.survey(reloaded && !linked);
byId("welcome").hidden = !firstVisit || linked || Boolean(catalogue.opening);
document.body.dataset.ready = "";
