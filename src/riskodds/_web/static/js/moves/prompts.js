/** What the move bar asks of a person, in each phase of their turn. */

/** @import { Choices, MovingIn, Placing } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Suggestion } from "./advised.js" */
/** @import { Prompt } from "./controls.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { attackableFrom, fortifiableFrom, stillLegal } from "../state/picks.js";
import { isDealt, peopleIn } from "../state/playing.js";
import { searched } from "../state/question.js";
import { NO_QUESTION } from "../state/state.js";
import { adviceButton } from "./advised.js";
import { battlePrompt } from "./battle.js";
import { cardPrompt, setPrompt } from "./cards.js";
import {
  actionButton,
  buttonRow,
  cancelButton,
  countControls,
  MAIN,
  moveButton,
} from "./controls.js";
import { beginTurn, choicesOf, pick } from "./play.js";

/** A tap places so many armies, as the player chooses. Null is all of them. */
const ARMIES_A_TAP = [1, 5, null];

/**
 * Returns the function that gives the prompt for the player in view.
 * @param {Store} store
 * @returns {(suggestion: Suggestion) => Prompt}
 */
export function prompter(store) {
  const askBattle = store.query("battle");

  /** @type {(choices: Choices, suggestion: Suggestion) => Prompt} */
  function promptFor(choices, suggestion) {
    const { look, work } = store.state;
    const { source, target, asks, moves = [] } = stillLegal(look.picked, choices);
    const advice = adviceButton(store, suggestion);
    if (choices.move_in) return { ...moveInPrompt(store, choices.move_in), foot: [advice] };
    if (look.isChoosingLand) return choosingPrompt(store);
    if (asks === "card") return cardPrompt(store, choices, moves);
    if (choices.trade && asks === "set") return setPrompt(store, choices, choices.trade);
    if (choices.place) return { ...placingPrompt(store, choices.place), foot: [advice] };
    if (choices.trade) return { ...tradingPrompt(store, choices), foot: [advice] };
    if (source && target && attackableFrom(source, choices).includes(target)) {
      const reply = askBattle({ scenario: searched(work), source, target });
      return battlePrompt(store, { source, target }, reply);
    }
    if (source && target) return fortifyPrompt(store, choices, { source, target });
    return { ...sourcePrompt(store, choices, source), foot: [advice] };
  }

  return (suggestion) => {
    const choices = choicesOf(store);
    if (!store.player) return pause("Put some armies on the board first, in Set up.");
    if (!choices) return pause(store.board.why ?? "Asking the referee…");
    if (choices.mover !== choices.player) return outOfTurnPrompt(store, choices);
    return isToBePassed(store) ? passingPrompt(store) : promptFor(choices, suggestion);
  };
}

/** @type {(words: string) => Prompt} */
const pause = (words) => ({ kind: "pause", isPaused: true, say: [words] });

/**
 * Returns whether the screen must first be passed to the person whose cards it is about to show.
 * @param {Store} store
 */
function isToBePassed({ state: { work, look }, player }) {
  const hasCards = Array.isArray(work.scenario.cards?.[player]);
  const isShared = isDealt(work) && peopleIn(work).length > 1;
  return isShared && hasCards && !work.dealerAtStart && look.passedTurn !== work.dealer.turn;
}

/** @type {(store: Store) => Prompt} */
function passingPrompt(store) {
  const start = () => store.look({ passedTurn: store.state.work.dealer.turn });
  return {
    kind: "pass",
    isPaused: true,
    say: [html("b", {}, `Pass the screen to ${store.player},`), " whose cards come next."],
    foot: [actionButton(`I am ${store.player}`, start, MAIN)],
  };
}

/**
 * Looking ahead to another player's turn changes nothing in the game, until that turn is started.
 * @type {(store: Store, choices: Choices) => Prompt}
 */
function outOfTurnPrompt(store, { player, mover }) {
  const goBack = () => store.editQuestion({ ...NO_QUESTION, player: mover });
  return {
    kind: "ahead",
    isPaused: true,
    player: mover,
    say: [html("b", {}, `It is ${mover}'s turn.`), ` This looks ahead to ${player}'s.`],
    foot: [
      actionButton(`Back to ${mover}`, goBack),
      actionButton(`Start ${player}'s turn`, () => beginTurn(store, player)),
    ],
  };
}

