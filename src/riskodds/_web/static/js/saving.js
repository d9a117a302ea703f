/** Saving the game in view as a file. */

/** @import { Store } from "./store.js" */
import { ask, Offline, Refusal } from "./server.js";
import { shared } from "./state/question.js";
import { recordOf } from "./state/record.js";
import { NOT_READY, toast } from "./toast.js";
import { warn } from "./warnings.js";

/**
 * Downloads the scenario as JSON, its position as CSV, or its map.
 * @type {(store: Store, kind: "json" | "csv" | "map", name: string) => Promise<void>}
 */
export async function saveBoard(store, kind, name) {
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
}

/**
 * Downloads the record of the game in view, up to the board as it now stands.
 * @param {Store} store
 */
export async function saveRecord(store) {
  await store.reading;
  const { state } = store;
  const record = recordOf(state, await fittedOrderAndTurn(store));
  if (record) download("record.json", new Blob([JSON.stringify(record)]));
  else toast("There is no game to record yet. Put some armies on the board.");
}

/**
 * Returns the order of play and the turn as the engine fits them to the board in view. It is
 * undefined if the engine gives no answer, since that must not stop a game from being saved.
 * @param {Store} store
 */
async function fittedOrderAndTurn({ board, scenario }) {
  if (board.fresh) return board.answer?.fitted;
  try {
    const answer = await ask("board", { scenario: { ...scenario, path: [] } });
    return answer.fitted;
  } catch (error) {
    if (error instanceof Offline || error instanceof Refusal) return undefined;
    throw error;
  }
}

/** @type {(name: string, picture: Promise<Blob> | null) => Promise<void>} */
export const savePicture = async (name, picture) =>
  picture ? download(name, await picture) : toast(NOT_READY);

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
