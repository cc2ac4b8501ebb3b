import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { openSandbox, unwatchedToken } from "../../support/index.mjs";

const ping = (params) => `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping", params })}\n`;

test("the log file is private, is added to, and holds no traffic unless asked", async (t) => {
  const sandbox = await openSandbox(t);
  const file = sandbox.path("server.log");
  await sandbox.run(["stdio", "--log-file", file, "--dynamic-toolsets"], { stdin: ping() });
  await sandbox.run(["stdio", "--tools", "nothing"], { env: { GITHUB_LOG_FILE: file } });
  const lines = readFileSync(file, "utf8").trimEnd().split("\n");
  assert.deepEqual(
    lines.map((line) => /^\d{4}-[\d-]+T[\d:]+Z (\w+) /.exec(line)[1]),
    ["start", "warning", "end", "start", "end"],
  );
  assert.match(lines[4], /no tool "nothing"/);
  assert.equal(statSync(file).mode & 0o777, 0o600);

  const { code, stderr } = await sandbox.run(["stdio", "--log-file", sandbox.path("no/such")]);
  assert.equal(code, 1);
  assert.match(stderr, /cannot open .*no\/such/);
});

test("logged messages are redacted, bounded and safe on a terminal", async (t) => {
  const sandbox = await openSandbox(t);
  const other = unwatchedToken();
  const stdin = [
    ping({ own: sandbox.token, other: `line\n${other}` }),
    ping({ escaped: other }).replace("ghp_", "\\u0067hp_"),
    ping({ controls: "\u001b[2J\u009b\u202e" }),
    ping({ long: "x".repeat(100_000) }),
    `no JSON \u001b ${sandbox.token}\n`,
  ].join("");
  const file = sandbox.path("server.log");
  const args = ["stdio", "--enable-command-logging"];
  const toStderr = await sandbox.run(args, { stdin });
  const toFile = await sandbox.run([...args, "--log-file", file], { stdin });
  assert.equal(toFile.stderr, "");

  for (const log of [toStderr.stderr, readFileSync(file, "utf8")]) {
    const lines = log.split("\n").filter((line) => /^\S+ (in|out) /.test(line));
    assert.equal(lines.length, 10);
    assert.match(lines[1], / out {"jsonrpc":"2.0","id":1,"result":{}}$/);
    assert.equal(log.match(/\[REDACTED /g).length, 4);
    assert.ok(!log.includes(other.slice(4)) && !log.includes(sandbox.token));
    assert.match(log, /^[ -~…\n]+$/);
    assert.match(lines[6], /^.{8000,8300}… \(.* KiB in all\)$/);
  }
});
