/** What outlives a reload: first this tab's own copy, else the last one any tab kept. */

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
