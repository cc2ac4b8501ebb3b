// What the hook saves, what that costs, and what happens when it cannot.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { auditLog } from "../enforce/approvals/support.mjs";
import { findLeaks, unwatchedToken, waitFor } from "../support/index.mjs";
import { findProgram } from "../support/shims.mjs";
import { COLLECT, filesAt, IGNORING, openCheckout } from "./checkout.mjs";

const SMALL = { env: { HUBWARD_SNAPSHOTS_MIB: "4" } };
const storeOf = (sandbox) => {
  const folder = sandbox.path("state/hubward/checkpoints");
  return `${folder}/${readdirSync(folder).find((name) => name.length === 20)}`;
};

async function asks({ hook }, command, pattern, options) {
  const { decision, reason } = await hook(command, { host: "claude", ...options });
  assert.equal(decision, "ask", command);
  assert.match(reason, /rule ask-lose-work/);
  assert.match(reason, pattern);
}

test("the hook changes nothing in the repository, and runs no program that its settings name", async (t) => {
  const { sandbox, sh, hook, top } = await openCheckout(t, IGNORING);
  const marker = `touch ${sandbox.path("logs/ran")}; cat`;
  // An index that is no newer than a file makes git read the file, through its filter.
  sh(`echo '* filter=spy diff=spy' > .gitattributes; echo x > c.txt; git stash -qu; git stash apply -q
      touch empty; git add .; touch -d @1 .git/index; echo two > a.txt; echo KEY=1 > .env; git branch old
      git config -f .git/more filter.spy.clean '${marker}'; git config include.path more
      for key in filter.spy.process core.fsmonitor diff.external diff.spy.textconv core.pager gpg.program; do
        git config $key '${marker}'; done; git config filter.spy.required true`);
  const times = () => sh("find . -printf '%p %T@ %C@\\n'");
  const before = [filesAt(top), times()];
  for (const moment of ["before", "after"]) {
    assert.equal(
      (await hook("git reset --hard; git clean -fdx; rm -rf .git", { moment })).decision,
      "allow",
    );
  }
  assert.deepEqual([filesAt(top), times()], before);
  assert.deepEqual(filesAt(sandbox.path("logs/ran")), {});
  const modes = Object.values(filesAt(sandbox.path("state/hubward/checkpoints")));
  assert.deepEqual(new Set(modes.map((mode) => /\d+/.exec(mode)[0])), new Set(["700", "600"]));
});

test("a command that only reads, or that is denied, starts no program and saves nothing", async (t) => {
  const { sandbox, sh, hook } = await openCheckout(t);
  sh("echo changed > a.txt");
  for (const command of [
    "ls -la",
    "git status && git diff | head",
    "sed -n 1,5p a.txt 2>/dev/null",
    "rm a.txt; git remote remove x",
  ]) {
    for (const moment of ["before", "after"]) await hook(command, { moment });
    assert.deepEqual(sandbox.children(), [], command);
  }
  assert.deepEqual(filesAt(sandbox.path("state/hubward/checkpoints")), {});
});

test("an unchanged checkout costs no program and no space, and a small edit little", async (t) => {
  const { sandbox, sh, agent, stored } = await openCheckout(t);
  sh("head -c 900000 /dev/urandom | base64 > long.txt; sleep 0.1");
  await agent("python3 -c pass");
  const [first, programs] = [stored(), sandbox.children().length];
  for (let n = 0; n < 5; ++n) await agent(`python3 -c ${n}`);
  assert.deepEqual([sandbox.children().length, stored()], [programs, first]);
  for (let n = 1; n <= 10; ++n) await agent(`sed -i ${n}000s/^/x/ long.txt`);
  assert.ok(stored() - first < 200_000, `${stored() - first} bytes more`);
  assert.equal(auditLog(sandbox).length, 10);
});

