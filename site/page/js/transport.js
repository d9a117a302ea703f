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
const quick = new Engine({ onReady: () => installed.then(started), onFailure }, 4000);

let onInstalled = () => {};
/** Answers wait for this, so that the site works offline from the first. */
const installed = new Promise((resolve) => {
  onInstalled = () => resolve(null);
});

function started() {
  fill(notice);
  setTimeout(() => slow.start(), WARM_UP_MS);
}

async function load() {
  if (!globalThis.WebAssembly || !globalThis.Worker)
    return failed(
      "This browser lacks WebAssembly, or has it turned off, so it cannot work out odds.",
    );
  show("Loading the engine…");
  quick.start();
  try {
    await install((share) => show("Loading the engine, only this once…", share));
  } catch {
    return failed("The download broke off.");
  }
  show("Starting the engine…");
  onInstalled();
  quick.start(); // Again, if it failed while the files were still coming.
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
export async function send(route, body, signal) {
  const engine = SLOW.includes(route.replace("/page/", "")) ? slow : quick;
  const reply = await engine.ask(route, body, signal);
  await installed;
  return reply;
}

load();
