/** Asking the browser not to clear the games, as it may to make room or after a time unused. */

/** @type {Promise<boolean> | undefined} */
let promised;

/**
 * Returns whether the browser has agreed. It is asked only once, since some browsers put the
 * question to the player. Over plain HTTP there is nobody to ask.
 */
export function askToKeepGames() {
  promised ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  return promised;
}