test("an edit that keeps the size and the time is seen", async (t) => {
  const { sh, agent, undoNewest, read } = await openCheckout(t);
  sh("echo aaa > n.txt; touch -d @1000 n.txt; sleep 0.1");
  await agent("python3 -c pass");
  sh("echo bbb > n.txt; touch -d @1000 n.txt");
  await agent("rm n.txt");
  await undoNewest();
  assert.equal(read("n.txt"), "bbb\n");
});

test("what can be built again goes unsaved and unasked, and sources of the same name do not", async (t) => {
  const { sh, agent, undoNewest, has } = await openCheckout(t, IGNORING);
  sh(`echo /target >> .gitignore; mkdir -p node_modules target cache src/target; touch cache/CACHEDIR.TAG
      for d in node_modules target cache; do head -c 2000000 /dev/urandom > $d/big; done; echo mine > src/target/x.rs`);
  await agent("git clean -qfdx", SMALL);
  const { stdout } = await undoNewest();
  assert.deepEqual(["node_modules", "target", "cache", "src/target/x.rs"].map(has), [
    false,
    false,
    false,
    true,
  ]);
  assert.match(stdout, /Not undone: node_modules was not saved, since it can be built again/);
});

test("a large file is saved or asked about before a known discard, and named after a script", async (t) => {
  const world = await openCheckout(t, IGNORING);
  const { sh, agent, hook, undoNewest, read } = world;
  sh("head -c 5000000 /dev/urandom > dev.sqlite; echo KEY=1 > .env");
  for (const command of [
    "git clean -fdx",
    "rm dev.sqlite",
    "rm -rf ../cwd",
    "cp a.txt dev.sqlite",
    "echo > dev.sqlite",
    "find . -name '*.sqlite' | xargs rm",
  ]) {
    await asks(world, command, /dev\.sqlite does not fit in the 1 MiB/, SMALL);
  }
  for (const command of [
    "git clean -fd",
    "git clean -fdx -e dev.sqlite",
    "git reset --hard",
    "rm a.txt",
    "mv dev.sqlite x",
    "echo >> dev.sqlite",
    "find . -name '*.pyc' -delete",
    'rm "$x"',
  ]) {
    assert.equal((await hook(command, SMALL)).stdout, "", command);
  }
  await agent("python3 -c \"import os; os.remove('dev.sqlite'); os.remove('.env')\"");
  assert.match(
    (await undoNewest()).stdout,
    /Not undone: dev\.sqlite was not saved, since it is large/,
  );
  assert.equal(read(".env"), "KEY=1\n");
});

test("an undo says when it can restore nothing, and names no folder that it has restored", async (t) => {
  const { sandbox, sh, agent, hook, listed, undoNewest } = await openCheckout(t, IGNORING);
  sh(
    "echo data/ >>.gitignore; mkdir data; for n in $(seq 250); do echo $n > data/$n; done; head -c 20000000 /dev/zero > big",
  );
  assert.equal((await hook("git clean -fdX", SMALL)).stdout, "");
  await agent("rm data/8");
  assert.doesNotMatch((await undoNewest()).stdout, /Not undone/);
  await agent("python3 -c \"import os; os.remove('b' + 'ig')\"");
  const { code, stdout } = await sandbox.run(["undo", (await listed())[0].id, "--yes"]);
  assert.equal(code, 1);
  assert.match(stdout, /Nothing can be restored[^]*big was not saved, since it is large/);
});

test("our token is never copied, and the rest comes back with it", async (t) => {
  const { sandbox, sh, agent, undoNewest, picture } = await openCheckout(t, IGNORING);
  const token = (sandbox.env.GITHUB_TOKEN = unwatchedToken());
  sh(`git checkout -qb topic; echo ${token} > t.txt; git add .; git commit -qm T; git checkout -q main
      echo ${token} > b.txt; git stash -q; echo -n ${token} | base64 > a.txt; git add a.txt
      printf 'A=1\\nT=${token}\\nB=2\\n' > .env; git remote add origin https://${token}@x.test/o/r`);
  const before = picture();
  await agent("rm -rf .git .env a.txt");
  assert.deepEqual(findLeaks(sandbox.path("state"), token), []);
  assert.doesNotMatch((await undoNewest()).stdout, new RegExp(token));
  assert.deepEqual(picture(), before);
  assert.equal(sh("git show topic:t.txt"), `${token}\n`);
  assert.deepEqual(findLeaks(sandbox.path("state"), token), []);
});

