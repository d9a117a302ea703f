import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Shelf } from "../../src/riskodds/_web/static/js/shelf.js";
import { newGame } from "../../src/riskodds/_web/static/js/state/game.js";
import { FIRST } from "../../src/riskodds/_web/static/js/state/state.js";
import { carryOver } from "../../src/riskodds/_web/static/js/upgrade.js";

class FakeStorage {
  #room = Infinity;

  limitTo(letters) {
    this.#room = letters;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    if (Object.values({ ...this, [key]: text }).join("").length > this.#room)
      throw new DOMException("Full", "QuotaExceededError");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  for (const place of ["localStorage", "sessionStorage"])
    Object.defineProperty(globalThis, place, { value: new FakeStorage(), configurable: true });
});

const gameOf = (name, work = FIRST.work) => ({ ...newGame(name), work });
const names = (shelf) => shelf.all().map(({ name }) => name);

test("a tab that has missed another's change goes on in a copy", () => {
  const [one, other] = [new Shelf(), new Shelf()];
  const seenByBoth = one.put(gameOf("Ours"));
  one.put({ ...seenByBoth, work: "one's", edited: 1 });
  other.put({ ...seenByBoth, work: "the other's", edited: 2 });
  assert.deepEqual(
    one.all().map(({ name, work }) => [name, work]),
    [
      ["Ours 2", "the other's"],
      ["Ours", "one's"],
    ],
  );
});

test("a game that does not fit outlives a reload, and is stored once there is room", () => {
  const shelf = new Shelf();
  const old = shelf.put(gameOf("Old", "x".repeat(1000)));
  localStorage.limitTo(1200);
  shelf.put(gameOf("New"));
  const reloaded = new Shelf();
  assert.deepEqual([reloaded.trouble, names(reloaded).sort()], ["full", ["New", "Old"]]);
  reloaded.remove(old.id);
  assert.deepEqual([reloaded.trouble, Object.keys(sessionStorage)], [null, []]);
  assert.deepEqual(names(new Shelf()), ["New"]);
});

test("what is damaged, or is a later version's, is passed over and left alone", () => {
  localStorage.setItem("riskodds:game:a", "{");
  localStorage.setItem("riskodds:game:b", '{"format": 2}');
  assert.deepEqual([new Shelf().all(), Object.keys(localStorage).length], [[], 2]);
});

test("a game that a later version has taken over is not written over", () => {
  const shelf = new Shelf();
  const mine = shelf.put(gameOf("Mine"));
  const later = JSON.stringify({ ...mine, format: 2 });
  localStorage.setItem(`riskodds:game:${mine.id}`, later);
  assert.notEqual(shelf.put(mine).id, mine.id);
  assert.equal(localStorage.getItem(`riskodds:game:${mine.id}`), later);
});

test("an old board stays where it was until it has been stored as a game", () => {
  const old = JSON.stringify(FIRST.work.scenario);
  localStorage.setItem("riskodds:scenario", old);
  localStorage.limitTo(old.length);
  const shelf = new Shelf();
  carryOver(shelf);
  assert.deepEqual(
    [names(shelf), { ...localStorage }],
    [["My game"], { "riskodds:scenario": old }],
  );
});
