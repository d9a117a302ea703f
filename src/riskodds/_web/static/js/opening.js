/** Bringing a game into view: a new one, or one from files that are chosen, dropped or pasted. */

/** @import { Games } from "./games.js" */
/** @import { Played } from "./state/record.js" */
/** @import { Store } from "./store.js" */
/** @import { Game, Scenario, State } from "./types.js" */
import { coloursInLink } from "./address.js";
import { button, byId, fill, find } from "./dom.js";
import { coloursFrom } from "./players.js";
import { ask, base64, Refusal } from "./server.js";
import { ownersOf, underRulesOf } from "./state/edits.js";
import { UNNAMED } from "./state/game.js";
import { keptRecord } from "./state/record.js";
import { edited, looking, REVIEWING } from "./state/state.js";
import { rulesIn } from "./state/trials.js";
import { explain, toast } from "./toast.js";
import { warn } from "./warnings.js";

// The server holds the limit. One byte past it is all that it needs to see to say so.
const MOST_BYTES_SENT = 5 * 2 ** 20 + 1;
const OPENING = "Opening…";
const PASTED = "What you pasted";

/**
 * Listens for files that are chosen, dropped or pasted, and returns the actions that the menu
 * needs.
 * @param {Store} store
 * @param {Games} games
 */
export function opener(store, games) {
  const chooser = find("#file", HTMLInputElement);
  const pasteBox = find("#paste-box", HTMLDialogElement);
  const cells = find("#cells", HTMLTextAreaElement);

  /**
   * Says what has come into view. Undo stays within a game, so this offers the way back.
   * @param {string} words
   * @param {Game} former
   */
  function announce(words, { id, name }) {
    const hasLeft = id !== games.current && store.shelf.get(id);
    toast(words, hasLeft ? { label: `Back to “${name}”`, run: () => games.show(id) } : undefined);
  }

  /** @type {(scenario: Scenario, words?: string) => void} */
  function startGame(scenario, words = "This is a new game.") {
    const former = store.state.game;
    games.begin(UNNAMED, scenario);
    store.save();
    announce(words, former);
  }

  /**
   * Opens files as one game, such as a map and a position on it. Nothing changes unless the server
   * has read all of every file.
   * @param {string} title For the game that they make. What is pasted has none.
   * @param {[string, Blob][]} namedFiles
   * @param {AbortSignal} [signal] It gives up the opening.
   */
  async function open(title, namedFiles, signal) {
    /** @type {Scenario | undefined} */
    let scenario;
    /** @type {State["work"]["luck"]["log"]} */
    let log = null;
    /** @type {Played | undefined} */
    let played;
    const summaries = [];
    const warnings = [];
    let isOwn = true;
    /** @type {Game["colours"]} */
    let colours;
    await store.reading;
    for (const [name, blob] of namedFiles) {
      const content = await base64(blob.slice(0, MOST_BYTES_SENT));
      /** @type {Scenario} */
      const baseScenario = scenario ?? store.scenario;
      const prefer = store.state.look.view === "review" ? "log" : "position";
      // Only a table of battles is read under rules, and Review judges it.
      const { rules } = rulesIn(store.state.work, "review", store.catalogue.editions).scenario;
      const setting = { map: baseScenario.map, rules, came_with_map: Boolean(scenario) };
      const file = await ask("open", { name, content, prefer, ...setting }, signal);
      if (signal?.aborted) return;
      const hasRules = file.kind !== "position" && file.kind !== "map";
      if (file.log) log = { name, text: file.log };
      if (file.scenario) {
        scenario = hasRules ? file.scenario : underRulesOf(file.scenario, baseScenario);
        played = file.record;
      }
      if (file.kind === "link" && scenario) {
        isOwn = false;
        colours = coloursFrom(coloursInLink(await blob.text()), ownersOf(scenario));
      }
      summaries.push(file.summary);
      warnings.push(...(file.warnings ?? []));
    }
    const former = store.state.game;
    if (scenario && played) {
      games.openPlayed(title || "Pasted game", scenario, keptRecord(played, scenario));
      store.look(REVIEWING);
    } else if (scenario) await games.open(title || "Pasted board", scenario, { isOwn, colours });
    if (log) {
      const luck = { ...store.state.work.luck, log };
      store.set(looking(edited(store.state, { luck }), { view: "review", review: null }));
    }
    announce(summaries.join(" "), former);
    warn(warnings);
  }

  /** @type {(title: string, namedFiles: [string, Blob][]) => Promise<void>} */
  function openAndTell(title, namedFiles) {
    toast(OPENING);
    return open(title, namedFiles).catch(explain);
  }

  /** Opens what is in the box for pasting, unless that box is closed meanwhile. */
  async function openPasted() {
    const go = button("paste-go");
    if (go.hasAttribute("aria-busy")) return;
    const opening = new AbortController();
    pasteBox.addEventListener("close", () => opening.abort(), { once: true });
    go.setAttribute("aria-busy", "true");
    go.textContent = OPENING;
    fill(byId("paste-problem"));
    try {
      await open("", [[PASTED, new Blob([cells.value])]], opening.signal);
      if (!opening.signal.aborted) pasteBox.close();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const problem = error instanceof Refusal ? error.inFull : error.message;
      if (!opening.signal.aborted) fill(byId("paste-problem"), problem);
    } finally {
      go.removeAttribute("aria-busy");
      go.textContent = "Open it";
    }
  }

  /** @param {FileList | null | undefined} list */
  async function openFiles(list) {
    // A map goes first, so that a position dropped with it has somewhere to stand.
    const isMap = (/** @type {File} */ file) => /\.map$/i.test(file.name);
    const files = [...(list ?? [])];
    const ordered = [...files.filter(isMap), ...files.filter((file) => !isMap(file))];
    const namedFiles = ordered.map((file) => /** @type {[string, Blob]} */ ([file.name, file]));
    const title = ordered.at(-1)?.name.replace(/(.)\.\w+$/, "$1");
    if (title) await openAndTell(title, namedFiles);
    chooser.value = "";
  }

  function paste() {
    cells.value = "";
    fill(byId("paste-problem"));
    pasteBox.showModal();
  }

  chooser.addEventListener("change", () => openFiles(chooser.files));
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") openFiles(event.dataTransfer.files);
    });
  }

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const inField = event.target instanceof HTMLInputElement && !text.trim().includes("\n");
    if (!text.trim() || inField || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    openAndTell("", [[PASTED, new Blob([text])]]);
  });
  button("paste-go").addEventListener("click", openPasted);

  return { startGame, paste, chooseFiles: () => chooser.click() };
}
