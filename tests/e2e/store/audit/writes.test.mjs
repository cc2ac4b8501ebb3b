// Each write of a shell command is in the log once, with its outcome where the host tells it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { auditLog, GH_COMMENT, GH_MERGE, openWorld } from "../../enforce/approvals/support.mjs";

const FAILURE = { hook_event_name: "PostToolUseFailure", error: "Exit code 1" };

async function openLogged(t) {
  const world = await openWorld(t);
  const local = world.checkout(world.repo);
  local.run(["switch", "--quiet", "--create", "topic"]);
  world.sandbox.write("config/hubward/config.toml", '[rules]\ndeny-git-commit = "off"\n');
  const rows = async () => (await world.person("log")).stdout.trim().split("\n");
  /** The verdict and outcome of each row that the command adds. */
  const outcomes = async (command, { host, before, after }) => {
    const earlier = auditLog(world.sandbox).length > 0 ? (await rows()).length : 0;
    await world.hook(command, { host, cwd: local.path, input: before });
    await world.hook(command, { host, cwd: local.path, moment: "after", input: after });
    return (await rows()).slice(earlier).map((row) => row.split(/ +/)[3].replace("nudge", "allow"));
  };
  return { ...world, cwd: local.path, rows, outcomes };
}

test("each write of a command has a line, with its repository and ref", async (t) => {
  const { sandbox, hook, cwd, rows } = await openLogged(t);
  await hook("git status && gh pr list", { cwd });
  assert.deepEqual(auditLog(sandbox), []);

  const command = `git commit -m x && git push origin topic topic:copy && ${GH_COMMENT}`;
  assert.equal((await hook(command, { cwd })).decision, "allow");
  const branchOf = (ref) => ref?.replace("refs/heads/", "") ?? null;
  assert.deepEqual(
    auditLog(sandbox).map(({ effect, repository, ref }) => [effect, repository, branchOf(ref)]),
    [
      ["commit", "maintainer/widgets", "topic"],
      ["push", "maintainer/widgets", "topic"],
      ["push", "maintainer/widgets", "copy"],
      ["comment", "maintainer/widgets", null],
    ],
  );
  assert.match((await rows())[2], /maintainer\/widgets@(refs\/heads\/)?copy/);
});

test("an outcome is logged only where the host tells that of the write", async (t) => {
  const { outcomes, rows } = await openLogged(t);
  const background = { tool_input: { command: GH_COMMENT, run_in_background: true } };
  const geminiFails = { tool_response: { llmContent: "Output: no\nExit Code: 1" } };
  const copilotRuns = { toolResult: { textResultForLlm: "<command is still running>" } };
  for (const [expected, command, options] of [
    [["allow/done"], GH_COMMENT, { host: "claude" }],
    [
      ["allow/done", "allow/done"],
      `${GH_COMMENT} 2>&1 && git push origin topic`,
      { host: "claude" },
    ],
    [["allow/failed"], GH_COMMENT, { host: "claude", after: FAILURE }],
    [["allow"], `${GH_COMMENT} | tail -1`, { host: "claude" }],
    [["allow"], `${GH_COMMENT} || true`, { host: "claude" }],
    [["allow"], GH_COMMENT, { host: "claude", before: background, after: background }],
    [["allow/done"], GH_COMMENT, { host: "gemini" }],
    [["allow/failed"], GH_COMMENT, { host: "gemini", after: geminiFails }],
    [["allow/done"], GH_COMMENT, { host: "copilot" }],
    [["allow/unknown"], GH_COMMENT, { host: "copilot", after: copilotRuns }],
    [["allow"], GH_COMMENT, { host: "codex" }],
    [["allow"], GH_COMMENT, { host: "cursor" }],
  ]) {
    assert.deepEqual(await outcomes(command, options), expected, `${options.host}: ${command}`);
  }
  assert.doesNotMatch((await rows()).join("\n"), /snapshot=|closes=/);
});

test("a write that the person allows in the host's own prompt is logged once it has run", async (t) => {
  const { sandbox, outcomes, person } = await openLogged(t);
  assert.deepEqual(await outcomes(GH_MERGE, { host: "claude" }), [
    "ask/held",
    "-/done",
    "ask/done",
  ]);
  const { approver, effect } = auditLog(sandbox).at(-1);
  assert.deepEqual([approver, effect], ["host", "merge"]);
  await person("log", "--verify");
});

test("without a log, a push is refused and a commit is not", async (t) => {
  const { sandbox, hook, cwd } = await openLogged(t);
  const env = { XDG_STATE_HOME: sandbox.write("a-file", "") };
  for (const command of ["git push origin topic", GH_COMMENT]) {
    const { decision, reason } = await hook(command, { cwd, env });
    assert.equal(decision, "deny", command);
    assert.match(reason, /logged first.*a-file.*sandbox/s);
  }
  for (const command of ["git commit -m x", "cat README.md"]) {
    assert.equal((await hook(command, { cwd, env })).decision, "allow", command);
  }
});
