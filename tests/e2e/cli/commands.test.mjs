import assert from "node:assert/strict";
import { test } from "node:test";
import { faults, openSandbox, openTracker, unwrap, waitFor } from "../support/index.mjs";

const COMMANDS = ["reference", "stdio", "tools", "list-scopes", "call"];

test("help and the version go to stdout, whatever the settings", async (t) => {
  const sandbox = await openSandbox(t);
  sandbox.write("config/hubward/config.toml", "not TOML");
  const cases = [
    [["--version"], /^hubward \d+\.\d+\.\d+\n$/],
    ...[[], ["help"], ["--help"], ["-h"]].map((args) => [args, RegExp(COMMANDS.join(" .*"), "s")]),
    ...COMMANDS.map((name) => [[name, "--help"], RegExp(`Usage: hubward ${name}`)]),
    [["help", "call"], /--json .* --repo VALUE .*\[GITHUB_REPO\]/s],
    [["reference", "tools"], /### github_get_issue.*`number` \| an integer from 1 \| required/s],
    [["reference", "settings"], /`tracker.max_issues_per_hour` \| `GITHUB_MAX_ISSUES_PER_HOUR`/],
  ];
  for (const [args, text] of cases) {
    const { code, stdout, stderr } = await sandbox.run(args);
    assert.deepEqual([code, stderr], [0, ""], args.join(" "));
    assert.match(stdout, text);
  }
});

test("wrong usage exits with 2, and says on stderr what is wrong", async (t) => {
  const { sandbox, github } = await openTracker(t);
  const cases = [
    [["tols"], /no command "tols"\. Did you mean tools\?/],
    [["help", "tols"], /no command "tols"/],
    [["--read-only"], /a command is missing/],
    [["tools", "--jsn"], /not expected: --jsn/],
    [["tools", "--repo"], /--repo/],
    [["tools", "--clone-path", "--read-only"], /--clone-path: its value is missing/],
    [["tools", "--read-only=maybe"], /--read-only must be true or false/],
    [["tools", "--repo", "widgets"], /"widgets" is not the name of a repository/],
    [["tools", sandbox.token], /not expected: \[REDACTED/],
    [["call"], /`hubward call` needs TOOL: a name from/],
    [["watch"], /needs VERB.*run, add, remove, list or schedule/],
    [
      ["call", "github_list_isues"],
      /Unknown tool: github_list_isues\. Did you mean github_list_issues\?/,
    ],
    [["call", "github_list_dir"], /Its toolset, checkout, is not selected/],
    [["call", "github_get_issue", "7"], /"7" is not of the form key=value/],
    [["call", "github_get_issue", "numbr=7"], /no argument "numbr"\. Did you mean number\?/],
    [["call", "github_get_issue", "--input", "-"], /--input must hold a JSON object/],
    [["reference", "rules"], /PAGE is one of tools, settings,/],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await sandbox.run(args);
    assert.deepEqual([code, stdout], [2, ""], stderr);
    assert.match(stderr, /^hubward: error: .*\n$/);
    assert.match(stderr, message);
  }
  assert.deepEqual(github.requests, []);
});

test("tools lists what an MCP client gets", async (t) => {
  const { sandbox } = await openTracker(t);
  const { tools } = (await sandbox.raw().request("tools/list")).result;
  assert.deepEqual(JSON.parse((await sandbox.run(["tools", "--json"])).stdout), tools);
  assert.match(
    (await sandbox.run(["tools"])).stdout,
    /^github_create_issue title= body= \[labels=\]\n {4}File an issue \(tracker, writes\)$/m,
  );
});

test("call prints the result as JSON, and notes on stderr", async (t) => {
  const { sandbox, repo } = await openTracker(t);
  repo.addIssue();
  repo.addIssue({ title: "A title", labels: ["\u001b[2J\u009b\u202e"] });
  const { code, stdout, stderr } = await sandbox.run(["call", "github_list_issues", "limit=1"]);
  assert.equal(code, 0);
  assert.match(stdout, /^[ -~]+\n$/);
  assert.equal(unwrap(JSON.parse(stdout).issues[0].labels[0]).text, "\u001b[2J\u009b\u202e");
  assert.equal(stderr, "hubward: There are more issues. For the rest, call again with offset=1.\n");
});

test("call takes arguments from words, a file and stdin", async (t) => {
  const { sandbox, repo } = await openTracker(t);
  const json = JSON.stringify({ title: "From JSON", body: "Two\nlines", labels: ["a"] });
  const cases = [
    [["title=7", "body=a=b, c", "labels=a,b", "labels=c"], "7", "a=b, c", ["a", "b", "c"]],
    [["title=--json", "body=[1]", 'labels=["a,b"]'], "--json", "[1]", ["a,b"]],
    [["--input", sandbox.write("issue.json", json)], "From JSON", "Two\nlines", ["a"]],
    [["--input", "-", "title=From a word"], "From a word", "Two\nlines", ["a"]],
  ];
  for (const [words, ...expected] of cases) {
    const options = { stdin: json, env: { HUBWARD_ISSUE_FOOTER: "" } };
    const { code, stderr } = await sandbox.run(["call", "github_create_issue", ...words], options);
    assert.equal(code, 0, stderr);
    const { title, body, labels } = repo.issues.at(-1);
    assert.deepEqual([title, body, labels], expected);
  }
});

test("a failed call prints the error object, and exits with 1, or 2 for its arguments", async (t) => {
  const { sandbox } = await openTracker(t);
  const cases = [
    [["github_get_issue", "number=7"], 1, /^GitHub 404/],
    [["github_create_issue", "title=A", `body=${sandbox.token}`], 1, /^body holds a secret/],
    [["github_get_issue", "number=seven"], 2, /^number must be an integer/],
  ];
  for (const [words, exit, error] of cases) {
    const { code, stdout } = await sandbox.run(["call", ...words]);
    assert.equal(code, exit);
    assert.match(JSON.parse(stdout).error, error);
  }
});

test("an interrupted write says that it may have happened", async (t) => {
  const { sandbox, github } = await openTracker(t);
  const stall = github.inject("issues/create", faults.stall({ applied: true }));
  const program = sandbox.start(["call", "github_create_issue", "title=A", "body=B"]);
  const request = await stall.reached();
  assert.equal((await program.kill("SIGINT")).code, 1);
  assert.match(JSON.parse(program.stdout).error, /^cancelled\. The change may have been made/);
  await waitFor("hubward to hang up", () => request.hungUp);
});
