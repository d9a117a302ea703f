/**
 * The game's own record, in the form that `risk` reads.
 *
 * An edit by hand does not touch it. It only holds the board as its last step left it, so whatever
 * has been edited since is one step, which is written when the next move is made.
 */

/** @import { Holding, Move, Scenario, State, Work } from "../types.js" */
import { playersIn } from "./edits.js";
import { isSame } from "./game.js";

/**
 * @typedef {Omit<Scenario, "path" | "tactics" | "map" | "question">} Position
 * @typedef {Pick<Scenario, "order" | "turn">} OrderAndTurn
 * @typedef {Move | {reported: {attacker: string, defender: string}}} Deed
 * @typedef {{start: Scenario, steps: (Deed | {position: Scenario})[]}} Played As the referee gives it.
 *
 * @typedef {object} Change A position, with only the territories that differ from the last such.
 * @property {Omit<Position, "territories">} rest
 * @property {Record<string, Partial<Holding> | null>} territories Null for one no longer listed.
 *
 * @typedef {Deed | {change: Change}} KeptStep
 *
 * @typedef {object} KeptRecord
 * @property {KeptStep[]} steps The first is the start.
 * @property {Position | null} end
 * @property {Told} [told]
 *
 * @typedef {object} Told The rest of what a file said. The page only passes on its other keys.
 * @property {Record<string, string>} [players]
 * @property {Record<string, string>} [forfeits]
 * @property {string[]} [declared]
 */

const FORMAT = 1;

/** @type {KeptRecord} */
export const NO_RECORD = { steps: [], end: null };

/**
 * Returns the record after moves that went through the referee.
 * @param {Work} work Before them.
 * @param {Played} played
 * @param {Scenario} after
 * @returns {KeptRecord}
 */
export function withMoves({ record, scenario }, { start, steps }, after) {
  const edits = isEditedSince(record, scenario) ? [{ position: start }] : [];
  return extended(record, [...edits, ...steps], after);
}

/**
 * Returns the record once the player has said that this is the board, at the start of a turn.
 * @param {KeptRecord} record
 * @param {Played} played
 * @param {Scenario} after
 * @returns {KeptRecord}
 */
export function withTurnBegun(record, { start }, after) {
  return isEditedSince(record, after) ? extended(record, [{ position: start }], after) : record;
}

/**
 * Returns the record once a turn that was typed in has ended. The board before that turn is needed
 * only by a record that has no start yet.
 * @type {(record: KeptRecord, played: Played, after: Scenario) => KeptRecord}
 */
export function withTurnTyped(record, { start, steps }, after) {
  const boards = [{ position: start }, ...steps];
  return extended(record, record.steps.length ? boards.slice(-1) : boards, after);
}

/**
 * Returns the board as it was before the edits that are not yet on the record, if that is known.
 * With no record, it is the board that the game was opened with.
 * @type {(state: State) => Position & Pick<Scenario, "map"> | undefined}
 */
export function boardBeforeEdits({ work: { scenario, record }, past }) {
  const before = record.end ?? past.at(0)?.work.scenario;
  return before && { ...positionIn(before), map: scenario.map };
}

/**
 * Returns a record from a file or a log, in the form in which it is kept.
 * @param {Played} played
 * @param {Scenario} after
 * @returns {KeptRecord}
 */
export function keptRecord({ start, steps, ...otherKeys }, after) {
  return extended({ ...NO_RECORD, told: otherKeys }, [{ position: start }, ...steps], after);
}

/**
 * Returns whether a game is past its start, and so has something to review.
 * @type {(work: Pick<Work, "scenario"> & Partial<Work>) => boolean}
 */
export function hasHistory({ scenario, record = NO_RECORD }) {
  if (record.steps.length > 1) return true;
  return record.steps.length === 1 && isEditedSince(record, scenario);
}

/**
 * Returns the JSON of a game's record, up to the board as it now stands. It is null if there has
 * never been a player on the board.
 * @param {{work: Pick<Work, "scenario"> & Partial<Work>}} game A kept game, or the state.
 * @param {OrderAndTurn} [fitted] What the engine makes of this board's order of play and turn,
 *   which an edit may have spoilt. Leave it out only if the engine cannot be asked.
 * @returns {{record: number, start: Position, steps: (Deed | {position: Position})[]} | null}
 */
