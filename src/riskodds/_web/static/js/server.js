/** Asking the Python, which knows the rules, wherever it runs. */

/** @import { Answers } from "./answers.js" */
import { send } from "./transport.js";

/** The server understood, and says no. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string[]} [warnings] Doubts that arose before the refusal, and may be its cause.
   */
  constructor(message, warnings = []) {
    super(message);
    this.warnings = warnings;
  }

  /** The message and then its warnings, for a place that has room for both. */
  get inFull() {
    return [this.message, ...this.warnings].join(" ");
  }
}

/** The server did not answer, or failed. That says nothing about what it was asked. */
export class Offline extends Error {}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route] & {warnings?: string[]}>}
 */
export function ask(route, body, signal) {
  return parsed(send(`/page/${route}`, JSON.stringify(body), signal));
}

/** @param {string} url One of the page's own JSON files. */
export function request(url) {
  return parsed(fetch(url).then(async (one) => ({ status: one.status, text: await one.text() })));
}

/** @param {ReturnType<typeof send>} reply */
async function parsed(reply) {
  const read = reply.then(({ status, text }) => ({ status, data: JSON.parse(text) }));
  const { status, data } = await read.catch(() => ({ status: 500, data: null }));
  if (status >= 500) throw new Offline("The server is not answering.");
  if (status >= 400) throw new Refusal(data.detail, data.warnings);
  return data;
}

/**
 * A file's content, as a question carries it.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("That cannot be read. Is it a folder?"));
    reader.readAsDataURL(blob);
  });
}
