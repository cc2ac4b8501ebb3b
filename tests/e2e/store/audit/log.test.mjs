import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { openSandbox } from "../../support/index.mjs";

const line = (time, members) => JSON.stringify({ version: 1, time, ...members });
const at = (minute) => `2025-03-01T10:0${minute}:00.000Z`;
const allowed = { caller: "claude", verdict: "allow" };
const LINES = [
  line(at(0), { ...allowed, tool: "get_me", outcome: "done" }),
  line(at(1), {
    ...allowed,
    tool: "merge_pull_request",
    repository: "Org/widgets",
    ref: "main",
    verdict: "ask",
    rule: "ask-merge",
    approver: "terminal",
    call: "1",
    outcome: "sending",
  }),
  line(at(2), {
    caller: "codex",
    tool: "Bash",
    command: "git push -f",
    directory: "/project",
    verdict: "deny",
    rule: "no-force",
    bypassed: ["other"],
  }),
  line(at(3), { call: "1", outcome: "failed", error: "not mergeable" }),
  line(at(4), {
    ...allowed,
    tool: "push_files",
    repository: "else/where",
    paths: ["a.md", "b.md"],
    call: "2",
    outcome: "sending",
  }),
];

async function withLog(t, lines) {
  const sandbox = await openSandbox(t);
  sandbox.env.TZ = "EAST-2";
  sandbox.write("state/hubward/audit.jsonl", lines.map((text) => `${text}\n`).join(""));
  const log = async (...args) => {
    const { code, stdout, stderr } = await sandbox.run(["log", ...args]);
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return stdout.split("\n").slice(0, -1);
  };
  return { sandbox, log };
}

test("each call is one line in local time, even with broken settings", async (t) => {
  const { sandbox, log } = await withLog(t, LINES);
  sandbox.write("config/hubward/config.toml", "[[[");
  assert.deepEqual(await log(), [
    "2025-03-01 12:00:00  claude      allow/done       get_me",
    '2025-03-01 12:01:00  claude      ask/failed       merge_pull_request  Org/widgets@main  rule=ask-merge  approver=terminal  error="not mergeable"',
    '2025-03-01 12:02:00  codex       deny             $ "git push -f"  rule=no-force  bypassed=other',
    "2025-03-01 12:04:00  claude      allow/unknown    push_files  else/where a.md +1",
  ]);
});

test("filters choose the stored lines, and a closing line follows its write", async (t) => {
  const { log } = await withLog(t, LINES);
  for (const [args, ...indexes] of [
    ["-n 0", 0, 1, 3, 2, 4],
    ["-n 3", 1, 3, 2, 4],
    ["--caller codex", 2],
    ["--caller claude --limit 1", 4],
    ["--tool get_* --tool bash", 0, 2],
    ["--repository org/*", 1, 3],
    ["--verdict deny", 2],
    ["--rule ask-merge", 1, 3],
    ["--rule other", 2],
    ["--outcome failed", 1, 3],
    ["--outcome unknown", 4],
    ["--outcome done --verdict deny"],
    ["--since 2025-03-01T10:02Z", 2, 4],
    ["--since 2025-03-01T12:04", 4],
    ["--since 2025-03-02"],
  ]) {
    const expected = indexes.map((index) => LINES[index]);
    assert.deepEqual(await log("--json", ...args.split(" ")), expected, args);
  }
});

test("--since takes an age", async (t) => {
  const ago = (hours) => line(new Date(Date.now() - hours * 3.6e6).toISOString(), allowed);
  const { log } = await withLog(t, [ago(100), ago(30), ago(1)]);
  for (const [age, count] of Object.entries({ "5m": 0, "2h": 1, "1d12h": 2, "99999d": 3 })) {
    assert.equal((await log("--since", age)).length, count, age);
  }
});

test("other people's text neither steers the terminal nor fakes a line or column", async (t) => {
  const text = `x\n\r\t\x1b[2J\u009b\u202e"${" ".repeat(200)}approver=terminal`;
  const names = ["caller", "command", "repository", "ref", "verdict", "rule", "outcome", "error"];
  const members = Object.fromEntries(names.map((name) => [name, text]));
  const { log } = await withLog(t, [line(at(0), { ...members, paths: [text] })]);
  const [row, ...more] = await log();
  assert.deepEqual(more, []);
  assert.match(row, /^[ -~]+$/);
  assert.doesNotMatch(row, / {3}/);
  assert.doesNotMatch(row.replace(/"(\\.|[^"\\])*"/g, ""), /approver/);
  assert.match((await log("--json"))[0], /^[ -~]+$/);
});

test("lines that cannot be read are reported, and the rest is shown", async (t) => {
  const { sandbox } = await withLog(t, ['{"version":2}', ...Array(20).fill("junk"), LINES[0]]);
  const { code, stdout, stderr } = await sandbox.run(["log", "--json"]);
  assert.deepEqual({ code, stdout }, { code: 0, stdout: `${LINES[0]}\n` });
  assert.match(stderr, /audit.jsonl:1: the line has version 2.*:2: the line is damaged.*21 lines/s);
});

test("a missing log is no error, and looking creates none", async (t) => {
  const sandbox = await openSandbox(t);
  assert.deepEqual(await sandbox.run(["log"]), { code: 0, signal: null, stdout: "", stderr: "" });
  const { code, stdout } = await sandbox.run(["log", "--verify"]);
  assert.equal(code, 0);
  assert.match(stdout, /^OK: nothing is logged/);
  assert.ok(!existsSync(sandbox.path("state/hubward")));
});

test("a wrong option is an error, never an unfiltered list", async (t) => {
  const { sandbox } = await withLog(t, LINES);
  for (const [args, pattern] of [
    ["--since yesterday", /such as 90m/],
    ["--verdict denied", /deny/],
    ["--limit many", /number of calls/],
    ["--repo org/widgets", /--repository/],
    ["--verify --caller codex", /whole log/],
  ]) {
    const { code, stdout, stderr } = await sandbox.run(["log", ...args.split(" ")]);
    assert.deepEqual({ code, stdout }, { code: 2, stdout: "" }, args);
    assert.match(stderr, pattern);
  }
});
