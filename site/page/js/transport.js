/** On the site, questions go to Python in the browser. This file takes the place of the server's. */

import { byId, fill, html } from "./dom.js";
import { Engine } from "./engine.js";
import { install } from "./install.js";

/** These can take seconds, so they have a worker of their own, and never hold up the odds. */
const SLOW = ["goals", "turn", "threats", "guard", "defend", "need", "blitz", "luck"];
const WARM_UP_MS = 400;

const notice = html("div", { id: "loading", class: "loading", role: "status" });
byId("offline").after(notice);

const onFailure = () => failed("The engine could not start. Its download may have broken off.");
const slow = new Engine({ onReady: () => fill(notice), onFailure }, 800);
const quick = new Engine(
  {
    onReady() {
      fill(notice);
      setTimeout(() => slow.start(), WARM_UP_MS);
    },
    onFailure,
  },
  4000,
);

async function load() {
  if (!globalThis.WebAssembly || !globalThis.Worker)
    return failed(
      "This browser lacks WebAssembly, or has it turned off, so it cannot work out odds.",
    );
  show("Loading the engine…");
  try {
    await install((share) => show("Loading the engine, only this once…", share));
  } catch {
    return failed("The download broke off.");
  }
  show("Starting the engine…");
  quick.start();
  if (notice.dataset.tried) slow.start();
}

/** @type {(words: string, share?: number) => void} */
function show(words, share) {
  fill(notice, html("span", {}, words), html("progress", { value: share, "aria-hidden": "true" }));
}

/** @param {string} why */
function failed(why) {
  notice.dataset.tried = "yes";
  const again = html("button", { onclick: load }, "Try again");
  fill(notice, html("span", { class: "problem" }, `${why} Your board is kept.`), again);
}

/** @type {(route: string, body: string, signal?: AbortSignal) => Promise<{status: number, text: string}>} */
export const send = (route, body, signal) =>
  (SLOW.includes(route.replace("/page/", "")) ? slow : quick).ask(route, body, signal);

load();
