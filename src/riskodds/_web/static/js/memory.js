/** Small things that outlive a reload: in this tab alone, or for every tab. Games are on the shelf. */

/** @typedef {"sessionStorage" | "localStorage"} Place A name, since even to mention one may throw. */

/**
 * Returns the means to recall, remember and forget JSON in one of the browser's two stores.
 * @param {Place} place
 */
const memoryIn = (place) => ({
  /** @type {(key: string) => any} Null if there is nothing that can be read. */
  recall(key) {
    try {
      return JSON.parse(globalThis[place].getItem(`riskodds:${key}`) ?? "null");
    } catch {
      return null;
    }
  },

  /** @type {(key: string, value: unknown) => "full" | "forbidden" | null} Why it failed, if it did. */
  remember(key, value) {
    try {
      globalThis[place].setItem(`riskodds:${key}`, JSON.stringify(value));
      return null;
    } catch (error) {
      return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "forbidden";
    }
  },

  /** @param {string} key */
  forget(key) {
    if (this.keys().includes(key)) globalThis[place].removeItem(`riskodds:${key}`);
  },

  keys() {
    try {
      const ours = Object.keys(globalThis[place]).filter((key) => key.startsWith("riskodds:"));
      return ours.map((key) => key.replace("riskodds:", ""));
    } catch {
      return [];
    }
  },
});

export const thisTab = memoryIn("sessionStorage");
export const everyTab = memoryIn("localStorage");
