/** The board: joins the map and the four panels to the state. */

/** @import { StandingsWording } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Verdict } from "../verdict.js" */
/** @import { Scene } from "./drawing.js" */
/** @import { Hands, MapStage } from "./stage.js" */
import { button, byId, find } from "../dom.js";
import { translator } from "../names.js";
import { askerBox } from "../panels/asker.js";
import { attackPanel, drawIgnored, pathShown } from "../panels/attack.js";
import { setupPanel } from "../panels/setup.js";
import { threatsPanel } from "../panels/threats.js";
import { turnPanel } from "../panels/turn.js";
import { rulesBox } from "../rules.js";
import { isDealt } from "../state/playing.js";
import { tabs } from "../tabs.js";
import { verdict } from "../verdict.js";
import { resultDialog } from "./result.js";
import { standingsBar } from "./standings.js";

/**
 * What a panel wants on the map and above it.
 * @typedef {Partial<Scene> & AroundTheMap} Shown
 *
 * @typedef {object} AroundTheMap
 * @property {Verdict} [verdict]
 * @property {string[]} [written] What a picture has under the map.
 * @property {boolean} [follows] Whether the camera goes to a turn's arrows.
 * @property {StandingsWording | null} [standings] Those after the turn that is shown.
 * @property {boolean} [awaitsStandings] Whether a turn is about to bring them.
 * @property {boolean} [isAnalysed] Whether they are the board's own, from its full analysis.
 *
 * @typedef {Hands & {draw: () => Shown}} Panel
 */

/** The goals are not in a picture, so it does not wait for them. */
const BUSY = "#board-view [aria-busy=true]:not([hidden] *, [hidden], #turn-goals)";

/**
 * Returns the means to draw the Board view, and to take a picture of its map.
 * @param {Store} store
 * @param {MapStage} stage
 */
export function boardView(store, stage) {
  const showMode = tabs("modes", (mode) =>
    store.look({ mode, selected: "", picked: {}, isChoosingLand: false }),
  );
  const say = verdict("board", store);
  const drawResult = resultDialog(store);
  const drawRules = rulesBox("board-rules", store);
  const drawStandings = standingsBar(store);
  const drawAsker = askerBox(store);
  /** @type {Record<string, Panel>} */
  const panels = {
    setup: setupPanel(store, stage.reveal),
    attack: attackPanel(store),
    turn: turnPanel(store, stage),
    threats: threatsPanel(store),
  };
  const slot = byId("board-stage");
  const side = find("#board-view .panel", HTMLElement);
  let lastQuestion = "";
  /** @type {string[]} */
  let written = [];
  /** @type {Element | undefined} */
  let prompt;

  function draw() {
    const { mode } = store.state.look;
    const { question } = store.state.work;
    const searching = mode === "turn" || mode === "threats";
    showMode(mode);
    byId("moves").hidden = mode !== "turn";
    byId("board-view").classList.toggle("dealt", isDealt(store.state.work));
    /** @type {Shown} */
    const shown = { ...(!searching && pathShown(store)), ...panels[mode].draw() };
    const { verdict } = shown;
    written = shown.written ?? [];
    stage.draw(slot, shown, panels[mode], verdict?.stale);
    if (verdict) say({ ...verdict, text: translator(store)(verdict.text), game: searching });
    byId("board-rules").classList.toggle("all-out", searching);
    drawStandings(shown);
    drawAsker();
    drawIgnored(store);
    drawRules();
    drawResult();
    // While moves are made on it, the map stays where the player has put it.
    if (mode !== "turn" || shown.follows) stage.follow(searching);
    else if (!store.state.work.question.goal) stage.stepBack();
    // A new question starts at the top of the panel, where its answer appears.
    const asking = JSON.stringify([
      mode,
      searching && [question.goal, question.keep, question.guard, store.player],
    ]);
    if (asking !== lastQuestion) side.scrollTo(0, 0);
    lastQuestion = asking;
    revealPrompt();
  }

  /** A phone's panel is short, so it scrolls to each new move or error. */
  function revealPrompt() {
    const prompts = side.querySelectorAll(
      ":is(.next, .problem, #lesson, #threats .searching):not(:empty)",
    );
    // The goals come in under a turn that is being read, and must not pull it out of view.
    const first = [...prompts].find(
      (element) => element.clientHeight && !element.closest("#turn-goals"),
    );
    if (first !== prompt) first?.scrollIntoView({ block: "nearest" });
    prompt = first;
  }

  byId("skip").addEventListener("click", (event) => {
    event.preventDefault(); // The address holds the scenario, so this link must not change it.
    find("#modes [aria-selected=true]", HTMLElement).focus();
  });

  return {
    draw,

    picture() {
      if (!store.board.fresh || document.querySelector(BUSY)) return null;
      const caption = button("board-copy").hidden ? "" : (byId("board-sentence").textContent ?? "");
      return stage.picture(caption, written.map(translator(store)));
    },
  };
}
