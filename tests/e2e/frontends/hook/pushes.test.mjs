// Pushes, through the hook. Nothing is sent: the remote's refs are written by hand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { test } from "node:test";
import { openHook } from "./support.mjs";

const TOKEN = `ghp_${"Qz7mK2xV9bLw4Rt8".repeat(3).slice(0, 36)}`;

/** A clone of o/r on the branch `topic`. */
async function openClone(t) {
  const hook = await openHook(t, "claude");
  const { cwd, env } = hook.sandbox;
  const sh = (script) => execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8" }).trim();
  sh(`git init -q -b main . && git config user.name Me && git config user.email me@example.test
      git commit -q --allow-empty -m Start && git remote add origin "$GITHUB_HOST/o/r"
      git update-ref refs/remotes/origin/main HEAD && git remote set-head origin main
      git switch -qc topic`);
  const { before, ask } = hook.host;
  return {
    ...hook,
    sh,
    asks: (command, pattern) => hook.gives(ask, before(command), pattern),
    denies: (command, pattern) => hook.denies(before(command), pattern),
    passes: (command) => hook.passes(before(command)),
    settings: (text) => hook.sandbox.write("config/hubward/config.toml", text),
  };
}

test("the default branch, a tag and a workflow wait, and a side branch passes", async (t) => {
  const { sh, asks, passes } = await openClone(t);
  await passes("git push -u origin HEAD");
  await asks("git push origin HEAD:main", /ask-write-default-branch.*default branch of o\/r/s);
  await asks("git push origin refs/tags/v1.0", /ask-write-tag/);
  await asks('git push origin "$SHA:refs/heads/gh-pages"', /deletes the ref if/);
  await asks('git push origin "$(git branch --show-current):release"', /deletes the ref if/);
  sh("mkdir -p .github/workflows; echo x > .github/workflows/a.yml; git add .; git commit -qm a");
  await asks("git push", /ask-write-workflow.*\.github\/workflows\/a\.yml/s);
});

test("a secret is denied though a later commit removes it, and is not shown", async (t) => {
  const { sh, denies } = await openClone(t);
  sh(`echo ${TOKEN} > key && git add key && git commit -qm a && git rm -q key && git commit -qm b`);
  const commit = sh("git rev-parse --short=12 HEAD~1");
  await denies("git push", new RegExp(`^(?!.*${TOKEN}).*key:1 in ${commit}`, "s"));
});

test("a lease is recommended only if it would drop nobody else's commit", async (t) => {
  const { sh, asks, denies } = await openClone(t);
  sh("git commit -q --allow-empty -m Mine && git update-ref refs/remotes/origin/topic HEAD");
  sh("git commit -q --allow-empty --amend -m Better");
  await denies("git push -f", /instead: `git push --force-with-lease`/);

  sh(`echo x > theirs && git add theirs && git commit -qm Theirs --author 'Sam <sam@example.test>'
      git update-ref refs/remotes/origin/topic HEAD && git reset -q --hard HEAD~1`);
  await asks("git push --force-with-lease", /ask-drop-commits.*by Sam/s);
  await denies("git push -f", /^(?!.*--force-with-lease)/s);
  sh("git switch -qc other");
  await denies("git push -f origin topic", /^(?!.*--force-with-lease)/s);
});

test("rules see the repository and the branch of a push and of a commit", async (t) => {
  const { settings, addRules, denies, passes } = await openClone(t);
  settings('[rules]\nask-write-default-branch = "deny"\ndeny-git-commit = "off"\n');
  await denies("git push origin main", /ask-write-default-branch/);
  const rule = "trigger: pre_shell_exec, action: deny";
  addRules(
    `id: frozen, ${rule}, match: {effects: [push], branches: ["release/*"]}`,
    `id: not-here, ${rule}, match: {effects: [commit], repositories: [o/r], branches: [main]}`,
  );
  await denies("git push origin topic HEAD:release/1", /frozen/);
  await denies("git switch main && git commit -m x", /not-here/);
  await passes("git commit -m x && git push");
});

test("git is not started once the push has run", async (t) => {
  const { sh, sandbox, host, answer } = await openClone(t);
  sh("git commit -q --allow-empty -m More");
  sandbox.write("spy/git", `#!/bin/sh\n: > '${sandbox.path("started")}'\n`);
  chmodSync(sandbox.path("spy/git"), 0o755);
  const options = { env: { PATH: sandbox.path("spy") } };
  await answer(host.after("git push"), options);
  assert.ok(!existsSync(sandbox.path("started")));
  await answer(host.before("git push"), options);
  assert.ok(existsSync(sandbox.path("started")));
});
