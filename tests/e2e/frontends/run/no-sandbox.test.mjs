// What `hubward run --no-sandbox` adds to the gateway: the program's process and environment, and
// one session for the hook, the wrapper, the tools and the gateway.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { addPull } from "../../../fake_github/pull-model.mjs";
import {
  asWords,
  comment,
  GH_MERGE,
  hookInput,
  MERGE,
  PLAN,
  READ_PLAN,
  readHook,
  startHost,
} from "../../enforce/approvals/support.mjs";
import { hookBinary, hubwardBinary } from "../../support/environment.mjs";
import { isRunning, MODERN_META, waitFor } from "../../support/index.mjs";
import { commit, variablesFor } from "../gateway/scripts.mjs";
import { API, openWorld } from "../gateway/world.mjs";

const RUN = ["run", "--no-sandbox", "--"];
const WAIT_FOR_INPUT = "echo ready $$; while read -r line; do :; done";
const untilReady = (program) => waitFor("the program", () => /ready (\d+)/.exec(program.stdout));

/** maintainer/widgets has a pull request, and the private maintainer/vault has the plan. */
async function open(t) {
  const world = await openWorld(t);
  const { sandbox, github, repo } = world;
  Object.assign(sandbox.env, variablesFor(repo), { HUBWARD: hubwardBinary() });
  repo.git.commit({ "new.txt": "New\n" }, { branch: "topic" });
  const vault = github.addRepo("maintainer/vault", { private: true, files: null });
  vault.addIssue().addComment({ body: PLAN });
  return { ...world, pull: addPull(repo, { head: "topic" }) };
}

/** An agent within `hubward run`. */
function startAgent(sandbox, name) {
  const host = startHost(sandbox, name, [hubwardBinary(), ...RUN]);
  return {
    ...host,
    shell: (command) => host.run(["bash", "-ec", command]),
    hook: async (command) =>
      readHook(
        await host.run([hookBinary(), "--host", name], hookInput(name, command, sandbox.cwd)),
      ),
  };
}

