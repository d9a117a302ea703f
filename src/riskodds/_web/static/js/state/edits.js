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
 * Returns what stands on a territory. One that is empty or unlisted has no owner.
 * @param {Scenario} scenario
 * @param {string} name
 * @returns {Holding} With no owner if it has no armies.
 */
export function holdingOf(scenario, name) {
  const { owner, armies = 0, ...rest } = entryOf(scenario, name);
  return { ...(armies > 0 && { owner }), armies, ...rest };
}

/**
 * Returns the scenario with a change to one territory. A territory taken down to no armies is empty
 * on purpose, so it stays listed. It remembers its owner, for when some are put back.
 * @param {Scenario} scenario
 * @param {string} name
 * @param {Partial<Holding>} change
 * @param {string} [defaultOwner] Who gets it, if it has never had an owner.
 * @returns {Scenario}
 */
export function withHolding(scenario, name, change, defaultOwner) {
  const { owner, armies = 0, modifiers, blocked } = { ...entryOf(scenario, name), ...change };
  const holder = owner ?? (armies > 0 ? defaultOwner : undefined);
  const holding = {
    ...(holder && !blocked && { owner: holder }),
    armies: blocked ? 0 : Math.max(armies, 0),
    ...(modifiers?.length && { modifiers }),
    ...(blocked && { blocked }),
  };
  const territories = { ...scenario.territories, [name]: holding };
  // To unblock a territory is not to say that it is empty.
  const isOnlyUnblocked = change.blocked === false && change.armies === undefined;
  if (isOnlyUnblocked && !holding.modifiers) delete territories[name];
  return { ...scenario, territories };
}

/**
 * Returns how a game is played, with nothing of how far it has got. This names what stays, so that
 * a key added to the format is left behind until someone decides otherwise. Whether a game is for
 * capitals is left for the next board to say, by having some.
 * @param {Scenario} scenario
 * @returns {Pick<Scenario, "rules" | "game">}
 */
function rulesOf({ rules, game }) {
  const { edition, sets, trade_at, fortify, win_by, capital_income } = game ?? {};
  const { fortify_moves, trade_after_kill } = game ?? {};
  const isForTheBoardToSay = win_by === "world" || win_by === "capitals";
  const way = isForTheBoardToSay ? undefined : (win_by ?? undefined);
  const kept = { edition, sets, trade_at, fortify, win_by: way, capital_income };
  return { rules, game: game && { ...kept, fortify_moves, trade_after_kill } };
}

/**
 * Returns an empty board, on the same map and by the same rules.
 * @type {(scenario: Scenario) => Scenario}
 */
export const emptyLike = (scenario) => ({ ...BLANK, map: scenario.map, ...rulesOf(scenario) });

/**
 * Returns an empty board that keeps the map, the rules and the tactics.
 * @type {(scenario: Scenario) => Scenario}
 */
export const cleared = (scenario) => ({ ...emptyLike(scenario), tactics: scenario.tactics });

/**
 * Returns what was `opened` from a table or a map, which hold no rules, under the rules of the game
 * that was in view. A modifier that the table puts on a territory is not also kept for every
 * battle, where it would count twice.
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
 * Returns the same rules with other dice. A blitz cannot be broken off, so the tactics for stopping
 * early are set aside until the dice are fair again.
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
 * Returns plain dice and, if asked, the usual tactics. What stands on each territory stays.
 * @param {Ruled} work
 * @param {boolean} withTactics
 * @returns {Ruled}
 */
export function withUsualRules({ scenario, stopsAside }, withTactics) {
  const tactics = withTactics ? BLANK.tactics : scenario.tactics;
  const usual = { ...scenario, rules: BLANK.rules, tactics };
  return withDice({ scenario: usual, stopsAside }, BLANK.rules.dice);
}

/**
 * Returns everyone who has armies on the board, the neutral player included.
 * @param {Scenario} scenario
 * @returns {string[]}
 */
export function ownersOf(scenario) {
  const owners = new Set();
  for (const { owner, armies } of Object.values(scenario.territories))
    if (owner && armies) owners.add(owner);
  return [...owners];
}

/**
 * Returns the owners who can move, which is all but the neutral player.
 * @param {Scenario} scenario
 */
export const playersIn = (scenario) =>
  ownersOf(scenario).filter((name) => !/^neutral\.*$/i.test(name));

/**
 * Returns whether the scenario says anything of a territory. Searches go round any other.
 * @type {(scenario: Scenario, name: string) => boolean}
 */
export const isListed = ({ territories }, name) => Object.hasOwn(territories, name);

/** @type {(scenario: Scenario, name: string) => Partial<Holding>} */
const entryOf = (scenario, name) => (isListed(scenario, name) ? scenario.territories[name] : {});
