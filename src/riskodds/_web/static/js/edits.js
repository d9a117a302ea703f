/** Changes to a scenario. Each returns a new one, so that the old can stay in the history. */

/** @import { Holding, Scenario } from "./types.js" */

/**
 * @param {Scenario} scenario
 * @param {string} name
 * @returns {Holding}
 */
export function holdingOf(scenario, name) {
  return Object.hasOwn(scenario.territories, name) ? scenario.territories[name] : { armies: 0 };
}

/**
 * A territory with no armies has no owner, and one with nothing on it is not listed.
 * @param {Scenario} scenario
 * @param {string} name
 * @param {Partial<Holding>} change
 * @returns {Scenario}
 */
export function withHolding(scenario, name, change) {
  const { owner, armies, modifiers } = { ...holdingOf(scenario, name), ...change };
  const holding = {
    ...(armies > 0 && { owner }),
    armies: Math.max(armies, 0),
    ...(modifiers?.length && { modifiers }),
  };
  const territories = { ...scenario.territories, [name]: holding };
  if (!holding.armies && !holding.modifiers) delete territories[name];
  return { ...scenario, territories };
}

/** @param {Scenario} scenario */
export function ownersOf(scenario) {
  return [...new Set(Object.values(scenario.territories).flatMap(({ owner }) => owner ?? []))];
}
