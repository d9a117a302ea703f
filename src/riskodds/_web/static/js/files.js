/** Getting scenarios in and out: files, links, pasted cells and the File menu. */

/** @import { Store } from "./store.js" */
/** @import { Scenario } from "./types.js" */
import { button, byId, fill, find } from "./dom.js";
import { cleared, underRulesOf } from "./edits.js";
import { ask, Offline, Refusal, request } from "./server.js";
import { copy, explain, NOT_READY, toast, warn } from "./toast.js";

/**
 * @typedef {object} Host
 * @property {(scenario: Scenario) => void} showScenario
 * @property {(name: string, text: string) => void} showLog
 * @property {() => Promise<Blob>} picture
 */

// The server holds the limit. One byte past it is all that it needs to see to say so.
const MOST_BYTES_SENT = 5 * 2 ** 20 + 1;

/**
 * @param {Store} store
 * @param {Host} host
 */
export function files(store, host) {
  const menu = find("#menu", HTMLDetailsElement);
  const chooser = find("#file", HTMLInputElement);
  const pasteBox = find("#paste-box", HTMLDialogElement);
  const cells = find("#cells", HTMLTextAreaElement);

  /**
   * Nothing changes unless the server has read all of it.
   * @param {string} name
   * @param {Blob} blob
   */
  async function open(name, blob) {
    const content = await base64(blob.slice(0, MOST_BYTES_SENT));
    const opened = await ask("open", { name, content, map: store.scenario.map });
    const { kind, log, scenario } = opened;
    if (kind === "log") host.showLog(name, log);
    else
      host.showScenario(
        kind === "position" || kind === "map" ? underRulesOf(scenario, store.scenario) : scenario,
      );
    warn(opened.warnings);
  }

  /** @param {FileList | null | undefined} list */
  async function openFiles(list) {
    // A map goes first, so that a position dropped with it has somewhere to stand.
    const isMap = (/** @type {File} */ file) => Number(/\.map$/i.test(file.name));
    try {
      for (const file of [...(list ?? [])].sort((a, b) => isMap(b) - isMap(a)))
        await open(file.name, file);
    } catch (error) {
      explain(error);
    }
    chooser.value = "";
  }

  /** @type {(kind: string, name: string) => Promise<void>} */
  const save = async (kind, name) => {
    const { text } = await ask("export", { scenario: store.scenario, kind }).catch((error) => {
      // With the server gone, a scenario can still be kept, if less neatly laid out.
      if (kind === "json" && error instanceof Offline)
        return { text: JSON.stringify(store.scenario, null, 2) };
      throw error;
    });
    download(`${name}.${kind}`, new Blob([text]));
  };
  const example = async () => host.showScenario(await request("example.json"));

  /** @type {Record<string, () => unknown>} */
  const actions = {
    open: () => chooser.click(),
    "luck-open": () => chooser.click(),
    paste: () => pasteBox.showModal(),
    "copy-link": () => (store.fresh ? copy(location.href) : toast(NOT_READY)),
    "save-picture": async () =>
      store.fresh ? download("risk-odds.png", await host.picture()) : toast(NOT_READY),
    "save-json": () => save("json", "scenario"),
    "save-csv": () => save("csv", "position"),
    example,
    "welcome-example": example,
    clear: () => host.showScenario(cleared(store.scenario)),
    classic: () => host.showScenario({ ...cleared(store.scenario), map: undefined }),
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
  store.on(["change"], () => {
    button("classic").hidden = !store.scenario.map;
  });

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
    open("What you pasted", new Blob([text])).catch(explain);
  });
  button("paste-go").addEventListener("click", async () => {
    try {
      await open("These cells", new Blob([cells.value]));
      fill(byId("paste-problem"));
      pasteBox.close();
    } catch (error) {
      fill(byId("paste-problem"), error instanceof Error ? error.message : "");
    }
  });

  const openLink = () => open("The link", new Blob([location.hash]));
  addEventListener("hashchange", () => {
    if (!location.hash) return;
    openLink().catch((error) => {
      history.replaceState(null, "", store.answer?.link);
      explain(error);
    });
  });
  return { openLink };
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
