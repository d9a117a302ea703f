/** Changes to a scenario. Each returns a new one, so that the old can stay in the history. */

/** @import { Catalogue, Holding, Scenario } from "../types.js" */

/** @type {Scenario} */
export const BLANK = {
  format: 2,
  territories: {},
  path: [],
  rules: { modifiers: [], dice: "fair" },
  tactics: { attack_while: "2+", leave: 1 },
};

/**
 * @param {Scenario} scenario
 * @param {string} name
 * @returns {Holding} With no owner if it has no armies.
 */
export function holdingOf(scenario, name) {
  const { owner, armies = 0, ...rest } = entryOf(scenario, name);
  return { ...(armies > 0 && { owner }), armies, ...rest };
}

/**
 * A territory taken down to no armies remembers its owner, for when some are put back.
 * @param {Scenario} scenario
 * @param {string} name
 * @param {Partial<Holding>} change
 * @param {string} [otherwise] Who gets it, if it has never had an owner.
 * @returns {Scenario}
 */
export function withHolding(scenario, name, change, otherwise) {
  const { owner, armies = 0, modifiers, blocked } = { ...entryOf(scenario, name), ...change };
  const holder = owner ?? (armies > 0 ? otherwise : undefined);
  const holding = {
    ...(holder && !blocked && { owner: holder }),
    armies: blocked ? 0 : Math.max(armies, 0),
    ...(modifiers?.length && { modifiers }),
    ...(blocked && { blocked }),
  };
  const territories = { ...scenario.territories, [name]: holding };
  if (Object.keys(holding).length === 1 && !holding.armies) delete territories[name];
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
export function underRulesOf(opened, { rules, tactics, game }) {
  return { ...opened, format: BLANK.format, rules, tactics, ...(game && { game }) };
}

/**
 * An edition brings its own dice, and takes every other edition's modifiers off the board.
 * @param {Scenario} scenario
 * @param {Catalogue["editions"]} editions
 * @param {string} name
 * @returns {Scenario}
 */
export function withEdition(scenario, editions, name) {
  const { modifiers: own, always, dice } = editions[name];
  const named = Object.values(editions).flatMap(({ modifiers }) => modifiers);
  /** @param {string[]} modifiers */
  const kept = (modifiers = []) =>
    modifiers.filter((one) => own.includes(one) || !named.includes(one));
  const modifiers = [
    ...kept(scenario.rules.modifiers).filter((one) => !always.includes(one)),
    ...always,
  ];
  const changed = Object.keys(scenario.territories).reduce(
    (next, place) =>
      withHolding(next, place, { modifiers: kept(holdingOf(next, place).modifiers) }),
    scenario,
  );
  return {
    ...withDice(changed, dice),
    rules: { ...scenario.rules, modifiers, dice },
    game: { ...scenario.game, edition: name },
  };
}

/**
 * A blitz cannot be broken off, so any dice but fair ones end a rule for stopping early.
 * @param {Scenario} scenario
 * @param {string} dice
 * @returns {Scenario}
 */
export function withDice(scenario, dice) {
  const { attack_while, until } = dice === BLANK.rules.dice ? scenario.tactics : BLANK.tactics;
  return {
    ...scenario,
    format: BLANK.format,
    rules: { ...scenario.rules, dice },
    tactics: { ...scenario.tactics, attack_while, until },
  };
}

/**
 * Classic dice and tactics. What stands on each territory stays.
 * @param {Scenario} scenario
 * @returns {Scenario}
 */
export function withUsualRules(scenario) {
  const game = scenario.game && { ...scenario.game, edition: "classic" };
  return { ...scenario, rules: BLANK.rules, tactics: BLANK.tactics, game };
}

/** @param {Scenario} scenario */
export function modifiersIn({ rules, territories }) {
  const everywhere = [rules, ...Object.values(territories)];
  return [...new Set(everywhere.flatMap(({ modifiers }) => modifiers ?? []))];
}

/** @param {Scenario} scenario */
export function ownersOf(scenario) {
  const held = Object.values(scenario.territories);
  return [...new Set(held.flatMap(({ owner, armies }) => (armies && owner) || []))];
}

/** @type {(scenario: Scenario, name: string) => Partial<Holding>} */
const entryOf = ({ territories }, name) =>
  Object.hasOwn(territories, name) ? territories[name] : {};
