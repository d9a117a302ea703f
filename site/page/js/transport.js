/** On the site, questions go to Python in the browser. This file takes the place of the server's. */

import { byId, fill, html } from "./dom.js";
import { Engine } from "./engine.js";
import { install } from "./install.js";

/** These can take seconds, so they have a worker of their own, and never hold up a move. */
const SLOW = [
  "goals",
  "turn",
  "threats",
  "guard",
  "defend",
  "need",
  "blitz",
  "luck",
  "review",
  "coach",
];
/** These take under a second, and go to that worker only if it has nothing else to do. */
const BRIEF = ["standings", "computer"];
/** The first answers to these are brief too. No move is made while they are in view. */
const WITH_BRIEF_DRAFTS = ["threats", "guard"];
/** Their engine starts this long after the other, unless it is needed sooner. */
const WARM_UP_MS = 2500;
/** Drawing the board comes before keeping the site. */
const HEAD_START_MS = 600;

const notice = html("div", { id: "loading", class: "loading", role: "status" });
byId("offline").after(notice);

const slow = new Engine({ onReady: warmUp, onFailure }, 800);
const quick = new Engine({ onReady: () => installing.then(started), onFailure }, 4000);

/** Whether the site is kept. Answers wait for this, so that it works offline from the first. */
let installing = Promise.resolve(false);

function load() {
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

/** An empty question is refused, but only once the code for searches has been loaded. */
function warmUp() {
  if (!slow.isWanted) slow.ask("/page/turn", "{}");
}

/**
 * Brief work must not wait for an engine that is still starting, or is finishing a search that
 * nobody wants.
 * @type {(route: string, body: string) => Engine}
 */
function engineFor(route, body) {
  const name = route.replace("/page/", "");
  const isDraft = WITH_BRIEF_DRAFTS.includes(name) && JSON.parse(body).effort < 1;
  if (BRIEF.includes(name) || isDraft) return slow.isIdle ? slow : quick;
  return SLOW.includes(name) ? slow : quick;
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
  const engine = engineFor(route, body);
  if (quick.isReady) engine.start();
  const reply = await engine.ask(route, body, signal);
  await installing;
  return reply;
}

if (!document.getElementById("unfit")) load(); // See browser.js.
