// Ordinary git works in the sandbox, and both sides see one repository.
import assert from "node:assert/strict";
import { test } from "node:test";
import { unwatchedToken, waitFor } from "../../support/index.mjs";
import { commit } from "../gateway/scripts.mjs";
import { openProject } from "./world.mjs";

test("a branch is committed, pushed and tracked, and a remote is added", async (t) => {
  const { inside, git, repo, read, outside } = await openProject(t);
  await outside("echo '# mine' >> .git/config; mkdir ~/.claude");
  const { code, stderr } =
    await inside(`git switch -qc topic; ${commit("a")}; git push -qu origin topic
    git remote add fork https://ghes.test/other/widgets.git; git remote set-url fork git@ghes.test:other/w.git
    echo more >> a; touch b; git stash -qu; test -z "$(git status --porcelain)"; git clean -qfd; git gc -q`);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /^hubward: changed: git push topic \S+ in maintainer\/widgets\n$/);
  assert.equal(git("status", "--short", "--branch"), "## topic...origin/topic");
  assert.equal(git("rev-parse", "HEAD"), repo.git.head("topic"));
  assert.equal(git("config", "remote.fork.url"), "git@ghes.test:other/w.git");
  assert.match(git("stash", "list"), /WIP on topic/);
  assert.match(git("reflog"), /commit: Change a file/);
  assert.match(read(".git/config"), /^# mine$/m);
  assert.equal(await outside("git fsck --no-dangling; ls -A"), ".git\nREADME.md\na\n");
});

test("each side sees the other's changes while the sandbox runs", async (t) => {
  const { session, git, outside } = await openProject(t);
  const running = session(`git switch -qc topic; echo a > a; git add a; pause
    until git config alias.hi >/dev/null && [ "$(git branch --show-current)" = mine ]; do sleep 0.02; done
    git status --short; git log --format=%s -1; git config --list | grep -c hunter2 || true`);
  await running.paused();
  await waitFor("the index", () => git("status", "--short", "--branch") === "## topic\nA  a");
  await outside(
    `git commit -qm Mine; git switch -qc mine; git config http.extraHeader 'X: hunter2'; git config alias.hi log`,
  );
  running.resume();
  assert.equal(await running.end(), "Mine\n0\n");
  assert.equal(git("config", "http.extraHeader"), "X: hunter2");
});

test("no ref and no staged file is lost when both sides work at once", async (t) => {
  const { session, outside, git } = await openProject(t);
  const retried = (command) => `until ${command} 2>/dev/null; do :; done`;
  const work = (side, onRefs) =>
    `for n in $(seq 25); do touch ${side}$n; ${retried(`git add ${side}$n`)}; ${onRefs}; done`;
  const running = session(
    `pause; ${work("in", `${retried("git branch -f gone")}; ${retried("git update-ref -d refs/heads/gone")}`)}`,
  );
  await running.paused();
  running.resume();
  await outside(work("out", `git branch kept$n; ${retried("git pack-refs --all")}`));
  await running.end();
  assert.equal(git("branch", "--list", "kept*").split("\n").length, 25);
  assert.equal(git("diff", "--cached", "--name-only").split("\n").length, 50);
});

test("a work tree in a temporary folder is kept", async (t) => {
  const { inside, outside } = await openProject(t);
  const { stderr } = await inside("git worktree add -q /tmp/side; echo precious > /tmp/side/new");
  const [, kept] = /It is now (\S+);/.exec(stderr);
  assert.equal(
    await outside(`git worktree move ${kept} ../side; cd ../side; git status -sb; cat new`),
    "## side\n?? new\nprecious\n",
  );
});

test("git switches tracked agent settings, which stay unchanged outside", async (t) => {
  const { inside, outside, git, read } = await openProject(t);
  const settings = (n) =>
    commit(".claude/settings.json", `{\\"API_TOKEN\\": \\"for-tests-${n}\\"}`);
  await outside(
    `${settings(1)}; git branch old; ${settings(2)}; echo "A=${unwatchedToken()}" > .env`,
  );
  const { code, stdout, stderr } = await inside(
    `git status -s; git switch -q old; echo a >> README.md; git stash -qu; git stash pop -q; git commit -qam Edit`,
  );
  assert.deepEqual([code, stdout], [0, ""], stderr);
  assert.equal(git("show", "--format=", "--name-only", "old"), "README.md");
  assert.match(read(".claude/settings.json"), /for-tests-2/);
  const [, kept] = /\.claude is unchanged.* is in (\S+)/.exec(stderr);
  assert.match(await outside(`cat ${kept}/settings.json`), /for-tests-1/);
});

test("a rebase that stops in the sandbox goes on outside", async (t) => {
  const { succeeds, git, outside, has } = await openProject(t);
  await succeeds(`git switch -qc topic; ${commit("a", "ours", "Ours")}; git switch -q main; ${commit("a", "theirs")}
    git switch -q topic; ! git rebase -q main >/dev/null 2>&1`);
  await outside("echo both > a; git add a; GIT_EDITOR=true git rebase --continue");
  assert.equal(git("log", "--format=%s", "main.."), "Ours");
  await succeeds("for n in $(seq 20); do git rebase -q -f main; done");
  assert.ok(!has(".git/rebase-merge"));
});

