/**
 * The classic board's names in the player's language. The state and the server use English.
 *
 * In a sentence, each territory and continent stands between two marks, and only those are
 * translated. So a player who is called Brazil keeps that name.
 */

/** @import { Store } from "./store.js" */

/** `_core/places.py` writes the same two marks. They are control codes, which no name holds. */
const START = "\u0002";
const END = "\u0003";
const MARKED_PLACE = new RegExp(`${START}(.*?)${END}`, "g");

/**
 * Returns the name of a territory or a continent, marked to go into a sentence.
 * @param {string} name
 */
export const place = (name) => `${START}${name}${END}`;

/**
 * Returns a sentence in English, without its marks.
 * @param {string} text
 */
export const unmarked = (text) => text.replace(MARKED_PLACE, "$1");

/**
 * Returns the language that was chosen, or else the first of the browser's that we have.
 * @param {Store} store
 */
export function languageOf({ state, catalogue }) {
  const isKnown = (/** @type {string} */ code) =>
    code === "en" || Object.hasOwn(catalogue.names, code);
  const browserLanguages = navigator.languages.map((tag) => tag.slice(0, 2));
  return [state.look.language, ...browserLanguages].find(isKnown) ?? "en";
}

/**
 * @param {Store} store
 * @returns {(text: string) => string} Translates a name alone, or the marked names in a sentence.
 */
export function translator(store) {
  const isClassicBoard = !store.scenario.map;
  const names = (isClassicBoard && store.catalogue.names[languageOf(store)]) || {};
  const translated = (/** @type {string} */ name) =>
    Object.hasOwn(names, name) ? names[name] : name;
  return (text) => {
    if (!text.includes(START)) return translated(text);
    return text.replace(MARKED_PLACE, (_marked, name) => translated(name));
  };
}
