/** The players: what each holds and earns, their cards, and the rules for sets and fortifying. */

/** @import { Choice } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { byId, fill, find, html, setNumber, setOptions, wholeNumber } from "../dom.js";
import { enterHand } from "../hands.js";
import { emblem } from "../players.js";
import { withGame } from "../state/setup.js";
import { identityBox } from "./identity.js";
import { drawSeats } from "./seats.js";

/** A hand with more letters than this gets a line of its own. */
const LONGEST_BESIDE = 11;

/**
 * Sets up the table of players, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function rosterBox(store) {
  const body = find("#players tbody", HTMLTableSectionElement);
  const askCards = store.query("cards");
  const [drawSets, drawFortify] = ["#next-set", "#fortify"].map((id) => gameChoice(store, id));
  const drawHouseRules = houseRules(store);
  const openIdentity = identityBox(store);
  /** @type {Map<string, ReturnType<typeof playerRow>>} Kept, so that a redraw spares a half-typed hand. */
  let rows = new Map();

  return () => {
    const { cards, game } = store.scenario;
    const { answer, fresh } = askCards({ cards, game });
    const players = store.board.answer?.players ?? [];
    const hands = answer?.hands ?? [];
    // Someone who has lost their last territory stays listed while they have cards.
    const names = [...new Set([...players, ...hands].map(({ name }) => name))].sort();
    if (JSON.stringify(names) !== JSON.stringify([...rows.keys()])) {
      const rowOf = (/** @type {string} */ name) =>
        rows.get(name) ?? playerRow(store, name, () => openIdentity(name));
      rows = new Map(names.map((name) => [name, rowOf(name)]));
      body.replaceChildren(...[...rows.values()].map(({ element }) => element));
    }
    for (const [name, row] of rows) {
      const { territories = 0, armies = 0, income = 0 } = players.find(isNamed(name)) ?? {};
      row.draw([territories, armies, income], hands.find(isNamed(name))?.text ?? "");
    }
    byId("players").hidden = byId("hand-hint").hidden = !names.length;
    byId("players").classList.toggle("stale", !store.board.fresh);
    drawSeats(store);
    drawHouseRules();
    if (!answer || !fresh) return;
    drawSets(answer.sets);
    drawFortify(answer.fortify);
  };
}

/**
 * Sets up the controls for the number of fortifying moves and for trading after a kill, and returns
 * the function that draws them.
 * @param {Store} store
 */
function houseRules(store) {
  const moves = find("#fortify-moves", HTMLInputElement);
  const afterKill = find("#trade-after-kill", HTMLSelectElement);
  moves.addEventListener("focus", () => moves.select());
  moves.addEventListener("blur", () => store.look({}));
  moves.addEventListener("input", () => {
    const fortify_moves = wholeNumber(moves);
    if (fortify_moves === null) return;
    store.editScenario(withGame(store.scenario, { fortify_moves }), "fortifying moves");
  });
  afterKill.addEventListener("change", () =>
    store.editScenario(withGame(store.scenario, { trade_after_kill: afterKill.value === "any" })),
  );
  return () => {
    setNumber(moves, store.scenario.game?.fortify_moves ?? 1);
    afterKill.value = store.scenario.game?.trade_after_kill ? "any" : "owed";
  };
}

/** @type {(name: string) => (entry: {name: string}) => boolean} */
const isNamed = (name) => (entry) => entry.name === name;

/**
 * Returns a player's row, with a field for their cards, and the means to draw it.
 * @param {Store} store
 * @param {string} name
 * @param {() => void} openIdentity
 */
function playerRow(store, name, openIdentity) {
  const label = `Rename ${name}, or change their colour`;
  const nameButton = html("button", { "aria-label": label, title: label, onclick: openIdentity });
  const heading = html("th", { scope: "row" }, nameButton);
  const cells = [html("td"), html("td"), html("td")];
  /** @type {HTMLInputElement} */
  const field = html("input", {
    "aria-label": `Cards of ${name}`,
    placeholder: "0",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onfocus: () => field.select(),
    onchange: () => enterHand(store, name, field),
  });
  const element = html("tr", {}, heading, ...cells, html("td", {}, field));
  return {
    element,
    /** @type {(figures: number[], hand: string) => void} */
    draw(figures, hand) {
      fill(nameButton, emblem(store.liveryOf(name)), name);
      for (const [column, cell] of cells.entries())
        fill(cell, figures[column].toLocaleString("en"));
      if (hand === field.defaultValue) return;
      field.value = field.defaultValue = field.title = hand;
      element.classList.toggle("long-hand", hand.length > LONGEST_BESIDE);
    },
  };
}

/**
 * Sets up a list whose choices each change the game's settings, and returns the function that draws
 * it.
 * @param {Store} store
 * @param {string} id
 * @returns {(choices: Choice[]) => void}
 */
function gameChoice(store, id) {
  const select = find(id, HTMLSelectElement);
  select.addEventListener("change", () =>
    store.editScenario(withGame(store.scenario, JSON.parse(select.value)), id),
  );
  return (choices) =>
    setOptions(
      select,
      choices.map(({ label, change }) => [JSON.stringify(change), label]),
      JSON.stringify(choices.find(({ chosen }) => chosen)?.change),
    );
}
