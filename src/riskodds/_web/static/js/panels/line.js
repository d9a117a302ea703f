/** The typed line, such as "egy blue 5", and its completions. */

/** @import { Store } from "../store.js" */
import { byId, fill, find, html } from "../dom.js";
import { languageOf, translator } from "../names.js";
import { BOX_COLOURS } from "../players.js";
import { ask, Offline, Refusal } from "../server.js";
import { withHolding } from "../state/edits.js";
import { playersOf } from "../state/setup.js";
import { singleTap } from "../taps.js";

const NONE_ACTIVE = -1;

/**
 * @param {Store} store
 * @param {(name: string) => void} reveal
 * @returns {() => void} Draws the completions.
 */
export function lineBox(store, reveal) {
  const field = find("#line", HTMLInputElement);
  const list = byId("completions");
  const said = byId("line-said");
  const askCompletions = store.query("complete");
  const players = () => playersOf(store.state, BOX_COLOURS);
  let isOpen = false;
  let isSending = false;
  /** The index of the completion that the arrow keys have reached. */
  let active = NONE_ACTIVE;
  /** @type {object | null} The work that the words under the field are about. */
  let saidOf = null;

  /** Returns the completions for what is typed, and whether they are for the very latest text. */
  function completions() {
    if (!isOpen || !field.value.trim()) return { options: [], fresh: true };
    const { map } = store.scenario;
    const body = { text: field.value, players: players(), language: languageOf(store), map };
    const { answer, fresh } = askCompletions(body);
    return { options: answer?.options ?? [], fresh };
  }

  /** @param {boolean} open */
  function showCompletions(open) {
    isOpen = open;
    active = NONE_ACTIVE;
    store.refresh();
  }

  /**
   * Replaces what is in the field.
   * @param {string} line
   */
  function write(line) {
    field.select();
    // Setting the value would wipe the browser's own Undo.
    document.execCommand("insertText", false, line);
  }

  /**
   * Shows words under the field. Unless they are a problem, they go at the next edit.
   * @type {(text: string, isProblem?: boolean) => void}
   */
  function say(text, isProblem = false) {
    saidOf = isProblem ? null : store.state.work;
    said.textContent = translator(store)(text);
    said.className = isProblem ? "problem" : "hint";
    field.setAttribute("aria-invalid", String(isProblem));
    if (text) said.scrollIntoView({ block: "nearest" });
  }

  /** Has the engine read the line, and puts its changes on the board. */
  async function send() {
    const text = field.value;
    if (isSending || !text.trim()) return;
    isSending = true;
    showCompletions(false);
    try {
      await store.reading;
      const { scenario } = store;
      const { id } = store.state.game;
      const body = { scenario, text, players: players(), brush: store.state.look.brush };
      const { changes, said: summary } = await ask("line", body);
      if (store.state.game.id !== id) return;
      let changed = store.scenario;
      for (const { name, ...holding } of changes) changed = withHolding(changed, name, holding);
      store.editScenario(changed);
      // A quick typist has already begun the next line.
      if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
      reveal(changes[changes.length - 1].name);
      say(summary);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      say(error.message, true);
    } finally {
      isSending = false;
    }
  }

  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  field.addEventListener("input", () => {
    say("");
    showCompletions(field.selectionStart === field.value.length);
  });
  field.addEventListener("blur", () => showCompletions(false));
  // A press on a completion must leave the focus, and a phone's keyboard, where they are.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("keydown", (event) => {
    const { options, fresh } = completions();
    const isTab = event.key === "Tab" && !event.shiftKey;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") showCompletions(false);
    else if (step && options.length) {
      const start = active === NONE_ACTIVE && step < 0 ? 0 : active;
      active = (start + step + options.length) % options.length;
      store.refresh();
    } else if ((isTab || event.key === "Enter") && fresh && options[active])
      write(options[active].line);
    else if (isTab && /\p{L}$/u.test(field.value) && (options.length || !fresh))
      // The start of a name will do, if the rest has not come yet.
      write(fresh ? options[0].line : `${field.value} `);
    else return;
    event.preventDefault();
  });

  return () => {
    const { options, fresh } = completions();
    const chips = options.map(({ label }, index) => {
      const onclick = singleTap(() => {
        const latest = completions();
        const option = latest.fresh && latest.options.find((offered) => offered.label === label);
        if (option) write(option.line);
      });
      const state = { role: "option", "aria-selected": String(index === active), tabindex: -1 };
      return html(
        "button",
        { id: `completion-${index}`, type: "button", ...state, onclick },
        label,
      );
    });
    fill(list, ...chips);
    list.hidden = !chips.length;
    list.setAttribute("aria-busy", String(!fresh));
    field.setAttribute("aria-expanded", String(chips.length > 0));
    if (options[active]) field.setAttribute("aria-activedescendant", `completion-${active}`);
    else field.removeAttribute("aria-activedescendant");
    if (chips.length) list.scrollIntoView({ block: "nearest" });
    if (saidOf && saidOf !== store.state.work) said.textContent = "";
  };
}
