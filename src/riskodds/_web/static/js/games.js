/** Which game is in view: starting one, turning to another, and following other tabs. */

/** @import { DealAnswer } from "./answers.js" */
/** @import { KeptRecord } from "./state/record.js" */
/** @import { Store } from "./store.js" */
/** @import { Game, KeptGame, Scenario, State } from "./types.js" */
import { thisTab } from "./memory.js";
import { ask } from "./server.js";
import { armiesIn, fingerprintOf, isSame, newGame, UNNAMED, unusedName } from "./state/game.js";
import { packed } from "./state/history.js";
import { isDealt } from "./state/playing.js";
import { modeFor, opened, turnedTo } from "./state/question.js";
import { isEditedSince } from "./state/record.js";
import { edited, FIRST, looking, restored, wholeWork } from "./state/state.js";

export class Games {
  /** @type {Map<string, State>} Those that this tab has left, each with its own Undo. */
  #left = new Map();
  /** Called when another game has come into view. */
  onTurn = () => {};

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.shelf = store.shelf;
    // A tab that was asleep, or gone back from, may have heard nothing.
    for (const event of ["storage", "pageshow", "visibilitychange"])
      addEventListener(event, () => this.#catchUp());
    // Writing the whole history on every edit would be slow with a large map.
    addEventListener("pagehide", () => keepHistory(store.state));
  }

  /** Returns the id of the game in view. */
  get current() {
    return this.store.state.game.id;
  }

  /**
   * Turns to a kept game, as this tab left it.
   * @param {string} id
   * @returns {boolean} Whether there is such a game.
   */
  show(id) {
    const kept = this.shelf.get(id);
    if (!kept || id === this.current) return Boolean(kept);
    const { work, ...game } = kept;
    const place = thisTab.recall("place");
    const steps = thisTab.recall("history");
    const mode = isDealt(wholeWork(work)) ? "turn" : modeFor(work.scenario);
    const reloaded = restored({
      game,
      work,
      look: place?.game === game.id ? place.look : { mode },
      ...(steps?.game === game.id && { past: steps.past, future: steps.future }),
    });
    this.#turnTo(caughtUp(this.#left.get(game.id) ?? reloaded, kept));
    return true;
  }

  /** Turns to the game last edited, or else to an empty board. */
  showLast() {
    const last = this.shelf.last();
    if (last) this.show(last.id);
    else this.#turnTo({ ...FIRST, game: this.#newGame(UNNAMED) });
  }

  /**
   * Turns to a new game, which is not kept until it is edited or saved.
   * @param {string} name
   * @param {Scenario} scenario
   * @param {Pick<Game, "unread" | "colours" | "copyOf">} [more]
   */
  begin(name, scenario, more) {
    this.#turnTo(opened({ ...this.#newGame(name), ...more }, scenario));
  }

