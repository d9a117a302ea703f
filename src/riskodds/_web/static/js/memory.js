/** What outlives a reload: first this tab's own copy, else the last one any tab kept. */

/** @import { State, Step } from "./types.js" */

const UNDOS_KEPT_IF_LARGE = 25; // Each holds its map or its log, and storage is small.

/** The parts of the state that an earlier visit kept. A new tab starts with only the work. */
export function kept() {
  const scenario = recall("scenario", true); // Release 0.1.0 kept that alone.
  const work = recall("work", true) ?? (scenario ? { scenario } : undefined);
  const look = { language: recall("language", true) ?? "", ...recall("look") };
  return { work, look, ...recall("steps") };
}

/** @param {State} state */
export function keep({ work, look }) {
  remember("work", work, true);
  remember("look", look);
  remember("language", look.language, true);
}

/** @param {State} state */
export function keepHistory({ past, future }) {
  /** @param {Step[]} steps */
  const fewer = (steps) =>
    steps.some(({ work }) => work.scenario.map || work.luck.log)
      ? steps.slice(-UNDOS_KEPT_IF_LARGE)
      : steps;
  remember("steps", null); // If these do not fit, older ones must not stand in for them.
  remember("steps", { past: fewer(past), future: fewer(future) });
}

/**
 * @param {string} key
 * @param {boolean} [anyTab]
 * @returns {any}
 */
export function recall(key, anyTab = false) {
  try {
    const name = `riskodds:${key}`;
    const own = sessionStorage.getItem(name);
    return JSON.parse(own ?? (anyTab ? localStorage.getItem(name) : null) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {boolean} [anyTab]
 */
export function remember(key, value, anyTab = false) {
  try {
    const text = JSON.stringify(value);
    sessionStorage.setItem(`riskodds:${key}`, text);
    if (anyTab) localStorage.setItem(`riskodds:${key}`, text);
  } catch {
    // Storage may be full or forbidden. The address bar still holds the scenario.
  }
}
