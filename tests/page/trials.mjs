import assert from "node:assert/strict";
import { test } from "node:test";
import { BLANK } from "../../src/riskodds/_web/static/js/state/edits.js";
import { FIRST, wholeWork } from "../../src/riskodds/_web/static/js/state/state.js";
import {
  rulesIn,
  TRIAL_VIEWS,
  withRulesIn,
} from "../../src/riskodds/_web/static/js/state/trials.js";

const EDITIONS = { classic: { always: [] }, risiko: { always: ["risiko"] } };
const VIEWS = ["board", ...TRIAL_VIEWS];
const CAPITAL = {
  ...BLANK,
  rules: { modifiers: ["capital"], dice: "fair" },
  tactics: { attack_while: "4+", leave: 2 },
};

function playedBy(work, view) {
  const { rules, tactics } = rulesIn(work, view, EDITIONS).scenario;
  return { rules, tactics };
}

test("a modifier or a tactic that is tried in one view changes no other", () => {
  for (const tried of VIEWS) {
    const change = withRulesIn(FIRST.work, tried, { scenario: CAPITAL, stopsAside: null });
    for (const view of VIEWS) {
      const { rules, tactics } = view === tried ? CAPITAL : BLANK;
      assert.deepEqual(playedBy({ ...FIRST.work, ...change }, view), { rules, tactics });
    }
  }
});

test("a view starts from the game's edition and dice", () => {
  const rules = { modifiers: ["risiko", "capital"], dice: "fair", attack_faces: [8, 6, 6] };
  const work = { ...FIRST.work, scenario: { ...BLANK, rules, game: { edition: "risiko" } } };
  for (const view of TRIAL_VIEWS)
    assert.deepEqual(playedBy(work, view).rules, { ...rules, modifiers: ["risiko"] });
});

test("a game from when all views shared the rules still answers as it did", () => {
  const { rules, tactics } = CAPITAL;
  for (const view of VIEWS)
    assert.deepEqual(playedBy(wholeWork({ scenario: CAPITAL }), view), { rules, tactics });
});
