/** Threats to the player, the attack behind one, and the guard against them. */

/** @import { Guard, Threat, Threats } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
/** @import { Searched } from "./searches.js" */
/** @import { Question } from "../types.js" */
import { byId, fill, html } from "../dom.js";
import { cardField } from "../moves/fields.js";
import { choicesOf, isFree, placings, play } from "../moves/play.js";
import { translator } from "../names.js";
import { isSame } from "../state/game.js";
import { inTheirPlaces } from "../state/rows.js";
import { singleTap } from "../taps.js";
import { toast } from "../toast.js";
import {
  asked,
  drawSearch,
  heading,
  hints,
  paused,
  search,
  soFar,
  stillSearching,
  warning,
} from "./searches.js";

/**
 * @param {Store} store
 * @returns {Panel}
 */
export function threatsPanel(store) {
  const askThreats = search(store, "threats");
  const askGuard = search(store, "guard");
  const box = byId("threats-result");
  const question = () => store.state.work.question;
  /** @param {string} text */
  const translate = (text) => translator(store)(text);
  /** @param {Threat} threat */
  const isDrawn = ({ opponent, goal }) => isSame({ opponent, goal }, question().threat);
  /** @param {Threat} threat */
  const pick = (threat) => {
    const { opponent, goal } = threat;
    store.editQuestion({ threat: isDrawn(threat) ? null : { opponent, goal } });
  };

  /**
   * @param {Threats} threats
   * @param {Searched<Threats>} reply
   */
  function list({ worst, quiet, caution, notes }, { draft, isUnfinished }) {
    const places = inTheirPlaces(draft?.worst ?? [], worst, ({ goal }) => goal);
    const rows = places.map(({ row: threat, isGone }) =>
      html(
        "li",
        {},
        html(
          "button",
          { onclick: () => pick(threat), "aria-pressed": String(isDrawn(threat)) },
          html(threat.grave ? "strong" : "span", {}, translate(threat.label)),
          html("b", {}, isGone ? "under 1%" : threat.win.text),
          html(
            "span",
            { class: "split" },
            html("span", { class: "lost", "--size": isGone ? 0 : threat.win.chance }),
          ),
          html("small", {}, isGone ? "The full search left this out" : translate(threat.sentence)),
        ),
      ),
    );
    return [
      warning(translate(caution)),
      heading("Next turn", isUnfinished),
      html("ul", { class: "stages goals", "aria-label": "Threats" }, ...rows),
      ...quiet.map((line) => html("p", {}, translate(line))),
      ...hints(notes.map(translate)),
    ];
  }

  /**
   * @param {Guard} guard
   * @param {boolean} isUnfinished
   */
  function advice({ steps, openings, caution, notes, reinforce, fortify }, isUnfinished) {
    const card = cardField((fortify && choicesOf(store)?.cards) || []);
    const apply = singleTap(() => {
      const last = fortify ? [{ move: "fortify", ...fortify, result: card.chosen() }] : [];
      play(store, [...placings(reinforce), ...last]);
    });
    const isMove = !isUnfinished && isFree(store) && (fortify || Object.keys(reinforce).length > 0);
    const label = fortify ? "Make this move, and end the turn" : "Make this move";
    return [
      warning(translate(caution)),
      html(
        "form",
        { class: "next stack" },
        ...steps.map((step) => html("p", {}, translate(step))),
        ...openings.map((opening) => html("p", { class: "problem" }, translate(opening))),
        isUnfinished && stillSearching(),
        isMove && card.element,
        isMove && html("button", { type: "button", class: "primary", onclick: apply }, label),
      ),
      ...hints(notes.map(translate)),
    ];
  }

  const continentsHeld = () =>
    store.board.answer?.players.find(({ name }) => name === store.player)?.continents;

  /** The one chosen, unless an edit has taken its continent from the player. */
  function guardInView() {
    const { guard } = question();
    const [continent, held] = [guard?.continent?.[0], continentsHeld()];
    return continent && held && !held.includes(continent) ? null : guard;
  }

  function drawGuards() {
    /** @type {(label: string, guard: Question["guard"]) => HTMLElement} */
    const chip = (label, guard) => {
      const isOn = () => isSame(guard, question().guard);
      const onclick = () => store.editQuestion({ guard: isOn() ? null : guard });
      return html("button", { onclick, "aria-pressed": String(isOn()) }, label);
    };
    const chips = (continentsHeld() ?? []).map((name) =>
      chip(`Guard ${translate(name)}`, { continent: [name] }),
    );
    fill(byId("guards"), ...(store.player ? [...chips, chip("Guard my life", {})] : []));
  }

  /** @returns {Shown} */
  function showThreats() {
    const reply = askThreats(asked(store));
    const rows = (/** @type {Threats} */ threats) => list(threats, reply);
    const found = drawSearch(box, reply, "Looking for every opponent's attacks…", rows, () =>
      store.look({ mode: "setup" }),
    );
    if (!found)
      return { verdict: { text: reply.why ?? `Who can hurt ${store.player} next turn?` } };
    const drawn = found.worst.find(isDrawn);
    const lead = drawn ?? found.headline;
    return {
      danger: found.danger,
      arrows: drawn?.arrows.map((arrow, index) => ({ ...arrow, label: `${index + 1}` })) ?? [],
      placed: drawn?.placed ?? {},
      traded: drawn?.traded ?? {},
      verdict: soFar(reply, lead?.sentence ?? found.quiet.join(" "), lead?.win.text),
    };
  }

  /** @returns {Shown} */
  function showGuard() {
    const { reinforce, guard } = question();
    const reply = askGuard({ ...asked(store), reinforce, continent: guard?.continent?.[0] });
    const steps = (/** @type {Guard} */ one) => advice(one, reply.isUnfinished);
    const found = drawSearch(box, reply, "Trying placings and moves…", steps, () =>
      store.editQuestion({ guard: null }),
    );
    if (!found) return { verdict: { text: reply.why ?? "Looking for the best guard…" } };
    const { fortify: move } = found;
    return {
      placed: found.reinforce,
      arrows: move ? [{ ...move, kind: "fortify", label: `${move.armies}` }] : [],
      written: found.steps,
      verdict: soFar(reply, found.sentence, found.after.text),
    };
  }

  return {
    choose(name) {
      if (guardInView()) return;
      const { answer, fresh, isUnfinished } = askThreats(asked(store));
      const threat = answer?.worst.find(({ goal }) => isSame(goal.take, [name]));
      if (threat) pick(threat);
      else if (fresh && !isUnfinished)
        toast(`No threat of 1% or more to ${store.player} was found at ${translate(name)}.`);
    },

    draw() {
      drawGuards();
      const pause = paused(store, Boolean(guardInView()));
      box.hidden = Boolean(pause);
      if (pause) return pause;
      return guardInView() ? showGuard() : showThreats();
    },
  };
}
