// Keeps the answer to the latest request, and asks again for as long as the service is away.

import { addressOf, inOrder } from "./request.js";

/** @import {Request} from "./request.js" */

const SLOW_MS = 1500;
/** Longer than the service's default deadline. */
const TIMEOUT_MS = 12_000;
const RETRY_MS = 1000;
/** Request Timeout and Too Many Requests: the only refusals that may pass. */
const PASSING = [408, 429];

/** @template Answer */
export class Resource {
  /**
   * The last answer, which is for an earlier request unless `isCurrent`.
   * @type {Answer | undefined}
   */
  answer;
  isCurrent = false;
  /** Why there is no current answer, once that is worth saying. */
  trouble = "";
  #key = "";
  #latest = new AbortController();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get current() {
    return this.isCurrent ? this.answer : undefined;
  }

  /** @param {Request | undefined} request */
  want(request) {
    const key = JSON.stringify(request) ?? "";
    if (key === this.#key) {
      return;
    }
    this.#latest.abort();
    this.#latest = new AbortController();
    [this.#key, this.isCurrent] = [key, false];
    if (request) {
      this.#ask(request, this.#latest.signal);
    } else {
      [this.answer, this.trouble] = [undefined, ""];
    }
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} replaced
   */
  async #ask(request, replaced) {
    /** @param {{trouble: string, answer?: Answer, isCurrent?: boolean}} change */
    const update = (change) => {
      if (!replaced.aborted) {
        Object.assign(this, change);
        this.#onChange();
      }
    };
    while (!replaced.aborted) {
      const slow = setTimeout(update, SLOW_MS, { trouble: "The service is slow to answer. Still waiting…" });
      const { status, body, waitMs } = await postWithFallback(request, replaced);
      clearTimeout(slow);
      if (status === 200 && body) {
        return update({ trouble: "", answer: body, isCurrent: true });
      }
      if (status >= 400 && status < 500 && !PASSING.includes(status)) {
        return update({ trouble: body?.detail ?? `The request was refused, with status ${status}.` });
      }
      const cause = status === 429 || body?.code === "overloaded" ? "is busy" : "is not answering";
      update({ trouble: `The service ${cause}. Trying again…` });
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/**
 * If the proof of a trip is given up, the answer is the trip in the best order found, with its bound.
 * @param {Request} request
 * @param {AbortSignal} replaced
 */
async function postWithFallback(request, replaced) {
  const reply = await post(request, replaced);
  const { order, lower_bound } = reply.body ?? {};
  if (lower_bound === undefined) {
    return reply;
  }
  const trip = await post(inOrder(request, order), replaced);
  return { ...trip, body: trip.body && { ...trip.body, order, lower_bound } };
}

/**
 * The status is 0 if no response came, and the body `undefined` if it is not JSON.
 * @param {Request} request
 * @param {AbortSignal} replaced
 */
async function post(request, replaced) {
  const response = await fetch(addressOf(request), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request.body),
    signal: AbortSignal.any([replaced, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch(() => undefined);
  const waitMs = Math.max(RETRY_MS, 1000 * Number(response?.headers.get("Retry-After")) || 0);
  return { status: response?.status ?? 0, waitMs, body: await response?.json().catch(() => undefined) };
}
