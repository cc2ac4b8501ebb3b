import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ERAS, isRunning, MODERN_VERSION, openSandbox, unwatchedToken } from "./index.mjs";
import { Suite } from "./suite.mjs";

const binary = fileURLToPath(new URL("scripted-server.mjs", import.meta.url));

// A suite apart: these tests leak on purpose, and their records must not pass for hubward's.
async function setUp(t) {
  const suite = new Suite();
  let close;
  const sandbox = await openSandbox(
    { name: t.name, after: (hook) => (close = hook) },
    { suite, binary },
  );
  t.after(() => close().finally(() => suite.remove()));
  const leaks = () => suite.problems().map((problem) => basename(problem).replace(/-\d+/, ""));
  return { suite, sandbox, leaks };
}

for (const era of ERAS) {
  test(`the ${era} client calls tools, hears progress and cancels`, async (t) => {
    const { sandbox } = await setUp(t);
    const session = await sandbox.connect({ era });
    assert.deepEqual(await session.call("fail"), {
      data: { error: "failed" },
      notes: [],
      isError: true,
    });

    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    await assert.rejects(session.call("hang", {}, options));
    const { data, notes, isError } = await session.call("describe");
    assert.deepEqual([data.cancelled.length, notes, isError], [1, ["a note"], false]);
    assert.equal(
      data.meta?.["io.modelcontextprotocol/protocolVersion"],
      era === "modern" ? MODERN_VERSION : undefined,
    );
    assert.deepEqual(await session.close(), { code: 0, signal: null });
    assert.deepEqual(session.errors, []);
  });

  test(`output to the ${era} client reaches the leak check`, async (t) => {
    const { sandbox, leaks } = await setUp(t);
    const session = await sandbox.connect({ era });
    await session.call("describe");
    await session.call("print", { stream: "stderr", line: "x".repeat(500_000) + sandbox.token });
    await session.close();
    assert.deepEqual(leaks().sort(), ["hubward.stderr", "hubward.stdout"]);
  });
}

test("the server inherits no token or proxy, and can only be led to a local host", async (t) => {
  const { sandbox } = await setUp(t);
  process.env.GH_TOKEN = unwatchedToken();
  t.after(() => delete process.env.GH_TOKEN);
  const session = await sandbox.connect({ env: { GITHUB_TOKEN: undefined } });
  const { env } = (await session.call("describe")).data;
  assert.deepEqual(
    Object.keys(env).filter((name) => /token|proxy|secret/i.test(name)),
    [],
  );
  assert.equal(env.HOME, sandbox.path("home"));
  assert.match(env.GITHUB_HOST, /^http:\/\/127\.0\.0\.1:\d+$/);
  for (const GITHUB_HOST of [undefined, "", "https://127.0.0.1.example"]) {
    assert.throws(() => sandbox.raw({ env: { GITHUB_HOST } }), /must be loopback/);
  }
});

test("the shims record each child's pid and argv, and those of git's own children", async (t) => {
  const { suite, sandbox, leaks } = await setUp(t);
  assert.deepEqual(suite.problems({ expectRecords: true }), [
    "no child's argv was recorded",
    "no output was recorded",
  ]);
  const session = await sandbox.connect();
  const args = ["--version", "", "two\nlines 'quoted'"];
  const { pid } = (await session.call("run", { command: "rg", args })).data;
  assert.deepEqual(sandbox.children(), [{ pid, name: "rg", args }]);
  assert.deepEqual([isRunning(pid), isRunning(session.program.pid)], [false, true]);
  assert.deepEqual(suite.problems({ expectRecords: true }), []);

  // The token reaches only the argv of git-remote-http, which no shim sees.
  const url = sandbox.env.GITHUB_HOST.replace("//", `//x-access-token:${sandbox.watchedToken()}@`);
  const repo = sandbox.localRepo({ "a.txt": "a\n" });
  repo.run(["remote", "add", "origin", url]);
  await session.call("run", { command: "git", args: ["-C", repo.path, "fetch"] });
  assert.deepEqual(leaks().sort(), ["config", "git.trace"]);
});

test("the raw driver matches responses to ids, and reports a server that has gone", async (t) => {
  const { sandbox } = await setUp(t);
  const server = sandbox.raw();
  server.write(Buffer.from([0xff, 0x0a]));
  assert.equal((await server.initialize()).result.serverInfo.name, "scripted");
  assert.equal((await server.response(null)).error.code, -32700);
  const unanswered = assert.rejects(server.response(null), /ended before the response/);
  assert.deepEqual(await server.kill(), { code: null, signal: "SIGKILL" });
  await unanswered;
});

test("a command gets its arguments and input, and gives its code and output", async (t) => {
  const { sandbox } = await setUp(t);
  assert.deepEqual(await sandbox.run(["a b", "$c"], { stdin: "input" }), {
    code: 2,
    signal: null,
    stdout: "input",
    stderr: "a b,$c",
  });
});

test("closing reports a crash, a stray line and a violation", async (t) => {
  const { sandbox } = await setUp(t);
  const github = await sandbox.startGitHub();
  await (await fetch(`${github.origin}/api/v3/nowhere`)).text();
  const noisy = sandbox.raw();
  await noisy.request("tools/call", { name: "print", arguments: { stream: "stdout", line: "hi" } });
  await sandbox.raw().kill("SIGABRT");
  await assert.rejects(sandbox.close(), /not JSON:\nhi\ndied of SIGABRT.*no such operation/s);
});
