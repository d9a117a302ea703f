/** Review: the choice of a game or a battle, until a game has been chosen. */

/** @import { MapStage } from "../board/stage.js" */
/** @import { Games } from "../games.js" */
/** @import { Store } from "../store.js" */
import { button, byId, fill, html } from "../dom.js";
import { hasHistory } from "../state/record.js";
import { REVIEWING } from "../state/state.js";
import { gameReview } from "./game.js";
import { luckSheet } from "./luck.js";

/**
 * Returns the means to draw the Review view, and to take a picture of its chart.
 * @param {Store} store
 * @param {Games} games
 * @param {MapStage} stage
 */
export function reviewView(store, games, stage) {
  const drawLuck = luckSheet(store);
  const game = gameReview(store, games, stage);
  const close = button("review-close");

  /** Draws a button for each kept game that has something to review. */
  function drawKept() {
    const played = store.shelf.all().filter(({ work }) => hasHistory(work));
    const rows = played.map(({ id, name }) => {
      const onclick = () => {
        games.show(id);
        store.look(REVIEWING);
        close.focus();
      };
      return html("button", { onclick, "data-game": id }, name);
    });
    fill(byId("review-kept"), ...rows);
    byId("review-kept-box").hidden = !played.length;
  }

  close.addEventListener("click", () => {
    store.look({ review: null });
    button("review-paste").focus();
  });

  button("copy-of-back").addEventListener("click", () => {
    const { copyOf } = store.state.game;
    if (copyOf && games.show(copyOf.id)) store.look({ view: "review", review: copyOf.reviewing });
    close.focus();
  });

  return {
    picture: game.picture,

    /** Draws the way back to a review, over any game that was copied from one of its turns. */
    drawWayBack() {
      const { game, look } = store.state;
      const hasOriginal = game.copyOf && store.shelf.get(game.copyOf.id);
      byId("copy-of").hidden = !hasOriginal || look.view !== "board";
    },

    draw() {
      const { look, work } = store.state;
      const reviewing = hasHistory(work) ? look.review : null;
      byId("luck-sheet").hidden = Boolean(reviewing);
      byId("review-game").hidden = !reviewing;
      if (reviewing) return game.draw(reviewing);
      drawKept();
      drawLuck();
    },
  };
}
