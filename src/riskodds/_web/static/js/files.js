/** Getting scenarios in and out: files, pasted cells and the File menu. */

/** @import { Games } from "./games.js" */
/** @import { Played } from "./state/record.js" */
/** @import { Store } from "./store.js" */
/** @import { Game, Scenario, State } from "./types.js" */
import { linkTo } from "./address.js";
import { button, byId, fill, find } from "./dom.js";
import { ask, base64, Offline, request } from "./server.js";
import { cleared, emptyLike, underRulesOf } from "./state/edits.js";
import { UNNAMED } from "./state/game.js";
import { shared } from "./state/question.js";
import { hasHistory, keptRecord, NO_RECORD, recordOf } from "./state/record.js";
import { edited, looking, NO_QUESTION, REVIEWING } from "./state/state.js";
import { copy, explain, NOT_READY, toast } from "./toast.js";
import { warn } from "./warnings.js";

// The server holds the limit. One byte past it is all that it needs to see to say so.
const MOST_BYTES_SENT = 5 * 2 ** 20 + 1;

/**
 * @param {Store} store
 * @param {Games} games
 * @param {Record<"board" | "review", () => Promise<Blob> | null>} pictures Null if not ready.
 * @returns {() => void} Draws the menu.
 */
export function files(store, games, pictures) {
  const menu = find("#menu", HTMLDetailsElement);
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

  /** @param {Scenario} scenario */
  function startGame(scenario) {
    const former = store.state.game;
    games.begin(UNNAMED, scenario);
    store.save();
    announce("This is a new game.", former);
  }

  /**
   * Nothing changes unless the server has read all of every one.
   * @param {string} title For the game that they make. What is pasted has none.
   * @param {[string, Blob][]} named
   */
  async function open(title, ...named) {
    /** @type {Scenario | undefined} */
    let scenario;
    /** @type {State["work"]["luck"]["log"]} */
    let log = null;
    /** @type {Played | undefined} */
    let played;
    /** @type {string[][]} */
    const [summaries, warnings] = [[], []];
    let isOwn = true;
    await store.reading;
    for (const [name, blob] of named) {
      const content = await base64(blob.slice(0, MOST_BYTES_SENT));
      /** @type {Scenario} */
      const under = scenario ?? store.scenario;
      const prefer = store.state.look.view === "review" ? "log" : "position";
      const setting = { map: under.map, rules: under.rules, came_with_map: Boolean(scenario) };
      const file = await ask("open", { name, content, prefer, ...setting });
      const hasRules = file.kind !== "position" && file.kind !== "map";
      if (file.log) log = { name, text: file.log };
      if (file.scenario) {
        scenario = hasRules ? file.scenario : underRulesOf(file.scenario, under);
        played = file.record;
      }
      if (file.kind === "link") isOwn = false;
      summaries.push(file.summary);
      warnings.push(...(file.warnings ?? []));
    }
    const former = store.state.game;
    if (scenario && played) {
      games.openPlayed(title || "Pasted game", scenario, keptRecord(played, scenario));
      store.look(REVIEWING);
    } else if (scenario) await games.open(title || "Pasted board", scenario, isOwn);
    if (log) {
      const luck = { ...store.state.work.luck, log };
      store.set(looking(edited(store.state, { luck }), { view: "review", review: null }));
    }
    announce(summaries.join(" "), former);
    warn(warnings);
  }

  /** @param {FileList | null | undefined} list */
  async function openFiles(list) {
    // A map goes first, so that a position dropped with it has somewhere to stand.
    const isMap = (/** @type {File} */ file) => Number(/\.map$/i.test(file.name));
    const ordered = [...(list ?? [])].sort((a, b) => isMap(b) - isMap(a));
    const named = ordered.map((file) => /** @type {[string, Blob]} */ ([file.name, file]));
    const title = ordered.at(-1)?.name.replace(/(.)\.\w+$/, "$1");
    if (title) await open(title, ...named).catch(explain);
    chooser.value = "";
  }

  /** @type {(kind: string, name: string) => Promise<void>} */
  const save = async (kind, name) => {
    await store.reading;
    const scenario = shared(store.state, store.player);
    const { text, warnings } = await ask("export", { scenario, kind }).catch((error) => {
      // With the server gone, a scenario can still be kept, if less neatly laid out.
      if (kind === "json" && error instanceof Offline)
        return { text: JSON.stringify(scenario, null, 2), warnings: [] };
      throw error;
    });
    download(`${name}.${kind}`, new Blob([text]));
    warn(warnings);
  };

  async function saveRecord() {
    await store.reading;
    const record = recordOf(store.state);
    if (record) download("record.json", new Blob([JSON.stringify(record)]));
    else toast("There is no game to record yet. Put some armies on the board.");
  }

  /** @type {(name: string, picture: Promise<Blob> | null) => Promise<void>} */
  const savePicture = async (name, picture) =>
    picture ? download(name, await picture) : toast(NOT_READY);

  function paste() {
    cells.value = "";
    fill(byId("paste-problem"));
    pasteBox.showModal();
  }

  const example = async () =>
    games.open("Example", await request("example.json"), !store.shelf.last());

  /** @type {Record<string, () => unknown>} */
  const actions = {
    open: () => chooser.click(),
    "review-open": () => chooser.click(),
    paste,
    "review-paste": paste,
    "copy-link": () => {
      const { answer, fresh } = store.board;
      return fresh && answer ? copy(linkTo(answer.link)) : toast(NOT_READY);
    },
    "save-picture"() {
      store.look({ view: "board" });
      return savePicture("risk-odds.png", pictures.board());
    },
    "review-picture": () => savePicture("risk-review.png", pictures.review()),
    "save-json": () => save("json", "scenario"),
    "save-record": saveRecord,
    "review-save": saveRecord,
    "save-csv": () => save("csv", "position"),
    example,
    "welcome-example": example,
    async clear() {
      await store.reading;
      const change = {
        scenario: cleared(store.scenario),
        record: NO_RECORD,
        question: NO_QUESTION,
      };
      store.set(looking(edited(store.state, change), { view: "board", mode: "setup" }));
    },
    "new-game": () => startGame(emptyLike(store.scenario)),
    "games-new": () => startGame(emptyLike(store.scenario)),
    "games-open": () => chooser.click(),
    classic: () => startGame({ ...emptyLike(store.scenario), map: undefined }),
    "unkept-save": () => (hasHistory(store.state.work) ? saveRecord() : save("json", "scenario")),
  };
  for (const [id, action] of Object.entries(actions)) {
    button(id).addEventListener("click", async () => {
      if (menu.open) closeMenu();
      await Promise.resolve(action()).catch(explain);
    });
  }

  function closeMenu() {
    menu.open = false;
    find("summary", HTMLElement, menu).focus();
  }
  menu.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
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
    open("", ["What you pasted", new Blob([text])]).catch(explain);
  });
  button("paste-go").addEventListener("click", async () => {
    try {
      await open("", ["What you pasted", new Blob([cells.value])]);
      pasteBox.close();
    } catch (error) {
      fill(byId("paste-problem"), error instanceof Error ? error.message : "");
    }
  });

  return () => {
    button("classic").hidden = !store.scenario.map;
  };
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(blob),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
