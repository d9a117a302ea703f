/**
 * The address bar. It holds a link to the board, and names the game twice: in its entry in the
 * history, for Back and a reload, and as `?game=ID`, for a bookmark.
 */

const GAP_MS = 350; // Safari throws after a hundred changes in quick succession.
const COLOUR_SEPARATOR = "-";

let wanted = { game: "", address: "" };
let resting = false;

/**
 * Returns the id of the game that wrote this address, whose link may lag behind an edit. An address
 * from outside has none.
 * @returns {string | undefined}
 */
export const gameInAddress = () => history.state?.game;

/** Returns the id of the game that the address was bookmarked or copied from, in any browser. */
export const bookmarkedGame = () => new URL(location.href).searchParams.get("game") ?? "";

/**
 * Returns the colours that `linkTo` put in an address.
 * @param {string} address
 */
export function coloursInLink(address) {
  const query = address.split("#")[0].split("?").at(1);
  return new URLSearchParams(query).get("colours")?.split(COLOUR_SEPARATOR) ?? [];
}

/**
 * Has the address bar name this game and hold its link, as soon as the browser allows.
 * @param {string} game
 * @param {string | undefined} link Undefined while it is being worked out.
 * @param {string[]} colours
 */
export function showAddress(game, link, colours) {
  const isAnother = game !== wanted.game;
  if (link) {
    const address = new URL(linkTo(link, colours));
    address.searchParams.set("game", game);
    wanted = { game, address: address.href };
  } else if (isAnother || link === "") wanted = { game, address: linkTo("", []) };
  // A reload must find the right game, so a change of game does not wait.
  if (isAnother) write();
  else writeAndRest();
}

function writeAndRest() {
  if (resting || isWritten()) return;
  write();
  resting = true;
  setTimeout(() => {
    resting = false;
    writeAndRest();
  }, GAP_MS);
}

const isWritten = () => gameInAddress() === wanted.game && location.href === wanted.address;

function write() {
  try {
    history.replaceState({ game: wanted.game }, "", wanted.address);
  } catch {
    // It is tried again after the rest.
  }
}

/**
 * Returns the whole address that opens a board as it now stands, whatever becomes of its game.
 * @param {string} link
 * @param {string[]} colours
 */
export function linkTo(link, colours) {
  const address = new URL(location.href);
  address.search = colours.length ? `colours=${colours.join(COLOUR_SEPARATOR)}` : "";
  address.hash = link;
  return address.href;
}
