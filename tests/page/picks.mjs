import assert from "node:assert/strict";
import { test } from "node:test";
import { unmarked } from "../../src/riskodds/_web/static/js/names.js";
import { BLANK, emptyLike } from "../../src/riskodds/_web/static/js/state/edits.js";
import {
  countsToOffer,
  endsTheTurn,
  meaningOfTap,
  stillLegal,
} from "../../src/riskodds/_web/static/js/state/picks.js";

const scenario = {
  ...BLANK,
  territories: {
    Peru: { owner: "red", armies: 3 },
    Argentina: { owner: "red", armies: 9 },
    Venezuela: { owner: "red", armies: 1 },
    Brazil: { owner: "blue", armies: 2 },
    Egypt: { owner: "blue", armies: 2 },
  },
};
const fortify = { Peru: ["Argentina", "Venezuela"], Argentina: ["Peru", "Venezuela"] };
const attacking = {
  player: "red",
  attacks: { Peru: ["Brazil"], Argentina: ["Brazil"] },
  end: { fortify, fortify_moves_left: 1 },
};

/** Returns what the last of some taps means. */
function tapping(names, choices = attacking, armiesATap = 1) {
  let meaning = { picked: {} };
  for (const name of names)
    meaning = meaningOfTap(name, choices, scenario, { picked: meaning.picked, armiesATap });
  return meaning;
}

test("a tap places no more armies than are left", () => {
  const placing = { player: "red", place: { armies: 3 } };
  const placed = [1, 5, null].map((each) => tapping(["Peru"], placing, each).moves[0].armies);
  assert.deepEqual(placed, [1, 3, 3]);
  assert.match(tapping(["Brazil"], placing).whyNot, /First place/);
});

test("an enemy is attacked from the stack last tapped, or else from the largest", () => {
  const sourceOf = (...names) => tapping([...names, "Brazil"]).picked.source;
  assert.equal(sourceOf(), "Argentina");
  assert.equal(sourceOf("Peru"), "Peru");
  assert.equal(sourceOf("Argentina", "Peru"), "Peru");
  assert.equal(sourceOf("Argentina", "Brazil", "Peru"), "Peru");
});

test("a second territory of one's own is fortified, and the same one again is dropped", () => {
  assert.deepEqual(tapping(["Peru", "Venezuela"]).picked, { source: "Peru", target: "Venezuela" });
  assert.deepEqual(tapping(["Peru", "Peru"]).picked, {});
});

test("a tap that can do nothing says why", () => {
  const whyNot = (name) => unmarked(tapping([name]).whyNot);
  assert.match(whyNot("Venezuela"), /No army can leave Venezuela/);
  assert.match(whyNot("Egypt"), /no stack of two or more beside Egypt/);
  assert.match(whyNot("Congo"), /First enter the armies on Congo/);
});

test("what was picked lapses with the choices, whatever a territory is called", () => {
  assert.deepEqual(stillLegal({ source: "Peru", target: "Egypt" }, attacking), { source: "Peru" });
  assert.deepEqual(stillLegal({ source: "constructor" }, attacking), {});
});

test("only the last fortifying move ends the turn", () => {
  const moves = [{ move: "fortify" }];
  assert.equal(endsTheTurn(moves, attacking), true);
  assert.equal(endsTheTurn(moves, { end: { fortify, fortify_moves_left: 2 } }), false);
});

test("the counts on offer run from the fewest to the most, and fit one row", () => {
  assert.deepEqual(countsToOffer(3, 9), [3, 4, 5, 6, 7, 8, 9]);
  assert.deepEqual(countsToOffer(3, 43), [3, 13, 23, 33, 43]);
});

test("a new game keeps the house rules for fortifying and for a kill", () => {
  const { game } = emptyLike({ ...scenario, game: { fortify_moves: 3, trade_after_kill: true } });
  assert.deepEqual([game.fortify_moves, game.trade_after_kill], [3, true]);
});
