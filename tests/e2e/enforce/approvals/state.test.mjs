// What is kept between processes, and what happens if it cannot be.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { hubwardBinary } from "../../support/environment.mjs";
import { walk } from "../../support/leaks.mjs";
import {
  dataOf,
  errorOf,
  findLeaks,
  heldOf,
  hookBinary,
  unwatchedToken,
} from "../../support/index.mjs";
import {
  asWords,
  comment,
  commit,
  GH_COMMENT,
  GH_MERGE,
  hookInput,
  MERGE,
  openWorld,
  PLAN,
  READ_PLAN,
  readHook,
  WIDGETS,
} from "./support.mjs";

const READ_PUBLIC = [READ_PLAN[0], { ...READ_PLAN[1], ...WIDGETS }];

/** Each file's content by its path, without those that SQLite keeps while it is open. */
function stateOf(sandbox) {
  const files = [...walk(sandbox.path("state"))].filter(
    ({ path, entry }) => entry.isFile() && !/-(wal|shm)$/.test(path),
  );
  return Object.fromEntries(files.map(({ path }) => [path, readFileSync(path, "latin1")]));
}

test("`check` records nothing, and uses up nothing", async (t) => {
  const { sandbox, hook, person, checkout, vault } = await openWorld(t);
  const cwd = checkout(vault).path;
  const commands = [GH_MERGE, GH_COMMENT, "git fetch", "git push --force", "git commit -m x"];
  const checkAll = () => Promise.all(commands.map((each) => sandbox.run(["check", each], { cwd })));
  assert.equal((await checkAll())[0].code, 3);
  assert.equal(existsSync(sandbox.path("state/hubward")), false);

  const session = await sandbox.connect();
  await dataOf(session.call(...READ_PLAN));
  await session.close();
  await person("approve", (await hook(GH_MERGE, { cwd })).id);
  const before = stateOf(sandbox);
  assert.match((await checkAll())[1].stdout, /ask-leak/);
  assert.deepEqual(stateOf(sandbox), before);
  assert.equal((await hook(GH_MERGE, { cwd })).decision, "allow");
});

/** A cap that has refused a write wants this long without a further try. */
const CAP_PAUSE_MS = 6000;

test("the cap on writes is one for all processes and doors", async (t) => {
  const { sandbox, hook, repo, person } = await openWorld(t);
  sandbox.env.HUBWARD_WRITES_PER_HOUR = "5";
  const session = await sandbox.connect();
  // Neither a write that is held nor one that GitHub refuses counts.
  await person("approve", (await heldOf(session.call(...MERGE))).request_id);
  await errorOf(session.call(...comment("Lost", { issue_number: 99 })));

  const doors = [
    async () => (await hook(GH_COMMENT)).decision === "allow",
    async () => (await sandbox.run(asWords(comment("Hello")))).code === 0,
    async () => !(await session.call(...comment("Hello"))).isError,
  ];
  const passed = await Promise.all([...doors, ...doors, ...doors, ...doors].map((door) => door()));
  assert.equal(passed.filter(Boolean).length, 5);
  assert.ok(repo.issue(1).comments.length <= 5);

  const full = /cap on writes is reached \(limits\.writes_per_hour = 5\)\. Try again in/;
  assert.match(await errorOf((await sandbox.connect()).call(...MERGE)), full);
  assert.match((await hook(GH_COMMENT, { host: "claude" })).reason, full);
  await dataOf(session.call(...READ_PUBLIC));
  // The full cap has not cost the approval.
  const roomier = await sandbox.connect({ env: { HUBWARD_WRITES_PER_HOUR: "6" } });
  await setTimeout(CAP_PAUSE_MS);
  await dataOf(roomier.call(...MERGE));
});

