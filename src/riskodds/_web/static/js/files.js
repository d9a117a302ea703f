/** Getting scenarios in and out: files, links, pasted cells and the File menu. */

/** @import { Store } from "./store.js" */
/** @import { Scenario, State } from "./types.js" */
import { claim, hasNewLink, linkTo } from "./address.js";
import { button, byId, fill, find } from "./dom.js";
import { ask, Offline, Refusal, request } from "./server.js";
import { cleared, underRulesOf } from "./state/edits.js";
import { glimpsed } from "./state/link.js";
import { opened, shared } from "./state/question.js";
import { edited, looking } from "./state/state.js";
import { copy, explain, NOT_READY, toast, warn } from "./toast.js";

// The server holds the limit. One byte past it is all that it needs to see to say so.
const MOST_BYTES_SENT = 5 * 2 ** 20 + 1;

/**
 * @param {Store} store
 * @param {{survey: () => void, picture: () => Promise<Blob>}} board
 */
export function files(store, board) {
  const menu = find("#menu", HTMLDetailsElement);
  const chooser = find("#file", HTMLInputElement);
  const pasteBox = find("#paste-box", HTMLDialogElement);
  const cells = find("#cells", HTMLTextAreaElement);

  /** @param {Scenario} scenario */
  function show(scenario) {
    store.set(opened(store.state, scenario));
    board.survey();
  }

  /**
   * Nothing changes unless the server has read all of every one.
   * @param {[string, Blob][]} named
   */
  async function open(...named) {
    /** @type {Scenario | undefined} */
    let scenario;
    /** @type {State["work"]["luck"]["log"]} */
    let log = null;
    const said = [];
    for (const [name, blob] of named) {
      const content = await base64(blob.slice(0, MOST_BYTES_SENT));
      /** @type {Scenario} */
      const under = scenario ?? store.scenario;
      const prefer = store.state.look.view === "luck" ? "log" : "position";
      const file = await ask("open", { name, content, prefer, map: under.map, rules: under.rules });
      const hasRules = file.kind !== "position" && file.kind !== "map";
      if (file.log) log = { name, text: file.log };
      if (file.scenario) scenario = hasRules ? file.scenario : underRulesOf(file.scenario, under);
      said.push(...(file.warnings ?? []), ...(file.kind === "link" ? [] : [file.summary]));
    }
    if (scenario) show(scenario);
    if (log) {
      const luck = { ...store.state.work.luck, log };
      store.set(looking(edited(store.state, { luck }), { view: "luck" }));
    }
    warn(said);
  }

  /** @param {FileList | null | undefined} list */
  async function openFiles(list) {
    // A map goes first, so that a position dropped with it has somewhere to stand.
    const isMap = (/** @type {File} */ file) => Number(/\.map$/i.test(file.name));
    const ordered = [...(list ?? [])].sort((a, b) => isMap(b) - isMap(a));
    await open(...ordered.map((file) => /** @type {[string, Blob]} */ ([file.name, file]))).catch(
      explain,
    );
    chooser.value = "";
  }

  /** @type {(kind: string, name: string) => Promise<void>} */
  const save = async (kind, name) => {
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
  const example = async () => show(await request("example.json"));

  /** @type {Record<string, () => unknown>} */
  const actions = {
    open: () => chooser.click(),
    "luck-open": () => chooser.click(),
    paste() {
      cells.value = "";
      fill(byId("paste-problem"));
      pasteBox.showModal();
    },
    "copy-link": () => {
      const { answer, fresh } = store.board;
      return fresh && answer ? copy(linkTo(answer.link)) : toast(NOT_READY);
    },
    async "save-picture"() {
      store.look({ view: "board" });
      const isReady =
        store.board.fresh &&
        !document.querySelector("#board-view [aria-busy=true]:not([hidden] *)");
      return isReady ? download("risk-odds.png", await board.picture()) : toast(NOT_READY);
    },
    "save-json": () => save("json", "scenario"),
    "save-csv": () => save("csv", "position"),
    example,
    "welcome-example": example,
    clear: () => show(cleared(store.scenario)),
    classic: () => show({ ...cleared(store.scenario), map: undefined }),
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
    if (!text.trim() || inField || pasteBox.open) return;
    event.preventDefault();
    open(["What you pasted", new Blob([text])]).catch(explain);
  });
  button("paste-go").addEventListener("click", async () => {
    try {
      await open(["These cells", new Blob([cells.value])]);
      pasteBox.close();
    } catch (error) {
      fill(byId("paste-problem"), error instanceof Error ? error.message : "");
    }
  });

  /** Resolves once the board can be drawn: the link's, or else the last one, locked meanwhile. */
  async function openLink() {
    const link = location.hash;
    const glimpse = await glimpsed(link, store.catalogue.classic);
    const before = store.state;
    byId("board-view").inert = !glimpse;
    if (glimpse) {
      claim(link);
      show(glimpse);
    }
    base64(new Blob([link]))
      .then((content) => ask("open", { name: "The link", content }))
      .then(({ scenario, warnings }) => {
        if (scenario && JSON.stringify(scenario) !== JSON.stringify(glimpse)) show(scenario);
        warn(warnings);
      })
      .catch((error) => {
        if (glimpse && error instanceof Refusal) store.set(before);
        explain(error);
      })
      .finally(() => {
        byId("board-view").inert = false;
        store.refresh();
      });
  }
  addEventListener("hashchange", () => hasNewLink() && openLink());
  return {
    openLink,
    draw() {
      button("classic").hidden = !store.scenario.map;
    },
  };
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("That cannot be read. Is it a folder?"));
    reader.readAsDataURL(blob);
  });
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