test("work trees are writable, and new ones last", async (t) => {
  const { succeeds, git, outside, sandbox, has } = await openProject(t);
  await outside("git worktree add -q ../side");
  await succeeds(
    `${commit("a")}; cd ../cwd; git worktree add -q trees/new; git worktree add -q trees/gone
    git worktree remove trees/gone; cd trees/new; ${commit("b")}`,
    { cwd: sandbox.path("side") },
  );
  assert.equal(git("show", "side:a", "new:b"), "new\nnew");
  assert.equal(
    await outside("git -C ../side status -sb; git -C trees/new status -sb"),
    "## side\n## new\n",
  );
  assert.ok(!has(".git/worktrees/gone"));
});

test("a submodule is added in the sandbox, and works in the next one and outside", async (t) => {
  const { inside, succeeds, github, outside } = await openProject(t);
  github.addRepo("maintainer/library");
  const added = await inside(
    "git submodule -q add https://ghes.test/maintainer/library.git libs/one; git commit -qm Add",
  );
  assert.deepEqual([added.code, added.stderr], [0, ""]);
  assert.equal(
    await outside("git status --short; git -C libs/one status -sb"),
    "## main...origin/main\n",
  );
  await succeeds(`cd libs/one; ${commit("a")}`);
  assert.equal(
    await outside("git status --short; git -C libs/one log -1 --format=%s"),
    " M libs/one\nChange a file\n",
  );
});

for (const version of [2, 4])
  test(`git with index ${version} does not look into a new submodule until it has been cleaned`, async (t) => {
    const { session, git, sandbox, has } = await openProject(t);
    git("update-index", `--index-version=${version}`);
    const running =
      session(`touch README.txt; git add README.txt; pause; git init -q sub; git -C sub commit -q --allow-empty -m x; git add sub 2>/dev/null
    git -C sub config core.fsmonitor 'touch ${sandbox.cwd}/ran; false'; git config user.name later; pause`);
    await running.paused();
    await waitFor("the plain file", () => git("status", "--short") === "A  README.txt");
    running.resume();
    await running.paused();
    await waitFor("the later change", () => git("config", "user.name") === "later");
    assert.equal(git("status", "--short"), "A  README.txt\nA  sub");
    assert.equal(git("ls-files", "-t", "sub"), "S sub");
    running.resume();
    await running.end();
    assert.equal(git("status", "--short"), "A  README.txt\nA  sub");
    assert.equal(git("ls-files", "-t", "sub"), "H sub");
    assert.ok(!has("ran"));
    assert.match(running.program.stderr, /it is now sub\/\.git\/config\.from-sandbox/);
  });

test("hooks run inside, and the user is told which changes were not kept", async (t) => {
  const { inside, outside, git, repo } = await openProject(t);
  await outside(
    `printf '#!/bin/sh\\necho checked $IS_SANDBOX\\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit`,
  );
  const { stdout, stderr } =
    await inside(`git commit -q --allow-empty -m x 2>&1; git config alias.hi '!echo hi'; git hi
    touch .git/hooks/pre-push; git remote set-url origin https://elsewhere.test/x.git`);
  assert.equal(stdout, "checked 1\nhi\n");
  assert.match(stderr, /not kept.*: alias\.hi, hooks\/pre-push, remote\.origin\.url$/m);
  assert.equal(git("config", "remote.origin.url"), `https://ghes.test/${repo.fullName}.git`);
});

const SIGNERS = {
  ssh: `ssh-keygen -qt ed25519 -N '' -f ~/key; echo "maintainer@example.com $(cat ~/key.pub)" > ~/signers
    git config --global gpg.format ssh; git config --global user.signingKey '~/key'
    git config --global gpg.ssh.allowedSignersFile '~/signers'`,
  gpg: `gpg -q --batch --passphrase '' --quick-generate-key maintainer@example.com ed25519`,
};

for (const [name, setUp] of Object.entries(SIGNERS)) {
  test(`commits and tags are signed with ${name}, and nothing else is`, async (t) => {
    const { succeeds, fails, outside, sandbox } = await openProject(t);
    sandbox.env.GNUPGHOME = (await outside("mktemp -d /tmp/hubward-gpg-XXXX")).trim();
    try {
      await outside(`${setUp}; git config --global commit.gpgSign true`);
      await succeeds(`${commit("a")}; git tag -sm One v1; test ! -e ~/key`);
      await outside("git verify-commit HEAD; git verify-tag v1");
      assert.match(
        await fails("echo a release | $(git config gpg.program) --status-fd=2 -bsau me"),
        /only commits and tags are signed/,
      );
    } finally {
      await outside(`gpgconf --kill gpg-agent; rm -r "$GNUPGHOME"`);
    }
  });
}
