import assert from "node:assert/strict";
import { test } from "node:test";
import { Offline, Refusal } from "../../src/riskodds/_web/static/js/server.js";
import {
  BLANK,
  cleared,
  emptyLike,
  holdingOf,
  isListed,
  ownersOf,
  underRulesOf,
  withDice,
  withHolding,
  withUsualRules,
} from "../../src/riskodds/_web/static/js/state/edits.js";
import { isEdit } from "../../src/riskodds/_web/static/js/state/game.js";
import { Query } from "../../src/riskodds/_web/static/js/state/query.js";
import { opened, shared } from "../../src/riskodds/_web/static/js/state/question.js";
import {
  edited,
  FIRST,
  looking,
  NO_QUESTION,
  redone,
  refused,
  undone,
  wholeWork,
} from "../../src/riskodds/_web/static/js/state/state.js";

const workOn = (scenario) => ({ scenario, stopsAside: null });
const plain = (value) => JSON.parse(JSON.stringify(value));
const withPeru = (state, armies, run) =>
  edited(state, { scenario: withHolding(state.work.scenario, "Peru", { armies }, "red") }, run);
const peru = (state) => holdingOf(state.work.scenario, "Peru").armies;

test("undo turns back to where the change was made, and redo comes forward", () => {
  const state = looking(withPeru(FIRST, 3), { view: "dice" });
  assert.deepEqual([peru(undone(state)), undone(state).look.view], [0, "board"]);
  assert.deepEqual(redone(undone(state)).work, state.work);
  assert.equal(undone(FIRST), FIRST);
});

test("a run of edits undoes together, until the player looks elsewhere", () => {
  const typed = withPeru(withPeru(FIRST, 1, "digits"), 12, "digits");
  assert.equal(peru(undone(typed)), 0);
  assert.equal(peru(undone(withPeru(looking(typed, { selected: "" }), 15, "digits"))), 12);
  assert.equal(withPeru(typed, 12), typed);
});

test("of several edits that are refused together, the sound ones before the bad one stay", () => {
  const accepted = withPeru(FIRST, 1);
  const state = refused(withPeru(withPeru(accepted, 2), 9e9), accepted);
  assert.deepEqual([peru(state), peru(refused(state, accepted))], [2, 1]);
});

test("a refused edit leaves Redo as it was", () => {
  const accepted = undone(withPeru(FIRST, 3));
  assert.equal(peru(redone(refused(withPeru(accepted, 9e9), accepted))), 3);
});

test("a territory taken to no armies and back keeps its owner", () => {
  const emptied = withHolding(withPeru(FIRST, 3).work.scenario, "Peru", { armies: 0 });
  assert.deepEqual([holdingOf(emptied, "Peru"), ownersOf(emptied)], [{ armies: 0 }, []]);
  assert.equal(holdingOf(withHolding(emptied, "Peru", { armies: 3 }, "blue"), "Peru").owner, "red");
});

test("a turn that the release kept goes on, or passes on if it had fortified", () => {
  const scenario = withHolding(withPeru(FIRST, 3).work.scenario, "Siam", { armies: 2 }, "blue");
  const kept = (fortified) =>
    wholeWork({ scenario, played: { player: "red", conquered: true, fortified } });
  assert.deepEqual(kept(false).scenario.turn, { player: "red", phase: "attack", conquered: true });
  assert.deepEqual(kept(true).scenario.turn, { player: "blue" });
  assert.deepEqual(wholeWork(kept(true)), kept(true));
});

test("no way into a blitz and out again loses the rules for stopping", () => {
  const start = { ...BLANK, tactics: { attack_while: "4+", until: 2, leave: 1 } };
  const blitz = withDice(workOn(start), "blitz");
  assert.deepEqual(blitz.scenario.tactics, BLANK.tactics);
  for (const scenario of [
    withDice(blitz, "fair").scenario,
    withDice(withDice(blitz, "blitz"), "fair").scenario,
    withUsualRules(blitz, true).scenario,
  ])
    assert.deepEqual(scenario.tactics, start.tactics);
});

test("Reset changes only what is named beside it", () => {
  const game = { edition: "classic", sets: "fixed", sets_traded: 3 };
  const start = { ...BLANK, tactics: { attack_while: "4+", leave: 2 }, game };
  const reset = (withTactics) => withUsualRules(workOn(start), withTactics).scenario;
  assert.deepEqual(reset(false), start);
  assert.deepEqual(reset(true), { ...start, tactics: BLANK.tactics });
});

