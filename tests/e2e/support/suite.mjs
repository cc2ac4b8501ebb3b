// What a whole run shares: one scratch root, and one secret that must not appear in it.
import { randomInt } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findLeaks, walk } from "./leaks.mjs";
import { ARGV_LOG } from "./shims.mjs";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

function randomText(length) {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

/** A made-up token that the leak check ignores, to plant in a fixture. Its test must check it. */
export function unwatchedToken(prefix = "ghp_") {
  return prefix + randomText(36);
}

export class Suite {
  constructor(root, secret) {
    this.root = root ?? realpathSync(mkdtempSync(join(tmpdir(), "hubward-tests-")));
    this.secret = secret ?? randomText(30);
  }

  /** The variables by which a test process joins this suite. */
  get env() {
    return { HUBWARD_TEST_ROOT: this.root, HUBWARD_TEST_SECRET: this.secret };
  }

  /** A new made-up token. All of them end in the secret, so one search finds any. */
  watchedToken(prefix = "gho_") {
    return prefix + randomText(6) + this.secret;
  }

  /** What the leak check finds. With `expectRecords`, having nothing to search is a problem too. */
  problems({ expectRecords = false } = {}) {
    const problems = findLeaks(this.root, this.secret).map(
      ({ path, form }) => `a token (${form}) is in ${path}`,
    );
    if (expectRecords) {
      const paths = Array.from(walk(this.root), ({ path }) => path);
      const saw = (ending) => paths.some((path) => path.endsWith(ending));
      if (!saw(ARGV_LOG)) problems.push("no child's argv was recorded");
      if (!saw(".stdout")) problems.push("no output was recorded");
    }
    return problems;
  }

  /** Runs the leak check, prints what it finds, and removes the root. True if all is well. */
  finish(options) {
    try {
      const problems = this.problems(options);
      for (const problem of problems) console.error(`leak check failed: ${problem}`);
      return problems.length === 0;
    } finally {
      if (process.env.HUBWARD_KEEP_SCRATCH) console.error(`kept ${this.root}`);
      else this.remove();
    }
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

let current;

/** The suite of `npm test`. A file that is run by itself gets its own, checked when it exits. */
export function currentSuite() {
  if (current) return current;
  const { HUBWARD_TEST_ROOT: root, HUBWARD_TEST_SECRET: secret } = process.env;
  current = new Suite(root, secret);
  if (!root) {
    process.on("exit", () => {
      if (!current.finish()) process.exitCode = 1;
    });
  }
  return current;
}
