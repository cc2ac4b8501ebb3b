// The tier `everyday`: routine work passes, once GitHub has confirmed that it is routine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addPull } from "../../fake_github/pull-model.mjs";
import { addRelease } from "../../fake_github/routes/releases.mjs";
import { commit } from "../frontends/gateway/scripts.mjs";
import { openProject } from "../frontends/sandbox/world.mjs";
import { hookBinary, unwatchedToken } from "../support/index.mjs";
import { hookInput, openWorld, readHook } from "./approvals/support.mjs";

async function openClone(t, tier = "everyday") {
  const world = await openWorld(t);
  const { sandbox, github, repo } = world;
  sandbox.env.HUBWARD_TIER = tier;
  sandbox.write("home/.gitconfig", "[user]\nname = maintainer\nemail = maintainer@example.com\n");
  const git = (...args) =>
    execFileSync("git", args, { cwd: sandbox.cwd, env: sandbox.env, encoding: "utf8" }).trim();
  git("clone", "-q", repo.git.path, ".");
  git("remote", "set-url", "origin", github.cloneUrl(repo));
  /** Pushes HEAD behind hubward's back, as a command that the hook has allowed would. */
  const push = (branch) => {
    git("push", "-qf", repo.git.path, `HEAD:refs/heads/${branch}`);
    git("update-ref", `refs/remotes/origin/${branch}`, "HEAD");
  };
  const decision = async (command, options) =>
    (await world.hook(command, { host: "claude", ...options })).decision;
  return { ...world, git, push, decision };
}

const API = "gh api repos/maintainer/widgets";
const VERDICTS = [
  ["git commit --allow-empty -m x", "allow", "deny"],
  [`${API}/issues/1/labels/bug -X DELETE`, "allow", "deny"],
  [`${API}/pulls/1/requested_reviewers -X DELETE`, "allow", "deny"],
  ["git remote remove origin", "allow", "deny"],
  ["gh run rerun 3 --failed", "allow", "ask"],
  [`${API}/actions/runs/3/rerun-failed-jobs -X POST`, "allow", "ask"],
  ["gh run rerun 3", "ask", "ask"],
  ["gh run rerun 3 --failed=false", "ask", "ask"],
  [`${API}/actions/runs/3/rerun -f failed=true`, "ask", "ask"],
  ["gh workflow run ci.yml", "ask", "ask"],
  ["git push --force origin main", "ask", "deny"],
  ["git push origin :refs/tags/v1", "ask", "deny"],
  ["gh release delete v1", "ask", "deny"],
  [`${API}/issues/comments/1 -X DELETE`, "ask", "deny"],
  [`${API}/anything/new -X DELETE`, "ask", "deny"],
  ["gh secret delete KEY", "ask", "deny"],
  ["gh repo archive --yes", "ask", "deny"],
  ["git push origin main", "ask", "ask"],
  ["gh pr merge 1", "ask", "ask"],
  ["gh repo delete --yes", "deny", "deny"],
  [`${API} -X DELETE`, "deny", "deny"],
  ["gh repo edit --visibility public", "deny", "deny"],
  ["git push --mirror", "deny", "deny"],
  ["git push --prune origin", "deny", "deny"],
  ["gh auth token", "deny", "deny"],
  ["GH_TOKEN=$(gh auth token) npx release", "ask", "ask"],
  ["GH_TOKEN=$(gh auth token) printenv GH_TOKEN", "deny", "deny"],
  ["$PYTHON -m pytest", "allow", "allow"],
  ["PYTHON=$(cat command); $PYTHON main", "ask", "ask"],
  ["hubward rules", "allow", "allow"],
  ["hubward wait 12345678 --timeout 1m", "allow", "allow"],
  ["hubward rules ask-merge allow", "deny", "deny"],
  ["hubward config core.tier --unset", "deny", "deny"],
  ["hubward grants --all --for=9999h", "deny", "deny"],
];

test("each act has its verdict in both tiers", async (t) => {
  const { sandbox } = await openClone(t);
  const stdin = VERDICTS.map(([command]) => JSON.stringify({ command })).join("\n");
  for (const [column, tier] of ["everyday", "baseline"].entries()) {
    const { stdout } = await sandbox.run(["check", "--batch", "--tier", tier], { stdin });
    assert.deepEqual(
      stdout
        .trim()
        .split("\n")
        .map((line, row) => [VERDICTS[row][0], JSON.parse(line).decision]),
      VERDICTS.map((row) => [row[0], row[column + 1]]),
      tier,
    );
  }
});

test("a user's own rules apply in everyday too", async (t) => {
  const { sandbox, decision } = await openClone(t);
  const rule =
    "{ id: no, trigger: pre_shell_exec, match: { shell_segments: [{ program: nope }] }, action: deny }";
  sandbox.write("config/hubward/rules.d/mine.yaml", `rules: [${rule}]`);
  assert.equal(await decision("nope"), "deny");
});

test("a commit is scanned for secrets, with what the same command stages", async (t) => {
  const { sandbox, hook, git } = await openClone(t);
  writeFileSync(join(sandbox.cwd, "settings.txt"), `name\nkey ${unwatchedToken()}\n`);
  const { decision, reason } = await hook("git add -A && git commit -m Configure");
  assert.equal(decision, "deny");
  assert.match(reason, /deny-send-secret.*would commit settings\.txt:2/);
  assert.equal((await hook("git commit --allow-empty -m Unrelated")).decision, "allow");
  assert.equal(git("status", "--short"), "?? settings.txt");
});

