// Whose labels a server, a hook or a command meets.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { hubwardBinary } from "../../support/environment.mjs";
import { hookBinary, MODERN_META, readResult } from "../../support/index.mjs";
import {
  asWords,
  comment,
  GH_COMMENT,
  hookInput,
  openWorld,
  READ_PLAN,
  readHook,
} from "./support.mjs";

const quoted = (argv) => argv.map((word) => `'${word}'`).join(" ");

/** Ways to start a program. With `; exit`, a shell stays between it and its host. */
const LAUNCHERS = {
  directly: (argv) => argv,
  shell: (argv) => ["sh", "-c", `${quoted(argv)}; exit`],
  launcher: (argv) => ["timeout", "600", ...argv],
  both: (argv) => ["bash", "-c", `timeout 600 ${quoted(argv)}; exit`],
  // As npx does.
  titled: (argv) => [
    process.execPath,
    "-e",
    `process.title = ["npm exec", ...process.argv.slice(1)].join(" ");
     child_process.spawnSync(process.argv[1], process.argv.slice(2), { stdio: "inherit" });`,
    ...argv,
  ],
};

async function serve(host, [name, args], launch = LAUNCHERS.directly) {
  const params = { name, arguments: args, _meta: MODERN_META };
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const { stdout } = await host.run(launch([hubwardBinary(), "stdio"]), `${request}\n`);
  return readResult(JSON.parse(stdout).result);
}

async function hookOf(host, command, launch = LAUNCHERS.directly) {
  const argv = launch([hookBinary(), "--host", "codex"]);
  return readHook(
    await host.run(argv, hookInput("codex", command, "/", "before", { session_id: host.shown })),
  );
}

test("a host's servers and hooks share its labels, however it starts them", async (t) => {
  const { startHost, labels, person } = await openWorld(t);
  const [host, other] = [startHost("editor"), startHost("editor")];
  for (const [way, launch] of Object.entries(LAUNCHERS)) {
    assert.equal((await hookOf(host, GH_COMMENT, launch)).decision, "allow", way);
    assert.equal((await serve(host, READ_PLAN, launch)).isError, false, way);
    assert.deepEqual(await labels(), [
      {
        caller: host.shown,
        sources: [{ name: "maintainer/vault", visibility: "private", checkout: null }],
      },
    ]);
    assert.match((await hookOf(host, GH_COMMENT, launch)).reason, /ask-leak/, way);
    assert.equal((await hookOf(other, GH_COMMENT, launch)).decision, "allow", way);
    await person("labels", "--clear");
  }
});

test("`hubward call` finds its agent through other programs", async (t) => {
  const { startHost, labels } = await openWorld(t);
  const throughScript = (host, call) => {
    const argv = JSON.stringify(asWords(call));
    const script = `process.exit(child_process.spawnSync("${hubwardBinary()}", ${argv}).status)`;
    return host.run([process.execPath, "-e", script]);
  };
  // One is known by its name, and the other by having a label.
  const [named, labelled] = [startHost("codex"), startHost("editor")];
  assert.equal((await throughScript(named, comment("Before"))).code, 0);
  await throughScript(named, READ_PLAN);
  await serve(labelled, READ_PLAN);
  assert.equal((await labels()).length, 2);
  for (const host of [named, labelled]) {
    assert.equal((await throughScript(host, comment("After"))).code, 3, host.shown);
    assert.ok((await serve(host, comment("After"))).data.request_id, host.shown);
  }
});

test("what a command has read holds its host's server too", async (t) => {
  const { startHost } = await openWorld(t);
  const host = startHost("editor");
  await hookOf(host, "gh issue view 1 -R maintainer/vault");
  assert.ok((await serve(host, comment("After"))).data.request_id);
  assert.equal((await serve(startHost("other"), comment("After"))).isError, false);
});

test("labels follow a conversation into the next process, through every door", async (t) => {
  const { startHost } = await openWorld(t);
  const say = async (host, session_id, command) => {
    const input = hookInput("codex", command, "/", "before", { session_id });
    return readHook(await host.run([hookBinary(), "--host", "codex"], input));
  };
  const reads = {
    hook: (host, id) => say(host, id, "gh api repos/maintainer/vault/issues/1"),
    server: async (host, id) => (await say(host, id, "ls"), serve(host, READ_PLAN)),
    "server first": async (host, id) => (await serve(host, READ_PLAN), say(host, id, "ls")),
  };
  for (const [id, read] of Object.entries(reads)) {
    const first = startHost("codex");
    await read(first, id);
    await first.program.closeStdin();

    const second = startHost("codex");
    assert.match((await say(second, id, GH_COMMENT)).reason, /ask-leak/, id);
    assert.ok((await serve(second, comment("After"))).data.request_id, id);
    assert.equal((await say(second, `not ${id}`, GH_COMMENT)).decision, "allow", id);
  }
});

test("labels end with their host, or when the person clears them", async (t) => {
  const { sandbox, startHost, labels, person } = await openWorld(t);
  const hosts = ["one", "two", "three"].map(startHost);
  for (const host of hosts) await serve(host, READ_PLAN);
  const { stdout } = await person("labels", "two");
  assert.match(stdout, /^two:\d+ has read:\n {2}maintainer\/vault \(private\)\n$/);

  await hosts[0].program.closeStdin();
  assert.equal((await sandbox.run(["labels", "one", "--clear"])).code, 1);
  await person("labels", String(hosts[1].program.pid), "--clear");
  assert.deepEqual(
    (await labels()).map(({ caller }) => caller),
    [hosts[2].shown],
  );
  assert.equal((await serve(hosts[1], comment("Cleared"))).isError, false);
  assert.equal((await serve(hosts[2], comment("Not cleared"))).isError, true);
});

const CONFINED = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"];
const canConfine = spawnSync(CONFINED[0], [...CONFINED.slice(1), "true"]).status === 0;

test(
  "a caller in a sandbox, which cannot see the others, does not end their labels",
  { skip: !canConfine && "this system gives no private process namespace" },
  async (t) => {
    const { startHost } = await openWorld(t);
    const host = startHost("editor");
    await serve(host, READ_PLAN);
    const inside = LAUNCHERS.shell([hubwardBinary(), ...asWords(READ_PLAN)]);
    assert.equal((await host.run([...CONFINED, ...inside])).code, 0);
    assert.match((await hookOf(host, GH_COMMENT)).reason, /ask-leak/);
  },
);
