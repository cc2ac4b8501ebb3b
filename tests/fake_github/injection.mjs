import { waitFor } from "./wait.mjs";

function toPredicate(matcher) {
  if (typeof matcher === "function") return matcher;
  if (matcher instanceof RegExp)
    return (request) => matcher.test(`${request.method} ${request.url}`);
  return (request) => request.operation === matcher;
}

/** One fault, the requests that it applies to, and the test's handle on it. */
export class Injection {
  #matches;
  #fault;
  #skip;
  #times;
  #release;
  #released = new Promise((resolve) => (this.#release = resolve));

  /** The requests that have met the fault. */
  hits = [];

  constructor(matcher, fault, { times = 1, skip = 0 } = {}) {
    this.#matches = toPredicate(matcher);
    this.#fault = fault;
    this.#times = times;
    this.#skip = skip;
  }

  /** Whether the fault applies to this request, which then counts against `skip` or `times`. */
  claims(request) {
    if (this.hits.length >= this.#times || !this.#matches(request)) return false;
    if (this.#skip-- > 0) return false;
    this.hits.push(request);
    return true;
  }

  apply(exchange) {
    return this.#fault({ ...exchange, released: this.#released });
  }

  /** Resolves to the record of the `count`th request to meet the fault. */
  reached(count = 1) {
    return waitFor("a request to meet the fault", () => this.hits[count - 1]);
  }

  /** Lets stalled requests go on, and leaves later requests alone. */
  release() {
    this.#times = 0;
    this.#release();
  }
}
