/** Changes to a scenario. Each returns a new one, so that the old can stay in the history. */

/** @import { Holding, Scenario, Work } from "../types.js" */

/** @typedef {Pick<Work, "scenario" | "stopsAside">} Ruled What a change of dice touches. */

/** @type {Scenario} */
export const BLANK = {
  format: 4,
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
 * A territory taken down to no armies is empty on purpose, so it stays listed. It remembers its
 * owner, for when some are put back.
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
  // To unblock a territory is not to say that it is empty.
  if (change.blocked === false && change.armies === undefined && !holding.modifiers)
    delete territories[name];
  return { ...scenario, territories };
}

/**
 * How a game is played, with nothing of how far it has got. This names what stays, so that a key
 * added to the format is left behind until someone decides otherwise. Whether a game is for
 * capitals is left for the next board to say, by having some.
 * @param {Scenario} scenario
 * @returns {Pick<Scenario, "rules" | "game">}
 */
function rulesOf({ rules, game }) {
  const { edition, sets, trade_at, fortify, win_by, capital_income } = game ?? {};
  const share = win_by?.endsWith("%") ? win_by : undefined;
  const kept = { edition, sets, trade_at, fortify, win_by: share, capital_income };
  return { rules, game: game && kept };
}

/** @type {(scenario: Scenario) => Scenario} An empty board, on the same map and by the same rules. */
export const emptyLike = (scenario) => ({ ...BLANK, map: scenario.map, ...rulesOf(scenario) });

/** @type {(scenario: Scenario) => Scenario} An empty board that keeps the tactics too. */
export const cleared = (scenario) => ({ ...emptyLike(scenario), tactics: scenario.tactics });

/**
 * A table or a map holds no rules, so it is played by those of the game that was in view. A modifier
 * that the table puts on a territory is not also kept for every battle, where it would count twice.
 * @param {Scenario} opened
 * @param {Scenario} scenario
 * @returns {Scenario}
 */
export function underRulesOf(opened, scenario) {
  const { rules, game } = rulesOf(scenario);
  const placed = Object.values(opened.territories).flatMap((holding) => holding.modifiers ?? []);
  const modifiers = rules.modifiers.filter((name) => !placed.includes(name));
  return { ...opened, rules: { ...rules, modifiers }, game };
}

/**
 * A blitz cannot be broken off, so the rules for stopping early are set aside until the dice are
 * fair again.
 * @param {Ruled} work
 * @param {string} dice
 * @returns {Ruled}
 */
export function withDice({ scenario, stopsAside }, dice) {
  const { leave, ...inForce } = scenario.tactics;
  const stops = stopsAside ?? inForce;
  const rules = { ...scenario.rules, dice };
  const stopsEarly = stops.attack_while !== BLANK.tactics.attack_while || Boolean(stops.until);
  const setsAside = stopsEarly && dice !== BLANK.rules.dice;
  const tactics = { ...(setsAside ? BLANK.tactics : stops), leave };
  return { scenario: { ...scenario, rules, tactics }, stopsAside: setsAside ? stops : null };
}

/**
 * Plain dice, and if asked, the usual tactics. What stands on each territory stays.
 * @param {Ruled} work
 * @param {boolean} withTactics
 * @returns {Ruled}
 */
export function withUsualRules({ scenario, stopsAside }, withTactics) {
  const tactics = withTactics ? BLANK.tactics : scenario.tactics;
  const usual = { ...scenario, rules: BLANK.rules, tactics };
  return withDice({ scenario: usual, stopsAside }, BLANK.rules.dice);
}

/** @param {Scenario} scenario */
export function ownersOf(scenario) {
  const held = Object.values(scenario.territories);
  return [...new Set(held.flatMap(({ owner, armies }) => (armies && owner) || []))];
}

/** @param {Scenario} scenario Those who can move. */
export const playersIn = (scenario) =>
  ownersOf(scenario).filter((name) => !/^neutral\.*$/i.test(name));

/** @type {(scenario: Scenario, name: string) => boolean} Searches go round a territory that is not listed. */
export const isListed = ({ territories }, name) => Object.hasOwn(territories, name);

/** @type {(scenario: Scenario, name: string) => Partial<Holding>} */
const entryOf = (scenario, name) => (isListed(scenario, name) ? scenario.territories[name] : {});
