/** The service worker: keeps one whole version of the site, and answers from it. */

// The build fills these in: the version, and each file's size and hash.
const VERSION = "";
/** @type {Record<string, [number, string]>} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `riskodds ${scope} ${VERSION}`;

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = `${origin}${pathname}`.replace(scope, "") || "index.html";
  if (!Object.hasOwn(FILES, name)) return;
  const kept = caches.match(name, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

/** If any file fails, this version is not used. Those that came are kept for the next try. */
async function download() {
  const [cache, progress] = [await caches.open(CACHE), new BroadcastChannel(scope)];
  const total = Object.values(FILES).reduce((sum, [size]) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    const before = Math.floor((100 * done) / total);
    done += bytes;
    if (Math.floor((100 * done) / total) > before) progress.postMessage(done / total);
  };
  const downloads = Object.entries(FILES).map(async ([name, [size, hash]]) => {
    // An earlier version, or an earlier try, may have this very file.
    const known = await caches.match(name, { ignoreVary: true });
    const isSame = known?.headers.get("x-hash") === hash;
    if (isSame) count(size);
    // The page may just have fetched it. If the browser's copy is another version's, ask the host.
    const fresh = () =>
      checked(name, hash, "default", count).catch(() => checked(name, hash, "reload"));
    await cache.put(name, known && isSame ? known : await fresh());
  });
  await Promise.all(downloads);
}

/**
 * @param {string} name
 * @param {string} hash A host may still be serving part of another version.
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [count]
 */
async function checked(name, hash, cache, count) {
  const response = await fetch(name, { cache });
  const reader = response.body?.getReader();
  const chunks = [];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    count?.(part.value.length);
  }
  const body = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  if ([...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") !== hash)
    throw new Error(`${name} did not come whole.`);
  // Some hosts know neither of these, and a browser runs them only under their own types.
  const known = { mjs: "text/javascript", wasm: "application/wasm" }[name.split(".").pop() ?? ""];
  const type = known ?? response.headers.get("content-type") ?? "";
  return new Response(body, { headers: { "content-type": type, "x-hash": hash } });
}

async function takeOver() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(`riskodds ${scope} `) && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}
