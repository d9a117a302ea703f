/** Holds the state, keeps it over a reload, and has the page drawn whenever it changes. */

/** @import { Answers, BoardAnswer } from "./answers.js" */
/** @import { Reply } from "./state/query.js" */
/** @import { Catalogue, GameMap, Look, Question, Scenario, State, Work } from "./types.js" */
import { keep, keepHistory, kept } from "./memory.js";
import { ask } from "./server.js";
import { ownersOf } from "./state/edits.js";
import { Query } from "./state/query.js";
import { shared } from "./state/question.js";
import { edited, looking, refused, restored } from "./state/state.js";
import { dismiss, toast, warn } from "./toast.js";

export class Store {
  /** @type {Map<Query<any>, boolean>} Whether each was asked in the drawing under way. */
  #queries = new Map();
  /** @type {State | null} */
  #accepted = null;
  #askBoard = this.query("board");
  /** @type {(() => void) | null} Draws the page. It must not change the state. */
  draw = null;
  /** @type {Reply<BoardAnswer>} What the server says of the scenario. */
  board = { answer: null, fresh: false, why: null };

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.state = restored(kept());
    // Writing the whole history on every edit would be slow with a large map.
    addEventListener("pagehide", () => keepHistory(this.state));
  }

  get scenario() {
    return this.state.work.scenario;
  }

  /** @returns {GameMap} */
  get map() {
    return this.scenario.map ?? this.catalogue.classic;
  }

  /** Those who can move. */
  get players() {
    return ownersOf(this.scenario).filter((name) => name.toLowerCase() !== "neutral");
  }

  /** The one who is being advised. */
  get player() {
    const { player } = this.state.work.question;
    return this.players.includes(player) ? player : (this.players[0] ?? "");
  }

  get isOffline() {
    return [...this.#queries.keys()].some((query) => query.isOffline);
  }

  /** @param {State} state */
  set(state) {
    if (state.work !== this.state.work) dismiss();
    this.state = state;
    this.refresh();
    keep(this.state);
  }

  /** @type {(change: Partial<Work>, run?: string) => void} See `edited`. */
  edit = (change, run) => this.set(edited(this.state, change, run));

  /** @type {(scenario: Scenario, run?: string) => void} */
  editScenario = (scenario, run) => this.edit({ scenario }, run);

  /** @type {(change: Partial<Question>, run?: string) => void} */
  editQuestion = (change, run) =>
    this.edit({ question: { ...this.state.work.question, player: this.player, ...change } }, run);

  /** @type {(change: Partial<Look>) => void} */
  look = (change) => this.set(looking(this.state, change));

  /**
   * Makes a question for a view to ask as it draws. One that a drawing leaves unasked is dropped.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {number} [waitMs]
   * @returns {(body: object) => Reply<Answers[Route]>}
   */
  query(route, waitMs) {
    /** @type {Query<Answers[Route]>} */
    const query = new Query(
      (body, signal) => ask(route, body, signal),
      () => this.refresh(),
      waitMs,
    );
    return (body) => {
      this.#queries.set(query, true);
      return query.of(body);
    };
  }

  refresh() {
    if (!this.draw) return;
    for (const query of this.#queries.keys()) this.#queries.set(query, false);
    this.#check();
    this.draw();
    for (const [query, isAsked] of this.#queries) if (!isAsked) query.drop();
  }

  /** Has the server judge the scenario, and takes back an edit that broke a rule or a limit. */
  #check() {
    const before = this.board.answer;
    this.board = this.#askBoard({ scenario: shared(this.state, this.player) });
    const { answer, fresh, why } = this.board;
    if (why && this.#accepted) {
      [this.state, this.#accepted] = [refused(this.state, this.#accepted), null];
      keep(this.state);
      this.#check();
      toast(why.replace(/^rules: |^tactics: /, ""));
    } else if (answer && fresh) {
      this.#accepted = this.state;
      Object.assign(this.catalogue.modifiers, answer.modifiers);
      if (answer.notice && answer.notice !== before?.notice) toast(answer.notice);
      warn(answer.warnings?.filter((one) => !before?.warnings?.includes(one)));
    }
  }
}
