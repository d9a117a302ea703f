/** Opening what the address asks for: a link, a game of this tab's own, or the last one. */

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
/** @import { Scenario, Unread } from "./types.js" */
import { gameInAddress } from "./address.js";
import { thisTab } from "./memory.js";
import { ask, base64, Offline } from "./server.js";
import { BLANK } from "./state/edits.js";
import { filledIn, glimpsed } from "./state/link.js";
import { turnedTo } from "./state/question.js";
import { explain } from "./toast.js";
import { warn } from "./warnings.js";

/**
 * @param {Store} store
 * @param {Games} games
 */
export function links(store, games) {
  /** The game to go back to, if a link turns out to be damaged. */
  let former = "";

  /** A reload that crosses a change of address loses the game's name, and keeps an older link. */
  async function start() {
    const [arrival] = performance.getEntriesByType("navigation");
    const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
    if (!(isReload && games.show(thisTab.recall("place")?.game ?? ""))) await follow();
  }

  /** Resolves once there is a board to draw, which may be before the engine has read the link. */
  async function follow() {
    const link = location.hash;
    if (games.show(gameInAddress() ?? "")) return;
    if (link) {
      const glimpse = await glimpsed(link, store.catalogue.classic);
      former = games.current;
      return games.begin("Shared board", glimpse ?? BLANK, { unread: { link, glimpse } });
    }
    const { opening } = store.catalogue;
    if (opening && !gameInAddress()) return games.open("From the command", opening);
    games.showLast();
  }

  /** @type {(id: string, unread: Unread) => Promise<void>} */
  async function read(id, unread) {
    const isStillWanted = () => games.current === id && store.state.game.unread;
    try {
      const content = await base64(new Blob([unread.link]));
      const { scenario = BLANK, warnings } = await ask("open", { name: "The link", content });
      const twin = await games.twinOf(scenario);
      if (!isStillWanted()) return;
      if (twin && !store.state.game.edited) {
        const { look } = store.state;
        games.show(twin);
        games.remove(id);
        store.look(look);
      } else fillIn(unread, scenario);
      // Someone who has begun on the glimpse is left where they are, unless the link asks something.
      if (scenario.question || !unread.glimpse) {
        store.set(turnedTo(store.state, scenario));
        games.onTurn();
      }
      warn(warnings);
    } catch (error) {
      // With the server away, the link stays in the address, and a reload tries again.
      if (isStillWanted() && !(error instanceof Offline)) giveUp(id);
      explain(error);
    }
  }

  /** @type {(unread: Unread, file: Scenario) => void} */
  function fillIn({ glimpse }, { question: _, ...scenario }) {
    store.load(filledIn(store.state, glimpse ?? BLANK, scenario));
    store.save({ unread: undefined });
  }

  /** @param {string} id What the player has edited stays theirs. */
  function giveUp(id) {
    if (store.state.game.edited) return store.save({ unread: undefined });
    games.show(former);
    games.remove(id);
  }

  addEventListener("popstate", follow);
  return {
    start,

    /** Has the engine read the link behind the game in view, if it has not yet. */
    readRest() {
      const { id, unread } = store.state.game;
      if (unread) store.reading = read(id, unread);
    },
  };
}
