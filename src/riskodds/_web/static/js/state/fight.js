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
 * Returns the fight after one roll by the stack with this index.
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
  return movedOn({ ...withArmies(fight, stack, left), rolls: [...fight.rolls, roll] });
}

/**
 * Returns the fight as it was before its last roll.
 * @type {(fight: Fight) => Fight}
 */
export function takenBack(fight) {
  const last = fight.rolls.at(-1);
  if (!last) return fight;
  const earlier = { ...fight, rolls: fight.rolls.slice(0, -1) };
  if (last.behind) {
    // That roll took a territory, so the fight goes back to it.
    earlier.stacks = [...last.behind.stacks, ...fight.stacks.slice(1)];
    earlier.stages = [last.behind.stage, ...fight.stages];
  }
  return withArmies(earlier, last.stack, last.from);
}

/**
 * Returns the fight with a stack changed, added or removed. Typing over a number that a roll has
 * set begins a new battle, with no rolls to take back.
 * @param {Fight} fight
 * @param {number} index One past the last adds a stack.
 * @param {number | null} armies Null removes the last.
 * @returns {Fight}
 */
export function withStack(fight, index, armies) {
  if (armies === fight.stacks[index]) return fight;
  const rollsSoFar = rollsHere(fight);
  const hasMovedIn = index === 0 && rollsSoFar.length < fight.rolls.length;
  const isNew = hasMovedIn || rollsSoFar.some(({ stack }) => stack === index);
  const stacks = fight.stacks.toSpliced(index, 1, ...(armies === null ? [] : [armies]));
  return { ...fight, stacks, rolls: isNew ? [] : fight.rolls };
}

/**
 * Returns the fight with a territory changed, added or removed. Typing over defenders that a roll
 * has set begins a new battle. A territory that is added to a won battle is where the winners go
 * next.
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
 * Returns the last roll for the territory that is being fought for, if there has been one.
 * @param {Fight} fight
 */
export const lastRoll = (fight) => rollsHere(fight).at(-1);

/**
 * Returns the armies at the start and the end of the battle that the last roll ended, or else null.
 * It has no `rules` to be judged by unless every roll had the same.
 * @param {Fight} fight
 */
export function finished({ rolls }) {
  const last = rolls.at(-1);
  if (!last?.ends || !last.from[1]) return null;
  const lastOfEarlierBattle = rolls.findLastIndex(
    (roll, index) => roll.stack !== last.stack || (roll.behind && index < rolls.length - 1),
  );
  const battle = rolls.slice(lastOfEarlierBattle + 1);
  const hasSameRules = battle.every(
    ({ rules }) => JSON.stringify(rules) === JSON.stringify(last.rules),
  );
  const [attackers, defenders] = battle[0].from;
  const [attackers_left, defenders_left] = last.to;
  return {
    attackers,
    defenders,
    attackers_left,
    defenders_left,
    rules: hasSameRules ? last.rules : null,
  };
}

/**
 * Returns the rolls for the territory that is being fought for.
 * @type {(fight: Fight) => Rolled[]}
 */
const rollsHere = ({ rolls }) => rolls.slice(rolls.findLastIndex((roll) => roll.behind) + 1);

/**
 * Returns the fight with these counts for one stack and for the territory that it attacks.
 * @type {(fight: Fight, stack: number, armies: [number, number]) => Fight}
 */
const withArmies = (fight, stack, [attackers, defenders]) => ({
  ...fight,
  stacks: fight.stacks.with(stack, attackers),
  stages: fight.stages.with(0, { ...fight.stages[0], defenders }),
});

/**
 * Returns the fight at its next territory, if this one is taken and there is a next.
 * @type {(fight: Fight) => Fight}
 */
function movedOn(fight) {
  const last = lastRoll(fight);
  const [stage, ...stages] = fight.stages;
  if (!last?.movedIn || !stages.length) return fight;
  const rolls = fight.rolls.with(-1, { ...last, behind: { stacks: fight.stacks, stage } });
  return { stacks: [last.movedIn], stages, rolls };
}

/**
 * Returns the modifiers that are on any of the fight's territories.
 * @param {Fight} fight
 */
export const modifiersIn = ({ stages }) => [...new Set(stages.flatMap((stage) => stage.modifiers))];

/** @type {(fight: Fight, dropped: string[]) => Fight} */
export const withoutModifiers = (fight, dropped) => ({
  ...fight,
  stages: fight.stages.map((stage) => ({
    ...stage,
    modifiers: stage.modifiers.filter((name) => !dropped.includes(name)),
  })),
});
