/** Asking the server, which knows the rules. */

/** @import { Answers } from "./answers.js" */

/** The server understood, and says no. */
export class Refusal extends Error {}

/** The server did not answer, or failed. That says nothing about what it was asked. */
export class Offline extends Error {}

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
    data = response.status < 500 ? await response.json() : undefined;
  } catch (error) {
    if (options?.signal?.aborted) throw error;
  }
  if (!response || data === undefined) throw new Offline("The server is not answering.");
  if (!response.ok) throw new Refusal(data.detail);
  return data;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route] & {warnings?: string[]}>}
 */
export function ask(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(`page/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}
