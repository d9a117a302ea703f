/** The coach, who has the review judge each turn that a person ends, and speaks only of a mistake. */

/** @import { Lesson } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Prompt } from "./controls.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { orderList, turnShown } from "../panels/orders.js";
import { NOTHING_PICKED } from "../state/picks.js";
import { hasCoach, recordToJudge, takenBack } from "../state/playing.js";
import { UNASKED } from "../state/query.js";
import { edited, looking } from "../state/state.js";
import { actionButton, MAIN } from "./controls.js";

/** More arrows than this would hide the board that they are about. The panel lists every order. */
const MOST_ARROWS = 8;
const BETTER_TURN = "The better turn, on the board as it was";

export class Coach {
  /** Whether the last turn is still being judged. */
  isThinking = false;
  /** Whether a lesson is on the map, which the computers wait for. */
  isSpeaking = false;
  /** @type {WeakMap<object, object>} The request for each turn, which is slow to put together. */
  #requests = new WeakMap();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.ask = store.query("coach");
  }

  /**
   * Draws any lesson in the panel, and returns its prompt if it is to take over the map. One that
   * comes once the next player has begun to move waits to be opened, so as not to take their tap.
   * @returns {Prompt | null}
   */
  draw() {
    const { work, look } = this.store.state;
    const { answer, fresh } = this.#reply();
    const lesson = fresh ? answer?.lesson : null;
    const hasPlayGoneOn = Boolean(work.dealerAtStart || look.picked.source);
    const wasOpened = look.lesson?.id === work.lastTurn?.id;
    this.isThinking = !fresh;
    this.isSpeaking = Boolean(lesson) && (wasOpened || !hasPlayGoneOn);
    fill(byId("lesson"), ...(lesson ? this.#inPanel(lesson) : []));
    return lesson && this.isSpeaking ? this.#prompt(lesson) : null;
  }

  #reply() {
    const { work, look } = this.store.state;
    const { lastTurn } = work;
    const isHeard = look.lesson?.id === lastTurn?.id && look.lesson?.isHeard;
    if (!lastTurn || !hasCoach(this.store.state) || isHeard) return UNASKED;
    const request = this.#requests.get(lastTurn) ?? { record: recordToJudge(work, lastTurn) };
    this.#requests.set(lastTurn, request);
    return this.ask(request);
  }

  /** @param {boolean} isHeard */
  #mark(isHeard) {
    this.store.look({ lesson: { id: this.store.state.work.lastTurn?.id ?? "", isHeard } });
  }

  /** @param {Lesson} lesson */
  #inPanel({ player, better }) {
    if (this.isSpeaking)
      return [html("h2", {}, BETTER_TURN), ...orderList(this.store, better, false)];
    const open = actionButton("Show me", () => this.#mark(false));
    const words = html("p", {}, `The coach has a word on ${player}'s last turn.`);
    return [html("div", { class: "caution aside-note" }, words, open)];
  }

  /** @type {(lesson: Lesson) => Prompt} */
  #prompt(lesson) {
    const { store } = this;
    const takeBack = () => {
      const state = edited(store.state, takenBack(store.state.work, lesson));
      const news = "The turn is taken back. The same attacks will meet the same dice.";
      store.set(looking(state, { news, picked: NOTHING_PICKED }));
    };
    const { standings } = lesson.better;
    const better = turnShown(lesson.better);
    return {
      kind: "coach",
      isPaused: true,
      player: lesson.player,
      say: [html("b", {}, "Coach: "), translator(store)(lesson.sentence)],
      foot: [
        actionButton("Take the turn back", takeBack, { "data-of": store.state.work.lastTurn?.id }),
        actionButton("Play on", () => this.#mark(true), MAIN),
      ],
      shown: {
        ...better,
        arrows: better.arrows?.slice(0, MOST_ARROWS),
        scenario: { ...lesson.start, map: store.scenario.map },
        follows: true,
        standings: standings && { ...standings, short_headline: "After the better turn:" },
        verdict: { text: `The coach shows a better turn for ${lesson.player}.` },
      },
    };
  }
}
