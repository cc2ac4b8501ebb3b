// The commands that show and change what is in force, and that tell the day.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  comment,
  GH_COMMENT,
  GH_MERGE,
  openWorld,
  READ_PLAN,
  VAULT,
  WIDGETS,
} from "../enforce/approvals/support.mjs";
import { hookInput } from "../enforce/approvals/support.mjs";
import { dataOf, errorOf, hookBinary } from "../support/index.mjs";

const SETTINGS = "config/hubward/config.toml";
const settingsOf = (sandbox) => readFileSync(sandbox.path(SETTINGS), "utf8");

for (const [name, shape] of Object.entries({
  plain: (text) => text,
  "CRLF and a BOM": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
})) {
  test(`config and rules keep the comments and the spelling of a file that is ${name}`, async (t) => {
    const { sandbox, person } = await openWorld(t);
    const before =
      '# Mine.\n[Limits]\nWrites-Per-Hour = 10  # enough\n\n[rules]\n# Quiet.\nask_merge = "deny"\n';
    sandbox.write(SETTINGS, shape(before));
    await person("config", "limits.writes_per_hour", "20");
    await person("rules", "ask-merge", "ALLOW");
    assert.equal(settingsOf(sandbox), shape(before.replace("10", "20").replace("deny", "allow")));
    await person("config", "repos.write", "me/*, org/app");
    assert.equal((await person("config", "repos.write", "--json")).stdout, '["me/*","org/app"]\n');
    assert.match(
      (await person("config")).stdout,
      /^limits\.writes_per_hour = 20 {2}# .*config\.toml:3$/m,
    );
    assert.match(
      (await person("rules", "ask-merge")).stdout,
      /^ask-merge: allow\n.*Set by .*config\.toml:7/s,
    );
    await person("config", "repos.write", "--unset");
    await person("rules", "ask-merge", "default");
    assert.match((await person("rules")).stdout, /^ask-merge +ask +merge$/m);
    assert.match(settingsOf(sandbox), /# Mine\..*# enough.*# Quiet\./s);
  });
}

test("a bad name or value changes nothing, and says what is meant", async (t) => {
  const { sandbox } = await openWorld(t);
  sandbox.write(SETTINGS, "# Mine.\n");
  for (const [args, message] of [
    [["config", "core.teir", "strict"], /Did you mean core\.tier/],
    [["config", "core.tier", "lax"], /everyday, baseline/],
    [["config", "limits.writes_per_hour", "-1"], /writes_per_hour/],
    [["config", "github.host", "x", "--repository", "o/r"], /can differ by repository/],
    [["rules", "ask-merg", "allow"], /Did you mean ask-merge/],
    [["rules", "ask-merge", "maybe"], /off, allow/],
    [["rules", "ask-merge", "allow", "--repository", "no slash"], /no slash/],
    [["rules", "out-of-reach", "allow"], /only enforces other settings/],
  ]) {
    const { code, stderr } = await sandbox.run(args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
  assert.equal(settingsOf(sandbox), "# Mine.\n");
});

test("config shows no secret, and an agent can list but not change", async (t) => {
  const { sandbox, person, startHost } = await openWorld(t);
  await person("config", "watch.webhook_url", "https://hooks.test/T0/hidden");
  assert.doesNotMatch((await person("config", "--all")).stdout, /T0\/hidden/);
  const agent = startHost("codex");
  assert.equal((await agent.hubward("rules")).code, 0);
  for (const args of [
    ["rules", "ask-merge", "allow"],
    ["config", "core.tier", "everyday"],
    ["grants", "--all", "--for", "1h"],
  ])
    assert.match((await agent.hubward(...args)).stderr, /only the user may run this/);
  assert.doesNotMatch(settingsOf(sandbox), /ask-merge|everyday/);
});

test("grants are listed, extended and ended", async (t) => {
  const { person, hook, grants } = await openWorld(t);
  await person("approve", (await hook(GH_MERGE)).id, "--for", "1h", "--kind");
  const [{ id, expiry }] = await grants();
  assert.match((await person("grants")).stdout, new RegExp(`^${id} .*merges without --admin`));
  await person("grants", id, "--for", "3h");
  assert.ok((await grants())[0].expiry >= expiry + 2 * 3600);
  await person("grants", "--all", "--revoke");
  assert.deepEqual(await grants(), []);
});

test("repos.write allows writes there alone, and reads anywhere", async (t) => {
  const { sandbox, person, hook } = await openWorld(t);
  await person("config", "repos.write", "maintainer/vault");
  const session = await sandbox.connect();
  await dataOf(session.call("issue_read", { ...WIDGETS, method: "get", issue_number: 1 }));
  assert.match(await errorOf(session.call(...comment("No"))), /deny-read-only-repository/);
  await dataOf(session.call(...comment("Yes", VAULT)));
  assert.match((await hook(GH_COMMENT)).reason, /deny-read-only-repository/);
  assert.equal((await hook("gh issue view 1 -R maintainer/widgets")).decision, "allow");
});

test("a repository has rules and a tier of its own, and a narrower pattern wins", async (t) => {
  const { sandbox, person, hook, checkout, repo, vault } = await openWorld(t);
  await person("rules", "ask-start-workflow", "ask", "--repository", "maintainer/site.js");
  await person("rules", "ask-start-workflow", "allow", "--repository", "maintainer/*");
  await person("config", "core.tier", "strict", "--repository", "maintainer/vault");
  await person("config", "tools.read_only", "true", "--repository", "other/frozen");
  const verdict = async (command, cwd) =>
    JSON.parse((await sandbox.run(["check", "--json", command], { cwd })).stdout).decision;
  for (const [name, decision] of [
    ["maintainer/widgets", "allow"],
    ["Maintainer/Site.js", "ask"],
    ["other/one", "ask"],
    ["other/frozen", "deny"],
  ])
    assert.equal(await verdict(`gh workflow run ci.yml -R ${name}`), decision, name);
  assert.equal(await verdict('gh workflow run ci.yml -R "$ANY"'), "ask");
  assert.equal((await hook("git rebase main", { cwd: checkout(vault).path })).decision, "deny");
  assert.equal((await hook("git rebase main", { cwd: checkout(repo).path })).decision, "allow");
});

test("a project's file tightens, and never loosens", async (t) => {
  const { sandbox, hook, checkout, repo } = await openWorld(t);
  sandbox.write(
    SETTINGS,
    '[core]\ntier = "everyday"\n[rules]\nask-publish-release = "deny"\nask-approve = "allow"\n',
  );
  const cwd = checkout(repo).path;
  const file = join(cwd, ".hubward.toml");
  writeFileSync(
    file,
    `[core]\ntier = "baseline"\n[repos]\ndeny = ["maintainer/vault"]\n[credential]\ncommand = "touch ran"
[rules]\nask-merge = "allow"\nask-publish-release = "ask"\nask-start-workflow = "deny"\n`,
  );
  const verdict = async (command) => (await hook(command, { cwd, host: "claude" })).decision;
  for (const [command, decision] of [
    ["git commit -m x", "deny"],
    ["gh run rerun 1 --failed", "deny"],
    ["gh issue list -R maintainer/vault", "deny"],
    ["gh pr merge 1", "ask"],
    ["gh release create v1", "deny"],
    ["gh pr review 1 --approve", "allow"],
    ["rm .hubward.toml", "deny"],
  ])
    assert.equal(await verdict(command), decision, command);
  assert.equal((await hook("git commit -m x")).decision, "allow");
  const { stderr } = await sandbox.run(["validate"], { cwd });
  assert.match(stderr, /\.hubward\.toml:6 has no effect.*\.hubward\.toml:8 has no effect/s);
  const session = await sandbox.connect({ cwd });
  assert.match(await errorOf(session.call(...READ_PLAN)), /blocked/);
});

test("status says what is protected, and what runs", async (t) => {
  const { sandbox, person, startHost } = await openWorld(t);
  sandbox.write("home/.codex/config.toml", "");
  await person("setup", "--host", "claude");
  const agent = startHost("codex");
  await agent.run(["true"]);
  const { stdout } = await person("status");
  assert.match(stdout, /^Tier +everyday, with 0 changed rules and 0 grants$/m);
  assert.match(stdout, /Claude Code has the hook and the tools/);
  assert.match(stdout, /Codex has NO hook/);
  assert.ok(stdout.includes(`${agent.shown} (unprotected) in `), stdout);
  assert.match(stdout, /^Waiting +nothing$/m);
});

test("the summary tells the day by repository, with links, and so does the log", async (t) => {
  const { sandbox, github, repo, person, hook, checkout } = await openWorld(t);
  const session = await sandbox.connect();
  await dataOf(session.call("issue_write", { ...WIDGETS, method: "create", title: "It crashes" }));
  await dataOf(
    session.call("issue_write", {
      ...WIDGETS,
      method: "update",
      issue_number: 2,
      title: "It hangs",
    }),
  );
  for (const body of ["One", "Two"])
    await dataOf(session.call(...comment(body, { issue_number: 2 })));
  const cwd = checkout(repo).path;
  const home = `${github.origin}/maintainer/widgets`;
  for (const [command, stdout] of [
    ["git push origin HEAD:fix", ""],
    ["gh pr create --head fix --fill", `${home}/pull/3\n`],
  ]) {
    await hook(command, { cwd, host: "claude" });
    const stdin = hookInput("claude", command, cwd, "after", { tool_response: { stdout } });
    await sandbox.run(["--host", "claude"], { binary: hookBinary(), stdin });
  }
  await hook("git push --force origin fix", { cwd });

  const { stdout } = await person("log", "--summary");
  assert.deepEqual(stdout.split("\n").slice(0, 5), [
    "maintainer/widgets",
    `  branch       fix: pushed  ${home}/tree/fix`,
    `  pull request #3: opened  ${home}/pull/3`,
    `  issue        #2 "It hangs": opened, edited, commented ×2  ${home}/issues/2`,
    "  refused      git push --force origin fix: deny-git-push-force",
  ]);
  const log = (await person("log")).stdout;
  assert.ok(
    log.includes(
      `issue_number=2 with title"  maintainer/widgets  title="It hangs"  ${home}/issues/2`,
    ),
    log,
  );

  const undone = await sandbox.run(["undo", "--since", "1h"]);
  assert.match(
    undone.stdout,
    /git push origin HEAD:fix\n {2}Not undone: .* only within `hubward run`/,
  );
});

test("check says what a private read changes, and where the settings are", async (t) => {
  const { sandbox, startHost, hook } = await openWorld(t);
  const agent = startHost("codex");
  await agent.hubward(
    "call",
    "issue_read",
    "owner=maintainer",
    "repo=vault",
    "method=get",
    "issue_number=1",
  );
  const check = async (command) => (await sandbox.run(["check", command])).stdout;
  assert.ok(
    (await check(GH_COMMENT)).includes(
      `${agent.shown} has read maintainer/vault, so it would get ask from the rule ask-leak`,
    ),
  );
  assert.ok((await check(GH_MERGE)).includes(`under [rules] in ${sandbox.path(SETTINGS)}`));
  assert.match(
    await check("hubward call merge_pull_request"),
    /The rules then judge the tool's call/,
  );
  assert.match((await hook("env | sort")).reason, /denies `env`/);
});

test("the summary names rewrites, deletions, re-runs and answers for what they are", async (t) => {
  const { sandbox, repo, person, hook, checkout } = await openWorld(t);
  await person("rules", "deny-git-push-delete", "allow");
  await person("rules", "ask-start-workflow", "allow");
  const cwd = checkout(repo).path;
  for (const command of [
    "git push origin HEAD:fix",
    "git push --force-with-lease origin HEAD:fix",
    "git push origin --delete fix",
    "gh run rerun 51 --failed",
    "gh issue close 1",
  ])
    await hook(command, { cwd });
  await person("reject", (await hook(GH_MERGE)).id);
  const { stdout } = await sandbox.run(["log", "--summary"]);
  assert.match(stdout, /^ {2}branch +fix: pushed, rewritten, deleted$/m);
  assert.match(stdout, /^ {2}issue +#1: closed /m);
  assert.match(stdout, /^ {2}other +gh run rerun 51 --failed: start workflow$/m);
  assert.match(stdout, /^ {2}held +gh pr merge .*: ask-merge, then rejected/m);
});

test("status and config show what differs by repository", async (t) => {
  const { person } = await openWorld(t);
  await person("config", "core.tier", "strict", "--repository", "o/r");
  await person("rules", "ask-merge", "allow", "--repository", "o/r");
  assert.match((await person("status")).stdout, /in o\/r: the tier strict, ask-merge = allow/);
  assert.match((await person("config")).stdout, /^repo\."o\/r"\.rules\.ask-merge = "allow"$/m);
  assert.match((await person("config", "core.tier")).stdout, /Except +strict in o\/r/);
});
