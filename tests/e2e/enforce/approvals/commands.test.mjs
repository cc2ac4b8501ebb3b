// Held shell commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTS } from "../../frontends/hook/support.mjs";
import { heldOf } from "../../support/index.mjs";
import { auditLog, comment, commit, GH_MERGE, openWorld } from "./support.mjs";

test("on each host, a held command passes once after it is approved", async (t) => {
  const { hook, person, waiting } = await openWorld(t);
  for (const [host, { ask }] of Object.entries(HOSTS)) {
    const held = await hook(GH_MERGE, { host });
    assert.equal(held.decision, ask ? "ask" : "deny", host);
    if (!ask) assert.match(held.reason, /repeat exactly the same command.*ask-merge = "allow"/);
    await person("approve", held.id);
    assert.equal((await hook(GH_MERGE, { host })).decision, "allow", host);
    assert.deepEqual(await waiting(), []);
  }
});

test("a host that asks is told to deny what the person has rejected", async (t) => {
  const { sandbox, hook, person } = await openWorld(t);
  await person("reject", (await hook(GH_MERGE, { host: "claude" })).id);
  const { decision, reason } = await hook(GH_MERGE, { host: "claude" });
  assert.deepEqual([decision, auditLog(sandbox).at(-1).outcome], ["deny", "refused"]);
  assert.match(reason, /The user has rejected this/);
});

test("a command that the host has let run leaves the queue", async (t) => {
  const { hook, waiting } = await openWorld(t);
  await hook(GH_MERGE, { host: "claude" });
  assert.equal((await waiting())[0].command, GH_MERGE);
  await hook(GH_MERGE, { host: "claude", moment: "after" });
  assert.deepEqual(await waiting(), []);
});

test("an approval is for that text, folder, branch, script and file", async (t) => {
  const { sandbox, hook, person, checkout, repo } = await openWorld(t);
  const local = checkout(repo, { "src/a.txt": "a\n" });
  const cwd = local.path;
  const approve = async (command) => person("approve", (await hook(command, { cwd })).id);
  const isHeld = async (command, where = cwd) =>
    assert.ok((await hook(command, { cwd: where })).id, command);

  await approve("gh pr merge");
  await isHeld("gh pr merge --admin");
  await isHeld("gh pr merge", `${cwd}/src`);
  local.run(["switch", "--quiet", "--create", "other"]);
  await isHeld("gh pr merge");
  local.run(["switch", "--quiet", "main"]);
  assert.equal((await hook("gh pr merge", { cwd })).decision, "allow");

  for (const [command, before, after] of [
    ["sh FILE", "gh pr merge 1\n", "gh pr merge 2\n"],
    ["gh gist create FILE", "Harmless\n", "Something else\n"],
    ["gh pr merge 1 --body-file FILE", Buffer.from([65, 0x80]), Buffer.from([65, 0x81])],
  ]) {
    const spelt = command.replace("FILE", sandbox.write("file.txt", before));
    await approve(spelt);
    sandbox.write("file.txt", after);
    await isHeld(spelt);
  }
});

test("so it is for a file that is too large for the hook to read", async (t) => {
  const { sandbox, hook, person } = await openWorld(t);
  const large = "x".repeat(2 ** 21);
  sandbox.write("cwd/large.txt", large);
  await person("approve", (await hook("gh gist create large.txt")).id);
  sandbox.write("cwd/large.txt", `${large} and something else`);
  assert.equal((await hook("gh gist create large.txt")).decision, "deny");
});

test("among racing hooks, one command uses the approval", async (t) => {
  const { hook, person } = await openWorld(t);
  await person("approve", (await hook(GH_MERGE)).id);
  const answers = await Promise.all(Array.from({ length: 16 }, () => hook(GH_MERGE)));
  assert.equal(answers.filter(({ decision }) => decision === "allow").length, 1);
  assert.equal(new Set(answers.flatMap(({ id }) => id ?? [])).size, 1);
});

test("a grant for the asker alone covers its conversation, and no other", async (t) => {
  const { hook, person, grants } = await openWorld(t);
  await person("approve", (await hook(GH_MERGE)).id, "--always", "--only-asker");
  assert.match((await grants())[0].allows, /, for commands:\d+ alone$/);
  assert.equal((await hook(GH_MERGE)).decision, "allow");
  assert.ok((await hook(GH_MERGE, { input: { session_id: "two" } })).id);
});

test("an approval of a push ends with its commits, and `--always` is for the repository", async (t) => {
  const { hook, person, checkout, repo, promptOf } = await openWorld(t);
  const local = checkout(repo);
  const push = (command = "git push origin main") => hook(command, { cwd: local.path });
  await person("approve", (await push()).id);
  local.commit({ "more.txt": "More\n" });
  const { id, reason } = await push();
  for (const text of [reason, await promptOf(id)])
    assert.match(text, /this repository from now on/);

  await person("approve", id, "--always");
  local.commit({ "again.txt": "Again\n" });
  assert.equal((await push("git push -u origin HEAD:main")).decision, "allow");
});

test("a likely secret waits, in a command, an argument or a file", async (t) => {
  const { sandbox, hook } = await openWorld(t);
  const text = "Use postgres://admin:q7Zr2LmX9vTb4Kd@db.internal/app";
  const session = await sandbox.connect();
  const refusals = [(await hook(`gh issue comment 1 -R maintainer/widgets -b '${text}'`)).reason];
  for (const call of [comment(text), commit({ ".env": text }, { branch: "topic-1" })]) {
    refusals.push((await heldOf(session.call(...call))).error);
  }
  for (const refusal of refusals) {
    assert.match(refusal, /ask-send-likely-secret.*a likely secret/s);
    assert.doesNotMatch(refusal, /q7Zr2LmX9vTb4Kd/);
  }
});
