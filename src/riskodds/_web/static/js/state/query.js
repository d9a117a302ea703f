/** A question that is asked again as the state changes. An answer is tied to what was asked. */

import { Offline, Refusal } from "../server.js";

const MOST_KEPT = 8;
const RETRY_MS = 1500;

/**
 * `answer` is about an earlier question unless it is `fresh`. `why` is a refusal of this one.
 * @template A
 * @typedef {{answer: A | null, fresh: boolean, why: string | null}} Reply
 */

/**
 * This is the reply to a question that there is no call to ask.
 * @type {Reply<never>}
 */
export const UNASKED = { answer: null, fresh: true, why: null };

/**
 * This is the reply to a question that cannot be asked yet.
 * @type {Reply<never>}
 */
export const WAITING = { answer: null, fresh: false, why: null };

/** @template A */
export class Query {
  /** @type {Map<string, Reply<A>>} The last few, so that Undo needs no new search. */
  #replies = new Map();
  /** @type {A | null} */
  #last = null;
  /** @type {{key: string, control: AbortController} | null} */
  #asking = null;
  /** Whether the server failed the question under way, which is being tried again. */
  isOffline = false;

  /**
   * @param {(body: object, signal: AbortSignal) => Promise<A>} send
   * @param {() => void} onReply
   * @param {number} [waitMs] Lets more urgent questions go first, and quick edits settle.
   */
  constructor(send, onReply, waitMs = 0) {
    this.send = send;
    this.onReply = onReply;
    this.waitMs = waitMs;
  }

  /**
   * Returns what is known of the answer to `body`. If nothing is, this asks it, in place of any
   * other question that is under way.
   * @param {object} body
   * @returns {Reply<A>}
   */
  of(body) {
    const key = JSON.stringify(body);
    const reply = this.#replies.get(key);
    if (reply) {
      this.drop();
      this.#last = reply.answer;
      return reply;
    }
    if (this.#asking?.key !== key) {
      this.#asking?.control.abort();
      this.#asking = { key, control: new AbortController() };
      this.#ask(key, body, this.#asking.control.signal);
    }
    return { answer: this.#last, fresh: false, why: null };
  }

  /** Stops asking, since nobody is looking. */
  drop() {
    this.#asking?.control.abort();
    this.#asking = null;
    this.isOffline = false;
  }

  /** The last answer is about another game, so must not stand in while the next is awaited. */
  forget() {
    this.drop();
    this.#last = null;
  }

  /**
   * Sends a question until it is answered or refused, or is no longer wanted.
   * @type {(key: string, body: object, signal: AbortSignal) => Promise<void>}
   */
  async #ask(key, body, signal) {
    for (let wait = this.waitMs; !signal.aborted && !this.#replies.has(key); wait = RETRY_MS) {
      if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
      if (signal.aborted) return;
      try {
        this.#keep(key, { answer: await this.send(body, signal), fresh: true, why: null });
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof Offline) this.isOffline = true;
        else if (error instanceof Refusal)
          this.#keep(key, { answer: null, fresh: true, why: error.inFull });
        else throw error;
      }
      this.onReply();
    }
  }

  /**
   * Keeps a reply, and forgets the oldest if there are too many.
   * @type {(key: string, reply: Reply<A>) => void}
   */
  #keep(key, reply) {
    this.#replies.set(key, reply);
    for (const old of [...this.#replies.keys()].slice(0, -MOST_KEPT)) this.#replies.delete(old);
  }
}
