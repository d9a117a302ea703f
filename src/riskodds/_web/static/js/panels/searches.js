/** Asking for a search, and drawing its answer. */

/** @import { Answers, Wording } from "../answers.js" */
/** @import { Reply } from "../state/query.js" */
/** @import { Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { fill, html } from "../dom.js";
import { choicesOf } from "../moves/play.js";
import { place, translator } from "../names.js";
import { searched } from "../state/question.js";

/** A full search waits this long, so that a run of edits starts only one. */
const SETTLE_MS = 300;
/** The effort of a first answer. Much less is no quicker. */
const DRAFT_EFFORT = 0.02;

/**
 * @template A
 * @typedef {Reply<A> & {draft: A | null, isUnfinished: boolean}} Searched
 */

/**
 * Returns a function that asks for a search: at a small effort first, for a draft, and then in
 * full.
 * @template {"turn" | "goals" | "threats" | "guard"} Route
 * @param {Store} store
 * @param {Route} route
 * @param {object} [draftOptions] What else to ask of the draft.
 * @returns {(body: object) => Searched<Answers[Route]>}
 */
export function search(store, route, draftOptions = {}) {
  const askDraft = store.query(route);
  const askFull = store.query(route, SETTLE_MS);
  return (body) => {
    const draft = askDraft({ ...body, ...draftOptions, effort: DRAFT_EFFORT });
    if (!draft.fresh || draft.why) return { ...draft, draft: null, isUnfinished: false };
    const full = askFull(body);
    const latest = full.fresh ? full : draft;
    return { ...latest, draft: draft.answer, isUnfinished: !full.fresh };
  };
}

/**
 * Returns the start of every search's body.
 * @param {Store} store
 */
export const asked = (store) => ({ scenario: searched(store.state.work), player: store.player });

/**
 * Returns what to show in place of a search when there is nothing to search for, and otherwise
 * null.
 * @param {Store} store
 * @param {boolean} [advisesMoveIn] Whether this search would say how many to move in.
 * @returns {Shown | null}
 */
export function paused(store, advisesMoveIn = false) {
  const { player } = store;
  if (!player) return { verdict: { text: "Put some armies on the board first, in Set up." } };
  const gameOver = store.board.answer?.winning.game_over;
  if (gameOver) return { verdict: { text: gameOver, figure: "Game over" } };
  const { move_in } = choicesOf(store) ?? {};
  if (!move_in || advisesMoveIn) return null;
  const { source, target } = move_in;
  return {
    arrows: [{ source, target, kind: "attack" }],
    verdict: {
      text: `${player} has taken ${place(target)}, and must move in from ${place(source)}.`,
    },
  };
}

/**
 * Draws a search's answer, or that it is under way, or why there is none.
 * @template A
 * @param {HTMLElement} box
 * @param {Reply<A> & {isUnfinished?: boolean}} reply
 * @param {string} progressText
 * @param {(answer: A) => (Node | null | false)[]} elementsFor
 * @param {() => void} cancel
 * @returns {A | null} The answer, if it is about the board as it stands.
 */
export function drawSearch(
  box,
  { answer, fresh, why, isUnfinished },
  progressText,
  elementsFor,
  cancel,
) {
  box.setAttribute("aria-busy", String(!fresh || Boolean(isUnfinished)));
  if (why) fill(box, html("p", { class: "problem" }, why));
  else if (fresh && answer) fill(box, ...elementsFor(answer));
  else
    fill(
      box,
      html(
        "p",
        { class: "searching" },
        progressText,
        html("button", { onclick: cancel }, "Cancel"),
      ),
    );
  return fresh ? answer : null;
}

/**
 * Returns a list's heading, which says so while its figures may still change. Its height stays the
 * same.
 * @param {string} text
 * @param {boolean} isUnfinished
 */
export const heading = (text, isUnfinished) =>
  html("h2", { class: "list-title" }, html("span", {}, text), isUnfinished && stillSearching());

export const stillSearching = () => html("small", { class: "unfinished" }, "Still searching…");

/**
 * Returns the verdict on an answer, marked if it is only a first one.
 * @param {Searched<unknown>} reply
 * @param {string} text
 * @param {string} [figure]
 */
export const soFar = ({ isUnfinished }, text, figure) => ({
  text: isUnfinished ? `So far: ${text}` : text,
  figure,
  isUnfinished,
});

/**
 * Returns a paragraph for each sentence, in the player's names for places.
 * @param {Store} store
 * @param {string[]} sentences
 * @param {string} [className]
 */
export function paragraphs(store, sentences, className) {
  const translate = translator(store);
  return sentences.map((sentence) => html("p", { class: className }, translate(sentence)));
}

/**
 * Returns the lines that any wording may have, for a panel to put around its own steps or rows.
 * @param {Store} store
 * @param {Wording} wording
 */
export function linesOf(store, { caution, summary, closing, notes }) {
  return {
    caution: paragraphs(store, caution ? [caution] : [], "caution"),
    summary: paragraphs(store, summary, "hint"),
    closing: paragraphs(store, closing, "closing"),
    notes: paragraphs(store, notes, "hint"),
  };
}

/**
 * Returns the small print in a fold, unless there is none.
 * @param {HTMLElement[]} notes
 */
export const foldedNotes = (notes) =>
  notes.length > 0 && html("details", { class: "fold" }, html("summary", {}, "Notes"), ...notes);

/**
 * Returns a paragraph for what must be read before the answer, unless the text is empty.
 * @param {string} text
 */
export const warning = (text) => text !== "" && html("p", { class: "caution" }, text);

/** @param {string[]} notes */
export const hints = (notes) => notes.map((note) => html("p", { class: "hint" }, note));
