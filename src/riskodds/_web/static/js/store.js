/** Holds the state of the game in view, keeps it, and has the page drawn whenever it changes. */

/** @import { Answers, BoardAnswer } from "./answers.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Ruled } from "./state/edits.js" */
/** @import { Reply } from "./state/query.js" */
/** @import { Catalogue, Game, GameMap, Look, Question, Scenario, State, Work } from "./types.js" */
import { everyTab, thisTab } from "./memory.js";
import { coloured, coloursToSend, palette } from "./players.js";
import { ask } from "./server.js";
import { ownersOf, playersIn } from "./state/edits.js";
import { isEdit } from "./state/game.js";
import { Query, WAITING } from "./state/query.js";
import { shared } from "./state/question.js";
import { edited, FIRST, looking, refused } from "./state/state.js";
import { rulesIn, TRIAL_VIEWS, withRulesIn } from "./state/trials.js";
import { dismiss, toast } from "./toast.js";
import { clearWarnings, warn } from "./warnings.js";

export class Store {
  /** @type {Map<Query<any>, boolean>} Whether each was asked in the drawing under way. */
  #queries = new Map();
  /** @type {State | null} */
  #accepted = null;
  /** @type {{isMet: () => boolean, resolve: () => void}[]} */
  #waits = [];
  #askBoard = this.query("board");
  #askTrial = this.query("board");
  /** @type {(() => void) | null} Draws the page. It must not change the state. */
  draw = null;
  /** @type {Reply<BoardAnswer>} What the server says of the scenario. */
  board = WAITING;
  /** @type {Reply<BoardAnswer>} What it says of the rules in view, which may be a trial. */
  ruling = WAITING;
  /** Resolves once all of a link's scenario is on the board. Whatever sends it waits for this. */
  reading = Promise.resolve();

  /**
   * @param {Catalogue} catalogue
   * @param {Shelf} shelf
   */
  constructor(catalogue, shelf) {
    this.catalogue = catalogue;
    this.shelf = shelf;
    this.state = looking(FIRST, { language: everyTab.recall("language") ?? "" });
  }

  get scenario() {
    return this.state.work.scenario;
  }

  /** Returns the rules and tactics of the view in sight. */
  get ruled() {
    return rulesIn(this.state.work, this.state.look.view, this.catalogue.editions);
  }

  /** Returns whether the view in sight has rules of its own. */
  get isTrial() {
    return TRIAL_VIEWS.includes(this.state.look.view);
  }

  /** @returns {GameMap} */
  get map() {
    return this.scenario.map ?? this.catalogue.classic;
  }

  /** Returns the players who can move. */
  get players() {
    return playersIn(this.scenario);
  }

  /** Returns a function that gives each owner's colour and shape. */
  get liveryOf() {
    return palette(this.#named, this.state.game.colours);
  }

  /** Returns the colours that a link must name for its players to look as they do here. */
  get coloursToSend() {
    return coloursToSend(this.state.game.colours ?? [], ownersOf(this.scenario));
  }

  /** Returns everyone who needs a colour: on the board, or named for a brush. */
  get #named() {
    return [...ownersOf(this.scenario), ...this.state.look.added];
  }

  /** Returns the players in their order of play. Any that it leaves out come last, by name. */
  get seats() {
    const { players } = this;
    const seated = this.scenario.order?.filter((name) => players.includes(name)) ?? [];
    return [...new Set([...seated, ...players.toSorted()])];
  }

  /** Returns the player who is being advised: the one chosen, or else the one whose turn it is. */
  get player() {
    const { players, scenario } = this;
    const wanted = [
      this.state.work.question.player,
      scenario.turn?.player,
      ...(scenario.order ?? []),
    ];
    return wanted.find((name) => name && players.includes(name)) ?? players[0] ?? "";
  }

