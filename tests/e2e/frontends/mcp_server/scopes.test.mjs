import assert from "node:assert/strict";
import { test } from "node:test";
import { faults, OFFICIAL, openSandbox } from "../../support/index.mjs";

const ALL = Object.keys(OFFICIAL.tools);
const WRITING = ALL.filter((name) => !OFFICIAL.tools[name].readOnly);
const TEAMS = ["get_team_members", "get_teams"];
const PROBE = "users/get-authenticated";

const granting = (scopes) => faults.reply(200, {}, { headers: { "x-oauth-scopes": scopes } });

test("a classic token's scopes hide tools", async (t) => {
  const sandbox = await openSandbox(t);
  const github = await sandbox.startGitHub();
  const env = { GITHUB_TOKEN: sandbox.watchedToken("ghp_") };
  const hiddenBy = async (server) => {
    const { tools } = (await server.request("tools/list")).result;
    return ALL.filter((name) => !tools.some((tool) => tool.name === name)).sort();
  };

  await t.test("by the official rules", async () => {
    const cases = [
      ["repo, read:org", []],
      ["admin:org, gist, repo", []],
      ["repo", TEAMS],
      ["write:org, public_repo", WRITING],
      ["", [...WRITING, ...TEAMS, "list_issue_fields", "list_issue_types"]],
    ];
    for (const [scopes, hidden] of cases) {
      github.inject(PROBE, granting(scopes));
      assert.deepEqual(await hiddenBy(sandbox.raw({ env })), [...hidden].sort(), scopes);
    }
  });

  await t.test("of which repo grants notifications", async () => {
    github.inject(PROBE, granting("repo"));
    const server = sandbox.raw({ env, args: ["--toolsets", "notifications"] });
    assert.equal((await server.request("tools/list")).result.tools.length, 6);
  });

  await t.test("and a call of one names the scope", async () => {
    github.inject(PROBE, granting("repo"));
    const { error } = await sandbox.raw({ env }).request("tools/call", { name: "get_teams" });
    assert.match(error.message, /The token lacks the scope read:org/);
  });

  await t.test("but none if GitHub does not tell them", async () => {
    for (const fault of [faults.reply(200, {}), faults.reply(401, { message: "Bad" })]) {
      github.inject(PROBE, fault);
      assert.deepEqual(await hiddenBy(sandbox.raw({ env })), []);
    }
  });

  await t.test("or is silent, which does not hold up the handshake", async () => {
    const stall = github.inject(PROBE, faults.stall());
    const server = sandbox.raw({ env });
    await stall.reached();
    assert.ok((await server.initialize()).result);
    assert.deepEqual(await hiddenBy(server), []);
    await server.stop();
    assert.match(server.stderr, /scopes are unknown, so no tool is hidden/);
  });

  await t.test("other tokens cost no request", async () => {
    github.requests.length = 0;
    assert.deepEqual(await hiddenBy(sandbox.raw()), []);
    assert.deepEqual(github.requests, []);
  });
});

test("list-scopes", async (t) => {
  const sandbox = await openSandbox(t);
  const run = (...args) =>
    sandbox.run(["list-scopes", "--tools=get_me,get_teams,push_files", ...args]);
  const { tools, ...rest } = JSON.parse((await run("-o", "json")).stdout);
  assert.deepEqual(tools[1], {
    name: "get_teams",
    toolset: "context",
    read_only: true,
    required_scopes: ["read:org"],
    accepted_scopes: ["admin:org", "read:org", "write:org"],
  });
  assert.deepEqual(rest, {
    unique_scopes: ["read:org", "repo"],
    scopes_by_tool: { get_me: [], get_teams: ["read:org"], push_files: ["repo"] },
    tools_by_scope: { "read:org": ["get_teams"], repo: ["push_files"] },
    enabled_toolsets: [],
    read_only: false,
  });
  assert.match(
    (await run()).stdout,
    /^context\n {2}get_me +reads +no scope\n.*push_files +writes +repo/s,
  );
  assert.equal(
    (await run("--output=summary", "--read-only")).stdout,
    "Scopes for these tools: read:org\n",
  );
  assert.match((await run("-o", "xml")).stderr, /must be text, json or summary/);
});