export function recordOf({ work: { scenario, record = NO_RECORD } }, fitted) {
  const allSteps = withPositions(record.steps);
  if (isEditedSince(record, scenario) && playersIn(scenario).length > 0) {
    const { order, turn } = fitted ?? fittedWithoutEngine(scenario);
    allSteps.push({ position: { ...positionIn(scenario), order, turn } });
  }
  const [first, ...steps] = allSteps;
  if (!first || !isPosition(first)) return null;
  const start = { ...first.position, ...(scenario.map && { map: scenario.map }) };
  return { ...record.told, record: FORMAT, start, steps };
}

/**
 * Returns whether the board has been changed by hand since the record's last step.
 * @type {(record: KeptRecord, scenario: Scenario) => boolean}
 */
export const isEditedSince = ({ end }, scenario) => !isSame(end, positionIn(scenario));

/**
 * Returns the part of a scenario that a record holds.
 * @type {(scenario: Position) => Position}
 */
export const positionIn = ({ format, territories, rules, cards, game, order, turn }) => ({
  format,
  territories,
  rules,
  cards,
  game,
  order,
  turn,
});

/**
 * Returns an order of play and a turn that fit the board, so that a record can be saved while the
 * server is away. It agrees with `_api/page/mending.py`, except that only the engine can tell
 * whether a trade or a move in is still legal. Here the turn always goes on to its next phase.
 * @param {Scenario} scenario
 * @returns {OrderAndTurn}
 */
function fittedWithoutEngine(scenario) {
  const players = playersIn(scenario).sort();
  const order = scenario.order?.length ? [...new Set([...scenario.order, ...players])] : undefined;
  if (!scenario.turn) return { order };
  const { player, phase, to_place = 0, conquered } = scenario.turn;
  if (!players.includes(player)) {
    const seats = order?.includes(player) ? order : [player, ...players].sort();
    const seat = seats.indexOf(player);
    const following = [...seats.slice(seat), ...seats.slice(0, seat)];
    const [nextPlayer] = following.filter((name) => players.includes(name));
    return { order, turn: { player: nextPlayer } };
  }
  if (!phase) return { order, turn: { player } };
  const turn = {
    player,
    phase: to_place ? "place" : "attack",
    to_place,
    conquered: conquered || phase === "move_in",
  };
  return { order, turn };
}

/**
 * @param {object} step
 * @returns {step is {position: Position}}
 */
const isPosition = (step) => "position" in step;

/**
 * @param {object} step
 * @returns {step is {change: Change}}
 */
const isChange = (step) => "change" in step;

/**
 * Returns the record with more steps. A position is kept only as its change from the last one.
 * @type {(record: KeptRecord, steps: Played["steps"], after: Scenario) => KeptRecord}
 */
function extended(record, steps, after) {
  let before = withPositions(record.steps).filter(isPosition).at(-1)?.position.territories ?? {};
  const added = steps.map((step) => {
    if (!isPosition(step)) return step;
    const change = changeTo(positionIn(step.position), before);
    before = step.position.territories;
    return { change };
  });
  return { ...record, steps: [...record.steps, ...added], end: positionIn(after) };
}

/**
 * Returns a position with only the territories that differ from those `before`.
 * @type {(position: Position, before: Position["territories"]) => Change}
 */
function changeTo({ territories, ...rest }, before) {
  const names = Object.keys({ ...before, ...territories });
  const changed = names.filter((name) => !isSame(before[name], territories[name]));
  const entries = changed.map((name) => [name, territories[name] ?? null]);
  return { rest, territories: Object.fromEntries(entries) };
}

/**
 * Returns kept steps as a record's file has them, with a whole position for each change.
 * @type {(kept: KeptStep[]) => (Deed | {position: Position})[]}
 */
function withPositions(kept) {
  let territories = {};
  return kept.map((step) => {
    if (!isChange(step)) return step;
    const entries = Object.entries({ ...territories, ...step.change.territories });
    territories = Object.fromEntries(entries.filter(([, holding]) => holding));
    return { position: { ...step.change.rest, territories } };
  });
}
