/** Asking the server, which knows the rules. */

import { byId } from "./dom.js";

/** The server understood, and says no. */
export class Refusal extends Error {}

/** The server did not answer. */
export class Offline extends Error {}

const RETRY_MS = 1500;

/** Fires "back" when the server answers again after an absence. */
export const connection = new EventTarget();

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(url, options) {
  let response;
  let data;
  try {
    response = await fetch(url, options);
    data = response.status < 500 ? await response.json() : null;
  } catch (error) {
    if (options?.signal?.aborted) throw error;
    if (byId("offline").hidden) waitForReturn();
    throw new Offline("The server is not answering.");
  }
  if (!response.ok) throw new Refusal(data?.detail ?? "The server could not work that out.");
  return data;
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(`page/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/**
 * A question that is asked again and again, where only the newest answer counts. Calling the
 * result with null just drops the one under way.
 * @param {string} route
 * @param {(answer: any) => void} onAnswer
 * @param {(message: string) => void} onRefusal
 * @param {number} [waitMs] Lets more urgent questions go first, and quick edits settle.
 */
export function newest(route, onAnswer, onRefusal, waitMs = 0) {
  let current = new AbortController();
  /** @type {object | null} */
  let unanswered = null;

  /** @param {object | null} body */
  async function send(body) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    unanswered = null;
    if (waitMs) await new Promise((resolve) => setTimeout(resolve, waitMs));
    if (!body || signal.aborted) return;
    let answer;
    try {
      answer = await ask(route, body, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal) onRefusal(error.message);
      else unanswered = body;
      return;
    }
    if (!signal.aborted) onAnswer(answer);
  }

  connection.addEventListener("back", () => unanswered && send(unanswered));
  return send;
}

async function waitForReturn() {
  byId("offline").hidden = false;
  const answers = () => fetch("icon.svg", { cache: "no-store" }).catch(() => null);
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await answers()));
  byId("offline").hidden = true;
  connection.dispatchEvent(new Event("back"));
}
