// The official server's flags and variables, and the tools that they select.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OFFICIAL, openSandbox } from "../../support/index.mjs";

const namesOf = (pick) =>
  Object.keys(OFFICIAL.tools)
    .filter((name) => pick(OFFICIAL.tools[name], name))
    .sort();
const DEFAULT = namesOf(() => true);
const READING = namesOf(({ readOnly }) => readOnly);

async function check(sandbox, cases) {
  for (const [words, env, expected, warning = /^$/] of cases) {
    const { code, stdout, stderr } = await sandbox.run(words.split(" "), {
      env,
      stdin: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n',
    });
    assert.equal(code, 0, stderr);
    const names = JSON.parse(stdout).result.tools.map(({ name }) => name);
    assert.deepEqual(names.sort(), expected, words);
    assert.match(stderr, warning, words);
  }
}

test("toolsets, tools, exclusions and read-only combine by the official rules", async (t) => {
  await check(await openSandbox(t), [
    ["stdio", {}, DEFAULT],
    ["stdio", { GITHUB_TOOLSETS: "", GITHUB_TOOLS: "" }, DEFAULT],
    ["stdio --tools get_me", {}, ["get_me"]],
    ["stdio --tools get_me --toolsets default", {}, DEFAULT],
    ["stdio --toolsets users", { GITHUB_TOOLS: " get_me, " }, ["get_me", "search_users"]],
    [
      "--tools=get_me stdio --tools list_tags",
      { GITHUB_TOOLS: "get_tag" },
      ["get_me", "list_tags"],
    ],
    ["stdio --tools get_me,get_tag --exclude_tools=get_me", {}, ["get_tag"]],
    ["stdio", { GITHUB_EXCLUDE_TOOLS: "get_me" }, namesOf((_, name) => name !== "get_me")],
    ["stdio --tools get_me,push_files --read-only", {}, ["get_me"]],
    ["--read_only stdio", {}, READING],
    ["stdio", { GITHUB_READ_ONLY: "T" }, READING],
    ["stdio --read_only=false", { GITHUB_READ_ONLY: "1" }, DEFAULT],
    ["stdio --toolsets=", {}, [], /no tools are enabled/],
  ]);
});

const FURTHER = { ...OFFICIAL.furtherTools, ...OFFICIAL.laterTools };
const further = (pick) => Object.keys(FURTHER).filter((name) => pick(FURTHER[name]));
const defaultsWith = (...names) => [...DEFAULT, ...names.flat()].sort();

test("toolsets, old names and feature flags select the further tools", async (t) => {
  const behind = (...features) => further(({ feature }) => features.includes(feature));
  const COMBINED = ["issue_write", "sub_issue_write"];
  const granular = defaultsWith(behind("issues_granular")).filter(
    (name) => !COMBINED.includes(name),
  );
  const repos = namesOf(({ toolset }) => toolset === "repos");
  await check(await openSandbox(t), [
    [
      "stdio --toolsets default,actions",
      {},
      defaultsWith(further(({ toolset }) => toolset === "actions")),
    ],
    ["stdio --toolsets labels", {}, ["get_label", "label_write", "list_label"]],
    ["stdio --tools get_me,run_workflow", {}, ["actions_run_trigger", "get_me"]],
    [
      "stdio --exclude-tools run_workflow",
      {},
      DEFAULT,
      /method of actions_run_trigger, which stays/,
    ],
    ["stdio --features issues_granular", {}, granular],
    ["stdio --insiders", {}, defaultsWith(behind("file_blame", "issue_dependencies"))],
    [
      "stdio --tools get_me,create_issue",
      {},
      ["get_me"],
      /create_issue .* --features issues_granular/,
    ],
    ["stdio --toolsets repos", {}, [...repos, "delete_repository"].sort()],
    ["stdio --tools delete_repository", {}, ["delete_repository"]],
  ]);
});

test("a name that does not fit gets a warning, and costs no tool", async (t) => {
  const sandbox = await openSandbox(t);
  await check(sandbox, [
    ["stdio --toolsets users,isues", {}, ["search_users"], /no toolset "isues"\. Did you mean/],
    ["stdio --tools get_me,ui_get", {}, ["get_me"], /ui_get .* --features remote_mcp_ui_apps/],
    ["stdio --exclude-tools push_file", {}, DEFAULT, /Did you mean push_files\?/],
    ["stdio --exclude-tools delete_repository,ui_get", {}, DEFAULT],
    ["stdio", { GITHUB_FEATURES: "csv_output,remote_mcp_ui_apps" }, defaultsWith("ui_get")],
    ["stdio --features no_such_feature", {}, DEFAULT],
    ["stdio", { GITHUB_DYNAMIC_TOOLSETS: "1" }, DEFAULT, /dynamic toolsets are gone/],
    ["stdio --content-window-size 100 --repo_access_cache_ttl=1h0.5m", {}, DEFAULT],
    ["stdio --lockdown-mode=false", { GITHUB_LOCKDOWN_MODE: "1" }, DEFAULT],
    [
      "stdio --oauth-client-id x",
      { GITHUB_PERSONAL_ACCESS_TOKEN: sandbox.token },
      DEFAULT,
      /OAuth/,
    ],
  ]);

  const server = sandbox.raw({ args: ["--exclude-tools", "get_me"] });
  const refusal = async (name) => (await server.request("tools/call", { name })).error.message;
  assert.match(await refusal("get_me"), /The user has excluded it/);
  assert.match(await refusal("list_workflows"), /a method of actions_list/);
  assert.match(await refusal("ui_get"), /needs --features remote_mcp_ui_apps/);
  assert.match(await refusal("delete_repository"), /if --tools names it/);
});

test("what cannot be honoured stops the start", async (t) => {
  const sandbox = await openSandbox(t);
  const cases = [
    ["--tools get_mee", {}, /no tool "get_mee"\. Did you mean get_me\?/],
    ["--oauth-scopes repo", {}, /client.id/],
    ["--app-id 1", { GITHUB_PERSONAL_ACCESS_TOKEN: sandbox.token }, /GitHub App/],
    ["--read-only", { GITHUB_APP_PRIVATE_KEY: "x" }, /GitHub App/],
    ["--content-window-size many", {}, /must be a whole number/],
    ...["5", "m", "5x", "-1s", "1.2.3s"].map((ttl) => [
      `--repo-access-cache-ttl=${ttl}`,
      {},
      /must be a duration/,
    ]),
  ];
  for (const [words, env, message] of cases) {
    const { code, stdout, stderr } = await sandbox.run(["stdio", ...words.split(" ")], { env });
    assert.deepEqual([code, stdout], [2, ""], words);
    assert.match(stderr, message);
  }
});

test("the shell guard knows a flag in either spelling, and works whatever stops the server", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write("config/hubward/config.toml", "[lockdown]\nenabled = true\n");
  const verdict = async (command) => (await sandbox.run(["check", command])).code;
  const refused = await verdict("hubward --exclude-tools x call get_me");
  assert.notEqual(refused, 0);
  assert.equal(await verdict("hubward --exclude_tools x call get_me"), refused);
  assert.equal(await verdict("hubward call get_me --gh_host=other.test"), refused);
  assert.equal(await verdict("hubward --read_only call get_me"), 0);
});
