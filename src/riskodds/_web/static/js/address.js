/** The address bar. It holds a link to the board, and its entry in the history names the game. */

const GAP_MS = 350; // Safari throws after a hundred changes in quick succession.

let wanted = { game: "", link: "" };
let resting = false;

/**
 * The game that wrote this address, whose link may lag behind an edit. None wrote one from outside.
 * @returns {string | undefined}
 */
export const gameInAddress = () => history.state?.game;

/**
 * @param {string} game
 * @param {string} [link] Left out while it is being worked out.
 */
export function showAddress(game, link) {
  const isAnother = game !== wanted.game;
  wanted = { game, link: link ?? (isAnother ? "" : wanted.link) };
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

const isWritten = () => gameInAddress() === wanted.game && location.hash === wanted.link;

function write() {
  try {
    history.replaceState({ game: wanted.game }, "", wanted.link || location.href.split("#")[0]);
  } catch {
    // It is tried again after the rest.
  }
}

/** @param {string} link */
export const linkTo = (link) => new URL(link, location.href).href;
