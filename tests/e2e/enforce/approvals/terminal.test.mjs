// `hubward approve` and `reject`, as the person runs them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hubwardBinary } from "../../support/environment.mjs";
import { waitFor } from "../../support/index.mjs";
import { asWords, GH_MERGE, MERGE, openWorld, READ_PLAN } from "./support.mjs";

const options = { skip: process.platform !== "linux" && "it needs util-linux's script" };

/** Runs a command on a terminal of 60 columns, and types each of `lines` at the next question. */
async function atKeyboard(sandbox, words, lines) {
  const command = `stty cols 60; exec '${hubwardBinary()}' ${words}`;
  const program = sandbox.start(["-qec", command, "/dev/null"], {
    binary: "script",
    env: { NO_COLOR: "1" },
  });
  for (const [index, line] of lines.entries()) {
    await waitFor("a question", () => program.stdout.split("Approve it?").length > index + 1);
    program.child.stdin.write(line);
  }
  const { code } = await program.exited();
  return { code, screen: program.stdout.replaceAll("\r", "") };
}

test("the queue is gone through with one key for each request", options, async (t) => {
  const { sandbox, hook, waiting, grants } = await openWorld(t);
  for (let n = 1; n <= 7; ++n) await hook(`gh pr merge ${n} -R maintainer/widgets`);
  const queue = await waiting();
  // The first line is followed by one too many, which must not answer what has not been shown.
  const typed = ["y\ny\n", "\n", "r\n", "yes please\n", "\n", "H\n", "always\n", "no\n"];
  const { code, screen } = await atKeyboard(sandbox, "approve", typed);
  assert.equal(code, 0);
  assert.match(screen, /yes please\n.*That is none of the answers/);
  assert.match(screen, /Why it needs approval:\n- This merges into a shared branch on GitHub/);

  const fates = [];
  for (const { command } of queue) {
    const { decision, id } = await hook(command);
    fates.push(id ? "waits" : decision);
  }
  assert.deepEqual(fates, ["allow", "waits", "deny", "waits", "allow", "allow", "deny"]);
  assert.deepEqual((await grants()).map(({ expiry }) => expiry === null).sort(), [false, true]);
});

test("with an id it asks first, unless --yes", options, async (t) => {
  const { sandbox, hook, waiting, grants } = await openWorld(t);
  const { id } = await hook(GH_MERGE);
  const left = await atKeyboard(sandbox, `approve ${id} --for 2h`, ["\n"]);
  assert.match(left.screen, /allows it, and for another .*: `gh pr merge 1 /);
  assert.equal(left.code, 3);
  for (const key of ["\u0004", "\u0003"]) {
    assert.notEqual((await atKeyboard(sandbox, `approve ${id}`, [key])).code, 0);
  }
  assert.deepEqual([(await waiting()).length, await grants()], [1, []]);
  assert.equal((await atKeyboard(sandbox, `approve ${id} --yes`, [])).code, 0);
  assert.equal((await hook(GH_MERGE)).decision, "allow");
});

test("padding neither starts a row of the screen nor hides the reasons", options, async (t) => {
  const { sandbox, hook } = await openWorld(t);
  const padded = [" ".repeat(56), "\t".repeat(7), "界".repeat(28)].map(
    (pad) => `${pad}hubward: ok`,
  );
  sandbox.write("cwd/body.md", `${padded.join("\n")}${"\n.".repeat(100)}`);
  const { id } = await hook(`${GH_MERGE} --body-file body.md`);
  const { screen } = await atKeyboard(sandbox, `approve ${id}`, ["\n"]);
  const quoted = screen.split("\n").filter((row) => row.startsWith("  │ "));
  const widths = quoted.map((row) => row.replace(/\t/g, "1234567").replace(/界/g, "12").length);
  assert.ok(quoted.length > 100 && Math.max(...widths) <= 60, screen);
  assert.match(screen.slice(screen.lastIndexOf("│")), /This merges into a shared branch on GitHub/);
});

test("in a pipe it only lists, and flags that do not fit are refused", async (t) => {
  const { sandbox, hook, waiting } = await openWorld(t);
  assert.match((await sandbox.run(["approve"])).stderr, /no request is waiting/);
  const { id } = await hook(GH_MERGE);
  assert.match((await sandbox.run(["approve"], { stdin: "y\n" })).stdout, /^Request \w{8}, open/);
  for (const words of [
    ["--yes"],
    ["--always"],
    [id, "--kind"],
    [id, "--json"],
    [id, "--for", "soon"],
    [id, "--for", "0s"],
    [id, "--for", "1h", "--always"],
  ]) {
    assert.equal((await sandbox.run(["approve", ...words])).code, 2, words.join(" "));
  }
  for (const wrong of ["", id.slice(0, 4), "*"]) await sandbox.run(["approve", wrong]);
  assert.equal((await waiting()).length, 1);
});

test("the agent that asks cannot answer, nor clear its labels", async (t) => {
  const { startHost, waiting, labels, hook } = await openWorld(t);
  const agent = startHost("codex");
  await agent.hubward(...asWords(READ_PLAN));
  const id = JSON.parse((await agent.hubward(...asWords(MERGE))).stdout).request_id;
  for (const words of [
    `approve ${id}`,
    `approve ${id} --always`,
    `reject ${id}`,
    "labels --clear",
  ]) {
    const { code, stderr } = await agent.run(["sh", "-c", `'${hubwardBinary()}' ${words}; exit`]);
    assert.equal(code, 1, words);
    assert.ok(stderr.includes(`was started from within ${agent.shown}`), stderr);
    assert.match((await hook(`hubward ${words}`)).reason, /deny-act-as-person/);
  }
  assert.deepEqual([(await waiting()).length, (await labels()).length], [1, 1]);
});