  /**
   * Turns to a game that has just been dealt, ready for its first move, and keeps it.
   * @param {string} name
   * @param {DealAnswer & {seed: string}} dealt
   * @param {Pick<Game, "hasCoach" | "colours">} more
   */
  beginDealt(name, { scenario, dealer, seed }, more) {
    const state = opened({ ...this.#newGame(name), seed, ...more }, scenario);
    this.#turnTo(looking({ ...state, work: { ...state.work, dealer } }, { mode: "turn" }));
    this.store.save({ edited: Date.now() });
  }

  /**
   * Opens what a file holds, and keeps it.
   * @param {string} name
   * @param {Scenario} scenario
   * @param {{isOwn?: boolean, colours?: Game["colours"]}} [options]
   *   `isOwn` says whether it is the game to return to, or is only being looked at.
   */
  async open(name, scenario, { isOwn = true, colours } = {}) {
    const twin = await this.twinOf(scenario);
    if (twin) {
      this.show(twin);
      this.store.set(turnedTo(this.store.state, scenario));
    } else this.begin(name, scenario, { colours });
    const origins = [
      ...new Set([...(this.store.state.game.origins ?? []), fingerprintOf(scenario)]),
    ];
    this.store.save(isOwn ? { origins, edited: Date.now() } : { origins });
  }

  /**
   * Opens a whole game, and keeps it. Reviewing one does not make it the game to return to.
   * @param {string} name
   * @param {Scenario} scenario As it ended.
   * @param {KeptRecord} record
   */
  openPlayed(name, scenario, record) {
    const twin = this.shelf
      .all()
      .find(({ work }) => isSame(work.record, record) && !isEditedSince(record, work.scenario));
    if (twin) this.show(twin.id);
    else {
      const state = opened(this.#newGame(name), scenario);
      this.#turnTo({ ...state, work: { ...state.work, record } });
    }
    this.store.save();
  }

  /**
   * Returns the id of a kept game that stands just as `scenario` does, so that a second opening
   * makes no copy.
   * @param {Scenario} scenario
   */
  async twinOf(scenario) {
    const alike = this.shelf
      .all()
      .filter(({ unread, work }) => !unread && armiesIn(work.scenario) === armiesIn(scenario));
    const wanted = alike.length ? await written(scenario) : null;
    if (!wanted) return undefined;
    for (const { id, work } of alike) if ((await written(work.scenario)) === wanted) return id;
    return undefined;
  }

  /**
   * Returns whether two scenarios are the same, whatever is asked of them.
   * @type {(scenario: Scenario, other: Scenario) => Promise<boolean>}
   */
  async areAlike(scenario, other) {
    return (await written(scenario)) === (await written(other));
  }

  /**
   * Returns the games that were opened from a scenario, the newest first.
   * @param {Scenario} scenario
   */
  openedFrom(scenario) {
    const origin = fingerprintOf(scenario);
    return this.shelf.all().filter(({ origins }) => origins?.includes(origin));
  }

  /**
   * Returns the newest game that was opened from a scenario and then changed.
   * @param {Scenario} scenario
   */
  async editedCopyOf(scenario) {
    for (const game of this.openedFrom(scenario))
      if (game.edited && !(await this.areAlike(scenario, game.work.scenario))) return game;
    return undefined;
  }

  /** @type {(id: string, name: string) => void} */
  rename(id, name) {
    const kept = this.shelf.get(id);
    if (id === this.current) this.store.save({ name });
    else if (kept) this.shelf.put({ ...kept, name });
  }

  /** @param {string} id */
  remove(id) {
    this.shelf.remove(id);
    if (id === this.current) this.showLast();
    else this.#catchUp(); // The room that it left may have let this one be stored.
  }

  /** @param {string} name */
  #newGame(name) {
    return newGame(unusedName(name, this.shelf.all()));
  }

  /** @param {State} state */
  #turnTo(state) {
    const before = this.store.state;
    this.#left.set(before.game.id, before);
    this.store.load(looking(state, { language: before.look.language }));
    this.onTurn();
  }

  /** Takes in whatever another tab has done to the game in view. */
  #catchUp() {
    const { state } = this.store;
    const kept = this.shelf.get(this.current);
    if (kept && kept.revision !== state.game.revision) this.store.load(caughtUp(state, kept));
    else this.store.refresh();
  }
}

/**
 * Returns the state with the game as it is now kept. Another tab's change is a step to undo, as any
 * is.
 * @type {(state: State, kept: KeptGame) => State}
 */
const caughtUp = (state, { work, ...game }) => ({ ...edited(state, wholeWork(work)), game });

/**
 * Returns a scenario as the engine writes it, so that two can be compared. It is null if the engine
 * gives no answer.
 * @param {Scenario} scenario
 */
const written = (scenario) =>
  ask("export", { scenario: { ...scenario, question: undefined }, kind: "json" }).then(
    ({ text }) => text,
    () => null,
  );

/**
 * Stores Undo's and Redo's steps, so that a reload keeps them.
 * @param {State} state
 */
function keepHistory({ game, past, future }) {
  thisTab.forget("history"); // If these do not fit, older ones must not stand in for them.
  thisTab.remember("history", { game: game.id, past: packed(past), future: packed(future) });
}
