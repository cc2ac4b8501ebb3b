// The real /etc/hubward, as a process sees it in a private mount namespace.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { FORCE_PUSH, HOSTS } from "../../frontends/hook/support.mjs";
import { hubwardBinary } from "../../support/environment.mjs";
import { hookBinary, openSandbox } from "../../support/index.mjs";

const binary = fileURLToPath(new URL("with-etc.sh", import.meta.url));
const probe = spawnSync(binary, {
  env: { PATH: process.env.PATH, HUBWARD_TEST_ETC: "/etc", HUBWARD_TEST_PROGRAM: "true" },
});
const options = { skip: probe.status !== 0 && "this system gives no private mount namespace" };

const FLOOR = "etc/hubward/config.toml";
const CONFIG = "config/hubward/config.toml";

async function openUnder(t, floor) {
  const sandbox = await openSandbox(t, { binary });
  sandbox.write(FLOOR, floor);
  sandbox.env.HUBWARD_TEST_ETC = sandbox.path("etc");
  sandbox.env.HUBWARD_TEST_PROGRAM = hubwardBinary();
  return sandbox;
}

async function offered(sandbox, ...args) {
  const { stdout, stderr } = await sandbox.run(["tools", "--json", ...args]);
  return { names: JSON.parse(stdout).map(({ name }) => name), stderr };
}

async function hookSays(sandbox, command) {
  const { stdout } = await sandbox.run(["--host", "claude"], {
    stdin: JSON.stringify({ cwd: sandbox.cwd, ...HOSTS.claude.before(command) }),
    env: { HUBWARD_TEST_PROGRAM: hookBinary() },
  });
  const answer = JSON.parse(stdout || "{}").hookSpecificOutput;
  return answer ? `${answer.permissionDecision}: ${answer.permissionDecisionReason}` : "allow";
}

test("a user chooses among the administrator's tools", options, async (t) => {
  const sandbox = await openUnder(t, '[tools]\ntoolsets = ["users"]\ntools = ["get_me"]\n');
  assert.deepEqual(await offered(sandbox), { names: ["get_me", "search_users"], stderr: "" });
  assert.deepEqual((await offered(sandbox, "--tools=get_me")).names, ["get_me"]);
  assert.deepEqual((await offered(sandbox, "--toolsets=users")).names, ["search_users"]);

  const all = await offered(sandbox, "--toolsets=all", "--tools=delete_file");
  assert.deepEqual(all.names, ["get_me", "search_users"]);
  assert.match(
    all.stderr,
    /tools\.toolsets .* \/etc\/hubward\/config\.toml leave out \d+ selected/,
  );
  const call = await sandbox.run(["call", "delete_file", "--tools=delete_file"]);
  assert.match(call.stderr, /Unknown tool: delete_file\. The administrator withholds it/);

  sandbox.write(FLOOR, 'tools.tools = ["get_em"]\n');
  assert.match((await sandbox.run(["validate"])).stderr, /config\.toml: .*Did you mean get_me\?/);
});

test("no file, variable or flag makes a read-only server write", options, async (t) => {
  const sandbox = await openUnder(t, '[tools]\nread_only = true\nexclude = ["get_me"]\n');
  sandbox.write(CONFIG, "[tools]\nread_only = false\nexclude = []\n");
  sandbox.env.GITHUB_READ_ONLY = "0";
  const { names } = await offered(sandbox, "--read-only=false");
  const isOffered = ["get_commit", "get_me", "push_files"].map((name) => names.includes(name));
  assert.deepEqual(isOffered, [true, false, false]);

  const { code, stderr } = await sandbox.run(["validate"]);
  assert.equal(code, 0);
  assert.match(
    stderr,
    /GITHUB_READ_ONLY has no effect: .*read_only .* \/etc\/hubward\/config\.toml:2/,
  );
});

test("the hook keeps the administrator's rules", options, async (t) => {
  const sandbox = await openUnder(t, "[packs]\nagent-git = true\n");
  sandbox.write(
    "etc/hubward/rules.d/site.yaml",
    "rules: [{id: no-merge, trigger: pre_shell_tool, action: deny, match: {effects: [merge]}}]",
  );
  sandbox.write(CONFIG, '[rules]\nno-merge = "off"\n[packs]\nagent-git = false\n');
  sandbox.env.RETHUNK_ALLOW_SHELL = "1";
  assert.match(await hookSays(sandbox, FORCE_PUSH), /^deny: .*deny-git-push-force/);
  assert.match(await hookSays(sandbox, "gh pr merge 1"), /^deny: .*no-merge/);
  assert.equal(await hookSays(sandbox, "ls"), "allow");
  assert.match((await sandbox.run(["validate"])).stderr, /packs\.agent-git.*rules\.no-merge/s);

  Object.assign(sandbox.env, { HOME: undefined, XDG_CONFIG_HOME: undefined });
  assert.match(await hookSays(sandbox, "gh pr merge 1"), /^deny: .*no-merge/);
});

test("a floor that others can write stops the server and every command", options, async (t) => {
  const sandbox = await openUnder(t, "");
  chmodSync(sandbox.path(FLOOR), 0o666);
  const { code, stderr } = await sandbox.run(["stdio"]);
  assert.equal(code, 2);
  assert.match(stderr, /`chmod go-w \/etc\/hubward\/config\.toml`/);
  assert.match(await hookSays(sandbox, "ls"), /^deny: .*broken-floor.*hubward validate/);

  chmodSync(sandbox.path(FLOOR), 0o644);
  assert.equal(await hookSays(sandbox, "ls"), "allow");
});
