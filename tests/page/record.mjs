import assert from "node:assert/strict";
import { test } from "node:test";
import { BLANK, withHolding } from "../../src/riskodds/_web/static/js/state/edits.js";
import { packed } from "../../src/riskodds/_web/static/js/state/history.js";
import { recordOf, withMoves } from "../../src/riskodds/_web/static/js/state/record.js";
import { edited, FIRST, restored, undone } from "../../src/riskodds/_web/static/js/state/state.js";

const plain = (value) => JSON.parse(JSON.stringify(value));
const withArmies = (state, name, armies) =>
  edited(state, { scenario: withHolding(state.work.scenario, name, { armies }, "red") });
const PLACE = { move: "place", territory: "Peru", armies: 1 };

/** As if the referee had been told of one army placed on Peru. */
function placed(state) {
  const before = state.work.scenario;
  const scenario = withHolding(before, "Peru", { armies: before.territories.Peru.armies + 1 });
  const record = withMoves(state.work, { start: before, steps: [PLACE] }, scenario);
  return edited(state, { scenario, record });
}
const story = (state) => {
  const { start, steps } = recordOf(state);
  const told = (step) => step.move ?? step.position.territories.Peru.armies;
  return [{ position: start }, ...steps].map(told);
};

test("edits change the start until a move is made, and later each run is one step", () => {
  assert.equal(recordOf(FIRST), null);
  const start = withArmies(withArmies(FIRST, "Peru", 2), "Peru", 3);
  assert.deepEqual(story(start), [3]);
  const later = withArmies(withArmies(placed(placed(start)), "Peru", 8), "Peru", 9);
  assert.deepEqual(story(later), [3, "place", "place", 9]);
  assert.deepEqual(story(placed(later)), [3, "place", "place", 9, "place"]);
  assert.deepEqual(story(undone(undone(undone(later)))), [3, "place"]);
});

test("a path or a tactic is no step", () => {
  const state = placed(withArmies(FIRST, "Peru", 3));
  const scenario = { ...state.work.scenario, path: ["Peru"], tactics: { leave: 2 } };
  assert.deepEqual(story(edited(state, { scenario })), [3, "place"]);
});

test("a game from before records has only its board", () => {
  const work = { scenario: withHolding(BLANK, "Peru", { armies: 3 }, "red") };
  assert.deepEqual(story({ work }), [3]);
  assert.deepEqual(story(placed(restored({ work, past: [{ work }] }))), [3, "place"]);
});

test("a long game takes little room, and its history survives a reload", () => {
  let state = withArmies(FIRST, "Peru", 3);
  for (let land = 0; land < 41; land++) state = withArmies(state, `Territory ${land}`, 1);
  for (let round = 0; round < 100; round++) {
    for (let land = 0; land < 10; land++) state = withArmies(state, `Territory ${land}`, round);
    for (let move = 0; move < 10; move++) state = placed(state);
  }
  const past = plain(packed(state.past));
  assert.ok(JSON.stringify(state.work).length < 150_000);
  assert.ok(JSON.stringify(past).length < 1_200_000);
  assert.deepEqual(plain(restored({ ...plain(state), past }).past), plain(state.past));
});
