/** Runs the Python, away from the page. One message in, a route and a body; one out. */

const ENGINE = new URL("../engine/", import.meta.url).href;
const START = `
import gc, os, sys, zipfile
gc.disable()
zipfile.ZipFile("/native.zip").extractall("/native")
os.remove("/native.zip")
sys.path += ["/native", "/pure.zip", "/riskodds.zip"]
from riskodds._api.door import respond
gc.freeze()
gc.enable()
lambda route, body: "%d%s" % respond(route, body.encode())
`;

/** @returns {Promise<(route: string, body: string) => string>} Gives the status, then the JSON. */
async function start() {
  const archives = ["native", "pure", "riskodds"].map(async (name) => {
    const response = await fetch(`${ENGINE}${name}.pack`);
    if (!response.ok) throw new Error(`${name} could not be fetched.`);
    const whole = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    return { name, bytes: new Uint8Array(await whole.arrayBuffer()) };
  });
  // No package is loaded through Pyodide, so it needs no list of them.
  const lockFileContents = { info: { abi_version: "2026_0", python: "3.14" }, packages: {} };
  const loading = import(`${ENGINE}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL: ENGINE, packageBaseUrl: ENGINE, lockFileContents }),
  );
  const [pyodide, ...files] = await Promise.all([loading, ...archives]);
  for (const { name, bytes } of files)
    pyodide.FS.writeFile(`/${name}.zip`, bytes, { canOwn: true });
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
