/** The classic board's names in the player's language. The state and the server use English. */

/** @import { Store } from "./store.js" */

const [START, END] = ["\u0002", "\u0003"];
const MARKED = new RegExp(`${START}(.*?)${END}`, "g");

/** @type {Map<string, RegExp>} */
const patterns = new Map();

/**
 * The language chosen, else the first of the browser's that we have.
 * @param {Store} store
 */
export function languageOf({ state, catalogue }) {
  const known = (/** @type {string} */ code) =>
    code === "en" || Object.hasOwn(catalogue.names, code);
  const wanted = [state.look.language, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find(known) ?? "en";
}

/**
 * @param {Store} store
 * @returns {(text: string) => string} Translates a name, or every name in a sentence.
 */
export function translator(store) {
  const language = languageOf(store);
  const names = store.scenario.map ? undefined : store.catalogue.names[language];
  if (!names) return (text) => text.replace(MARKED, "$1");
  const longestFirst = Object.keys(names).sort((a, b) => b.length - a.length);
  const pattern = patterns.get(language) ?? new RegExp(`\\b(${longestFirst.join("|")})\\b`, "g");
  patterns.set(language, pattern);
  return (text) => text.replace(MARKED, "$1").replace(pattern, (name) => names[name]);
}

/** @param {string} name A territory or a continent, which is marked to go into a sentence. */
export const place = (name) => `${START}${name}${END}`;
