/** The bar over the map that says who is winning. It opens to say what that assumes. */

/** @import { ContenderRow, StandingsAnswer, StandingsWording } from "../answers.js" */
/** @import { Shown } from "./view.js" */
/** @import { Livery } from "../players.js" */
/** @import { Store } from "../store.js" */
import { byId, fill, find, html } from "../dom.js";
import { linesOf, paragraphs } from "../panels/searches.js";
import { emblem } from "../players.js";
import { isListed } from "../state/edits.js";
import { isDealt } from "../state/playing.js";
import { UNASKED, WAITING } from "../state/query.js";
import { searched } from "../state/question.js";

/** The odds of an edit come first, and a run of edits asks only once. */
const WAIT_MS = 120;
const NONE = "It shows once the whole board is set up.";

/**
 * Sets up the bar, which starts no analysis. Beside a turn it gives that turn's own figures. Anywhere
 * else it gives those of the advised turn if this board has been analysed, or else the instant ones.
 * @param {Store} store
 * @returns {(shown: Shown) => void} Draws it.
 */
export function standingsBar(store) {
  const bar = find("#standings", HTMLDetailsElement);
  const ask = store.query("standings", WAIT_MS);
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !bar.contains(target)) bar.open = false;
  });
  bar.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") bar.open = false;
  });
  /** @type {StandingsAnswer | null} */
  let lastAnswer = null;
  /** @type {{subject: string, wording: StandingsWording} | null} It outlasts a look at another panel. */
  let analysed = null;

  /** @type {{turn: string, wording: StandingsWording} | null} */
  let beforeTheTurn = null;

  const turnInView = () => `${store.state.game.id} ${store.state.work.dealer.turn}`;

  /**
   * Returns the figures from before a person's turn against the computer, while it is under way.
   * The instant figure takes a turn to stop where it stands, so placing would look like a blunder.
   */
  function heldFigures() {
    const { work, look } = store.state;
    const isUnderWay = isDealt(work) && work.dealerAtStart && look.mode === "turn";
    if (!isUnderWay || beforeTheTurn?.turn !== turnInView()) return null;
    return { wording: { ...beforeTheTurn.wording, short_headline: "Before this turn:" } };
  }

  const mover = () => store.scenario.turn?.player ?? store.player;
  const subject = () => JSON.stringify([searched(store.state.work), mover()]);

  const isSetUp = () => store.map.territories.every(({ name }) => isListed(store.scenario, name));

  /** Returns the best standings that are known for the board, and asks for them if need be. */
  function reply(/** @type {Shown} */ { standings, awaitsStandings }) {
    const { answer, fresh } = store.board;
    if (answer?.no_estimate) return UNASKED;
    if (standings) return { answer: { wording: standings }, fresh: true, why: null };
    if (analysed?.subject === subject()) return { answer: analysed, fresh: true, why: null };
    const held = !awaitsStandings && !answer?.winning.game_over && heldFigures();
    if (held) return { answer: held, fresh: true, why: null };
    if (!fresh || awaitsStandings) return { ...WAITING, answer: answer && lastAnswer };
    return answer ? ask({ scenario: searched(store.state.work) }) : UNASKED;
  }

  return (shown) => {
    if (shown.standings && shown.isAnalysed && store.player === mover())
      analysed = { subject: subject(), wording: shown.standings };
    const { answer, fresh, why } = reply(shown);
    lastAnswer = answer;
    const wording = answer?.wording;
    if (wording && fresh && !store.state.work.dealerAtStart)
      beforeTheTurn = { turn: turnInView(), wording };
    const players = wording?.rows ?? [];
    const whyNoEstimate = store.board.answer?.no_estimate ?? why;
    // By name, so that a change of leader does not shuffle them.
    const stripes = players
      .toSorted((first, second) => first.name.localeCompare(second.name))
      .map(({ name, estimate }) =>
        html("i", { "--size": estimate, "--tone": store.liveryOf(name).fill }),
      );
    fill(
      byId("contenders"),
      ...contenders(players, store.liveryOf),
      whyNoEstimate && html("small", {}, isSetUp() ? "No estimate. Press to see why." : NONE),
    );
    fill(byId("standings-label"), wording?.short_headline ?? "Who wins?");
    fill(byId("stripes"), ...stripes);
    byId("contenders").classList.toggle("stale", !fresh);
    const whyNone = store.players.length ? whyNoEstimate : NONE;
    const more = wording ? inFull(store, wording) : paragraphs(store, [whyNone ?? "…"]);
    fill(byId("standings-more"), ...more);
  };
}

/**
 * Returns what the bar shows when it is open.
 * @param {Store} store
 * @param {StandingsWording} wording
 */
function inFull(store, wording) {
  const { caution, summary, closing, notes } = linesOf(store, wording);
  return [
    html("h2", {}, wording.headline),
    ...summary,
    html("div", { class: "ranking" }, ...contenders(wording.rows, store.liveryOf)),
    ...caution,
    ...closing,
    ...notes,
  ];
}

/**
 * Returns an element for each player, with their emblem, name and share of wins.
 * @param {Pick<ContenderRow, "name" | "text">[]} players
 * @param {(name: string) => Livery} liveryOf
 */
export const contenders = (players, liveryOf) =>
  players.map(({ name, text }) =>
    html(
      "span",
      { class: "contender" },
      emblem(liveryOf(name)),
      html("span", {}, name),
      " ",
      html("b", {}, text),
    ),
  );
