import assert from "node:assert/strict";
import { test } from "node:test";
import { BLANK, holdingOf, withHolding } from "../../src/riskodds/_web/static/js/state/edits.js";
import {
  changed,
  countAfter,
  painted,
  playersOf,
  typed,
  withHand,
} from "../../src/riskodds/_web/static/js/state/setup.js";
import { FIRST, looking, undone } from "../../src/riskodds/_web/static/js/state/state.js";

const onPeru = (holding) =>
  looking(changed(looking(FIRST, { selected: "Peru" }), holding, "red"), {});
const peru = (state) => holdingOf(state.work.scenario, "Peru");
const type = (state, keys) =>
  [...keys].reduce((next, key) => typed(next, countAfter(next, key), "blue"), state);

test("digits make one number and one step of undo, even from the count that was there", () => {
  for (const digits of ["25", "12", "11", "07", "100"]) {
    const state = type(onPeru({ armies: 1 }), digits);
    assert.deepEqual(peru(state), { owner: "red", armies: Number(digits) });
    assert.equal(peru(undone(state)).armies, 1);
  }
});

test("looking away or undoing begins a new number", () => {
  const state = type(onPeru({ armies: 1 }), "12");
  assert.equal(peru(type(looking(state, {}), "15")).armies, 15);
  assert.equal(peru(type(undone(state), "5")).armies, 5);
});

test("painting spares the painter's own armies, and what is blocked", () => {
  const held = withHolding(BLANK, "Peru", { owner: "red", armies: 9, modifiers: ["capital"] });
  const blocked = withHolding(BLANK, "Peru", { blocked: true });
  assert.equal(painted(held, "Peru", "red"), held);
  assert.equal(painted(blocked, "Peru", "red"), blocked);
  const taken = holdingOf(painted(held, "Peru", "blue"), "Peru");
  assert.deepEqual(taken, { owner: "blue", armies: 1, modifiers: ["capital"] });
});

test("the players stay as they are while an owner is being chosen", () => {
  const state = changed(onPeru({ owner: "Ann", armies: 1 }), { owner: "red" }, "", "owner");
  assert.deepEqual(playersOf(state, ["red"]), ["red", "Ann"]);
  assert.deepEqual(playersOf(onPeru({ owner: "Red", armies: 1 }), ["red"]), ["Red"]);
});

test("a hand replaces the player's own, however it was spelt", () => {
  const scenario = { ...BLANK, cards: { Red: 3, blue: 1 } };
  assert.deepEqual(withHand(scenario, "red", ["wild"]).cards, { red: ["wild"], blue: 1 });
  assert.deepEqual(withHand(scenario, "red", 0).cards, { blue: 1 });
});