test("the rules carry over to another game, and nothing of its progress does", () => {
  const game = { edition: "risiko", sets: [4, 6], trade_at: null, fortify: "none" };
  const ruled = { ...BLANK, rules: { modifiers: ["risiko"], dice: "fair" }, game };
  const played = {
    ...withHolding(ruled, "Peru", { owner: "red", armies: 3 }),
    path: ["Peru"],
    cards: { red: 4 },
    game: { ...game, sets_traded: 7 },
    order: ["red"],
    turn: { player: "red" },
  };
  for (const next of [cleared(played), emptyLike(played), underRulesOf(BLANK, played)])
    assert.deepEqual(plain(next), ruled);
});

test("a capital in a table is not also counted in every battle", () => {
  const table = withHolding(BLANK, "Peru", { modifiers: ["capital"] });
  const inView = { ...BLANK, rules: { modifiers: ["capital", "bunker"], dice: "fair" } };
  assert.deepEqual(underRulesOf(table, inView).rules.modifiers, ["bunker"]);
});

test("only a change to the game itself is an edit", () => {
  const { work } = withPeru(FIRST, 3);
  const withScenario = (change) => ({ scenario: { ...work.scenario, ...change } });
  const looks = [
    ...["fight", "trials", "luck", "defence", "question"].map((part) => ({ [part]: {} })),
    withScenario({ path: ["Peru"] }),
    withScenario({ tactics: { leave: 2 } }),
  ];
  const edits = [{ record: {} }, withScenario({ cards: { red: 1 } }), withScenario({ rules: {} })];
  for (const change of looks) assert.equal(isEdit(work, { ...work, ...change }), false);
  for (const change of edits) assert.equal(isEdit(work, { ...work, ...change }), true);
});

test("a territory is listed as empty only on purpose", () => {
  assert.deepEqual(withHolding(BLANK, "Peru", { armies: 0 }).territories, { Peru: { armies: 0 } });
  const blocked = withHolding(BLANK, "Peru", { blocked: true });
  assert.equal(isListed(withHolding(blocked, "Peru", { blocked: false }), "Peru"), false);
});

test("a shared scenario opens on what its sender saw", () => {
  for (const [mode, asked] of [
    ["turn", {}],
    ["turn", { goal: { take: ["Peru"] }, reinforce: 0 }],
    ["threats", {}],
    ["threats", { threat: { opponent: "gray", goal: { break_continent: "Asia" } } }],
    ["threats", { guard: {} }],
    ["threats", { guard: { continent: ["Asia"] } }],
  ]) {
    const question = { ...NO_QUESTION, player: "red", ...asked };
    const sender = looking(edited(withPeru(FIRST, 3), { question }), { mode });
    const receiver = opened(FIRST.game, plain(shared(sender, "red")));
    assert.deepEqual([receiver.work, receiver.look.mode], [sender.work, mode]);
    assert.equal(shared(looking(sender, { mode: "attack" }), "red").question, undefined);
  }
});

test("a new game keeps a share to win, but leaves capitals to its own board", () => {
  const after = (win_by) => emptyLike({ ...BLANK, game: { win_by, capital_income: 3 } }).game;
  assert.deepEqual(plain(after("70%")), { win_by: "70%", capital_income: 3 });
  assert.deepEqual(plain(after("world")), { capital_income: 3 });
});

test("what an earlier release kept is filled out", () => {
  const { scenario } = withPeru(FIRST, 3).work;
  assert.deepEqual(wholeWork({ scenario: { ...scenario, format: 1 } }), {
    ...FIRST.work,
    scenario,
  });
});

test("an answer is fresh only for what it was asked", async () => {
  const pending = [];
  let replied;
  const query = new Query(
    () => new Promise((resolve, reject) => pending.push({ resolve, reject })),
    () => replied(),
  );
  const after = (settle) =>
    new Promise((resolve) => {
      replied = resolve;
      settle();
    });
  query.of({ n: 1 });
  await after(() => pending[0].resolve("one"));
  assert.deepEqual(query.of({ n: 1 }), { answer: "one", fresh: true, why: null });
  assert.deepEqual(query.of({ n: 2 }), { answer: "one", fresh: false, why: null });
  query.of({ n: 3 });
  await after(() => pending[1].resolve("late"));
  assert.equal(query.of({ n: 3 }).fresh, false);
  await after(() => pending[2].reject(new Refusal("no")));
  assert.deepEqual(query.of({ n: 3 }), { answer: null, fresh: true, why: "no" });
  query.of({ n: 4 });
  await after(() => pending[3].reject(new Offline("gone")));
  assert.deepEqual([query.of({ n: 4 }).why, query.isOffline, pending.length], [null, true, 4]);
  query.drop();
});
