/** How a question gets to the Python: here, over HTTP. The static site has its own such file. */

/** @type {(route: string, body: string, signal?: AbortSignal) => Promise<{status: number, text: string}>} */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`.${route}`, { method: "POST", headers, body, signal });
  return { status: response.status, text: await response.text() };
}
