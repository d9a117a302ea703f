/** The quick battle: the armies as they now stand, and the rolls that brought them there. */

/** @import { Roll } from "../answers.js" */
/** @import { Rules } from "../types.js" */

/**
 * @typedef {{defenders: number, modifiers: string[]}} Target
 *
 * @typedef {object} Fight
 * @property {number[]} stacks
 * @property {Target[]} stages The first is the one being fought for.
 * @property {Rolled[]} rolls
 *
 * @typedef {object} Rolled It holds only what it changed, so taking it back disturbs nothing else.
 * @property {number} stack The place of the one that rolled.
 * @property {[number, number]} from
 * @property {[number, number]} to
 * @property {boolean} ends Whether it ended that stack's battle.
 * @property {number | null} movedIn Those who can go on, if it took the territory.
 * @property {Rules | null} rules Those to judge its luck by, if it can be judged.
 * @property {{stacks: number[], stage: Target}} [behind] What was left on going to the next stage.
 */

/** @type {Fight} */
export const FIRST_FIGHT = { stacks: [20], stages: [{ defenders: 10, modifiers: [] }], rolls: [] };

/**
 * @param {Fight} fight
 * @param {number} stack
 * @param {Roll} roll
 * @param {Rules} rules As they are now, so that a later change cannot judge it again.
 * @returns {Fight}
 */
export function rolled(fight, stack, { left, moved_in, ends, comparable }, rules) {
  /** @type {Rolled} */
  const roll = {
    stack,
    from: [fight.stacks[stack], fight.stages[0].defenders],
    to: left,
    ends,
    movedIn: moved_in,
    rules: comparable ? rules : null,
  };
  return movedOn({ ...standing(fight, stack, left), rolls: [...fight.rolls, roll] });
}

/** @type {(fight: Fight) => Fight} */
export function takenBack(fight) {
  const { stacks, stages, rolls } = fight;
  const last = rolls.at(-1);
  if (!last) return fight;
  const { behind } = last;
  const there = behind && {
    stacks: [...behind.stacks, ...stacks.slice(1)],
    stages: [behind.stage, ...stages],
  };
  return standing({ ...fight, ...there, rolls: rolls.slice(0, -1) }, last.stack, last.from);
}

/**
 * Typing over a number that a roll has set begins a new battle, with no rolls to take back.
 * @param {Fight} fight
 * @param {number} index One past the last adds a stack.
 * @param {number | null} armies Null removes the last.
 * @returns {Fight}
 */
export function withStack(fight, index, armies) {
  if (armies === fight.stacks[index]) return fight;
  const here = rollsHere(fight);
  const hasMovedIn = index === 0 && here.length < fight.rolls.length;
  const isNew = hasMovedIn || here.some(({ stack }) => stack === index);
  const stacks = fight.stacks.toSpliced(index, 1, ...(armies === null ? [] : [armies]));
  return { ...fight, stacks, rolls: isNew ? [] : fight.rolls };
}

/**
 * Likewise for a territory. One that is added to a won battle is where the winners go next.
 * @param {Fight} fight
 * @param {number} index One past the last adds a territory.
 * @param {Partial<Target> | null} change Null removes the last.
 * @returns {Fight}
 */
export function withStage(fight, index, change) {
  const before = fight.stages.at(index) ?? { defenders: 1, modifiers: [] };
  const after = change && { ...before, ...change };
  const isNew = index === 0 && after?.defenders !== before.defenders && rollsHere(fight).length > 0;
  const stages = fight.stages.toSpliced(index, 1, ...(after ? [after] : []));
  return movedOn({ ...fight, stages, rolls: isNew ? [] : fight.rolls });
}

/**
 * The last roll for the territory in hand.
 * @param {Fight} fight
 */
export const lastRoll = (fight) => rollsHere(fight).at(-1);

/**
 * The battle that the last roll ended, from its first roll. It has no `rules` to be judged by
 * unless every roll had the same.
 * @param {Fight} fight
 */
export function finished({ rolls }) {
  const last = rolls.at(-1);
  if (!last?.ends || !last.from[1]) return null;
  const start = rolls.findLastIndex(
    (roll, index) => roll.stack !== last.stack || (roll.behind && index < rolls.length - 1),
  );
  const battle = rolls.slice(start + 1);
  const isSame = battle.every(({ rules }) => JSON.stringify(rules) === JSON.stringify(last.rules));
  const [[attackers, defenders], [attackers_left, defenders_left]] = [battle[0].from, last.to];
  return {
    attackers,
    defenders,
    attackers_left,
    defenders_left,
    rules: isSame ? last.rules : null,
  };
}

/** @type {(fight: Fight) => Rolled[]} */
const rollsHere = ({ rolls }) => rolls.slice(rolls.findLastIndex((roll) => roll.behind) + 1);

/** @type {(fight: Fight, stack: number, armies: [number, number]) => Fight} */
const standing = (fight, stack, [attackers, defenders]) => ({
  ...fight,
  stacks: fight.stacks.with(stack, attackers),
  stages: fight.stages.with(0, { ...fight.stages[0], defenders }),
});

/** @type {(fight: Fight) => Fight} On to the next stage, if this one is taken and there is one. */
function movedOn(fight) {
  const [last, [stage, ...stages]] = [lastRoll(fight), fight.stages];
  if (!last?.movedIn || !stages.length) return fight;
  const rolls = fight.rolls.with(-1, { ...last, behind: { stacks: fight.stacks, stage } });
  return { stacks: [last.movedIn], stages, rolls };
}

/** @param {Fight} fight Those on any of its territories. */
export const modifiersIn = ({ stages }) => [...new Set(stages.flatMap((one) => one.modifiers))];

/** @type {(fight: Fight, dropped: string[]) => Fight} */
export const withoutModifiers = (fight, dropped) => ({
  ...fight,
  stages: fight.stages.map((stage) => ({
    ...stage,
    modifiers: stage.modifiers.filter((name) => !dropped.includes(name)),
  })),
});