test("a push is held if its commit takes files that an earlier program may write", async (t) => {
  const { decision, git } = await openClone(t);
  git("switch", "-qc", "work");
  const rest = "git add . && git commit --allow-empty -m x && git push origin work";
  assert.equal(await decision(`python3 generate.py && ${rest}`), "ask");
  assert.equal(await decision(`ls && ${rest}`), "allow");
});

test("a forced push passes while it drops only the user's own commits", async (t) => {
  const { decision, git, push, repo } = await openClone(t);
  git("switch", "-qc", "work");
  git("commit", "-q", "--allow-empty", "-m", "Mine");
  push("work");
  git("commit", "-q", "--allow-empty", "--amend", "-m", "Better");
  for (const command of [
    "git push -f origin work",
    "git push origin +work",
    "git fetch && git push --force-with-lease origin work",
  ])
    assert.equal(await decision(command), "allow", command);
  repo.git.commit({ "theirs.txt": "unseen\n" }, { branch: "work" });
  for (const command of [
    "git push -f origin work",
    "git fetch && git push --force-with-lease origin work",
  ])
    assert.equal(await decision(command), "ask", command);
});

test("a side branch can be deleted if it is merged, or if this agent created it", async (t) => {
  const { decision, git, push, repo, pull, sandbox, startHost } = await openClone(t);
  for (const branch of ["merged", "base", "tagged", "protected"]) push(branch);
  repo.protectedBranches = ["protected"];
  repo.git.run(["tag", "tagged", "main"]);
  addPull(repo, { head: "topic-1", base: "base" });
  assert.equal(await decision("git push origin --delete merged"), "allow");
  assert.equal(
    await decision("gh api -X DELETE repos/maintainer/widgets/git/refs/heads/merged"),
    "allow",
  );
  for (const kept of ["main", "base", "tagged", "protected", "topic-1"])
    assert.equal(await decision(`git push origin :${kept}`), "ask", kept);
  assert.equal(await decision(`gh pr close ${pull.issue.number} --delete-branch`), "ask");

  git("switch", "-qc", "mine");
  git("commit", "-q", "--allow-empty", "-m", "Mine");
  assert.equal(await decision("git push origin mine"), "allow");
  push("mine");
  const input = hookInput("claude", "git push origin -d mine", sandbox.cwd, "before", {
    session_id: "two",
  });
  assert.equal(
    readHook(await startHost("claude").run([hookBinary(), "--host", "claude"], input)).decision,
    "ask",
  );
  assert.equal(await decision("git push origin -d mine"), "allow");
  repo.git.commit({ "theirs.txt": "work\n" }, { branch: "mine" });
  assert.equal(await decision("git push origin -d mine"), "ask");
});

test("a file goes to a draft release without a question, and to no other", async (t) => {
  const { decision, repo } = await openClone(t);
  addRelease(repo, { tag: "v1" });
  addRelease(repo, { tag: "v2", draft: true });
  assert.equal(await decision("gh release upload v2 a.txt"), "allow");
  assert.equal(await decision("gh release upload v1 a.txt"), "ask");
});

test("if GitHub cannot be asked, nothing counts as routine", async (t) => {
  const { decision, push } = await openClone(t);
  push("merged");
  assert.equal(
    await decision("git push origin -d merged", { env: { GITHUB_TOKEN: "made-up-and-unknown" } }),
    "ask",
  );
});

test("behind the gateway, an agent cleans up its own branches and no others", async (t) => {
  const { sandbox, succeeds, fails, repo } = await openProject(t);
  sandbox.env.HUBWARD_TIER = "everyday";
  await succeeds(`git switch -qc squashed; ${commit("a")}; git push -qu origin squashed; gh pr create -t Work -b Done
    git switch -qc scrap; ${commit("b")}; git push -q origin scrap
    git commit -q --amend -m Again; git push -qf origin scrap; git push -q origin -d scrap`);
  assert.match(await fails("git push origin -d squashed"), /hubward approve/);
  sandbox.allow("ask-merge");
  await succeeds("gh pr merge 1 --squash; git push -q origin -d squashed");
  assert.equal(repo.git.run(["branch", "--format=%(refname:short)"]).trim(), "main");
});

test("nudges about committing appear only while commits are denied", async (t) => {
  const { sandbox } = await openClone(t, "baseline");
  const verdict = async () =>
    JSON.parse((await sandbox.run(["check", "--json", "git add ."])).stdout).rule;
  assert.equal(await verdict(), "warn-git-add");
  sandbox.allow("deny-git-commit");
  assert.equal(await verdict(), null);
});

test("a refused commit names the call that would make it", async (t) => {
  const { sandbox, hook, git } = await openClone(t, "baseline");
  git("worktree", "add", "-q", "../other");
  const other = sandbox.path("other");
  writeFileSync(join(other, "new.txt"), "work\n");
  writeFileSync(join(sandbox.cwd, "staged.txt"), "not this\n");
  git("add", "staged.txt");
  const { reason } = await hook(`git add new.txt && git commit -m 'Say "hi"' -m Why -s`, {
    cwd: other,
  });
  assert.match(reason, /Nothing in this command has run/);
  const args = JSON.parse(/call it with (\{.*\})\./.exec(reason)[1]);
  assert.deepEqual(args, {
    directory: other,
    message: 'Say "hi"\n\nWhy',
    paths: ["new.txt"],
    sign_off: true,
  });

  const client = await sandbox.connect({ args: ["--toolsets", "workspace"] });
  const vague = await client.call("git_commit", { message: "Somewhere" });
  assert.match(vague.data.error, /you may be working in .*other, so nothing was committed/);
  assert.equal((await client.call("git_commit", args)).data.branch, "other");
  assert.equal(git("status", "--short"), "A  staged.txt");
});
