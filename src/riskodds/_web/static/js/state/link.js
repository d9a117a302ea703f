/** A first look inside a link, so that its board is drawn while the engine is still loading. */

/** @import { GameMap, Scenario } from "../types.js" */

const LONGEST = 4000; // No board on the classic map comes near it, and it cannot unpack to much.

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
const text = (value) => typeof value === "string";
/** @type {Shape} */
const whole = (value) => Number.isInteger(value) && value >= 0;
/** @type {Shape} */
const flag = (value) => typeof value === "boolean";
/** @type {(item: Shape) => Shape} */
const list = (item) => (value) => Array.isArray(value) && value.every(item);
/** @type {(key: Shape, item: Shape) => Shape} */
const table = (key, item) => (value) =>
  value?.constructor === Object && Object.entries(value).every(([k, v]) => key(k) && item(v));
/** @type {(needed: Record<string, Shape>, optional?: Record<string, Shape>) => Shape} */
const record = (needed, optional) => (value) => {
  const shapes = new Map(Object.entries({ ...needed, ...optional }));
  return (
    value?.constructor === Object &&
    Object.keys(needed).every((key) => key in value) &&
    Object.entries(value).every(([key, item]) => shapes.get(key)?.(item))
  );
};

/** @param {Shape} place A scenario as the engine itself writes one, on the classic map. */
function shapeOf(place) {
  const [texts, wholes] = [list(text), list(whole)];
  const held = record({ armies: whole }, { owner: text, modifiers: texts });
  const blocked = record({ blocked: flag }, { modifiers: texts });
  const dice = {
    attack_dice: whole,
    defend_dice: whole,
    attack_faces: wholes,
    defend_faces: wholes,
  };
  const goal = { continent: texts, eliminate: texts, take: list(place), break_continent: text };
  return record(
    {
      format: (number) => number === 1 || number === 2,
      territories: table(place, (holding) => held(holding) || blocked(holding)),
      path: list(place),
      rules: record({ modifiers: texts, dice: text }, dice),
      tactics: record({ attack_while: text, leave: whole }, { until: whole }),
    },
    {
      cards: table(text, (hand) => whole(hand) || texts(hand)),
      game: record({}, { edition: text, sets: text, sets_traded: whole, fortify: text }),
      question: record(
        { ask: text, player: text },
        { ...goal, card: flag, opponent: text, reinforce: whole },
      ),
    },
  );
}

/**
 * Only the engine can say whether the scenario is sound. This says just that it can be drawn.
 * @param {string} link
 * @param {GameMap} classic
 * @returns {Promise<Scenario | null>} Null for any link that has to wait for the engine.
 */
export async function glimpsed(link, classic) {
  const code = /^#s[12]=([\w-]+)$/.exec(link)?.[1];
  if (!code || code.length > LONGEST) return null;
  try {
    const packed = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]);
    const unpacked = bytes.stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const data = await new Response(unpacked).json();
    const names = new Set(classic.territories.map(({ name }) => name));
    return shapeOf((name) => names.has(name))(data) ? data : null;
  } catch {
    return null;
  }
}
