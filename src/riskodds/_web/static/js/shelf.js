/** The games that this browser keeps. Each has a key of its own, so tabs do not write over each other. */

/** @import { KeptGame } from "./types.js" */
import { everyTab, thisTab } from "./memory.js";
import { byNewest, newId, unusedName } from "./state/game.js";

/** Of a kept game. One in any other format is a later version's, and is left alone. */
const FORMAT = 1;
const PREFIX = "game:";

export class Shelf {
  /** @type {Map<string, KeptGame>} Those that storage would not take. They last as long as the tab. */
  #waiting = new Map(thisTab.recall("waiting") ?? []);
  /** @type {"full" | "forbidden" | null} */
  #refusal = null;

  constructor() {
    this.#retry();
  }

  /** Returns why some game is not being kept, or null if all are. */
  get trouble() {
    return this.#waiting.size ? this.#refusal : null;
  }

  /** Returns every kept game, the newest first. */
  all() {
    const keys = everyTab.keys().filter((key) => key.startsWith(PREFIX));
    const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...this.#waiting.keys()]);
    const games = [...ids].flatMap((id) => this.get(id) ?? []);
    return games.sort(byNewest);
  }

  /** Returns the game most lately edited, or opened from a file. */
  last() {
    return this.all().find(({ edited }) => edited);
  }

  /** @param {string} id */
  get(id) {
    return this.#waiting.get(id) ?? stored(id);
  }

  /**
   * Stores a game. One that storage refuses waits in this tab, and is tried again later.
   * @param {KeptGame} game
   * @returns {KeptGame} As it is now kept: as a copy, if another tab's change would have been lost.
   */
  put(game) {
    const inStorage = everyTab.recall(PREFIX + game.id);
    const isOvertaken =
      inStorage && (inStorage.revision !== game.revision || inStorage.format !== FORMAT);
    const toKeep = isOvertaken
      ? { ...game, id: newId(), name: unusedName(game.name, this.all()) }
      : game;
    const revised = { ...toKeep, revision: newId() };
    const refusal = everyTab.remember(PREFIX + toKeep.id, { ...revised, format: FORMAT });
    this.#waiting.delete(game.id);
    if (refusal) {
      this.#refusal = refusal;
      this.#waiting.set(toKeep.id, toKeep);
    }
    this.#noteWaiting();
    return refusal ? toKeep : revised;
  }

  /** @param {string} id */
  remove(id) {
    everyTab.forget(PREFIX + id);
    this.#waiting.delete(id);
    this.#noteWaiting();
    this.#retry();
  }

  #retry() {
    for (const game of [...this.#waiting.values()]) this.put(game);
  }

  #noteWaiting() {
    thisTab.forget("waiting"); // If these do not fit, older ones must not stand in for them.
    if (this.#waiting.size) thisTab.remember("waiting", [...this.#waiting]);
  }
}

/**
 * Returns the game in storage with this id, unless a later version wrote it.
 * @type {(id: string) => KeptGame | undefined}
 */
function stored(id) {
  const game = everyTab.recall(PREFIX + id);
  return game?.format === FORMAT ? game : undefined;
}
