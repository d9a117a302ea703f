/** Rows that keep their places when a first answer gives way to the full one. */

/**
 * Returns the full answer's rows in the draft's order, and then any that are new. A row that only
 * the draft had stays, as `isGone`, so that those below it do not move up under a finger.
 * @template Row
 * @param {Row[]} drafted
 * @param {Row[]} rows
 * @param {(row: Row) => unknown} identityOf What stays the same of a row.
 * @returns {{row: Row, isGone: boolean}[]}
 */
export function inTheirPlaces(drafted, rows, identityOf) {
  /** @param {Row[]} list */
  const keyed = (list) => new Map(list.map((row) => [JSON.stringify(identityOf(row)), row]));
  const current = keyed(rows);
  // A map keeps a key's first place and its last value.
  return [...new Map([...keyed(drafted), ...current])].map(([key, row]) => ({
    row,
    isGone: !current.has(key),
  }));
}
