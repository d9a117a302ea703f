/** The quick battle's part of the state. */

/**
 * @typedef {object} Fight
 * @property {number[]} armies The attackers, then the defenders of each territory.
 */

/** @type {Fight} */
export const FIRST_FIGHT = { armies: [20, 10] };