function assertExit({ code, stdout, stderr }, expected, pattern = /^/) {
  assert.equal(code, expected, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

test("the streams, the arguments and the exit code are the program's", async (t) => {
  const { sandbox, inside } = await openWorld(t);
  const script = 'cat; printf "[%s]" "$@"; echo "$HUBWARD_SESSION" >&2; exit 42';
  const { code, stdout, stderr } = await sandbox.run(
    [...RUN, "sh", "-c", script, "sh", "--help", "", "a b"],
    { stdin: "input" },
  );
  assert.deepEqual([code, stdout], [42, "input[--help][][a b]"]);
  assert.match(stderr, /^\/\S+\n$/);
  assert.equal(existsSync(stderr.trim()), false, "the session's folder is left behind");

  assert.equal((await inside("kill -USR2 $$")).signal, "SIGUSR2");
  assertExit(await sandbox.run([...RUN, "no-such-program"]), 127, /no-such-program/);
  assertExit(await sandbox.run([...RUN, sandbox.write("plain.txt", "")]), 126, /plain\.txt/);
  assertExit(await sandbox.run(RUN), 2, /needs a program/);
});

test("signals reach the program, which does not outlive hubward", async (t) => {
  const { startInside } = await openWorld(t);
  for (const name of ["HUP", "INT", "TERM", "USR1"]) {
    const program = startInside(`trap 'echo got ${name}; exit 7' ${name}; ${WAIT_FOR_INPUT}`);
    await untilReady(program);
    assert.equal((await program.kill(`SIG${name}`)).code, 7);
    assert.match(program.stdout, new RegExp(`got ${name}\n$`));
  }
  const program = startInside("echo ready $$; exec sleep 60");
  const [, pid] = await untilReady(program);
  await program.kill();
  await waitFor("the program to end", () => !isRunning(Number(pid)));
});

test("the terminal is the program's, and Ctrl-C leaves the gateway running", async (t) => {
  const { sandbox } = await open(t);
  const script = sandbox.write(
    "program.sh",
    `trap 'echo interrupted' INT; stty size; echo ready $$
    until read -r line </dev/tty; do :; done
    echo "$line is $(gh api user -q .login)"; exit 3`,
  );
  const command = `stty rows 20 cols 60; exec "$HUBWARD" ${RUN.join(" ")} sh '${script}'`;
  const program = sandbox.start(["-qec", command, "/dev/null"], { binary: "script" });
  await untilReady(program);
  program.child.stdin.write("\x03");
  await waitFor("the interruption", () => program.stdout.includes("interrupted"));
  program.child.stdin.write("this\n");
  assert.equal((await program.exited()).code, 3, program.stdout);
  assert.match(program.stdout, /^20 60\r\n.*this is agent/s);
  assert.equal(program.stdout.match(/interrupted/g).length, 1);
});

test("each variable that held a token holds a placeholder, or is gone", async (t) => {
  const { sandbox, succeeds } = await open(t);
  const [other, forWrites] = [sandbox.watchedToken(), sandbox.watchedToken()];
  const env = {
    GITHUB_PERSONAL_ACCESS_TOKEN: sandbox.token,
    HUBWARD_WRITE_TOKEN: forWrites,
    HOMEBREW_GITHUB_API_TOKEN: other,
    MIRROR: `https://me:${sandbox.token}@ghes.test/a.git`,
    EDITOR: "vi",
  };
  const output = await succeeds("env -0", { env });
  for (const token of [sandbox.token, other, forWrites]) assert.ok(!output.includes(token));
  const seen = Object.fromEntries(output.split("\0").map((entry) => entry.split(/=(.*)/s, 2)));
  const expected = {
    GH_TOKEN: "hubward",
    GITHUB_TOKEN: "hubward",
    GH_ENTERPRISE_TOKEN: "hubward",
    GITHUB_PERSONAL_ACCESS_TOKEN: "hubward",
    HUBWARD_WRITE_TOKEN: undefined,
    HOMEBREW_GITHUB_API_TOKEN: "hubward",
    MIRROR: "https://me:hubward@ghes.test/a.git",
    EDITOR: "vi",
  };
  for (const [name, value] of Object.entries(expected)) assert.equal(seen[name], value, name);
});

test("ssh remotes, ssh's aliases and git's own rewrites lead to the gateway", async (t) => {
  const { sandbox, repo, succeeds, outcomesOf } = await open(t);
  sandbox.write("home/.ssh/config", "Host work\n  HostName ghes.test\n  User git\n");
  sandbox.write(
    "home/.gitconfig",
    `[url "git@ghes.test:"]\npushInsteadOf = https://ghes.test/\ninsteadOf = hub:\n`,
  );
  const remotes = [
    "git@ghes.test:$REPO.git",
    "ssh://git@ssh.ghes.test:443/$REPO",
    "work:$REPO",
    "hub:$REPO",
    "$REMOTE",
  ];
  const pushes = remotes.map((remote, n) => `git push "${remote}" HEAD:refs/heads/by-${n}`);
  const output = await succeeds(
    `git clone -q "work:$REPO" .; ${pushes.join("; ")}
    git ls-remote --get-url git@elsewhere.test:a/b`,
    { env: { GIT_SSH_COMMAND: "false" } },
  );
  assert.equal(output, "git@elsewhere.test:a/b\n");
  for (const n of remotes.keys()) assert.equal(repo.git.head(`by-${n}`), repo.git.head());
  assert.deepEqual(await outcomesOf("push"), Array(remotes.length).fill("done"));
});

test("a push that was approved at the hook passes the gateway, once", async (t) => {
  const { sandbox, repo, answer, waiting } = await open(t);
  const agent = startAgent(sandbox, "codex");
  assertExit(await agent.shell(`git clone -q "$REMOTE" .; ${commit("a")}`), 0);
  const push = "git push origin main";
  assert.match((await agent.hook(push)).reason, /ask-write-default-branch/);
  await answer();
  assert.equal((await agent.hook(push)).decision, "allow");
  assertExit(await agent.shell(push), 0);
  assert.equal(repo.git.run(["show", "main:a"]), "new");
  assert.deepEqual(await waiting(), []);

  assertExit(await agent.shell(`${commit("b")}; ${push}`), 1, /ask-write-default-branch/);
});

test("a merge that the agent's own prompt covers passes the gateway", async (t) => {
  const { sandbox, repo, pull, auditLines } = await open(t);
  const agent = startAgent(sandbox, "claude");
  assert.equal((await agent.hook(GH_MERGE)).decision, "ask");
  assertExit(await agent.shell(GH_MERGE), 0);
  assert.equal(pull.merge.sha, repo.git.head());
  const sent = auditLines().find(({ tool, effect }) => tool === "gateway" && effect === "merge");
  assert.equal(sent.approver, "host");
});

test("the agent's next command ends an approval that it has not used", async (t) => {
  const { sandbox, pull } = await open(t);
  const agent = startAgent(sandbox, "claude");
  assert.equal((await agent.hook(GH_MERGE)).decision, "ask");
  assert.equal((await agent.hook("make ship")).decision, "allow");
  assertExit(await agent.shell(GH_MERGE), 1, /ask-merge/);
  assert.ok(!pull.merge);
});

for (const [name, args] of Object.entries({
  "the wrapper": GH_MERGE.split(" "),
  "a tool": asWords(MERGE),
})) {
  test(`a merge that was approved for ${name} is not asked about again`, async (t) => {
    const { sandbox, repo, pull, answer, waiting } = await open(t);
    const agent = startAgent(sandbox, "codex");
    assertExit(await agent.hubward(...args), 3, /hubward approve/);
    await answer();
    assertExit(await agent.hubward(...args), 0);
    assert.equal(pull.merge.sha, repo.git.head());
    assert.deepEqual(await waiting(), []);
  });
}

test("tools and the gateway know what the other has read, within one session", async (t) => {
  const { pull, fails, succeeds } = await open(t);
  const readByTool = `"$HUBWARD" ${asWords(READ_PLAN).join(" ")}`;
  const readByCurl = `curl -fsS ${API}/repos/maintainer/vault/issues/1/comments`;
  const writeByTool = `"$HUBWARD" ${asWords(comment("Thanks")).join(" ")}`;
  const writeByGh = "gh pr comment 1 --body Thanks";
  for (const script of [`${readByTool}; ${writeByGh}`, `${readByCurl}; ${writeByTool}`]) {
    const output = await fails(script);
    assert.ok(output.includes(PLAN), output);
    assert.match(output, /ask-leak/);
  }
  assert.equal(pull.issue.comments.length, 0);
  await succeeds(`${writeByGh}; ${writeByTool}`);
  assert.equal(pull.issue.comments.length, 2);
});

test("an MCP server that the program starts has the session's token", async (t) => {
  const { sandbox } = await open(t);
  const params = { name: "get_me", arguments: {}, _meta: MODERN_META };
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const { code, stdout } = await startAgent(sandbox, "codex").run(
    [hubwardBinary(), "stdio"],
    `${request}\n`,
  );
  assert.equal(code, 0);
  assert.match(JSON.parse(stdout).result.content[0].text, /"login":"agent"/);
});

test("a command within the session may narrow its settings, and not loosen them", async (t) => {
  const { github, pull, inside } = await open(t);
  const flags = ["--deny-repos", "maintainer/vault"];
  const read = asWords(READ_PLAN).join(" ");
  const write = asWords(comment("Thanks")).join(" ");
  for (const [script, pattern] of [
    [`"$HUBWARD" ${read} --deny-repos other/one`, /--deny-repos cannot differ/],
    [`HUBWARD_DENY_REPOS=other/one "$HUBWARD" ${read}`, /HUBWARD_DENY_REPOS cannot differ/],
    [`GITHUB_HOST=https://other.test "$HUBWARD" call get_me`, /GITHUB_HOST cannot differ/],
    [`env -u HUBWARD_DENY_REPOS "$HUBWARD" ${read}`, /maintainer\/vault/],
    [`"$HUBWARD" ${write} --read-only`, /add_issue_comment/],
    [`"$HUBWARD" ${RUN.join(" ")} true`, /within `hubward run` already/],
  ]) {
    const { code, stdout, stderr } = await inside(script, { flags });
    assert.notEqual(code, 0, script);
    assert.match(stdout + stderr, pattern);
  }
  assert.ok(github.requests.every(({ path }) => !path.includes("vault")));
  assert.equal(pull.issue.comments.length, 0);

  assertExit(await inside(`"$HUBWARD" ${write} --toolsets issues`, { flags }), 0);
  assert.equal(pull.issue.comments[0].body, "Thanks");
});
