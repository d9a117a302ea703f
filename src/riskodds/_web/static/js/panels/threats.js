/** Threats to the player, the attack behind one, and the guard against them. */

/** @import { GuardAnswer, ThreatRow, ThreatsAnswer } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
/** @import { Question } from "../types.js" */
import { byId, fill, html } from "../dom.js";
import { moveButton } from "../moves/controls.js";
import { choicesOf } from "../moves/play.js";
import { translator } from "../names.js";
import { isSame } from "../state/game.js";
import { inTheirPlaces } from "../state/rows.js";
import { toast } from "../toast.js";
import { continentsHeld } from "./keeping.js";
import {
  asked,
  drawSearch,
  foldedNotes,
  heading,
  linesOf,
  paragraphs,
  paused,
  search,
  soFar,
  stillSearching,
} from "./searches.js";

/**
 * Returns a row of the first answer that the full search left out. It keeps its place, so nothing
 * jumps.
 * @type {(row: ThreatRow) => ThreatRow}
 */
const faded = (row) => ({
  ...row,
  chance: 0,
  chance_text: "under 1%",
  sentence: "The full search left this out",
});

/**
 * Returns the Threats panel, which shows the threats, or the guard that has been asked for.
 * @param {Store} store
 * @returns {Panel}
 */
export function threatsPanel(store) {
  const askThreats = search(store, "threats");
  const askGuard = search(store, "guard");
  const box = byId("threats-result");
  const question = () => store.state.work.question;
  /** @param {string} text */
  const translate = (text) => translator(store)(text);
  /** @param {ThreatRow} threat */
  const isDrawn = ({ opponent, goal }) => isSame({ opponent, goal }, question().threat);
  /** @param {ThreatRow} threat */
  const toggleDrawn = (threat) => {
    const { opponent, goal } = threat;
    store.editQuestion({ threat: isDrawn(threat) ? null : { opponent, goal } });
  };

  /**
   * Returns the list of threats, with the lesser ones in a fold.
   * @param {ThreatsAnswer} threats
   * @param {Searched<ThreatsAnswer>} reply
   */
  function threatList({ wording }, { draft, isUnfinished }) {
    const { caution, summary, closing, notes } = linesOf(store, wording);
    const drafted = draft?.wording.rows.filter(({ matters }) => matters) ?? [];
    // A row that the first answer showed stays out of the fold, so that nothing jumps.
    /** @param {ThreatRow} row */
    const isShown = (row) => row.matters || drafted.some(({ label }) => label === row.label);
    const places = inTheirPlaces(drafted, wording.rows.filter(isShown), ({ label }) => label);
    const rows = places.map(({ row, isGone }) => threatRow(isGone ? faded(row) : row));
    const lesser = wording.rows.filter((row) => !isShown(row));
    return [
      ...caution,
      heading("Next turn", isUnfinished),
      ...summary,
      html("ul", { class: "stages goals", "aria-label": "Threats" }, ...rows),
      ...closing,
      lesser.length > 0 && folded(lesser),
      foldedNotes(notes),
    ];
  }

  /**
   * Returns the fold of lesser threats, which is open while one of them is drawn on the map.
   * @param {ThreatRow[]} lesser
   */
  function folded(lesser) {
    const count =
      lesser.length === 1 ? "1 lesser territory" : `${lesser.length} lesser territories`;
    return html(
      "details",
      { class: "fold", open: lesser.some(isDrawn) },
      html("summary", {}, `${count} could be taken`),
      html("ul", { class: "stages goals" }, ...lesser.map(threatRow)),
    );
  }

  /** @param {ThreatRow} threat */
  function threatRow(threat) {
    const choose = html(
      "button",
      { onclick: () => toggleDrawn(threat), "aria-pressed": String(isDrawn(threat)) },
      html(threat.is_grave ? "strong" : "span", {}, translate(threat.label)),
      html("b", {}, threat.chance_text),
      html("span", { class: "split" }, html("span", { class: "lost", "--size": threat.chance })),
      html("small", {}, translate(threat.sentence)),
    );
    return html("li", {}, choose);
  }

  /**
   * Returns a guard's steps, and a button that makes them if there are any to make.
   * @param {GuardAnswer} guard
   * @param {boolean} isUnfinished
   */
  function guardAdvice({ wording, sets, moves, fortify }, isUnfinished) {
    const { caution, summary, closing, notes } = linesOf(store, wording);
    const canMove = !isUnfinished && moves.length > 0 && choicesOf(store)?.mover === store.player;
    const endsTurn = fortify && (store.scenario.game?.fortify_moves ?? 1) === 1;
    const label = `${sets ? "Trade, and make" : "Make"} this move${endsTurn ? ". That ends the turn" : ""}`;
    return [
      ...caution,
      ...summary,
      html(
        "div",
        { class: "next stack" },
        ...paragraphs(store, wording.steps),
        ...paragraphs(store, wording.drawbacks, "problem"),
        isUnfinished && stillSearching(),
        canMove && moveButton(store, label, moves, { class: "primary" }),
      ),
      ...closing,
      foldedNotes(notes),
    ];
  }

  /** Returns the guard that was chosen, unless an edit has taken its continent from the player. */
  function guardInView() {
    const { guard } = question();
    const continent = guard?.continent?.[0];
    const held = continentsHeld(store);
    return continent && held && !held.includes(continent) ? null : guard;
  }

  /** Draws a button for each thing that the player can guard. */
  function drawGuards() {
    /** @type {(label: string, guard: Question["guard"]) => HTMLElement} */
    const chip = (label, guard) => {
      const isOn = () => isSame(guard, question().guard);
      const onclick = () => store.editQuestion({ guard: isOn() ? null : guard });
      return html("button", { onclick, "aria-pressed": String(isOn()) }, label);
    };
    const chips = (continentsHeld(store) ?? []).map((name) =>
      chip(`Guard ${translate(name)}`, { continent: [name] }),
    );
    const { way, game_over } = store.board.answer?.winning ?? {};
    // The guard is against an opponent's win if one is in reach, and otherwise against a kill.
    const lastResort = chip(way === "world" ? "Guard my life" : "Guard against defeat", {});
    fill(byId("guards"), ...(store.player && !game_over ? [...chips, lastResort] : []));
  }

  /**
   * Draws the threats, and returns what the map shows of them.
   * @returns {Shown}
   */
  function showThreats() {
    const reply = askThreats(asked(store));
    const rows = (/** @type {ThreatsAnswer} */ threats) => threatList(threats, reply);
    const answer = drawSearch(box, reply, "Looking for every opponent's attacks…", rows, () =>
      store.look({ mode: "setup" }),
    );
    if (!answer)
      return { verdict: { text: reply.why ?? `Who can hurt ${store.player} next turn?` } };
    const { wording, attacks, gravest, danger } = answer;
    const chosenIndex = wording.rows.findIndex(isDrawn);
    const attack = chosenIndex < 0 ? null : attacks[chosenIndex];
    const headlineIndex = attack ? chosenIndex : gravest;
    const headlineRow = headlineIndex === null ? null : wording.rows[headlineIndex];
    return {
      danger,
      arrows: attack?.arrows.map((arrow, index) => ({ ...arrow, label: `${index + 1}` })) ?? [],
      placed: attack?.placed ?? {},
      traded: attack?.traded ?? {},
      verdict: soFar(
        reply,
        headlineRow?.sentence ?? wording.closing.join(" "),
        headlineRow?.chance_text,
      ),
    };
  }

  /**
   * Draws the guard, and returns what the map shows of it.
   * @returns {Shown}
   */
  function showGuard() {
    const { reinforce, guard } = question();
    const reply = askGuard({ ...asked(store), reinforce, continent: guard?.continent?.[0] });
    const steps = (/** @type {GuardAnswer} */ best) => guardAdvice(best, reply.isUnfinished);
    const answer = drawSearch(box, reply, "Trying placings and moves…", steps, () =>
      store.editQuestion({ guard: null }),
    );
    if (!answer) return { verdict: { text: reply.why ?? "Looking for the best guard…" } };
    const { fortify: move } = answer;
    return {
      placed: answer.reinforce,
      arrows: move ? [{ ...move, kind: "fortify", label: `${move.armies}` }] : [],
      written: answer.wording.steps,
      verdict: soFar(reply, answer.wording.headline, answer.after.text),
    };
  }

  return {
    choose(name) {
      if (guardInView()) return;
      const { answer, fresh, isUnfinished } = askThreats(asked(store));
      const threat = answer?.wording.rows.find(({ goal }) => isSame(goal.take, [name]));
      if (threat) toggleDrawn(threat);
      else if (fresh && !isUnfinished)
        toast(`No threat of 1% or more to ${store.player} was found at ${translate(name)}.`);
    },

    draw() {
      drawGuards();
      const pause = paused(store, Boolean(guardInView()));
      box.hidden = Boolean(pause);
      if (pause) return pause;
      return guardInView() ? showGuard() : showThreats();
    },
  };
}
