/** Players' colours. An owner may be any text; those named for a colour get it. */

/** @type {Map<string, string>} */
const NAMED = new Map([
  ["yellow", "#f2c230"],
  ["gray", "#5f6974"],
  ["red", "#d02f2f"],
  ["blue", "#2563c9"],
  ["purple", "#8441c2"],
  ["green", "#1c7f42"],
]);
const OTHERS = new Map([
  ["orange", "#f59a3c"],
  ["pink", "#f3a0c6"],
  ["teal", "#0b7a80"],
  ["brown", "#7c4e2a"],
  ["black", "#22262b"],
  ["white", "#e9e9e9"],
]);
const PALE = ["#f2c230", "#f59a3c", "#f3a0c6", "#e9e9e9"];

export const PLAYERS = [...NAMED.keys()];

/**
 * @param {string[]} owners
 * @returns {(owner: string) => {fill: string, ink: string}}
 */
export function palette(owners) {
  /** @param {string} owner */
  const named = (owner) => {
    const key = owner.toLowerCase().replace("grey", "gray");
    return NAMED.get(key) ?? OTHERS.get(key);
  };
  const taken = new Set(owners.map(named));
  const spare = [...OTHERS.values(), ...NAMED.values()].filter((colour) => !taken.has(colour));
  const unnamed = owners.filter((owner) => !named(owner)).sort();
  return (owner) => {
    const fill = named(owner) ?? spare[unnamed.indexOf(owner) % spare.length] ?? "#22262b";
    return { fill, ink: PALE.includes(fill) ? "#1d2731" : "#ffffff" };
  };
}