test("a token counts as ours if a file or gh has it, or if ours cannot be known", async (t) => {
  const { sandbox, sh, agent, undoNewest, read } = await openCheckout(t, IGNORING);
  const [stored, ofGh, unknown, other] = [
    "0123456789abcdef".repeat(3),
    ...[1, 2, 3].map(() => unwatchedToken()),
  ];
  delete sandbox.env.GITHUB_TOKEN;
  const lose = async (token) => {
    sh(`echo A=1 T=${token} > .env`);
    await agent("git clean -qfX");
    return (await undoNewest()).stdout;
  };
  assert.match(await lose(unknown), /\.env comes back with a placeholder/);
  assert.match(read(".env"), /^A=1 T=\[REDACTED credential \w+\]\n$/);
  sandbox.write("config/hubward/secrets.env", `\uFEFFexport github_token = "${stored}"\r\n`);
  sandbox.write("config/gh/hosts.yml", `github.com:\n  oauth_token: ${ofGh}\n`);
  for (const token of [stored, ofGh, other]) {
    await lose(token);
    assert.equal(read(".env"), `A=1 T=${token}\n`);
  }
  for (const token of [stored, ofGh, unknown])
    assert.deepEqual(findLeaks(sandbox.path("state"), token), []);
});

test("after a failure a known discard is held, and an unknown program runs with one notice", async (t) => {
  const world = await openCheckout(t);
  const { sandbox, sh, hook } = world;
  sh("echo mine > a.txt");
  chmodSync(sandbox.write("broken/git", "#!/bin/sh\nexit 1\n"), 0o755);
  for (const env of [
    { PATH: sandbox.path("broken") },
    { XDG_STATE_HOME: sandbox.path("cwd/a.txt") },
  ]) {
    const first = await hook("make clean", { host: "claude", env });
    assert.equal(first.decision, "allow");
    assert.match(first.stdout, /uncommitted work in .* is not saved for an undo/);
    assert.equal((await hook("python3 x.py", { host: "claude", env })).stdout, "");
    for (const command of ["git reset --hard", "rm a.txt"])
      await asks(world, command, /cannot|failed/, { env });
  }
});

test("a discard in a folder that is not spelt out is held", async (t) => {
  const world = await openCheckout(t);
  const { sandbox, hook, person } = world;
  await asks(world, 'cd "$(cat where)" && git reset --hard', /does not say in which folder/);
  assert.equal((await hook('cd "$(cat where)" && git checkout "$NAME"')).decision, "allow");
  // Once the host has run it, nothing waits any more.
  await hook('cd "$(cat where)" && git reset --hard', { host: "claude", moment: "after" });
  assert.equal(JSON.parse((await person("approve", "--json")).stdout).requests.length, 0);
  sandbox.allow("ask-lose-work");
  assert.equal((await hook('cd "$(cat where)" && git reset --hard')).decision, "allow");
});

test("a checkpoint that takes too long is completed in the background", async (t) => {
  const { sandbox, sh, hook } = await openCheckout(t);
  sh("echo mine > a.txt");
  const [sleep, git] = ["sleep", "git"].map(findProgram);
  const once = sandbox.path("logs/once");
  const slow = sandbox.write(
    "slow/git",
    `#!/bin/sh\ntest -e ${once} && exec ${git} "$@"\n: > ${once}; exec ${sleep} 60\n`,
  );
  chmodSync(slow, 0o755);
  const held = await hook("git reset --hard", { env: { PATH: sandbox.path("slow") } });
  assert.match(held.reason, /saving it takes too long/);
  await waitFor("the copy", () => readFileSync(`${storeOf(sandbox)}/store.db`).includes("mine\n"));
  sh(`flock ${storeOf(sandbox)}/worker true`);
  assert.equal((await hook("git reset --hard")).stdout, "");
});