  get isOffline() {
    return [...this.#queries.keys()].some((query) => query.isOffline);
  }

  /**
   * Takes the state after something that the player did to the game in view, and keeps and draws
   * it.
   * @param {State} state
   */
  set(state) {
    const { work } = this.state;
    this.state = state;
    if (state.work !== work) {
      dismiss();
      // With no board, the quick battle or the luck is all that there is to return to.
      const isBoardless = !state.game.unread && !ownersOf(state.work.scenario).length;
      this.#keep(isBoardless || isEdit(work, state.work) ? { edited: Date.now() } : {});
    }
    this.refresh();
  }

  /**
   * Takes and draws a state that is not the player's doing: another game's, or another tab's.
   * @param {State} state
   */
  load(state) {
    if (state.game.id !== this.state.game.id) {
      dismiss();
      clearWarnings();
      for (const query of this.#queries.keys()) query.forget();
      this.board = WAITING;
    }
    this.state = state;
    this.#accepted = null;
    this.refresh();
  }

  /**
   * Puts the game in view on the shelf, with any change to its name or its other details.
   * @param {Partial<Game>} [change]
   */
  save(change) {
    this.#keep(change);
    this.refresh();
  }

  /** @type {(change: Partial<Work>, run?: string) => void} See `edited`. */
  edit = (change, run) => this.set(edited(this.state, change, run));

  /** @type {(scenario: Scenario, run?: string) => void} */
  editScenario = (scenario, run) => this.edit({ scenario }, run);

  /**
   * Changes the rules of one view, which is the one in sight unless another is named.
   * @param {Ruled} ruled
   * @param {{view?: Look["view"], run?: string, also?: Partial<Work>}} [options]
   *   `also` changes in the same step of Undo.
   */
  editRules(ruled, { view = this.state.look.view, run, also } = {}) {
    this.edit({ ...withRulesIn(this.state.work, view, ruled), ...also }, run);
  }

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
      // Half of a link's scenario would get a wrong answer.
      if (this.state.game.unread) return WAITING;
      this.#queries.set(query, true);
      return query.of(body);
    };
  }

  /** Draws the page, and drops every question that the drawing no longer asks. */
  refresh() {
    if (!this.draw) return;
    for (const query of this.#queries.keys()) this.#queries.set(query, false);
    this.#check();
    this.#giveColours();
    this.draw();
    for (const [query, isAsked] of this.#queries) if (!isAsked) query.drop();
    thisTab.remember("place", { game: this.state.game.id, look: this.state.look });
    const ended = this.#waits.filter(({ isMet }) => isMet());
    this.#waits = this.#waits.filter((wait) => !ended.includes(wait));
    for (const { resolve } of ended) resolve();
  }

  /**
   * Resolves once a condition is met, which is looked at now and after each drawing.
   * @type {(isMet: () => boolean) => Promise<void>}
   */
  until(isMet) {
    return new Promise((resolve) => {
      if (isMet()) resolve();
      else this.#waits.push({ isMet, resolve });
    });
  }

  /**
   * Stores the game in view, and warns if it had to become a copy.
   * @param {Partial<Game>} [change]
   */
  #keep(change) {
    this.#giveColours();
    const { game: before, work } = this.state;
    const { work: _, ...game } = this.shelf.put({ ...before, ...change, work });
    this.state = { ...this.state, game };
    if (game.id !== before.id)
      warn([`Another tab changed “${before.name}” too. This one goes on as “${game.name}”.`]);
  }

  #giveColours() {
    const { game } = this.state;
    const colours = coloured(game.colours ?? [], this.#named);
    this.state = { ...this.state, game: { ...game, colours } };
  }

  /**
   * Has the server judge the scenario and any trial, and takes back an edit that broke a rule or a
   * limit.
   */
  #check() {
    const before = this.board.answer;
    this.board = this.#askBoard({ scenario: shared(this.state, this.player) });
    this.ruling = this.isTrial ? this.#askTrial({ scenario: this.ruled.scenario }) : this.board;
    const { answer, fresh } = this.board;
    const why = this.board.why ?? this.ruling.why;
    if (why && this.#accepted) {
      this.state = refused(this.state, this.#accepted);
      if (this.state.work === this.#accepted.work) this.#accepted = null;
      this.#keep();
      this.#check();
      toast(why.replace(/^rules: |^tactics: /, ""));
    } else if (answer && fresh) {
      if (this.ruling.fresh && this.ruling.answer) this.#accepted = this.state;
      Object.assign(this.catalogue.modifiers, answer.modifiers, this.ruling.answer?.modifiers);
      if (answer.notice && answer.notice !== before?.notice) toast(answer.notice);
      warn(answer.warnings?.filter((warning) => !before?.warnings?.includes(warning)));
    }
  }
}
