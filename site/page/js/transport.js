/** On the site, questions go to Python in the browser. This file takes the place of the server's. */

import { byId, fill, html } from "./dom.js";
import { Engine } from "./engine.js";
import { install } from "./install.js";

/** These can take seconds, so they have a worker of their own, and never hold up the odds. */
const SLOW = ["goals", "turn", "threats", "guard", "defend", "need", "blitz", "luck"];
/** Their engine starts this long after the other, unless it is needed sooner. */
const WARM_UP_MS = 2500;
/** Drawing the board comes before keeping the site. */
const HEAD_START_MS = 600;

const notice = html("div", { id: "loading", class: "loading", role: "status" });
byId("offline").after(notice);

const slow = new Engine({ onReady() {}, onFailure }, 800);
const quick = new Engine({ onReady: () => installing.then(started), onFailure }, 4000);

/** Whether the site is kept. Answers wait for this, so that it works offline from the first. */
let installing = Promise.resolve(false);

function load() {
  if (!globalThis.WebAssembly || !globalThis.Worker)
    return failed(
      "This browser lacks WebAssembly, or has it turned off, so it cannot work out odds.",
    );
  show("Loading the engine…");
  const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  const onProgress = (/** @type {number} */ share) =>
    show("Loading the engine, only this once…", share);
  installing = headStart
    .then(() => install(onProgress))
    .then(
      () => {
        show("Starting the engine…");
        return true;
      },
      () => false,
    );
  if (quick.isReady) installing.then(started);
  quick.start();
}

/** @param {boolean} isKept */
function started(isKept) {
  if (isKept) fill(notice);
  else failed("The site could not be kept on this device, so it works only online.");
  setTimeout(() => slow.start(), slow.isWanted ? 0 : WARM_UP_MS);
}

async function onFailure() {
  failed((await installing) ? "The engine could not start." : "The download broke off.");
}

/** @type {(words: string, share?: number) => void} */
function show(words, share) {
  fill(notice, html("span", {}, words), html("progress", { value: share, "aria-hidden": "true" }));
}

/** @param {string} why */
function failed(why) {
  const again = html("button", { onclick: load }, "Try again");
  fill(notice, html("span", { class: "problem" }, `${why} Your board is kept.`), again);
}

/** @type {(route: string, body: string, signal?: AbortSignal) => Promise<{status: number, text: string}>} */
export async function send(route, body, signal) {
  const engine = SLOW.includes(route.replace("/page/", "")) ? slow : quick;
  if (quick.isReady) engine.start();
  const reply = await engine.ask(route, body, signal);
  await installing;
  return reply;
}

load();
