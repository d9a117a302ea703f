import assert from "node:assert/strict";
import { test } from "node:test";
import {
  finished,
  lastRoll,
  rolled,
  takenBack,
  withStack,
  withStage,
} from "../../src/riskodds/_web/static/js/state/fight.js";

const RULES = { modifiers: [], dice: "fair" };
const begun = (stacks, ...path) => ({
  stacks,
  stages: path.map((defenders) => ({ defenders, modifiers: [] })),
  rolls: [],
});
const armies = ({ stacks, stages }) => [stacks, stages.map((stage) => stage.defenders)];
const roll = (fight, left, stack = 0, rules = RULES) => {
  const [moved_in, ends] = [left[1] ? null : left[0] - 1, !left[1] || left[0] === 1];
  return rolled(fight, stack, { left, moved_in, ends, comparable: true }, rules);
};

test("a conquest moves on, and taking it back returns", () => {
  const start = begun([9], 2, 5);
  assert.deepEqual(armies(roll(start, [9, 0])), [[8], [5]]);
  assert.deepEqual(takenBack(roll(start, [9, 0])), start);
  assert.equal(takenBack(start), start);
});

test("taking back a roll keeps what was added since", () => {
  const added = withStack(withStage(roll(begun([9], 4), [7, 4]), 1, { defenders: 6 }), 1, 3);
  assert.deepEqual(armies(takenBack(added)), [
    [9, 3],
    [4, 6],
  ]);
  const onward = withStage(withStage(roll(begun([9], 2), [9, 0]), 1, {}), 0, { defenders: 7 });
  assert.deepEqual(armies(onward), [[8], [7]]);
  assert.deepEqual(armies(takenBack(onward)), [[9], [2, 7]]);
});

test("a new battle has no rolls to take back", () => {
  const [under, moved] = [roll(begun([9], 4), [7, 4]), roll(begun([9], 2, 5), [9, 0])];
  for (const fight of [
    withStack(under, 0, 30),
    withStage(under, 0, { defenders: 8 }),
    withStack(moved, 0, 30),
  ])
    assert.deepEqual(fight.rolls, []);
  assert.equal(withStage(under, 0, { modifiers: ["bunker"] }).rolls.length, 1);
});

test("luck is counted from a battle's first roll, whatever is added on the way", () => {
  const under = roll(withStage(roll(begun([20], 4), [18, 4]), 1, {}), [18, 2]);
  assert.equal(finished(under), null);
  const won = roll(under, [18, 0]);
  assert.deepEqual(Object.values(finished(won)), [20, 4, 18, 0, RULES]);
  assert.deepEqual(Object.values(finished(roll(won, [17, 0]))), [17, 1, 17, 0, RULES]);
});

test("a battle fought under two sets of rules is not judged", () => {
  const bunker = { ...RULES, modifiers: ["bunker"] };
  assert.equal(finished(roll(roll(begun([9], 4), [9, 2]), [9, 0], 0, bunker)).rules, null);
});

test("each stack has its own battle, and only the winner goes on", () => {
  const won = roll(roll(begun([3, 6], 2), [1, 2]), [6, 0], 1);
  assert.deepEqual(Object.values(finished(won)), [6, 2, 6, 0, RULES]);
  const onward = withStage(won, 1, {});
  assert.deepEqual([armies(onward), lastRoll(onward)], [[[5], [1]], undefined]);
  assert.deepEqual(takenBack(onward).stacks, [1, 6]);
});
