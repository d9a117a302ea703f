/** Each player's colour and shape. An owner may be any text; those named for a colour get it. */

import { svg } from "./dom.js";

/**
 * @typedef {object} Livery
 * @property {string} fill
 * @property {string} ink For text on the fill.
 * @property {string} line A CSS colour that stands out from the page in either theme.
 * @property {string} shape A path about the origin, with the room of a disc of radius 20.
 */

const DARK = "#1d2731";
const LIGHT = "#ffffff";

/** @type {(fill: string, ink: string, shape: string, kept?: number) => Livery} */
const livery = (fill, ink, shape, percentInLine = 75) => ({
  fill,
  ink,
  shape,
  line: `color-mix(in oklab, ${fill} ${percentInLine}%, var(--ink))`,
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

export const LIVERIES = new Map([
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
export const BOX_COLOURS = [...LIVERIES.keys()].slice(0, 6);

/** @type {Map<string, string>} */
let english = new Map();

/**
 * Takes the English for each colour word. The words have no capitals, accents or spaces.
 * @param {Record<string, string>} words
 */
export function learnColours(words) {
  english = new Map(Object.entries(words));
}

/**
 * Returns the colour that an owner is named for, in any language, if there is one.
 * @param {string} owner
 */
function namedFor(owner) {
  const word = owner
    .toLowerCase()
    .replace("ß", "ss")
    .normalize("NFD")
    .replace(/[\p{M} -]/gu, "");
  const colour = english.get(word) ?? word;
  return LIVERIES.has(colour) ? colour : undefined;
}

/** @typedef {[owner: string, colour: string][]} Colours Owners are in lower case. */

/** @param {string[]} owners */
const inNameOrder = (owners) => [...new Set(owners.map((owner) => owner.toLowerCase()))].sort();

/**
 * Returns the owners' colours in the order of their names, so that a link can carry them. It is
 * empty if whoever opens the link would give out the same colours anyway.
 * @param {Colours} colours
 * @param {string[]} owners
 * @returns {string[]}
 */
export function coloursToSend(colours, owners) {
  const given = new Map(coloured(colours, owners));
  const usual = new Map(coloured([], owners));
  const names = inNameOrder(owners);
  if (names.every((name) => given.get(name) === usual.get(name))) return [];
  return names.map((name) => given.get(name) ?? "");
}

/**
 * Returns the colours that `coloursToSend` listed, or none if the list does not fit these owners.
 * @param {string[]} sent
 * @param {string[]} owners
 * @returns {Colours | undefined}
 */
export function coloursFrom(sent, owners) {
  const names = inNameOrder(owners);
  const fits = sent.length === names.length && sent.every((colour) => LIVERIES.has(colour));
  return fits ? names.map((name, index) => [name, sent[index]]) : undefined;
}

/**
 * Returns `colours` with one for each of `owners` who lacks one. Nobody on the board ever changes
 * theirs. One who has left keeps theirs too, until a newcomer is named for it or there is no other.
 * @param {Colours} colours
 * @param {string[]} owners
 * @returns {Colours}
 */
export function coloured(colours, owners) {
  const given = new Map(colours);
  const present = inNameOrder(owners);
  const newcomers = present.filter((owner) => !given.has(owner));
  const allColours = [...LIVERIES.keys()];
  // Players may yet be named for the colours in the box. Black and white show worst of all.
  const spares = [
    ...allColours.slice(BOX_COLOURS.length, -2),
    ...BOX_COLOURS.toReversed(),
    ...allColours.slice(-2),
  ];
  /** @param {string} colour */
  const isFree = (colour) => !present.some((owner) => given.get(owner) === colour);
  /** @param {string} colour */
  const isUnused = (colour) => ![...given.values()].includes(colour);
  /** @type {(owner: string, colour: string) => void} */
  function give(owner, colour) {
    for (const [other, theirs] of given)
      if (theirs === colour && !present.includes(other)) given.delete(other);
    given.set(owner, colour);
  }
  for (const owner of newcomers) {
    const colour = namedFor(owner);
    if (colour && isFree(colour)) give(owner, colour);
  }
  for (const owner of newcomers.filter((name) => !given.has(name)))
    give(owner, spares.find(isUnused) ?? spares.find(isFree) ?? spares[given.size % spares.length]);
  return newcomers.length ? [...given] : colours;
}

/** @type {(owner: string, colours: Colours) => string | undefined} */
export const colourOf = (owner, colours) => new Map(colours).get(owner.toLowerCase());

/**
 * Returns `colours` with one player in `colour`. Whoever wore it takes that player's old colour.
 * @param {Colours} colours
 * @param {string[]} names The player's name, and any other that they are about to go by.
 * @param {string} colour
 * @returns {Colours}
 */
export function recoloured(colours, names, colour) {
  const oldColour = colourOf(names[0], colours) ?? colour;
  const given = new Map(colours);
  for (const [owner, worn] of given) if (worn === colour) given.set(owner, oldColour);
  for (const name of names) given.set(name.toLowerCase(), colour);
  return [...given];
}

/**
 * Returns a function that gives an owner's colour and shape.
 * @param {string[]} owners
 * @param {Colours} [colours] Those already given out in their game.
 * @returns {(owner: string) => Livery} For anyone else, it is the one that they would get.
 */
export function palette(owners, colours = []) {
  const given = coloured(colours, owners);
  const known = new Map(given);
  return (owner) => {
    const name = owner.toLowerCase();
    const colour = known.get(name) ?? new Map(coloured(given, [...owners, owner])).get(name);
    return /** @type {Livery} */ (LIVERIES.get(colour ?? ""));
  };
}

/**
 * Returns a small picture of an owner's marker, to stand beside their name.
 * @param {Livery} livery
 */
export function emblem({ fill, shape }) {
  return svg(
    "svg",
    { class: "emblem", viewBox: "-26 -26 52 52", "aria-hidden": "true" },
    svg("path", { d: shape, fill }),
  );
}
