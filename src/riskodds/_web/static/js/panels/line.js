/** The typed line, such as "egy blue 5", and its completions. */

/** @import { Store } from "../store.js" */
import { byId, fill, find, html } from "../dom.js";
import { languageOf, translator } from "../names.js";
import { BOX_COLOURS } from "../players.js";
import { ask, Offline, Refusal } from "../server.js";
import { withHolding } from "../state/edits.js";
import { playersOf } from "../state/setup.js";
import { singleTap } from "../taps.js";

/**
 * @param {Store} store
 * @param {(name: string) => void} reveal
 * @returns {() => void} Draws the completions.
 */
export function lineBox(store, reveal) {
  const field = find("#line", HTMLInputElement);
  const [list, said] = [byId("completions"), byId("line-said")];
  const askCompletions = store.query("complete");
  const players = () => playersOf(store.state, BOX_COLOURS);
  let [isOpen, isSending, active] = [false, false, -1];
  /** @type {object | null} The work that the words under the field are about. */
  let saidOf = null;

  function completions() {
    if (!isOpen || !field.value.trim()) return { options: [], fresh: true };
    const { map } = store.scenario;
    const body = { text: field.value, players: players(), language: languageOf(store), map };
    const { answer, fresh } = askCompletions(body);
    return { options: answer?.options ?? [], fresh };
  }

  /** @param {boolean} open */
  function offer(open) {
    [isOpen, active] = [open, -1];
    store.refresh();
  }

  /** @param {string} line */
  function write(line) {
    field.select();
    // Setting the value would wipe the browser's own Undo.
    document.execCommand("insertText", false, line);
  }

  /** @type {(text: string, isProblem?: boolean) => void} */
  function say(text, isProblem = false) {
    saidOf = isProblem ? null : store.state.work;
    said.textContent = translator(store)(text);
    said.className = isProblem ? "problem" : "hint";
    field.setAttribute("aria-invalid", String(isProblem));
    if (text) said.scrollIntoView({ block: "nearest" });
  }

  async function send() {
    const text = field.value;
    if (isSending || !text.trim()) return;
    isSending = true;
    offer(false);
    try {
      await store.reading;
      const [{ scenario }, { id }] = [store, store.state.game];
      const body = { scenario, text, players: players(), brush: store.state.look.brush };
      const { changes, said } = await ask("line", body);
      if (store.state.game.id !== id) return;
      store.editScenario(
        changes.reduce((next, { name, ...held }) => withHolding(next, name, held), store.scenario),
      );
      // A quick typist has already begun the next line.
      if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
      reveal(changes[changes.length - 1].name);
      say(said);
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
    offer(field.selectionStart === field.value.length);
  });
  field.addEventListener("blur", () => offer(false));
  // A press on a completion must leave the focus, and a phone's keyboard, where they are.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("keydown", (event) => {
    const { options, fresh } = completions();
    const isTab = event.key === "Tab" && !event.shiftKey;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") offer(false);
    else if (step && options.length) {
      active = (Math.max(active, step > 0 ? -1 : 0) + step + options.length) % options.length;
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
    const chips = options.map(({ label }, i) => {
      const onclick = singleTap(() => {
        const now = completions();
        const option = now.fresh && now.options.find((one) => one.label === label);
        if (option) write(option.line);
      });
      const state = { role: "option", "aria-selected": String(i === active), tabindex: -1 };
      return html("button", { id: `completion-${i}`, type: "button", ...state, onclick }, label);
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