/** @type {(store: Store) => Prompt} */
function choosingPrompt(store) {
  const canKeep = !store.board.answer?.no_estimate;
  return {
    kind: "choosing",
    say: [html("b", {}, "Tap the land to take."), canKeep && " Tap your own to keep it safe."],
    foot: [actionButton("Done", () => store.look({ isChoosingLand: false }), { class: "primary" })],
  };
}

/** @type {(store: Store, placing: Placing) => Prompt} */
function placingPrompt(store, { armies, territories }) {
  const buttons = ARMIES_A_TAP.map((armiesATap) => {
    const isChosen = armiesATap === store.state.look.armiesATap;
    const attributes = { onclick: () => store.look({ armiesATap }), "aria-pressed": `${isChosen}` };
    return html("button", attributes, armiesATap ?? "All");
  });
  const title = html("small", { "aria-hidden": "true" }, "Each tap places");
  return {
    kind: "place",
    say: [
      html("b", {}, `Place ${armies} ${armies === 1 ? "army" : "armies"}.`),
      ` Tap ${store.player}'s land on the map.`,
    ],
    controls: [buttonRow("Each tap places", title, ...buttons)],
    shown: { lit: territories },
  };
}

/**
 * Returns the prompt for a trade that comes before anything else. Its button is at the bar's top.
 * @type {(store: Store, choices: Choices) => Prompt}
 */
function tradingPrompt(store, { player, hold }) {
  const typedArmies = store.state.work.question.reinforce;
  if (typedArmies !== null)
    return {
      kind: "trade",
      say: [html("b", {}, `The ${typedArmies} new armies include a trade.`)],
    };
  return {
    kind: "trade",
    say: [html("b", {}, `${player} ${hold ? "may" : "must"} trade a set.`)],
    controls: [hold && buttonRow("Cards", moveButton(store, "Keep the cards", [hold]))],
  };
}

/** @type {(store: Store, choices: Choices, source?: string) => Prompt} */
function sourcePrompt(store, choices, source) {
  const kind = "attack";
  if (!source && !choices.attacks) {
    const left = choices.end?.fortify_moves_left;
    const words = ` Tap two of your territories, or end the turn. Moves left: ${left}.`;
    return { kind, say: [html("b", {}, "Fortify again?"), words] };
  }
  if (!source) {
    const words = " Tap a stack of yours, and then where it goes.";
    return { kind, say: [html("b", {}, "Attack or fortify."), words] };
  }
  const [enemies, friends] = [attackableFrom(source, choices), fortifiableFrom(source, choices)];
  const ways = [enemies.length && "an enemy to attack", friends.length && "your own to fortify"];
  return {
    kind,
    say: [
      html("b", {}, `From ${translator(store)(source)}.`),
      ` Tap ${ways.filter(Boolean).join(", or ")}.`,
    ],
    shown: { selected: [source], targets: enemies, lit: [source, ...enemies, ...friends] },
  };
}

/** @type {(store: Store, conquest: MovingIn) => Prompt} */
function moveInPrompt(store, { source, target, fewest, most }) {
  return {
    kind: "move in",
    say: [html("b", {}, `How many move into ${translator(store)(target)}?`)],
    controls: countControls(store, { fewest, most }, (armies) => ({ move: "move_in", armies })),
    shown: { arrows: [{ source, target, kind: "attack" }], lit: [source, target] },
  };
}

/** @type {(store: Store, choices: Choices, border: {source: string, target: string}) => Prompt} */
function fortifyPrompt(store, choices, { source, target }) {
  const [from, to] = [source, target].map(translator(store));
  const range = { fewest: 1, most: holdingOf(store.scenario, source).armies - 1 };
  const isLast = choices.end?.fortify_moves_left === 1;
  const couldAttack = attackableFrom(target, choices).length > 0;
  return {
    kind: "fortify",
    say: [
      html("b", {}, `Fortify ${to} from ${from}?`),
      isLast ? " That ends the turn." : " No attack can follow.",
    ],
    controls: countControls(store, range, (armies) => ({
      move: "fortify",
      source,
      target,
      armies,
    })),
    foot: [
      cancelButton(store),
      couldAttack && actionButton(`Attack from ${to}`, () => pick(store, { source: target })),
    ],
    shown: { arrows: [{ source, target, kind: "fortify" }], lit: [source, target] },
  };
}
