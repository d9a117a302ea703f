/** A turn: the table of goals, then one goal's orders, followed battle by battle. */

/** @import { GoalRow, GoalTable, Turn } from "../answers.js" */
/** @import { Panel, Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { button, byId, html, once, wholeNumber } from "../dom.js";
import { drawByHand } from "../moves/by-hand.js";
import { isFree, placings, play } from "../moves/play.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { toggled } from "../state/question.js";
import { toast } from "../toast.js";
import { defenceForm } from "./defence.js";
import { asked, drawSearch, hints, paused, SETTLE_MS, warning } from "./searches.js";

/**
 * @param {Store} store
 * @returns {Panel}
 */
export function turnPanel(store) {
  const [askGoals, askTurn] = [store.query("goals", SETTLE_MS), store.query("turn", SETTLE_MS)];
  const box = byId("turn-result");
  const drawDefence = defenceForm(store);
  const question = () => store.state.work.question;
  /** @param {string} text */
  const translate = (text) => translator(store)(text);

  button("turn-back").addEventListener("click", () => {
    store.editQuestion({ goal: null });
    box.focus({ preventScroll: true });
  });

  /** @param {GoalRow} row */
  function goalRow({ label, goal, win, cost, gain, sweep }) {
    const details = [gain, cost && `costs ${cost} armies`].filter(Boolean).join(" · ");
    return html(
      "li",
      {},
      html(
        "button",
        { onclick: once(() => store.editQuestion({ goal })), "data-goal": JSON.stringify(goal) },
        html(sweep ? "strong" : "span", {}, translate(label)),
        html("b", {}, win.text),
        html("span", { class: "split" }, html("span", { class: "won", "--size": win.chance })),
        html("small", {}, details),
      ),
    );
  }

  /** @param {GoalTable} table */
  function goalTable(table) {
    const { useful, hopeless } = table;
    const notes = ["Or choose territories to take on the map.", ...table.notes];
    const list = (/** @type {GoalRow[]} */ rows) =>
      html("ul", { class: "stages goals" }, ...rows.map(goalRow));
    const folded = html("summary", {}, `${hopeless.length} more, under 1%`);
    return [
      warning(translate(table.caution)),
      useful.length ? list(useful) : html("p", {}, "No goal was found with a 1% chance."),
      hopeless.length > 0 && html("details", { class: "fold" }, folded, list(hopeless)),
      ...hints(notes.map(translate)),
    ];
  }

  /** @param {Turn} turn */
  function orderList(turn) {
    const rows = turn.orders.map(({ kind, text, table, kill }) =>
      html(
        "li",
        { class: kind },
        translate(text),
        table.length > 0 &&
          html(
            "span",
            { class: "forks" },
            ...table.map(([left, moved]) => html("span", {}, `${left} left → ${moved}`)),
          ),
        kill && html("p", { class: "kill" }, translate(kill)),
      ),
    );
    return [
      warning(translate(turn.caution)),
      nextMove(turn),
      rows.length ? html("ol", { class: "orders", "aria-label": "Orders" }, ...rows) : null,
      ...hints([turn.cost, ...turn.notes].filter(Boolean).map(translate)),
    ];
  }

  /** @param {Turn} turn What to do now, and the buttons that say it is done. */
  function nextMove({ placing, reinforce, orders, next }) {
    if (!isFree(store)) return placing ? html("p", {}, translate(placing)) : null;
    if (placing && Object.keys(reinforce).length) {
      const place = once(() => play(store, ...placings(reinforce)));
      const done = html("button", { class: "primary", onclick: place }, "I have placed them");
      return html("div", { class: "next stack" }, html("p", {}, translate(placing)), done);
    }
    if (!next) return null;
    const [first, { move_in }] = [orders[next.order], next];
    /** @param {number[]} result The attackers and the defenders left. */
    const ended = (result) => {
      const attack = { move: "attack", source: first.source, target: first.target, result };
      const armies = result[1] ? null : move_in[result[0]];
      play(store, attack, ...(armies ? [{ move: "move_in", armies }] : []));
    };
    const groups = next.groups.map(({ kind, heading, endings }) =>
      html(
        "fieldset",
        { class: kind },
        html("legend", {}, heading),
        html(
          "div",
          { class: "endings" },
          ...endings.map(({ label, left, text }) =>
            html(
              "button",
              {
                onclick: once(() => ended(left)),
                "aria-label": `${heading} ${label}`,
                title: text,
              },
              label,
            ),
          ),
        ),
      ),
    );
    const title = html("p", {}, html("b", {}, translate(first.text)), " How did it end?");
    // The table is in an attribute so that the buttons are made afresh when it changes.
    const marks = { class: "next stack", "data-of": JSON.stringify(move_in) };
    return html("div", marks, title, ...groups, otherEnding(ended));
  }

  /** @returns {Shown} */
  function showGoals() {
    const { reinforce } = question();
    const table = drawSearch(
      box,
      askGoals({ ...asked(store), reinforce }),
      "Weighing every goal…",
      goalTable,
      () => store.look({ mode: "setup" }),
    );
    const text = table
      ? `${table.title} choose one for its orders.`
      : `What can ${store.player} do this turn?`;
    return { verdict: { text } };
  }

  /** @returns {Shown} */
  function showTurn() {
    const { reinforce, goal } = question();
    const reply = askTurn({ ...asked(store), reinforce, ...goal });
    const turn = drawSearch(box, reply, "Planning the turn…", orderList, () =>
      store.editQuestion({ goal: null }),
    );
    const selected = goal?.take ?? [];
    if (!turn) return { selected, verdict: { text: reply.why ?? "Planning the turn…" } };
    return {
      selected,
      placed: turn.reinforce,
      traded: turn.traded,
      kills: turn.kills,
      arrows: turn.orders.map(({ source, target, kind }, i) => ({
        source,
        target,
        kind,
        label: `${i + 1}`,
      })),
      verdict: { text: turn.sentence, figure: turn.win.text },
    };
  }

  return {
    choose(name) {
      const isOwn = holdingOf(store.scenario, name).owner === store.player;
      if (isOwn)
        return toast(`${translate(name)} is ${store.player}'s own. Choose a territory to take.`);
      const { goal } = question();
      store.editQuestion({ goal: toggled(goal, name) });
      if (goal && !goal.take?.length)
        toast(`The goal is now to take ${translate(name)}.`, {
          label: "Back to the goal before",
          run: () => store.editQuestion({ goal }),
        });
    },

    draw() {
      drawDefence();
      drawByHand(store);
      const pause = paused(store, Boolean(question().goal));
      button("turn-back").hidden = !question().goal;
      box.hidden = Boolean(pause);
      if (pause) return pause;
      return question().goal ? showTurn() : showGoals();
    },
  };
}

/** @param {(left: number[]) => void} ended */
function otherEnding(ended) {
  const fields = ["Attackers left", "Defenders left"].map((label) =>
    html("label", {}, label, html("input", { inputmode: "numeric", autocomplete: "off" })),
  );
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const left = fields.flatMap(
      (field) => wholeNumber(/** @type {HTMLInputElement} */ (field.control)) ?? [],
    );
    if (left.length === fields.length) ended(left);
    else toast("Give both counts, before anyone moves in.");
  };
  const form = html(
    "form",
    { class: "stack", onsubmit: submit },
    html("div", { class: "grid" }, ...fields),
    html("button", {}, "It ended so"),
  );
  const ontoggle = () => form.scrollIntoView({ block: "nearest" });
  return html("details", { class: "fold", ontoggle }, html("summary", {}, "Another ending"), form);
}
