// The program as it is installed, and with other streams than pipes.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { hubwardBinary } from "../support/environment.mjs";
import { openSandbox } from "../support/index.mjs";

/** A sandbox that starts `binary` in hubward's place, and finds a copy of hubward on its PATH. */
async function installed(t, binary) {
  const sandbox = await openSandbox(t, { binary });
  copyFileSync(hubwardBinary(), sandbox.path("shims/hubward"));
  const github = await sandbox.startGitHub();
  const repo = github.addRepo("maintainer/widgets");
  sandbox.env.GITHUB_REPO = repo.fullName;
  return { sandbox, repo };
}

test("a copy of the binary works by itself, outside the checkout", async (t) => {
  const { sandbox } = await installed(t, "hubward");
  const calls = [
    [["github_search_code", "query=Fixture"], "match_count"],
    [["github_create_issue", "title=A", "body=B"], "number"],
  ];
  for (const [words, field] of calls) {
    assert.equal(JSON.parse((await sandbox.run(["call", ...words])).stdout)[field], 1);
  }
});

test("a result that cannot be written is a failure, and goes into no other file", async (t) => {
  const { sandbox } = await installed(t, "sh");
  for (const stream of [">&-", "<&- >&-", "1</dev/null"]) {
    const { code, stderr } = await sandbox.run(["-c", `hubward call github_list_issues ${stream}`]);
    assert.deepEqual([code, stderr], [1, "hubward: error: cannot write to stdout\n"], stream);
  }
});

test("a terminal gets text to read unless --json is given, and colour unless NO_COLOR", async (t) => {
  const { sandbox, repo } = await installed(t, "script");
  repo.addIssue({ title: "A title", labels: ["bug", "Red\u001b[31m"] });
  const onTerminal = async (command, env) => {
    const words = process.platform === "linux" ? ["-c", command] : ["sh", "-c", command];
    await sandbox.start(["-q", sandbox.path("screen"), ...words], { env }).exited();
    return readFileSync(sandbox.path("screen"), "utf8").replaceAll("\r", "");
  };

  const readable = await onTerminal("hubward call github_get_issue number=1");
  assert.match(readable, /^number: 1\ntitle:\n {2}<UNTRUSTED.*\n {2}A title\n/m);
  assert.match(readable, /^ +Red\\u001b\[31m$/m);
  assert.match(readable, /^labels:\n {2}- bug$/m);
  assert.match(await onTerminal("hubward call github_get_issue number=1 --json"), /^{"number":1,/m);

  assert.ok((await onTerminal("hubward tools")).includes("\u001b[1mgithub_get_issue"));
  assert.match(await onTerminal("hubward tools", { NO_COLOR: "1" }), /^github_get_issue number=/m);
});
