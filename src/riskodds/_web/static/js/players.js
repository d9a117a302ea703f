/** Each player's colour and shape. An owner may be any text; those named for a colour get it. */

import { svg } from "./dom.js";

/**
 * @typedef {object} Livery
 * @property {string} fill
 * @property {string} ink For text on the fill.
 * @property {string} line A CSS colour that stands out from the page in either theme.
 * @property {string} shape A path about the origin, with the room of a disc of radius 20.
 */

const [DARK, LIGHT] = ["#1d2731", "#ffffff"];

/** @type {(fill: string, ink: string, shape: string, kept?: number) => Livery} */
const livery = (fill, ink, shape, kept = 75) => ({
  fill,
  ink,
  shape,
  line: `color-mix(in oklab, ${fill} ${kept}%, var(--ink))`,
});

const SHAPES = {
  disc: "M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0z",
  square: "M-18-18h36v36h-36z",
  diamond: "M0-24 24 0 0 24-24 0z",
  hexagon: "M-22 0-11-19h22L22 0 11 19h-22z",
  shield: "M-19-18h38V2Q18 16 0 23-18 16-19 2z",
  house: "M0-23 20-8V18H-20V-8z",
  flower:
    "M-13-13a13.4 13.4 0 0 1 26 0 13.4 13.4 0 0 1 0 26 13.4 13.4 0 0 1-26 0 13.4 13.4 0 0 1 0-26z",
  heart: "M0-14C8-26 24-19 22-4Q20 11 0 22-20 11-22-4C-24-19-8-26 0-14z",
  slant: "M-13-17H23L13 17H-23z",
  bucket: "M-23-17H23L13 18H-13z",
  crown: "M-20-20-9-13 0-22 9-13 20-20 18 17H-18z",
  cross: "M-11-21h22v10h10v22H11v10h-22V11h-10v-22h10z",
};

const LIVERIES = new Map([
  ["yellow", livery("#f2c230", DARK, SHAPES.diamond, 65)],
  ["gray", livery("#5f6974", LIGHT, SHAPES.house, 60)],
  ["red", livery("#d02f2f", LIGHT, SHAPES.disc)],
  ["blue", livery("#2563c9", LIGHT, SHAPES.square)],
  ["purple", livery("#8441c2", LIGHT, SHAPES.hexagon)],
  ["green", livery("#1c7f42", LIGHT, SHAPES.shield)],
  ["orange", livery("#f59a3c", DARK, SHAPES.flower)],
  ["pink", livery("#f3a0c6", DARK, SHAPES.heart, 70)],
  ["teal", livery("#0b7a80", LIGHT, SHAPES.slant)],
  ["brown", livery("#7c4e2a", LIGHT, SHAPES.bucket)],
  ["black", livery("#16191d", LIGHT, SHAPES.crown, 50)],
  ["white", livery("#fafafa", DARK, SHAPES.cross, 50)],
]);

/** The colours in the box. */
export const PLAYERS = [...LIVERIES.keys()].slice(0, 6);

/** @type {Map<string, string>} */
let english = new Map();

/** @param {Record<string, string>} words The English for each colour word, folded. */
export function learnColours(words) {
  english = new Map(Object.entries(words));
}

/** @param {string} owner */
function namedFor(owner) {
  const word = owner
    .toLowerCase()
    .replace("ß", "ss")
    .normalize("NFD")
    .replace(/[\p{M} -]/gu, "");
  return LIVERIES.get(english.get(word) ?? word);
}

/**
 * @param {string[]} owners
 * @returns {(owner: string) => Livery}
 */
export function palette(owners) {
  /** @type {Map<string, Livery>} */
  const given = new Map();
  const all = [...LIVERIES.values()];
  const free = new Set([...all.slice(PLAYERS.length), ...all]);
  // Of "red" and "rot" on one board, only the first can have the colour.
  for (const owner of [...owners].sort()) {
    const named = namedFor(owner);
    if (named && free.delete(named)) given.set(owner, named);
  }
  const spare = free.size ? [...free] : all;
  const others = owners.filter((owner) => !given.has(owner)).sort();
  for (const [i, owner] of others.entries()) given.set(owner, spare[i % spare.length]);
  return (owner) => given.get(owner) ?? namedFor(owner) ?? spare[others.length % spare.length];
}

/**
 * A small picture of an owner's marker, to stand beside their name.
 * @param {string[]} owners
 * @param {string} owner
 */
export function emblem(owners, owner) {
  const { fill, shape } = palette(owners)(owner);
  return svg(
    "svg",
    { class: "emblem", viewBox: "-26 -26 52 52", "aria-hidden": "true" },
    svg("path", { d: shape, fill }),
  );
}
