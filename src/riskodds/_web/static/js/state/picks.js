/**
 * What a tap on the map means in a turn. The referee's `Choices` say what is legal.
 *
 * A move can take several taps, and what has been *picked* is the part of it that is known so far.
 */

/** @import { Choices } from "../answers.js" */
/** @import { Look, Move, Picked, Scenario } from "../types.js" */
import { place } from "../names.js";
import { holdingOf, isListed } from "./edits.js";

/** @typedef {{picked: Picked} | {moves: Move[]} | {whyNot: string}} Meaning */

/** @type {Picked} */
export const NOTHING_PICKED = {};

/**
 * Returns what a tap on a territory does: it makes moves, or picks part of one, or is refused.
 * @param {string} name
 * @param {Choices} choices
 * @param {Scenario} scenario
 * @param {Pick<Look, "picked" | "armiesATap">} look
 * @returns {Meaning}
 */
export function meaningOfTap(name, choices, scenario, { picked, armiesATap }) {
  const { player, place: placing, move_in, end } = choices;
  const isOwn = holdingOf(scenario, name).owner === player;
  if (move_in) return { whyNot: `First say how many move into ${place(move_in.target)}.` };
  if (placing && isOwn) {
    const armies = Math.min(armiesATap ?? placing.armies, placing.armies);
    return { moves: [{ move: "place", territory: name, armies }] };
  }
  if (placing) return { whyNot: `First place the new armies, on ${player}'s own land.` };
  if (!end) return { whyNot: "First trade a set, or keep the cards." };
  const soFar = stillLegal(picked, choices);
  return isOwn ? tapOnOwn(name, soFar, choices) : tapOnEnemy(name, soFar, choices, scenario);
}

/** @type {(name: string, picked: Picked, choices: Choices) => Meaning} */
function tapOnOwn(name, { source, target }, choices) {
  if (name === source) return { picked: target ? { source } : NOTHING_PICKED };
  if (source && !target && fortifiableFrom(source, choices).includes(name))
    return { picked: { source, target: name } };
  if (canMoveFrom(name, choices)) return { picked: { source: name } };
  if (source && fortifiableFrom(source, choices).includes(name))
    return { picked: { source, target: name } };
  return { whyNot: `No army can leave ${place(name)}. One must always stay.` };
}

/**
 * An enemy is attacked from the territory that was last picked, if that can attack it. Otherwise it
 * is attacked from the largest stack that can.
 * @type {(name: string, picked: Picked, choices: Choices, scenario: Scenario) => Meaning}
 */
function tapOnEnemy(name, { source, target }, choices, scenario) {
  if (holdingOf(scenario, name).blocked) return { whyNot: `${place(name)} is blocked.` };
  if (!isListed(scenario, name))
    return { whyNot: `First enter the armies on ${place(name)}, in Set up.` };
  if (!choices.attacks) return { whyNot: "A turn makes no more attacks once it has fortified." };
  const armiesOn = (/** @type {string} */ stack) => holdingOf(scenario, stack).armies;
  const stacks = Object.keys(choices.attacks)
    .filter((stack) => attackableFrom(stack, choices).includes(name))
    .sort((stack, other) => armiesOn(other) - armiesOn(stack));
  const attacker = [target, source].find((stack) => stack && stacks.includes(stack)) ?? stacks[0];
  if (attacker) return { picked: { source: attacker, target: name } };
  return { whyNot: `${choices.player} has no stack of two or more beside ${place(name)}.` };
}

/**
 * Returns as much of what was picked as the choices still allow.
 * @type {(picked: Picked, choices: Choices) => Picked}
 */
export function stillLegal(picked, choices) {
  const { source, target, asks } = picked;
  if (asks === "set") return choices.trade ? picked : NOTHING_PICKED;
  if (asks === "card") return picked;
  if (!source || !canMoveFrom(source, choices)) return NOTHING_PICKED;
  const targets = [...attackableFrom(source, choices), ...fortifiableFrom(source, choices)];
  return !target || targets.includes(target) ? picked : { source };
}

/** @type {(source: string, choices: Choices) => string[]} */
export const attackableFrom = (source, { attacks }) => listedUnder(source, attacks);

/** @type {(source: string, choices: Choices) => string[]} */
export const fortifiableFrom = (source, { end }) => listedUnder(source, end?.fortify);

/** @type {(source: string, choices: Choices) => boolean} */
const canMoveFrom = (source, choices) =>
  attackableFrom(source, choices).length + fortifiableFrom(source, choices).length > 0;

/** @type {(source: string, lists?: Record<string, string[]>) => string[]} */
const listedUnder = (source, lists = {}) => (Object.hasOwn(lists, source) ? lists[source] : []);

/**
 * Returns whether the last of some moves ends the turn.
 * @type {(moves: Move[], choices: Choices) => boolean}
 */
export function endsTheTurn(moves, { end }) {
  const last = moves.at(-1)?.move;
  return last === "end" || (last === "fortify" && end?.fortify_moves_left === 1);
}

/**
 * Returns the counts to offer as buttons: all of a short range, or a few spread over a long one.
 * @type {(fewest: number, most: number) => number[]}
 */
export function countsToOffer(fewest, most) {
  if (most - fewest < MOST_COUNTS)
    return Array.from({ length: most - fewest + 1 }, (_, index) => fewest + index);
  const between = [0.25, 0.5, 0.75].map((share) => Math.round(fewest + share * (most - fewest)));
  return [...new Set([fewest, ...between, most])];
}

const MOST_COUNTS = 7;
