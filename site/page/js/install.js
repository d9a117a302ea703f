/** Keeping the site on the device, and moving to a new version when there is one. */

import { toast } from "./toast.js";

/**
 * Resolves once the whole site is kept, or at once in a browser that will not keep it.
 * @param {(share: number) => void} onProgress
 */
export async function install(onProgress) {
  const scope = new URL(".", location.href).href;
  const workers = navigator.serviceWorker;
  const registration = await registered(workers, scope);
  if (!registration) return;
  if (registration.active) return watch(registration);
  const progress = new BroadcastChannel(scope);
  progress.addEventListener("message", ({ data }) => onProgress(data));
  const state = await settled(registration.installing ?? registration.waiting, "activated");
  progress.close();
  if (state !== "activated") throw new Error("The download broke off.");
  watch(registration);
}

/** @type {(workers: ServiceWorkerContainer | undefined, scope: string) => Promise<ServiceWorkerRegistration | undefined>} */
async function registered(workers, scope) {
  try {
    // Registering needs the network, so one that is already there comes first.
    const known = await workers?.getRegistration(scope);
    return known?.scope === scope && known.active ? known : await workers?.register("sw.js");
  } catch (error) {
    if (error instanceof TypeError) throw error; // The network's fault, and worth another try.
  }
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const mine = registration.active;
  // The old version's files are gone once the new takes over. A reload keeps the board.
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (navigator.serviceWorker.controller !== mine) location.reload();
  });
  const update = () => registration.waiting?.postMessage("take over");
  async function offer() {
    if ((await settled(registration.installing, "installed")) === "installed")
      toast("A new version is ready. Your board is kept.", { label: "Use it now", run: update });
  }
  registration.addEventListener("updatefound", offer);
  offer();
  update();
  registration.update().catch(() => {}); // Offline, there is nothing to find.
}

/**
 * @param {ServiceWorker | null} worker
 * @param {ServiceWorkerState} wanted
 * @returns {Promise<ServiceWorkerState>} That state, or "redundant" if it fails to get there.
 */
function settled(worker, wanted) {
  return new Promise((resolve) => {
    if (!worker) return resolve("redundant");
    worker.addEventListener("statechange", () => {
      if (worker.state === wanted || worker.state === "redundant") resolve(worker.state);
    });
  });
}
