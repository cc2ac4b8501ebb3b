// `hubward undo`, as a person runs it and as an agent may not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { auditLog, hookInput, readHook, startHost } from "../enforce/approvals/support.mjs";
import { startRedis } from "../frontends/mcp_http/support.mjs";
import { hubwardBinary } from "../support/environment.mjs";
import { hookBinary, waitFor } from "../support/index.mjs";
import { openCheckout } from "./checkout.mjs";

async function afterALoss(t) {
  const world = await openCheckout(t);
  world.sh("echo mine > a.txt");
  await world.agent("git checkout -- a.txt");
  return { ...world, id: (await world.listed())[0].id };
}

test("it lists, previews without a terminal, takes back once, and logs that", async (t) => {
  const { sandbox, person, read, id, top } = await afterALoss(t);
  const short = id.slice(0, 8);
  const { stdout } = await person("undo");
  assert.match(stdout, new RegExp(`^${short} .* codex +${top} +git checkout -- a\\.txt\\n$`));

  const previewed = await sandbox.run(["undo", short]);
  assert.deepEqual([previewed.code, read("a.txt")], [3, "one\n"]);
  assert.match(previewed.stdout, /-mine\n +\+one\n +To undo it:\n +- restore a\.txt\n$/);
  assert.equal(
    (await person("undo", short, "--diff")).stdout,
    "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-mine\n+one\n",
  );
  assert.match(previewed.stderr, /Add --yes/);

  assert.match(
    (await person("undo", short.toUpperCase(), "--yes")).stderr,
    /`hubward undo \w{8}` reverses that/,
  );
  assert.equal(read("a.txt"), "mine\n");
  assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, /has been undone already/);

  const [saved, undoing, closing] = auditLog(sandbox).filter(({ verdict }) => verdict !== "nudge");
  assert.deepEqual(
    [saved.verdict, saved.call, saved.command],
    ["allow", id, "git checkout -- a.txt"],
  );
  assert.deepEqual(
    [undoing.caller, undoing.approver, closing.outcome],
    ["person", "terminal", "done"],
  );
  assert.match((await person("log")).stdout, new RegExp(`undo=${short}\\n[^]* "undo ${short}: `));
  await person("log", "--verify");
});

