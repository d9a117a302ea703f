/** Threats to the player, the attack behind one, and the guard against them. */

/** @import { Guard, Threat, Threats } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
/** @import { Question } from "../types.js" */
import { byId, fill, html, once } from "../dom.js";
import { cardField } from "../moves/fields.js";
import { choicesOf, isFree, placings, play } from "../moves/play.js";
import { translator } from "../names.js";
import { toast } from "../toast.js";
import { asked, drawSearch, hints, paused, SETTLE_MS, warning } from "./searches.js";

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Store} store
 * @returns {Panel}
 */
export function threatsPanel(store) {
  const askThreats = store.query("threats", SETTLE_MS);
  const askGuard = store.query("guard", SETTLE_MS);
  const box = byId("threats-result");
  const question = () => store.state.work.question;
  /** @param {string} text */
  const translate = (text) => translator(store)(text);
  /** @param {Threat} threat */
  const isDrawn = ({ opponent, goal }) => same({ opponent, goal }, question().threat);
  /** @param {Threat} threat */
  const pick = (threat) => {
    const { opponent, goal } = threat;
    store.editQuestion({ threat: isDrawn(threat) ? null : { opponent, goal } });
  };

  /** @param {Threats} threats */
  function list({ worst, quiet, caution, notes }) {
    const rows = worst.map((threat) =>
      html(
        "li",
        {},
        html(
          "button",
          { onclick: () => pick(threat), "aria-pressed": String(isDrawn(threat)) },
          html(threat.grave ? "strong" : "span", {}, translate(threat.label)),
          html("b", {}, threat.win.text),
          html(
            "span",
            { class: "split" },
            html("span", { class: "lost", "--size": threat.win.chance }),
          ),
          html("small", {}, translate(threat.sentence)),
        ),
      ),
    );
    return [
      warning(translate(caution)),
      html("ul", { class: "stages", "aria-label": "Threats" }, ...rows),
      ...quiet.map((line) => html("p", {}, translate(line))),
      ...hints(notes.map(translate)),
    ];
  }

  /** @param {Guard} guard */
  function advice({ steps, openings, caution, notes, reinforce, fortify }) {
    const card = cardField((fortify && choicesOf(store)?.cards) || []);
    const apply = once(() => {
      const last = fortify ? [{ move: "fortify", ...fortify, result: card.chosen() }] : [];
      play(store, ...placings(reinforce), ...last);
    });
    const isMove = isFree(store) && (fortify || Object.keys(reinforce).length > 0);
    const label = fortify ? "Make this move, and end the turn" : "Make this move";
    return [
      warning(translate(caution)),
      html(
        "form",
        { class: "next stack" },
        ...steps.map((step) => html("p", {}, translate(step))),
        ...openings.map((opening) => html("p", { class: "problem" }, translate(opening))),
        isMove && card.element,
        isMove && html("button", { type: "button", class: "primary", onclick: apply }, label),
      ),
      ...hints(notes.map(translate)),
    ];
  }

  function drawGuards() {
    const held = store.board.answer?.players.find(({ name }) => name === store.player)?.continents;
    /** @type {(label: string, guard: Question["guard"]) => HTMLElement} */
    const chip = (label, guard) => {
      const isOn = () => same(guard, question().guard);
      const onclick = () => store.editQuestion({ guard: isOn() ? null : guard });
      return html("button", { onclick, "aria-pressed": String(isOn()) }, label);
    };
    const chips = (held ?? []).map((name) =>
      chip(`Guard ${translate(name)}`, { continent: [name] }),
    );
    fill(byId("guards"), ...(store.player ? [...chips, chip("Guard my life", {})] : []));
  }

  /** @returns {Shown} */
  function showThreats() {
    const reply = askThreats(asked(store));
    const found = drawSearch(box, reply, "Looking for every opponent's attacks…", list, () =>
      store.look({ mode: "setup" }),
    );
    if (!found)
      return { verdict: { text: reply.why ?? `Who can hurt ${store.player} next turn?` } };
    const drawn = found.worst.find(isDrawn);
    const lead = drawn ?? found.worst[0];
    return {
      danger: found.danger,
      arrows: drawn?.arrows.map((arrow, index) => ({ ...arrow, label: `${index + 1}` })) ?? [],
      placed: drawn?.placed ?? {},
      traded: drawn?.traded ?? {},
      verdict: { text: lead?.sentence ?? found.quiet.join(" "), figure: lead?.win.text },
    };
  }

  /** @returns {Shown} */
  function showGuard() {
    const { reinforce, guard } = question();
    const reply = askGuard({ ...asked(store), reinforce, continent: guard?.continent?.[0] });
    const found = drawSearch(box, reply, "Trying placings and moves…", advice, () =>
      store.editQuestion({ guard: null }),
    );
    if (!found) return { verdict: { text: reply.why ?? "Looking for the best guard…" } };
    const { fortify: move } = found;
    return {
      placed: found.reinforce,
      arrows: move ? [{ ...move, kind: "fortify", label: `${move.armies}` }] : [],
      verdict: { text: found.sentence, figure: found.after.text },
    };
  }

  return {
    choose(name) {
      if (question().guard) return;
      const { answer, fresh } = askThreats(asked(store));
      const threat = answer?.worst.find(({ goal }) => same(goal.take, [name]));
      if (threat) pick(threat);
      else if (fresh)
        toast(`No threat of 1% or more to ${store.player} was found at ${translate(name)}.`);
    },

    draw() {
      drawGuards();
      const pause = paused(store, Boolean(question().guard));
      box.hidden = Boolean(pause);
      if (pause) return pause;
      return question().guard ? showGuard() : showThreats();
    },
  };
}
