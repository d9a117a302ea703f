/** Starting a game that is played on the page: in one tap, or from the box of choices. */

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
/** @import { GameMap } from "./types.js" */
import { button, byId, fill, find, html, setDisabled, setOptions } from "./dom.js";
import { emblem, palette } from "./players.js";
import { ask, Offline, Refusal } from "./server.js";
import { BLANK, emptyLike } from "./state/edits.js";
import { newId } from "./state/game.js";
import { editionOf } from "./state/trials.js";

const COLOURS = ["red", "blue", "green", "yellow", "purple", "gray"];
/** Who takes each of those seats at first. */
const USUAL_SEATS = ["person", "turtle", "raider", "strong", "greedy", "strong"];
const USUAL_PLAYERS = 4;
const FEWEST_PLAYERS = 2;
const [CLASSIC_MAP, THIS_BOARD] = ["classic", "this board"];
/** @type {[string, string][]} */
const SETS = [
  ["", "The usual ones"],
  ["progressive", "Progressive: 4, 6, 8…"],
  ["fixed", "Fixed: 4 to 10"],
  ["risiko", "RisiKo! values"],
  ["none", "No cards"],
];

/**
 * Sets up the box, and returns the means to open it and to start the usual game without it.
 * @param {Store} store
 * @param {Games} games
 */
export function newGameBox(store, games) {
  const dialog = find("#play-box", HTMLDialogElement);
  const [map, edition, sets, way] = ["map", "edition", "sets", "win-by"].map((name) =>
    find(`#play-${name}`, HTMLSelectElement),
  );
  const [neutral, realDice, coach] = ["neutral", "real-dice", "coach"].map((name) =>
    find(`#play-${name}`, HTMLInputElement),
  );
  const seats = [...USUAL_SEATS];
  let count = USUAL_PLAYERS;
  /** @type {Map<string, GameMap | undefined>} The maps of the kept games, by a game's id. */
  let maps = new Map();
  let isStarting = false;

  const keepsBoard = () => map.value === THIS_BOARD;
  const players = () => (keepsBoard() ? store.seats : COLOURS.slice(0, count));
  const seatAt = (/** @type {number} */ index) => seats[index] ?? "strong";
  const isAllPeople = () => players().every((_, index) => seatAt(index) === "person");

  /** @type {(player: string, index: number) => HTMLElement} */
  function seatRow(player, index) {
    const select = html("select", { "aria-label": `Who plays ${player}` });
    const names = Object.keys(store.catalogue.seats);
    setOptions(
      select,
      names.map((name) => [name, name === "person" ? "A person" : name]),
      seatAt(index),
    );
    const description = html("small", {}, store.catalogue.seats[seatAt(index)]);
    select.addEventListener("change", () => {
      seats[index] = select.value;
      description.textContent = store.catalogue.seats[select.value];
      drawRules();
    });
    const livery = keepsBoard() ? store.liveryOf(player) : palette(COLOURS)(player);
    return html("li", {}, html("b", {}, emblem(livery), ` ${player}`), select, description);
  }

  function drawRules() {
    for (const id of ["play-count", "play-rules"]) byId(id).hidden = keepsBoard();
    byId("play-neutral-label").hidden = keepsBoard() || count > FEWEST_PLAYERS;
    byId("play-real-dice-label").hidden = keepsBoard() || !isAllPeople();
    setDisabled(button("play-fewer"), count === FEWEST_PLAYERS);
    setDisabled(button("play-more"), count === COLOURS.length);
  }

  function draw() {
    byId("play-seats").replaceChildren(...players().map(seatRow));
    drawRules();
  }

  function open() {
    const withMaps = store.shelf.all().filter(({ work }) => work.scenario.map);
    const byMap = new Map(withMaps.map((game) => [JSON.stringify(game.work.scenario.map), game]));
    maps = new Map([...byMap.values()].map(({ id, work }) => [id, work.scenario.map]));
    /** @type {[string, string][]} */
    const options = [[CLASSIC_MAP, "The classic map"]];
    for (const { id, name } of byMap.values()) options.push([id, `The map of “${name}”`]);
    if (store.seats.length > 1) options.push([THIS_BOARD, "This board, as it stands"]);
    setOptions(map, options, byMap.get(JSON.stringify(store.scenario.map))?.id ?? CLASSIC_MAP);
    const editions = Object.entries(store.catalogue.editions);
    setOptions(
      edition,
      editions.map(([name, { title }]) => [name, title]),
      editionOf(store.scenario),
    );
    setOptions(sets, SETS, "");
    const ways = Object.entries(store.catalogue.ways_to_win);
    setOptions(
      way,
      ways.map(([name, title]) => [name, name.endsWith("%") ? `${name} of the map` : title]),
      "world",
    );
    fill(byId("play-problem"));
    draw();
    dialog.showModal();
  }

  /** Returns what the box asks the dealer for. */
  function chosen() {
    const chosenSeats = Object.fromEntries(players().map((name, index) => [name, seatAt(index)]));
    if (keepsBoard()) return { scenario: store.scenario, seats: chosenSeats, keeps_board: true };
    return {
      scenario: { ...emptyLike(store.scenario), map: maps.get(map.value) },
      seats: chosenSeats,
      edition: edition.value,
      sets: sets.value || null,
      win_by: way.value,
      neutral: count === FEWEST_PLAYERS && neutral.checked,
    };
  }

  /**
   * Has a game dealt, with a button marked as busy meanwhile, since the engine may yet be loading.
   * It returns null for a press that comes while another is being answered.
   * @type {(pressed: HTMLElement, request: object) => Promise<import("./answers.js").DealAnswer & {seed: string} | null>}
   */
  async function deal(pressed, request) {
    if (isStarting) return null;
    isStarting = true;
    pressed.setAttribute("aria-busy", "true");
    try {
      const seed = newId();
      return { ...(await ask("deal", { ...request, seed })), seed };
    } finally {
      isStarting = false;
      pressed.removeAttribute("aria-busy");
    }
  }

  async function startChosen() {
    await store.reading;
    const colours = keepsBoard() ? store.state.game.colours : undefined;
    const dealt = await deal(button("play-go"), chosen());
    if (!dealt || !dialog.open) return; // The box has gone if it was cancelled.
    dialog.close();
    const isAtATable = isAllPeople() && !keepsBoard() && realDice.checked;
    const dealer = isAtATable ? { ...dealt.dealer, seats: {} } : dealt.dealer;
    const name = isAllPeople() ? "Our game" : "Against the computer";
    games.beginDealt(name, { ...dealt, dealer }, { hasCoach: coach.checked, colours });
  }

  async function startUsual() {
    const usual = COLOURS.slice(0, USUAL_PLAYERS).map((name, index) => [name, USUAL_SEATS[index]]);
    const request = { scenario: BLANK, seats: Object.fromEntries(usual) };
    const dealt = await deal(button("welcome-play"), request);
    if (dealt) games.beginDealt("Against the computer", dealt, {});
  }

  /** @type {(id: string, step: number) => void} */
  const onCount = (id, step) =>
    button(id).addEventListener("click", () => {
      count = Math.min(Math.max(count + step, FEWEST_PLAYERS), COLOURS.length);
      draw();
    });
  onCount("play-fewer", -1);
  onCount("play-more", 1);
  map.addEventListener("change", draw);
  button("play-go").addEventListener("click", () =>
    startChosen().catch((error) => {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      fill(byId("play-problem"), error.message);
    }),
  );

  return { open, startUsual };
}