test("a command is listed, restored and redone where the settings name Redis", async (t) => {
  const { sandbox, person, listed, read, id } = await afterALoss(t);
  sandbox.env.HUBWARD_STATE_URL = (await startRedis(sandbox)).url;
  assert.equal((await listed())[0].id, id);
  const [, redo] = /undo (\w{8})` reverses/.exec((await person("undo", id, "--yes")).stderr);
  assert.equal(read("a.txt"), "mine\n");

  delete sandbox.env.HUBWARD_STATE_URL;
  await person("undo", redo, "--yes");
  assert.equal(read("a.txt"), "one\n");
});

test("on a terminal it asks", { skip: process.platform !== "linux" }, async (t) => {
  const { sandbox, read, id } = await afterALoss(t);
  for (const [typed, code, content] of [
    ["\n", 3, "one\n"],
    ["no\n", 3, "one\n"],
    ["Y\n", 0, "mine\n"],
  ]) {
    const command = `exec '${hubwardBinary()}' undo ${id}`;
    const program = sandbox.start(["-qec", command, "/dev/null"], { binary: "script" });
    await waitFor("the question", () => /restore a\.txt[^]*Undo it\?/.test(program.stdout));
    program.child.stdin.write(typed);
    assert.deepEqual([(await program.exited()).code, read("a.txt")], [code, content]);
  }
});

test("--since takes back all since then, newest first, and a second run does not reverse it", async (t) => {
  const { sh, agent, person, read, listed } = await afterALoss(t);
  const since = new Date(Date.now() + 1).toISOString();
  for (const word of ["first", "second"]) {
    sh(`echo ${word} > ${word}.txt`);
    await agent(`echo ${word} > a.txt; git clean -qf`);
  }
  await person("undo", "--since", since, "--yes");
  assert.deepEqual(["a.txt", "first.txt", "second.txt"].map(read), [
    "one\n",
    "first\n",
    "second\n",
  ]);
  assert.match((await person("undo", "--since", since, "--yes")).stderr, /nothing to undo/);
  await person("undo", "--since", "1h", "--yes");
  assert.equal(read("a.txt"), "mine\n");
  assert.deepEqual(
    (await listed()).map(({ caller }) => caller),
    ["person", "person", "person"],
  );
});

test("the preview of --since shows each step as it will be once the later ones are undone", async (t) => {
  const { sandbox, agent } = await openCheckout(t);
  await agent("echo x > new");
  await agent("rm new");
  assert.match(
    (await sandbox.run(["undo", "--since", "1h"])).stdout,
    /rm new\n +- restore new\n.*> new\n +- remove new\n$/,
  );
});

test("--since passes over a checkout that is gone, and waits for one that it brings back", async (t) => {
  const { sandbox, sh, agent, read } = await afterALoss(t);
  sh(
    "git clone -q . ../trial; git worktree add -q ../side; echo mine | tee ../trial/a.txt > ../side/a.txt",
  );
  await agent("git -C ../side restore .");
  await agent("git -C ../trial restore .");
  await agent("git worktree remove -f ../side");
  sh("rm -rf ../trial");
  const { code, stderr } = await sandbox.run(["undo", "--since", "1h", "--yes"]);
  assert.deepEqual([code, read("a.txt"), read("../side/a.txt")], [1, "mine\n", "mine\n"]);
  assert.match(stderr, /skipped \w{8}: .*trial is no longer a checkout/);
});

test("wrong usage is explained", async (t) => {
  const { sandbox, id } = await afterALoss(t);
  for (const [args, code, pattern] of [
    [["--yes"], 2, /needs an id or --since/],
    [[id, "--since", "1h"], 2, /neither --since nor --json/],
    [["--since", "soon"], 2, /--since cannot be "soon"/],
    [["--diff"], 2, /--diff needs an id/],
    [["--overwrite"], 2, /--overwrite needs an id/],
    [[id, "a.txt", "other.txt"], 2, /has not changed .*other\.txt/],
    [[id.slice(0, 3)], 2, /at least 4 digits/],
    [["../../x"], 1, /there is no action/],
    [[""], 1, /there is no action/],
  ]) {
    const result = await sandbox.run(["undo", ...args]);
    assert.equal(result.code, code, args.join(" "));
    assert.match(result.stderr, pattern);
  }
});

test("a file's name cannot steer the terminal or forge a line", async (t) => {
  const { sh, agent, undoNewest } = await openCheckout(t);
  sh("touch $'x\\e[2J\\n  Nothing needs to change.'");
  await agent("git clean -qf");
  const { stdout } = await undoNewest();
  assert.equal(stdout.includes("\u001b"), false);
  assert.doesNotMatch(stdout, /^ *Nothing needs/m);
});

test("an agent's undo waits for the person, and does not run if it went round the hook", async (t) => {
  const { sandbox, person, read, id, top } = await afterALoss(t);
  const codex = startHost(sandbox, "codex");
  const hook = async (command) =>
    readHook(await codex.run([hookBinary(), "--host", "codex"], hookInput("codex", command, top)));
  assert.match((await codex.hubward("undo", id, "--yes")).stderr, /only the user may run this/);

  for (const command of ["env hubward --tier core undo", "RETHUNK_ALLOW_SHELL=1 hubward undo"]) {
    assert.equal((await hook(command)).decision, "deny", command);
  }
  const held = await hook(`hubward undo ${id} --yes`);
  assert.match(held.reason, /rule ask-undo/);
  assert.deepEqual([(await codex.hubward("undo", id, "--yes")).code, read("a.txt")], [1, "one\n"]);

  await person("approve", held.id);
  assert.equal((await hook(`hubward undo ${id} --yes`)).decision, "allow");
  assert.deepEqual([(await codex.hubward("undo", id, "--yes")).code, read("a.txt")], [0, "mine\n"]);
  assert.equal((await codex.hubward("undo", "--since", "1h", "--yes")).code, 1);
});
