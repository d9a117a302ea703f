/** Runs the Python, away from the page. One message in, a route and a body; one out. */

const ENGINE = new URL("../engine/", import.meta.url).href;
const NEW_LINE = 10;
const START = `
import gc, sys
gc.disable()
sys.path += ["/native", "/pure.zip", "/riskodds.zip"]
from riskodds._api.door import respond
gc.freeze()
gc.enable()
lambda route, body: "%d%s" % respond(route, body.encode())
`;

/**
 * Returns the content of one of the packs that `site/build/pack.py` makes.
 * @param {string} name
 */
async function inflated(name) {
  const response = await fetch(`${ENGINE}${name}.pack`);
  if (!response.ok) throw new Error(`${name} could not be fetched.`);
  const whole = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await whole.arrayBuffer());
}

async function loadedPyodide() {
  const [{ loadPyodide }, standard] = await Promise.all([
    import(`${ENGINE}pyodide.mjs`),
    inflated("standard"),
  ]);
  const stdLibURL = URL.createObjectURL(new Blob([standard]));
  // No package is loaded through Pyodide, so it needs no list of them.
  const lockFileContents = { info: { abi_version: "2026_0", python: "3.14" }, packages: {} };
  const options = { indexURL: ENGINE, packageBaseUrl: ENGINE, lockFileContents, stdLibURL };
  return loadPyodide(options).finally(() => URL.revokeObjectURL(stdLibURL));
}

/**
 * Writes the packages that hold compiled code, which cannot be imported from a zip.
 * @param {any} files Pyodide's file system.
 * @param {Uint8Array} pack A line of JSON with each file's size, and then the files.
 */
function unpack(files, pack) {
  let start = pack.indexOf(NEW_LINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(`/native/${path.slice(0, path.lastIndexOf("/"))}`);
    files.writeFile(`/native/${path}`, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** @returns {Promise<(route: string, body: string) => string>} Gives the status, then the JSON. */
async function start() {
  const [pyodide, native, pure, own] = await Promise.all([
    loadedPyodide(),
    ...["native", "pure", "riskodds"].map(inflated),
  ]);
  unpack(pyodide.FS, native);
  pyodide.FS.writeFile("/pure.zip", pure, { canOwn: true });
  pyodide.FS.writeFile("/riskodds.zip", own, { canOwn: true });
  return pyodide.runPython(START);
}

/** @param {unknown} error Python cannot be trusted after one, so the page starts another worker. */
const fail = (error) => postMessage({ failure: String(error) });

addEventListener("unhandledrejection", ({ reason }) => fail(reason));
start().then((respond) => {
  addEventListener("message", ({ data: { route, body } }) => {
    try {
      const answer = respond(route, body);
      postMessage({ status: Number(answer.slice(0, 3)), text: answer.slice(3) });
    } catch (error) {
      fail(error);
    }
  });
  // The lock is let go only when this worker ends, which no event would tell the page.
  const life = `riskodds ${Math.random()}`;
  if (!navigator.locks) return postMessage({ life: null });
  navigator.locks.request(life, () => new Promise(() => postMessage({ life })));
}, fail);
