/** The review of the game in view: the chart, and the board and the orders at a point on it. */

/** @import { Review } from "../answers.js" */
/** @import { MapStage } from "../board/stage.js" */
/** @import { Games } from "../games.js" */
/** @import { Store } from "../store.js" */
/** @import { Reviewing, Work } from "../types.js" */
import { contenders } from "../board/standings.js";
import { copy } from "../clipboard.js";
import { button, byId, fill, find, html, setDisabled, setOptions, table } from "../dom.js";
import { translator } from "../names.js";
import { hints, warning } from "../panels/searches.js";
import { coloured, palette } from "../players.js";
import { recordOf } from "../state/record.js";
import { FIRST_LOOK_AT_A_REVIEW } from "../state/state.js";
import { NOT_READY, toast } from "../toast.js";
import { chartBox, chartPicture } from "./chart.js";
import { everyoneAt, momentList, stopCard, stopIn, stopShown } from "./stops.js";

const READING = "Going through the game…";
const SEARCHING = "Looking for the moments that decided it…";

/**
 * Returns the means to draw the review of the game in view, and to take a picture of its chart.
 * @param {Store} store
 * @param {Games} games
 * @param {MapStage} stage
 */
export function gameReview(store, games, stage) {
  const [askOutline, askWhole] = [store.query("review"), store.query("review")];
  const [view, card, slot] = ["review-game", "review-stop", "review-stage"].map(byId);
  const drawChart = chartBox(goTo, openMoment);
  /** @type {WeakMap<Work, ReturnType<typeof recordOf>>} A drag draws many times over. */
  const records = new WeakMap();
  /** @type {Review | null} The one in view. A button outlives its review if the next looks alike. */
  let inView = null;
  /** @type {Review | null} The same, once its moments are in. */
  let finished = null;
  /** The id of the game whose review the panel was last scrolled in. */
  let scrolledGame = "";
  const playerList = find("#review-player", HTMLSelectElement);

  const currentLook = () => store.state.look.review ?? FIRST_LOOK_AT_A_REVIEW;

  /** @param {Partial<Reviewing>} change */
  const lookAt = (change) => store.look({ review: { ...currentLook(), ...change } });

  /** @type {(stop: number, isCloseUp?: boolean) => void} */
  function goTo(stop, isCloseUp = false) {
    lookAt({ stop, isCloseUp, showsPreferred: false });
  }

  /** @param {number} turns */
  function step(turns) {
    if (!inView) return;
    goTo(stopIn(inView, currentLook()) + turns);
    card.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} stop */
  function openMoment(stop) {
    goTo(stop, true);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: card.offsetHeight > view.offsetHeight / 2 ? "start" : "nearest" });
  }

  /**
   * Opens a stop's board in Turn. It is a game of its own, so that trying things leaves the record
   * as it was.
   * @param {Review} review
   * @param {number} stop
   */
  function tryInTurn({ stops, players }, stop) {
    const { id, name, colours = [] } = store.state.game;
    const scenario = { ...stops[stop].scenario, map: store.scenario.map };
    games.begin(`${name}, turn ${stop + 1}`, scenario, {
      colours: coloured(colours, players),
      copyOf: { id, reviewing: currentLook() },
    });
    store.look({ mode: "turn" });
    byId("turn").focus({ preventScroll: true });
  }

  /**
   * Returns as much of the review as has come. The chart comes first, and the moments when they
   * have been found.
   */
  function ask() {
    const { work } = store.state;
    if (!records.has(work)) {
      // The record ends with this board, whose turn the engine has yet to fit to it.
      if (!store.board.fresh) return { review: null, why: null, isWhole: false };
      records.set(work, recordOf({ work }, store.board.answer?.fitted));
    }
    const record = records.get(work);
    const outline = askOutline({ record, moments: false });
    if (!outline.fresh || outline.why) return { review: null, why: outline.why, isWhole: false };
    const { fresh, answer, why } = askWhole({ record, player: currentLook().player });
    return { review: (fresh && answer) || outline.answer, why, isWhole: fresh && !why };
  }

  /** @param {Review} review */
  const liveriesIn = ({ players }) => palette(players, store.state.game.colours);

  /** @type {(review: Review, reviewing: Reviewing) => void} */
  function drawStop(review, reviewing) {
    const stop = stopIn(review, reviewing);
    const liveryOf = liveriesIn(review);
    fill(byId("review-title"), review.stops[stop].title);
    fill(byId("review-standings"), ...contenders(everyoneAt(review, stop), liveryOf));
    setDisabled(button("review-previous"), stop === 0);
    setDisabled(button("review-next"), stop === review.stops.length - 1);
    drawChart(review, stop, liveryOf);
    const actions = {
      show: (/** @type {boolean} */ showsPreferred) =>
        lookAt({ stop, isCloseUp: true, showsPreferred }),
      tryInTurn: () => inView && tryInTurn(inView, stop),
    };
    fill(card, ...stopCard(review, reviewing, actions, translator(store)));
    stage.draw(slot, { ...stopShown(review, reviewing), liveryOf });
    if (reviewing.isCloseUp) stage.follow(true);
    else stage.stepBack();
  }

  /** @type {(review: Review, reviewing: Reviewing) => void} */
  function drawPlayerList({ players }, { player = "" }) {
    /** @type {[string, string][]} */
    const options = players.map((name) => [name, name]);
    setOptions(playerList, [["", "Everyone"], ...options], player);
  }

  playerList.addEventListener("change", () =>
    lookAt({ ...FIRST_LOOK_AT_A_REVIEW, player: playerList.value || undefined }),
  );
  button("review-previous").addEventListener("click", () => step(-1));
  button("review-next").addEventListener("click", () => step(1));
  button("review-copy").addEventListener("click", () =>
    finished ? copy(finished.sentence) : toast(NOT_READY),
  );

  return {
    picture: () => finished && chartPicture(finished, liveriesIn(finished), translator(store)),

    /** @param {Reviewing} reviewing */
    draw(reviewing) {
      const { review, why, isWhole } = ask();
      inView = review;
      finished = isWhole ? review : null;
      view.setAttribute("aria-busy", String(!isWhole && !why));
      view.classList.toggle("blank", !review);
      fill(byId("review-sentence"), review?.sentence ?? why ?? READING);
      const waiting = why
        ? review && html("p", { class: "problem" }, why)
        : html("p", { class: "searching" }, review ? SEARCHING : READING);
      const moments = finished && momentList(finished, reviewing, liveriesIn(finished), openMoment);
      fill(byId("review-moments"), moments ?? waiting);
      if (scrolledGame !== games.current) byId("review-panel").scrollTo(0, 0);
      scrolledGame = games.current;
      byId("review-player-label").hidden = !review?.assumes;
      byId("review-guessed").hidden = !review?.is_map_guessed;
      if (!review) return stage.draw(slot, {});
      drawPlayerList(review, reviewing);
      drawStop(review, reviewing);
      fill(
        byId("review-luck"),
        html("h2", {}, "The players"),
        table(review.luck, "Luck by player"),
        ...hints([review.luck_note, review.assumes].filter(Boolean)),
        ...review.notes.map(warning),
      );
    },
  };
}
