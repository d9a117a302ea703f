import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { BLANK } from "../../src/riskodds/_web/static/js/state/edits.js";
import { glimpsed } from "../../src/riskodds/_web/static/js/state/link.js";

const MAP = { territories: [{ name: "Peru" }, { name: "Brazil" }] };
const GOOD = { ...BLANK, territories: { Peru: { owner: "Zoë", armies: 3 } }, path: ["Peru"] };
const linkOf = (data) => `#s2=${deflateRawSync(JSON.stringify(data)).toString("base64url")}`;

test("a link in the engine's own shape is drawn at once", async () => {
  assert.deepEqual(await glimpsed(linkOf(GOOD), MAP), GOOD);
});

test("so is the sample of the newest format", async () => {
  const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
  const link = read("../board/samples/format-2.link").trim();
  const classic = JSON.parse(read("../../src/riskodds/_board/classic.json"));
  assert.equal((await glimpsed(link.slice(link.indexOf("#")), classic)).format, 2);
});

test("any other waits for the engine", async () => {
  const changes = [
    { format: 3 },
    { territories: { peru: { armies: 3 } } },
    { territories: { Peru: null } },
    { territories: { Peru: { armies: "3" } } },
    { path: "Peru" },
    { rules: undefined },
    { map: MAP },
    { question: { ask: "turn", player: "Zoë", take: "Brazil" } },
  ];
  const links = changes.map((change) => linkOf({ ...GOOD, ...change }));
  for (const link of [...links, linkOf(GOOD).slice(0, -9), linkOf(null), "#top"])
    assert.equal(await glimpsed(link, MAP), null, link);
});
