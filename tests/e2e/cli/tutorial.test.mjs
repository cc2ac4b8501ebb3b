// Runs docs/tutorial.md in one bash, as a reader would, and compares the output with the page.
//
// An `sh` block is run whole, and must print nothing. In a `console` block, each `$ ` line is a
// command, and its output follows; the page may wrap that at spaces. A block is skipped if the
// line above it is `<!-- not run: REASON -->`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, hookBinary, openSandbox, waitFor } from "../support/index.mjs";

const BLOCK = /^(<!-- not run: .+ -->\s+)?```(\w*)\n([^]*?)^```$/gm;
const ID = /\b[0-9a-f]{8}\b/g;
const HOME_ON_THE_PAGE = "/home/you";

/** The page's steps, as `{command, expected}`. */
function readSteps(page) {
  return Array.from(page.matchAll(BLOCK)).flatMap(([, isSkipped, language, text]) => {
    if (isSkipped) return [];
    if (language === "sh") return [{ command: text.trimEnd(), expected: "" }];
    assert.ok(language === "console" && text.startsWith("$ "), `this cannot be run:\n${text}`);
    return Array.from(text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm), ([, command, expected]) => ({
      command,
      expected,
    }));
  });
}

/** Starts bash, and gives a function that runs a command in it and resolves to all its output. */
function openShell(sandbox) {
  const PATH = dirname(hookBinary()) + delimiter + sandbox.env.PATH;
  const env = { PATH, GITHUB_TOKEN: undefined };
  const bash = sandbox.start([], { binary: "bash", env, cwd: sandbox.env.HOME });
  return async (command) => {
    const start = bash.stdout.length;
    bash.child.stdin.write(`{ ${command}\n} </dev/null 2>&1; printf '\\0'\n`);
    await waitFor(command, () => {
      assert.equal(bash.child.exitCode, null, `bash ended at ${command}\n${bash.stderr}`);
      return bash.stdout.includes("\0", start);
    });
    return bash.stdout.slice(start, -1);
  };
}

/** Pairs the ids on the page with those of this run, in the order in which they first appear. */
class Ids {
  #real = new Map();
  #shown = new Map();

  learn(expected, output) {
    const newIn = (text, known) => [...new Set(text.match(ID))].filter((id) => !known.has(id));
    const real = newIn(output, this.#shown);
    for (const [index, shown] of newIn(expected, this.#real).slice(0, real.length).entries()) {
      this.#real.set(shown, real[index]);
      this.#shown.set(real[index], shown);
    }
  }

  asInThisRun(text) {
    return text.replace(ID, (id) => this.#real.get(id) ?? id);
  }

  asOnThePage(text) {
    return text.replace(ID, (id) => this.#shown.get(id) ?? id);
  }
}

const normalised = (text) =>
  text
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, "TIME")
    .replace(/[\w.-]+:\d+/g, "PROCESS")
    .replace(/(?<=\s)"?\/\S+/g, "PATH") // The log quotes and cuts a long one.
    .replace(/\s+/g, " ")
    .trim();

test("the tutorial's output is real", async (t) => {
  const steps = readSteps(readFileSync(join(CHECKOUT, "docs/tutorial.md"), "utf8"));
  assert.ok(steps.some(({ command }) => command.startsWith("hubward undo")));

  const sandbox = await openSandbox(t);
  const run = openShell(sandbox);
  const ids = new Ids();
  const differences = [];
  for (const { command, expected } of steps) {
    const output = await run(ids.asInThisRun(command));
    ids.learn(expected, output);
    const actual = ids.asOnThePage(output).replaceAll(sandbox.env.HOME, HOME_ON_THE_PAGE);
    if (normalised(actual) !== normalised(expected)) differences.push(`$ ${command}\n${actual}`);
  }
  if (differences.length > 0) {
    assert.fail(`docs/tutorial.md is out of date. The output is now:\n\n${differences.join("\n")}`);
  }
});
