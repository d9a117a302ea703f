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
 * Returns the answer of one of the routes in `_api/page`. It throws `Refusal` or `Offline`.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route] & {warnings?: string[]}>}
 */
export function ask(route, body, signal) {
  return parsed(send(`/page/${route}`, JSON.stringify(body), signal));
}

/**
 * Returns the content of one of the page's own JSON files.
 * @param {string} url
 */
export function request(url) {
  const reply = fetch(url).then(async (response) => ({
    status: response.status,
    text: await response.text(),
  }));
  return parsed(reply);
}

/**
 * Returns the JSON of a reply. No reply, or one that is not JSON, counts as the server being away.
 * @param {ReturnType<typeof send>} reply
 */
async function parsed(reply) {
  const read = reply.then(({ status, text }) => ({ status, data: JSON.parse(text) }));
  const { status, data } = await read.catch(() => ({ status: 500, data: null }));
  if (status >= 500) throw new Offline("The server is not answering.");
  if (status >= 400) throw new Refusal(data.detail, data.warnings);
  return data;
}

/**
 * Returns a file's content, as a question carries it.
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