/** Leaves something of each kind in the state, spoils it, and sees what still works. */
async function assertFailsClosed(t, { spoil, launcher = [], says }) {
  const { sandbox, hook, writes, github } = await openWorld(t);
  const session = await sandbox.connect();
  await dataOf(session.call(...comment("First")));
  await hook(GH_MERGE);
  await session.close();
  spoil(sandbox);
  github.requests.length = 0;

  const run = (argv, stdin) => {
    const [binary, ...args] = [...launcher, ...argv];
    return sandbox.run(args, { binary, stdin });
  };
  const call = (what) => run([hubwardBinary(), ...asWords(what)]);
  const judge = async (command) =>
    readHook(await run([hookBinary(), "--host", "codex"], hookInput("codex", command, "/")));

  for (const what of [comment("Second"), MERGE, READ_PLAN]) {
    const { code, stdout } = await call(what);
    assert.deepEqual([code, stdout.includes(PLAN)], [1, false], stdout);
    assert.match(JSON.parse(stdout).error, says);
  }
  for (const command of [GH_COMMENT, GH_MERGE]) {
    assert.equal((await judge(command)).decision, "deny", command);
  }
  assert.match((await judge(GH_COMMENT)).reason, says);
  assert.deepEqual(writes(), []);

  assert.equal((await call(READ_PUBLIC)).code, 0);
  for (const command of ["ls", "git status", "gh issue view 1 -R maintainer/widgets"]) {
    assert.equal((await judge(command)).decision, "allow", command);
  }
}

test("damaged state stops writes and private reads, and nothing else", (t) =>
  assertFailsClosed(t, {
    spoil(sandbox) {
      const files = Object.keys(stateOf(sandbox)).filter((path) => !/audit\.\w+$/.test(path));
      for (const path of files) writeFileSync(path, "Not what was written here. ".repeat(20));
    },
    says: /state\/hubward\/.*(move it away|remove it)/,
  }));

// No mode stops root, unless it passes for another user.
const UNPRIVILEGED = process.getuid() === 0 ? ["unshare", "--map-user=1000"] : ["env"];
const canDrop = spawnSync(UNPRIVILEGED[0], [...UNPRIVILEGED.slice(1), "true"]).status === 0;

test("so does read-only state", { skip: !canDrop && "root can write anything" }, (t) =>
  assertFailsClosed(t, {
    spoil(sandbox) {
      const chmod = (mode) => execFileSync("chmod", ["-R", mode, sandbox.path("state")]);
      chmod("a-w");
      t.after(() => chmod("u+w"));
    },
    launcher: UNPRIVILEGED,
    says: /state\/hubward\/.*(Permission denied|can be written)/,
  }),
);

test("no secret is kept with a request, a grant or a label", async (t) => {
  const { sandbox, hook, person, vault, repo, waiting } = await openWorld(t);
  const known = unwatchedToken();
  const secrets = `${sandbox.token} and ${known}`;
  vault.issue(1).addComment({ body: `${PLAN} ${secrets}` });
  repo.issue(1).title = `Rotate ${secrets}`;
  repo.git.commit({ "a.txt": `${secrets}\n` });
  sandbox.write("config/hubward/config.toml", '[rules]\ndeny-send-secret = "ask"\n');

  const session = await sandbox.connect();
  await dataOf(session.call(...READ_PLAN));
  for (const call of [MERGE, commit({ "a.txt": "clean\n" }), comment(`${PLAN} ${known}`)]) {
    await heldOf(session.call(...call));
  }
  const cwd = sandbox.write(`cwd/${known}/body.md`, `${PLAN} ${known}`).slice(0, -8);
  for (const command of [
    `GH_TOKEN=${known} ${GH_MERGE} --body '${secrets}'`,
    `${GH_MERGE} --body-file body.md`,
    `gh pr merge 1 -R maintainer/${known}`,
  ]) {
    assert.ok((await hook(command, { cwd })).id, command);
  }
  const assertClean = () => {
    for (const secret of [known, sandbox.token].map((token) => token.slice(4))) {
      for (const form of [secret, secret.toLowerCase()]) {
        assert.deepEqual(findLeaks(sandbox.path("state"), form), []);
      }
    }
  };
  assertClean();
  // A grant takes the other requests that it covers out of the queue.
  for (let next; (next = (await waiting())[0]);) await person("approve", next.id, "--always");
  assertClean();
});
