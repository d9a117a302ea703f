import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { BLANK, withHolding } from "../../src/riskodds/_web/static/js/state/edits.js";
import { filledIn, glimpsed } from "../../src/riskodds/_web/static/js/state/link.js";
import { opened } from "../../src/riskodds/_web/static/js/state/question.js";
import { edited, FIRST, undone } from "../../src/riskodds/_web/static/js/state/state.js";

const MAP = { territories: [{ name: "Peru" }, { name: "Brazil" }] };
const GOOD = { ...BLANK, territories: { Peru: { owner: "Zoë", armies: 3 } }, path: ["Peru"] };
const linkOf = (data) => `#s3=${deflateRawSync(JSON.stringify(data)).toString("base64url")}`;

test("a link's armies and path are drawn at once, whatever else it holds", async () => {
  for (const change of [{}, { rules: null }, { question: 7 }, { unheard_of: [] }])
    assert.deepEqual(await glimpsed(linkOf({ ...GOOD, ...change }), MAP), GOOD);
});

test("so are those of the samples", async () => {
  const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
  const classic = JSON.parse(read("../../src/riskodds/_board/classic.json"));
  for (const format of [2, 3]) {
    const link = read(`../board/samples/format-${format}.link`).trim();
    const { territories } = JSON.parse(read(`../board/samples/format-${format}.json`));
    const glimpse = await glimpsed(link.slice(link.indexOf("#")), classic);
    assert.deepEqual(Object.keys(glimpse.territories).sort(), Object.keys(territories).sort());
  }
});

test("nothing gets through that could not be drawn", async () => {
  const territories = { Peru: { owner: 7, armies: "3", modifiers: 1 }, Atlantis: { armies: 3 } };
  assert.deepEqual(await glimpsed(linkOf({ territories, path: [{}, "Atlantis"] }), MAP), {
    ...BLANK,
    territories: { Peru: { owner: "7", armies: 0 } },
  });
});

test("any other link waits for the engine", async () => {
  const changes = [{ territories: { Peru: null } }, { path: 7 }, { map: MAP }];
  const links = changes.map((change) => linkOf({ ...GOOD, ...change }));
  for (const link of [...links, linkOf(GOOD).slice(0, -9), linkOf(null), "#top"])
    assert.equal(await glimpsed(link, MAP), null, link);
});

test("the rest of a link goes under the edits made meanwhile, and under their Undo", () => {
  const whole = { ...withHolding(GOOD, "Peru", { modifiers: ["capital"] }), cards: { Zoë: 4 } };
  const edit = (scenario) => ({ ...withHolding(scenario, "Peru", { armies: 9 }), path: [] });
  const early = edited(opened(FIRST.game, GOOD), { scenario: edit(GOOD) });
  const state = filledIn(early, GOOD, whole);
  assert.deepEqual(state.work.scenario, edit(whole));
  assert.deepEqual(undone(state).work.scenario, whole);
});
