/** Opening what the address asks for: a link, a game of this tab's own, or the last one. */

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
/** @import { Game, Scenario, Unread } from "./types.js" */
import { bookmarkedGame, coloursInLink, gameInAddress } from "./address.js";
import { thisTab } from "./memory.js";
import { coloursFrom } from "./players.js";
import { ask, Offline } from "./server.js";
import { BLANK, ownersOf } from "./state/edits.js";
import { fingerprintOf } from "./state/game.js";
import { filledIn, glimpsed } from "./state/link.js";
import { turnedTo } from "./state/question.js";
import { explain, toast } from "./toast.js";
import { warn } from "./warnings.js";

/**
 * Follows the address as it changes, and returns the means to open the first one.
 * @param {Store} store
 * @param {Games} games
 */
export function links(store, games) {
  /** The game to go back to, if a link turns out to be damaged. */
  let former = "";

  /**
   * Opens the first game. A reload goes back to this tab's own, since one that crosses a change of
   * address loses the game's name and keeps an older link.
   */
  async function start() {
    const [arrival] = performance.getEntriesByType("navigation");
    const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
    if (!(isReload && games.show(thisTab.recall("place")?.game ?? ""))) await follow();
  }

  /**
   * Opens what the address asks for. It resolves once there is a board to draw, which may be before
   * the engine has read the link.
   */
  async function follow() {
    const link = location.hash;
    if (games.show(gameInAddress() ?? "")) return;
    const colours = coloursInLink(location.href);
    if (games.show(bookmarkedGame())) {
      compareWithBookmark(link, colours).catch(explain);
      return;
    }
    if (link) return openLink(link, colours);
    const { opening } = store.catalogue;
    if (opening && !gameInAddress()) return openServed(opening);
    games.showLast();
  }

  /**
   * Begins a game with what can be glimpsed of a link. The engine reads the rest later.
   * @type {(link: string, colours: string[]) => Promise<void>}
   */
  async function openLink(link, colours) {
    const glimpse = await glimpsed(link, store.catalogue.classic);
    const scenario = glimpse ?? BLANK;
    former = games.current;
    games.begin("Shared board", scenario, {
      unread: { link, glimpse, colours },
      colours: coloursFrom(colours, ownersOf(scenario)),
    });
  }

  /**
   * A bookmark opens its game as that now stands. If the bookmark holds another board, this says so.
   * @type {(link: string, colours: string[]) => Promise<void>}
   */
  async function compareWithBookmark(link, colours) {
    const { game, work } = store.state;
    if (!link || game.unread) return;
    const { scenario } = await ask("link", { link });
    const isAlike = await games.areAlike(scenario, work.scenario);
    if (games.current !== game.id || store.state.work !== work) return;
    if (isAlike && scenario.question) store.set(turnedTo(store.state, scenario));
    if (isAlike) return offerLast();
    const older = { label: "Open it as it was", run: () => openLink(link, colours) };
    toast(`“${game.name}” has changed since this address was saved.`, older, wayToLast());
  }

  /**
   * The address that `risk serve FILE` printed returns to the game that was begun from that file.
   * @param {Scenario} opening
   */
  async function openServed(opening) {
    const name = "From the command";
    const last = store.shelf.last();
    const copy = await games.editedCopyOf(opening);
    if (copy) {
      games.show(copy.id);
      const run = () => games.open(name, opening, { isOwn: false });
      const afresh = { label: "Open the file afresh", run };
      return toast(`This is “${copy.name}”, as you left it.`, afresh, wayToLast());
    }
    // Merely coming back to this address must not put the file ahead of a game in play.
    await games.open(name, opening, { isOwn: !games.openedFrom(opening).length });
    offerLast(last);
  }

  /** Returns a toast's way to the game last edited, unless that is in view. */
  function wayToLast() {
    const last = store.shelf.last();
    if (!last || last.id === games.current) return undefined;
    return { label: "Open my latest game", run: () => games.show(last.id) };
  }

  /**
   * Offers the game last edited, unless it is in view.
   * @param {Game} [last]
   */
  function offerLast(last = store.shelf.last()) {
    if (last) offer(last, `You last edited “${last.name}”.`);
  }

  /** @type {(game: Game, words: string) => void} */
  function offer({ id }, words) {
    if (id !== games.current) toast(words, { label: "Open that game", run: () => games.show(id) });
  }

  /**
   * Has the engine read a game's link, and fills the game in. If a kept game is just the same, that
   * one is shown instead.
   * @type {(id: string, unread: Unread) => Promise<void>}
   */
  async function read(id, unread) {
    const isStillWanted = () => games.current === id && store.state.game.unread;
    try {
      const { scenario, warnings } = await ask("link", { link: unread.link });
      const twin = await games.twinOf(scenario);
      const copy = await games.editedCopyOf(scenario);
      if (!isStillWanted()) return;
      if (twin && !store.state.past.length && !store.state.game.edited) {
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
      if (copy) offer(copy, `You have edited this board since, as “${copy.name}”.`);
      else offerLast();
    } catch (error) {
      // With the server away, the link stays in the address, and a reload tries again.
      if (isStillWanted() && !(error instanceof Offline)) giveUp(id);
      explain(error);
    }
  }

  /**
   * Puts all that the engine found in a link on the board, and keeps the game.
   * @type {(unread: Unread, file: Scenario) => void}
   */
  function fillIn({ glimpse, colours = [] }, file) {
    const { question: _, ...scenario } = file;
    store.load(filledIn(store.state, glimpse ?? BLANK, scenario));
    const sent = coloursFrom(colours, ownersOf(scenario));
    const origins = [fingerprintOf(file)];
    store.save({ unread: undefined, origins, ...(!glimpse && { colours: sent }) });
  }

  /**
   * Drops the game of a damaged link, unless the player has edited it.
   * @param {string} id
   */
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