test("build products make room before an edit does", async (t) => {
  const { sandbox, sh, agent, person, listed, read, stored } = await openCheckout(t, IGNORING);
  sandbox.env.HUBWARD_SNAPSHOTS_MIB = "4";
  sh("echo an edit > a.txt; head -c 900000 /dev/urandom > first.sqlite");
  await agent("git reset -q --hard; git clean -qfdx");
  const [{ id }] = await listed();
  for (let n = 0; n < 10; ++n) {
    sh(`git clone -q . ../${n}; head -c 900000 /dev/urandom > ../${n}/out.sqlite`);
    await agent("git clean -qfdx", { cwd: sandbox.path(`${n}`), reports: n % 2 === 0 });
  }
  assert.ok(stored() < 4.2 * 2 ** 20, `${stored()} bytes`);
  assert.match(
    (await person("undo", id, "--yes")).stdout,
    /first\.sqlite cannot be restored: its copy was deleted to make room/,
  );
  assert.equal(read("a.txt"), "an edit\n");
});

test("undos in a row evict nothing that a later one needs", async (t) => {
  const { sandbox, sh, agent, person, has } = await openCheckout(t);
  const names = [...Array(8).keys()].map((n) => `${n}.bin`);
  for (const name of names) {
    sh(`head -c 900000 /dev/urandom > ${name}`);
    await agent(`rm ${name}`);
  }
  sandbox.env.HUBWARD_SNAPSHOTS_MIB = "4";
  await person("undo", "--since", "1h", "--yes");
  assert.deepEqual(names.filter(has), names);
});

test("the hook forgets what is past its lifetime, and a listing never does", async (t) => {
  const { sandbox, sh, agent, listed } = await openCheckout(t);
  sh(
    "git checkout -qb topic; echo own > a.txt; git commit -qam Own; git checkout -q main; echo forgotten > n.txt",
  );
  await agent("rm n.txt");
  sandbox.env.HUBWARD_UNDO_LIFETIME = "1s";
  sh("sleep 2.1");
  assert.equal((await listed()).length, 1);
  await agent("python3 -c pass");
  assert.deepEqual(await listed(), []);
  assert.equal(readFileSync(`${storeOf(sandbox)}/store.db`).includes("forgotten"), false);

  // The unpushed commits are still saved.
  delete sandbox.env.HUBWARD_UNDO_LIFETIME;
  await agent(`git branch -qD topic; ${COLLECT}`);
  await sandbox.run(["undo", (await listed())[0].id, "--yes"]);
  assert.equal(sh("git show topic:a.txt"), "own\n");
});

test("a damaged copy changes nothing, and doctor names a damaged database", async (t) => {
  const { sandbox, sh, agent, conflict, undoNewest, read } = await openCheckout(t);
  sh("echo precious > a.txt");
  await agent("git restore .");
  const file = `${storeOf(sandbox)}/store.db`;
  const sound = readFileSync(file, "latin1");
  writeFileSync(file, sound.replace("precious", "previous"), "latin1");
  await conflict(/is damaged/);

  const doctor = async () => (await sandbox.run(["doctor"], { env: { GITHUB_TOKEN: "" } })).stdout;
  writeFileSync(file, sound.slice(0, 5000), "latin1");
  assert.match(await doctor(), /store\.db/);
  writeFileSync(file, sound, "latin1");
  sandbox.write("state/hubward/state.db", "This is no database. ".repeat(50));
  assert.match(await doctor(), /state\.db[^]*Checkpoints and snapshots stay/);
  await undoNewest();
  assert.equal(read("a.txt"), "precious\n");
  assert.ok(existsSync(file));
});
