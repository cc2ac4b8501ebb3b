// When work cannot be saved, and how snapshots are kept.
import assert from "node:assert/strict";
import { chmodSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { findLeaks, unwatchedToken } from "../support/index.mjs";
import { findProgram } from "../support/shims.mjs";
import { filesAt, openCheckout } from "./checkout.mjs";

const IGNORING = "echo .env > .gitignore; echo one > a.txt; git add .; git commit -qm Start";

const snapshotsOf = (sandbox) => readdirSync(sandbox.path("state/hubward/snapshots"));

async function asks({ hook, listed }, command, pattern, options) {
  const { decision, reason } = await hook(command, { host: "claude", ...options });
  assert.equal(decision, "ask", command);
  assert.match(reason, /rule ask-lose-work/);
  assert.match(reason, pattern);
  assert.deepEqual(await listed(), []);
}

test("our credential is never copied, from a file, the index, a stash or a branch", async (t) => {
  const world = await openCheckout(t, IGNORING);
  const { sandbox, sh } = world;
  const token = (sandbox.env.GITHUB_TOKEN = unwatchedToken());
  for (const [work, command, where] of [
    [`echo T=${token} > .env`, "git clean -fdx", /\.env holds a credential/],
    [`echo -n ${token} | base64 > a.txt`, "git restore .", /a\.txt holds a credential/],
    ["git add a.txt; echo other > a.txt", "git reset --hard", /a staged file holds/],
    ["git stash -q", "git stash drop", /a stash/],
    [
      "git stash branch topic; git commit -qm T; git checkout -qf main",
      "git branch -D topic",
      /a commit/,
    ],
    [
      `git branch b; git config branch.b.remote https://${token}@x.test`,
      "git branch -D b",
      /settings/,
    ],
  ]) {
    sh(work);
    await asks(world, command, where);
    assert.deepEqual(findLeaks(sandbox.path("state"), token), []);
  }
  // It is not in danger from these.
  await world.agent("git clean -fdx -e .env");
  await world.agent("git reset --hard && git clean -fd");
  assert.deepEqual(findLeaks(sandbox.path("state"), token), []);
});

test("a token counts as ours if a file or gh has it, or if ours cannot be known", async (t) => {
  const world = await openCheckout(t, IGNORING);
  const { sandbox, sh, agent, undoNewest, read } = world;
  const [stored, ofGh, other] = ["0123456789abcdef".repeat(3), unwatchedToken(), unwatchedToken()];
  delete sandbox.env.GITHUB_TOKEN;
  const refused = (token, options) =>
    sh(`echo T=${token} > .env`) || asks(world, "git clean -fX", /credential/, options);
  await refused(other);
  sandbox.write("config/hubward/secrets.env", `\uFEFFexport github_token = "${stored}"\r\n`);
  sandbox.write("config/gh/hosts.yml", `github.com:\n  oauth_token: ${ofGh}\n`);
  await refused(stored);
  await refused(ofGh);
  await refused(other, { env: { HUBWARD_TOKEN_COMMAND: "pass show github" } });
  await agent("git clean -fX");
  await undoNewest();
  assert.equal(read(".env"), `T=${other}\n`);
});

test("it asks if saving takes too long, and an approval lets the command pass", async (t) => {
  const world = await openCheckout(t);
  const { sandbox, sh, hook, person } = world;
  sh("echo mine > a.txt");
  const slow = sandbox.write("slow/git", `#!/bin/sh\nexec ${findProgram("sleep")} 60\n`);
  chmodSync(slow, 0o755);
  const env = { PATH: sandbox.path("slow") };
  const held = await hook("git reset --hard", { env });
  assert.equal(held.decision, "deny");
  assert.match(held.reason, /saving it takes more than 3 seconds/);
  assert.match((await person("approve", held.id)).stdout, /takes more than 3 seconds/);
  assert.equal((await hook("git reset --hard", { env })).decision, "allow");
});

test("it asks if the work is too large, its place is unknown, or there is nowhere to put it", async (t) => {
  const world = await openCheckout(t);
  const { sandbox, sh, hook, person } = world;
  sh("head -c 300000 /dev/zero > data.bin");
  await asks(world, "git clean -f", /more than the 256 KiB/, {
    env: { HUBWARD_SNAPSHOTS_MIB: "1" },
  });
  assert.deepEqual(filesAt(sandbox.path("state/hubward/snapshots")), {});
  await asks(world, 'cd "$(cat where)" && git reset --hard', /does not spell out where/);
  assert.equal((await hook('cd "$(cat where)" && git checkout "$NAME"')).decision, "allow");
  await asks(world, "git clean -f", /cannot/, {
    env: { XDG_STATE_HOME: sandbox.path("cwd/a.txt") },
  });

  // Once the host has run it, nothing waits any more.
  await hook('cd "$(cat where)" && git reset --hard', { host: "claude", moment: "after" });
  assert.equal(JSON.parse((await person("approve", "--json")).stdout).requests.length, 1);
  sandbox.allow("ask-lose-work");
  assert.equal((await hook('cd "$(cat where)" && git reset --hard')).decision, "allow");
});

test("a command that is refused has no snapshot, and one that the host may run has", async (t) => {
  const { sh, hook, listed } = await openCheckout(t);
  sh("echo mine > a.txt");
  await hook("git reset --hard && git push --force");
  await hook("git reset --hard && gh pr merge 1");
  assert.deepEqual(await listed(), []);
  assert.equal(
    (await hook("git reset --hard && gh pr merge 1", { host: "claude" })).decision,
    "ask",
  );
  assert.equal((await listed()).length, 1);
});

test("the hook runs no program that the repository's settings name", async (t) => {
  const { sandbox, sh, hook, listed } = await openCheckout(t);
  const marker = `touch ${sandbox.path("logs/ran")}; cat`;
  // An index that is no newer than a file makes git read the file, through its filter.
  sh(`echo '* filter=spy diff=spy' > .gitattributes; echo x > b.txt; git stash -qu; git stash apply -q
      git add .; touch -d @1 .git/index; echo two > a.txt
      git config -f .git/more filter.spy.clean '${marker}'; git config include.path more
      for key in filter.spy.process core.fsmonitor diff.external diff.spy.textconv core.pager gpg.program; do
        git config $key '${marker}'; done; git config filter.spy.required true`);
  assert.equal((await hook("git reset --hard; git clean -fdx; git stash clear")).stdout, "");
  assert.equal((await listed()).length, 1);
  assert.deepEqual(filesAt(sandbox.path("logs/ran")), {});
});

test("snapshots are private, and the oldest make room or expire", async (t) => {
  const { sandbox, sh, agent, listed } = await openCheckout(t);
  sandbox.env.HUBWARD_SNAPSHOTS_MIB = "1";
  for (let n = 1; n <= 6; ++n) {
    sh(`head -c 240000 /dev/zero > ${n}.bin`);
    await agent(`git clean -f ${n}.bin`);
  }
  const modes = Object.values(filesAt(sandbox.path("state/hubward/snapshots")));
  assert.deepEqual(new Set(modes.map((mode) => /\d+/.exec(mode)[0])), new Set(["700", "600"]));
  const kept = await listed();
  assert.deepEqual(
    kept.map(({ action }) => action.at(-5)),
    ["6", "5", "4", "3"],
  );

  const lastWeek = Date.now() / 1000 - 8 * 24 * 3600;
  utimesSync(sandbox.path("state/hubward/snapshots", kept[3].id), lastWeek, lastWeek);
  assert.deepEqual(await listed(), kept.slice(0, 3));
  assert.equal(snapshotsOf(sandbox).length, 3);
});

test("a damaged snapshot, or one of a later version, changes nothing", async (t) => {
  const { sandbox, sh, agent, listed, read } = await openCheckout(t);
  sh("echo mine > a.txt");
  await agent("git restore .");
  const [{ id }] = await listed();
  for (const [name, spoil, pattern] of [
    ["contents", (text) => text.replace("mine", "mime"), /is damaged/],
    ["contents", (text) => text.slice(0, 2), /is damaged/],
    ["manifest", (text) => text.slice(0, -3), /is damaged/],
    ["manifest", (text) => text.replace("a.txt", "../a.txt"), /is damaged/],
    ["manifest", (text) => text.replace("snapshot 1", "snapshot 2"), /has version 2/],
  ]) {
    const file = sandbox.path("state/hubward/snapshots", id, name);
    const sound = readFileSync(file, "latin1");
    writeFileSync(file, spoil(sound), "latin1");
    assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, pattern);
    assert.deepEqual([read("a.txt"), snapshotsOf(sandbox)], ["one\n", [id]]);
    writeFileSync(file, sound, "latin1");
  }
});
