/** Changes to a scenario. Each returns a new one, so that the old can stay in the history. */

/** @import { Holding, Scenario } from "./types.js" */

/**
 * @param {Scenario} scenario
 * @param {string} name
 * @returns {Holding}
 */
export function holdingOf(scenario, name) {
  return {
    armies: 0,
    ...(Object.hasOwn(scenario.territories, name) && scenario.territories[name]),
  };
}

/**
 * A territory with no armies has no owner, and one with nothing on it is not listed.
 * @param {Scenario} scenario
 * @param {string} name
 * @param {Partial<Holding>} change
 * @returns {Scenario}
 */
export function withHolding(scenario, name, change) {
  const { owner, armies, modifiers, blocked } = { ...holdingOf(scenario, name), ...change };
  const holding = {
    ...(armies > 0 && { owner }),
    armies: Math.max(armies, 0),
    ...(modifiers?.length && { modifiers }),
    ...(blocked && { blocked }),
  };
  const territories = { ...scenario.territories, [name]: holding };
  if (!holding.armies && !holding.modifiers && !blocked) delete territories[name];
  return { ...scenario, territories };
}

/**
 * The cards go with the players who held them. The rules stay.
 * @param {Scenario} scenario
 * @returns {Scenario}
 */
export function cleared(scenario) {
  return { ...scenario, territories: {}, path: [], cards: undefined };
}

/**
 * A table or a map holds no rules, so it is played by those of the scenario that it replaces.
 * @param {Scenario} opened
 * @param {Scenario} scenario
 * @returns {Scenario}
 */
export function underRulesOf(opened, { format, rules, tactics, game }) {
  return { ...opened, rules, tactics, ...(game && { format, game }) };
}

/** @param {Scenario} scenario */
export function ownersOf(scenario) {
  return [...new Set(Object.values(scenario.territories).flatMap(({ owner }) => owner ?? []))];
}
