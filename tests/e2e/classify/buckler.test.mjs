// Buckler's files and its two commands. The shell commands here are only judged, never run.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openSandbox } from "../support/index.mjs";

const CONFIG = "config/hubward/config.toml";
const RULES = "config/hubward/rules.d/mine.yaml";
const OWN_RULES = `pack: mine
version: "1"
rules:
  - id: keep-volumes
    trigger: [pre_shell_exec, pre_shell_tool]
    match:
      shell_segments:
        - program: docker
          subcommand: "volume rm"
    action: deny
    user_message: "Volumes stay."
    agent_message: "Not {subcommand}."
  - id: odd-event
    trigger: unknown_harness_event
    match:
      tool_name: Browser
    action: ask
`;

const event = (command, more) => ({
  policy_io_version: "1",
  trigger: "pre_shell_exec",
  shell: command && { command, cwd: null },
  tool: null,
  session: null,
  env: {},
  ...more,
});

async function evaluate(sandbox, input) {
  const { code, stdout, stderr } = await sandbox.run(["evaluate"], {
    stdin: JSON.stringify(input),
  });
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

test("Buckler's settings and rules work as they are", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(
    CONFIG,
    '[core]\ntier = "strict"\naudit_log = false\n\n[packs]\nagent-gh = { enabled = false }\n',
  );
  sandbox.write(RULES, OWN_RULES);
  assert.equal((await sandbox.run(["validate"])).code, 0);
  assert.equal((await sandbox.run(["stdio"])).code, 0);
  assert.equal((await evaluate(sandbox, event("git rebase x"))).decision, "deny");
  assert.equal((await evaluate(sandbox, event("gh repo delete a/b"))).decision, "allow");
  const refusal = await evaluate(sandbox, event("docker volume rm data"));
  assert.match(refusal.user_message, /keep-volumes.*Volumes stay\.$/);
  assert.match(refusal.agent_message, /keep-volumes.*Not volume rm\.$/);
});

test("evaluate follows the trigger and the tool", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(RULES, OWN_RULES);
  assert.deepEqual(await evaluate(sandbox, event("git status")), {
    policy_io_version: "1",
    decision: "allow",
    user_message: null,
    agent_message: null,
    additional_context: null,
    updated_tool_input: null,
  });
  const after = { trigger: "post_tool_success" };
  assert.match((await evaluate(sandbox, event("git log", after))).additional_context, /git_commit/);
  const cases = [
    [event("gh pr list", after), "nudge"],
    [event("ls", after), "allow"],
    [event("git commit", { trigger: "post_tool_failure" }), "allow"],
    [event(null, { trigger: "unknown_harness_event" }), "allow"],
    [event(null, { trigger: "unknown_harness_event", tool: { name: "Browser" } }), "ask"],
  ];
  for (const [input, decision] of cases) {
    assert.equal((await evaluate(sandbox, input)).decision, decision, JSON.stringify(input));
  }
});

test("evaluate takes the bypass from env, but no settings, and keeps the log", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(CONFIG, 'tier = "strict"');
  const session = { conversation_id: "c1" };
  const push = `git push -f https://x:${sandbox.token}@host.invalid/r`;
  const bypassed = event(push, { env: { RETHUNK_ALLOW_SHELL: "1" }, session });
  assert.equal((await evaluate(sandbox, bypassed)).decision, "allow");
  const lowered = event("git merge x", { env: { HUBWARD_TIER: "baseline" } });
  assert.equal((await evaluate(sandbox, lowered)).decision, "deny");

  const log = readFileSync(sandbox.path("state/hubward/audit.jsonl"), "utf8").trim().split("\n");
  assert.deepEqual(
    log.map((line) => JSON.parse(line)).map((e) => [e.conversation, e.verdict, e.rule]),
    [
      ["c1", "allow", "bypass-allow"],
      [null, "deny", "deny-git-merge"],
    ],
  );
});

test("evaluate refuses what the contract does not allow", async (t) => {
  const sandbox = await openSandbox(t);
  const cases = [
    ["{", 1, /invalid JSON/],
    [event("ls", { policy_io_version: "2" }), 2, /policy_io_version must be "1"/],
    [event("ls", { trigger: "soon" }), 2, /no trigger "soon"/],
    [event("ls", { shell: "git commit" }), 2, /shell must be an object/],
    [event(["git", "commit"]), 2, /shell.command must be a string/],
    [event("ls", { env: { A: 1 } }), 2, /must be strings/],
  ];
  for (const [input, expected, message] of cases) {
    const stdin = typeof input === "string" ? input : JSON.stringify(input);
    const { code, stdout, stderr } = await sandbox.run(["evaluate"], { stdin });
    assert.deepEqual([code, stdout], [expected, ""]);
    assert.match(stderr, message);
  }
});

test("evaluate reads and writes files, but not hubward's own", async (t) => {
  const sandbox = await openSandbox(t);
  const input = sandbox.write("in.json", JSON.stringify(event("git commit")));
  const written = await sandbox.run(["evaluate", "--input", input, "-o", "out.json"]);
  assert.deepEqual([written.code, written.stdout], [0, ""]);
  assert.equal(JSON.parse(readFileSync(sandbox.path("cwd/out.json"), "utf8")).decision, "deny");

  sandbox.write(RULES, "");
  const refused = await sandbox.run(["evaluate", "-i", input, "--output", sandbox.path(CONFIG)]);
  assert.match(refused.stderr, /deny-tamper/);
  assert.ok(!existsSync(sandbox.path(CONFIG)));
});

test("a broken file is named with its line, and the guard stays on", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write(RULES, OWN_RULES.replace("tool_name: Browser", 'tool_name: "Browser'));
  sandbox.write(CONFIG, "[rules]\nwarn-git-add = off\n");
  const named = /config\.toml:2: [^]*mine\.yaml:1[67]: /;
  const validated = await sandbox.run(["validate"]);
  assert.equal(validated.code, 1);
  assert.match(validated.stderr, named);
  for (const command of ["git push -f", "docker volume rm data"]) {
    const { code, stderr } = await sandbox.run(["check", command]);
    assert.equal(code, 1);
    assert.match(stderr, named);
  }
});

test("validate looks in the folders that it is given", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write("cwd/good/a.yaml", OWN_RULES);
  sandbox.write("cwd/bad/a.yaml", OWN_RULES.replace("action: ask", "action: maybe"));
  for (const flag of ["--rules-dir", "--packs-dir"]) {
    assert.match((await sandbox.run(["validate", flag, "good"])).stderr, /OK: 2 rules/);
    const { code, stderr } = await sandbox.run(["validate", flag, "bad"]);
    assert.equal(code, 1);
    assert.match(stderr, /bad\/a\.yaml:17: action cannot be "maybe"/);
  }
});
