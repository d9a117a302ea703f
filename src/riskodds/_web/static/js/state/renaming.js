/** Giving a player another name, everywhere that a game mentions them. */

/** @import { Dealer, Holding, Work } from "../types.js" */
/** @import { KeptRecord, KeptStep, Position } from "./record.js" */

/** @typedef {(player: string) => string} Renamer Returns a player's name as it is to be. */

/**
 * Returns the change to the work in which `oldName` has always been called `newName`. The record
 * changes too, so that a review does not see one player leave and another arrive.
 * @type {(work: Work, oldName: string, newName: string) => Partial<Work>}
 */
export function renamed(work, oldName, newName) {
  /** @type {Renamer} */
  const rename = (player) => (player.toLowerCase() === oldName.toLowerCase() ? newName : player);
  const { scenario, record, dealer, dealerAtStart, lastTurn, question } = work;
  return {
    scenario: inPosition(scenario, rename),
    record: inRecord(record, rename),
    dealer: inDealer(dealer, rename),
    dealerAtStart: dealerAtStart && inDealer(dealerAtStart, rename),
    lastTurn: lastTurn && { ...lastTurn, dealer: inDealer(lastTurn.dealer, rename) },
    story: [],
    question: { ...question, player: rename(question.player), goal: null, threat: null },
  };
}

/**
 * @template {Position} Board
 * @param {Board} position
 * @param {Renamer} rename
 * @returns {Board}
 */
function inPosition(position, rename) {
  const territories = inTerritories(position.territories, rename);
  return { ...position, ...besideTheMap(position, rename), territories };
}

/**
 * Returns the cards, the order of play and the turn, as far as the position has them.
 * @type {(position: Omit<Position, "territories">, rename: Renamer) => Partial<Position>}
 */
const besideTheMap = ({ cards, order, turn }, rename) => ({
  ...(cards && { cards: inKeys(cards, rename) }),
  ...(order && { order: order.map(rename) }),
  ...(turn && { turn: { ...turn, player: rename(turn.player) } }),
});

/**
 * @template {Partial<Holding> | null} Held
 * @param {Record<string, Held>} territories
 * @param {Renamer} rename
 * @returns {Record<string, Held>}
 */
function inTerritories(territories, rename) {
  const entries = Object.entries(territories).map(([name, held]) => [
    name,
    held?.owner ? { ...held, owner: rename(held.owner) } : held,
  ]);
  return Object.fromEntries(entries);
}

/** @type {(record: KeptRecord, rename: Renamer) => KeptRecord} */
function inRecord({ steps, end, told }, rename) {
  const { players, forfeits, declared } = told ?? {};
  return {
    steps: steps.map((step) => inStep(step, rename)),
    end: end && inPosition(end, rename),
    told: told && {
      ...told,
      players: players && inKeys(players, rename),
      forfeits: forfeits && inKeys(forfeits, rename),
      declared: declared?.map(rename),
    },
  };
}

/** @type {(step: KeptStep, rename: Renamer) => KeptStep} A move names no player. */
function inStep(step, rename) {
  if ("move" in step) return step;
  if ("reported" in step) {
    const { attacker, defender } = step.reported;
    const players = { attacker: rename(attacker), defender: rename(defender) };
    return { reported: { ...step.reported, ...players } };
  }
  const { rest, territories } = step.change;
  return {
    change: {
      rest: { ...rest, ...besideTheMap(rest, rename) },
      territories: inTerritories(territories, rename),
    },
  };
}

/** @type {(dealer: Dealer, rename: Renamer) => Dealer} */
const inDealer = (dealer, rename) => ({
  ...dealer,
  seats: inKeys(dealer.seats, rename),
  hands: inKeys(dealer.hands, rename),
});

/** @type {<Value>(byPlayer: Record<string, Value>, rename: Renamer) => Record<string, Value>} */
const inKeys = (byPlayer, rename) =>
  Object.fromEntries(Object.entries(byPlayer).map(([player, value]) => [rename(player), value]));
