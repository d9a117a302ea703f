/** A worker that runs the Python, and the questions waiting for it. */

/**
 * @typedef {{status: number, text: string}} Reply
 * @typedef {{route: string, body: string, signal?: AbortSignal, done: (reply: Reply) => void, deaths: number}} Job
 * @typedef {{onReady: () => void, onFailure: () => void}} Watcher Told how each start went.
 */

const TOO_MUCH = {
  status: 413,
  text: JSON.stringify({
    detail: "The engine stopped twice on this. It may need more memory than this device has.",
  }),
};

export class Engine {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | null} */
  #running = null;
  /** @type {Worker | null} */
  #worker = null;
  isReady = false;

  /**
   * @param {Watcher} watcher
   * @param {number} graceMs A worker cannot be interrupted, only replaced, which takes seconds. So
   *   a question that nobody wants any more gets this long to finish.
   */
  constructor(watcher, graceMs) {
    this.watcher = watcher;
    this.graceMs = graceMs;
  }

  /** @type {(route: string, body: string, signal?: AbortSignal) => Promise<Reply>} */
  ask(route, body, signal) {
    return new Promise((done, fail) => {
      const job = { route, body, signal, done, deaths: 0 };
      signal?.addEventListener("abort", () => {
        fail(signal.reason);
        setTimeout(() => this.#running === job && this.#restart(), this.graceMs);
      });
      this.#waiting.push(job);
      this.#next();
    });
  }

  get isWanted() {
    return this.#waiting.length > 0;
  }

  get isIdle() {
    return this.isReady && !this.#running;
  }

  start() {
    if (this.#worker) return;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const died = () => this.#worker === worker && this.#died();
    this.#worker = worker;
    worker.addEventListener("error", died);
    worker.addEventListener("message", ({ data }) => {
      if (this.#worker !== worker) return;
      if (data.failure) {
        console.info(data.failure);
        return died();
      }
      if (this.isReady) this.#running?.done(data);
      else {
        if (data.life) navigator.locks.request(data.life, died);
        this.watcher.onReady();
      }
      [this.isReady, this.#running] = [true, null];
      this.#next();
    });
  }

  #next() {
    this.#waiting = this.#waiting.filter(({ signal }) => !signal?.aborted);
    if (!this.isReady || this.#running) return;
    this.#running = this.#waiting.shift() ?? null;
    if (this.#running)
      this.#worker?.postMessage({ route: this.#running.route, body: this.#running.body });
  }

  #died() {
    const [job, hadStarted] = [this.#running, this.isReady];
    if (job && ++job.deaths > 1) job.done(TOO_MUCH);
    else if (job) this.#waiting.unshift(job);
    if (hadStarted) return this.#restart();
    this.#stop();
    this.watcher.onFailure();
  }

  #restart() {
    this.#stop();
    this.start();
  }

  #stop() {
    this.#worker?.terminate();
    [this.#worker, this.#running, this.isReady] = [null, null, false];
  }
}
