// What the hook saves before a command, and what an undo makes of it once time has moved on.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { filesAt, openCheckout } from "./checkout.mjs";

const IGNORING = `printf '.env\\nnode_modules/\\n' > .gitignore; echo one > a.txt; echo two > b.txt
  git add .; git commit -qm Start`;
const COLLECT = "git reflog expire --expire=now --all; git gc -q --prune=now";

test("the hook changes nothing in the repository, and adds no object", async (t) => {
  const { sh, hook, top, listed } = await openCheckout(t, IGNORING);
  sh(`git branch old; echo s > a.txt; git stash -q; echo staged > a.txt; git add a.txt
      echo more > a.txt; echo new > c.txt; echo KEY=1 > .env; touch b.txt`);
  const before = filesAt(top);
  const command = "git reset --hard && git clean -fdx && git stash clear && git branch -D old";
  assert.equal((await hook(command)).stdout, "");
  assert.deepEqual(filesAt(top), before);
  assert.deepEqual(
    (await listed()).map(({ action, place }) => [action, place]),
    [[command, top]],
  );
});

test("other commands start no program, and leave nothing", async (t) => {
  const { sandbox, sh, hook } = await openCheckout(t);
  sh("echo changed > a.txt; git branch topic");
  for (const command of [
    ...["ls -la", "git status", "git diff", "git checkout topic", "git checkout -b new"],
    ...["git switch topic", "git reset HEAD~1", "git reset --soft HEAD~1", "git clean -nd"],
    ...["git stash", "git stash pop", "git branch -d topic", "git merge topic", "git tag v1"],
    ...["git worktree list", "git clean --help", "git clone ../x y && cd y && git reset --hard v1"],
  ]) {
    assert.equal((await hook(command)).decision, "allow", command);
    assert.deepEqual(sandbox.children(), [], command);
  }
  assert.deepEqual(filesAt(sandbox.path("state/hubward/snapshots")), {});
});

test("a command with nothing to discard leaves no snapshot and no line", async (t) => {
  const { sandbox, sh, agent } = await openCheckout(t);
  sh("touch a.txt; git worktree add -q ../side");
  for (const command of [
    ...["git reset --hard", "git reset --hard HEAD", "git checkout .", "git clean -fdx"],
    ...[
      "git stash clear",
      "git worktree remove ../side",
      "git checkout -B new",
      "git branch -M trunk",
    ],
  ]) {
    await agent(command);
  }
  assert.deepEqual(Object.keys(filesAt(sandbox.path("state"))), ["."]);
});

test("a small ignored file comes back, and a large ignored folder is named", async (t) => {
  const { sh, agent, undoNewest, read, has } = await openCheckout(t, IGNORING);
  sh(`echo KEY=1 > .env; mkdir -p app/node_modules; echo KEY=2 > app/.env
      for n in $(seq 250); do echo $n > app/node_modules/$n.js; done`);
  await agent("git clean -fdx");
  const { stdout } = await undoNewest();
  assert.deepEqual([read(".env"), read("app/.env")], ["KEY=1\n", "KEY=2\n"]);
  assert.equal(has("app/node_modules"), false);
  assert.match(
    stdout,
    /Not undone: app\/node_modules was not saved: git ignores it, and it is large/,
  );
});

test("a file that only an uncommitted rule ignores comes back too", async (t) => {
  const { sh, agent, undoNewest, read, has } = await openCheckout(t, IGNORING);
  sh("echo notes.txt >> .gitignore; echo mine > notes.txt; echo KEY=1 > .env");
  await agent("git reset --hard && git clean -fd");
  assert.equal(has("notes.txt"), false);
  sh("echo KEY=2 > .env");
  await undoNewest();
  assert.deepEqual([read("notes.txt"), read(".env")], ["mine\n", "KEY=2\n"]);
});

test("later work on other files is left alone, and on the same file is named and kept", async (t) => {
  const { sh, agent, undoNewest, read } = await openCheckout(t, IGNORING);
  sh("echo lost > a.txt; echo early > b.txt");
  await agent("git checkout a.txt");
  sh("echo later > a.txt; echo later > b.txt; echo later > c.txt");
  const { stdout } = await undoNewest();
  assert.match(stdout, /- restore a\.txt, over uncommitted changes\n$/);
  assert.deepEqual(["a.txt", "b.txt", "c.txt"].map(read), ["lost\n", "later\n", "later\n"]);
  await undoNewest();
  assert.equal(read("a.txt"), "later\n");
});

test("a reset to what the same line fetches is undone, with the file that it overwrote", async (t) => {
  const { sh, agent, undoNewest, picture } = await openCheckout(t);
  sh(`git clone -q . ../far; git remote add origin ../far; git fetch -q
      (cd ../far; mkdir new; echo theirs > new/c.txt; echo theirs > d.txt; git add .; git commit -qm More)
      echo mine > b.txt; git add .; git commit -qm Mine; echo untracked > d.txt`);
  const { files, state } = picture();
  await agent("git fetch -q && git reset -q --hard origin/main");
  sh(COLLECT);
  await undoNewest();
  const local = (lines) => lines.filter((line) => !line.includes("refs/remotes"));
  assert.deepEqual([picture().files, local(picture().state)], [files, local(state)]);
});

test("commits made since a reset are counted beforehand, and the next undo brings them back", async (t) => {
  const { sh, agent, undoNewest, picture } = await openCheckout(t);
  sh("echo two > a.txt; git commit -qam Two");
  const before = picture();
  await agent("git reset -q --hard HEAD~1");
  sh("mkdir d; echo new > d/e.txt; git add .; git commit -qm Since");
  const after = picture();
  assert.match(
    (await undoNewest()).stdout,
    /move the branch main from \w{7} to \w{7}, which takes 1 commit off it/,
  );
  assert.deepEqual(picture(), before);
  sh(COLLECT);
  await undoNewest();
  assert.deepEqual(picture(), after);
});

test("branches and stashes come back after git has thrown their objects away", async (t) => {
  const { sh, agent, undoNewest, picture } = await openCheckout(t);
  sh(`for name in one two; do
        git checkout -qb $name main; echo on $name > a.txt; git commit -qam $name
        git config branch.$name.description "About $name"; echo x$name > a.txt; git stash -q
      done; git checkout -q main`);
  const before = picture();
  await agent("git branch --no-merged | xargs git branch -D; git stash clear");
  sh(COLLECT);
  await undoNewest();
  assert.deepEqual(picture(), before);
  sh("git fsck --no-dangling");
});

test("a dropped stash returns to its place, below those that came since", async (t) => {
  const { sh, agent, undoNewest } = await openCheckout(t);
  const stash = (name) => sh(`echo for ${name} > a.txt; git stash push -qm ${name}`);
  ["one", "two", "three"].forEach(stash);
  await agent("git stash drop -q 1");
  sh("git stash drop -q");
  stash("four");
  await undoNewest();
  assert.equal(sh("git stash list --format=%gs"), "On main: four\nOn main: two\nOn main: one\n");
});

for (const operation of ["merge", "rebase", "cherry-pick"]) {
  test(`an aborted ${operation} comes back half resolved, and can be finished`, async (t) => {
    const { sh, agent, undoNewest, picture } = await openCheckout(t, IGNORING);
    sh(`git checkout -qb other; echo theirs | tee a.txt > b.txt; git commit -qam Theirs
        git checkout -q main; echo ours | tee a.txt > b.txt; git commit -qam Ours
        git ${operation} other || true; echo resolved > a.txt; git add a.txt`);
    const before = picture();
    await agent(`git ${operation} --abort`);
    assert.match((await undoNewest()).stdout, new RegExp(`bring back the unfinished ${operation}`));
    assert.deepEqual(picture(), before);
    sh(`echo resolved > b.txt; git add b.txt; git ${operation} --continue`);
    assert.equal(sh("git show main:a.txt main:b.txt"), "resolved\nresolved\n");
  });
}

test("a removed work tree comes back whole, and can be removed again", async (t) => {
  const { sandbox, sh, agent, undoNewest, picture } = await openCheckout(t, IGNORING);
  const side = sandbox.path("trees/side");
  sh(`git worktree add -q --detach ../trees/side; cd ../trees/side; echo own > c.txt; git add .; git commit -qm Own
      echo staged > a.txt; git add a.txt; echo more > a.txt; chmod 600 b.txt; mkdir d; echo new > d/e; echo K=1 > .env`);
  const before = picture(side);
  await agent("git worktree remove --force side");
  sh(`rmdir ../trees; ${COLLECT}`);
  assert.match((await undoNewest()).stdout, /bring back the work tree .*side\n/);
  assert.deepEqual(picture(side), before);
  await undoNewest();
  assert.deepEqual([filesAt(side), sh("git worktree list").trim().split("\n").length], [{}, 1]);
  await undoNewest();
  assert.deepEqual(picture(side), before);
});

test("what was discarded in a submodule comes back", async (t) => {
  const { sh, agent, undoNewest, read } = await openCheckout(t);
  sh("git clone -q . ../lib; git submodule -q add ../lib; git commit -qm Lib");
  for (const command of [
    "git reset -q --hard --recurse-submodules",
    "git submodule foreach --recursive git reset --hard",
    "git submodule foreach 'git checkout . && git clean -fd'",
    "git submodule update --force",
  ]) {
    sh("echo mine > lib/a.txt");
    await agent(command);
    assert.equal(read("lib/a.txt"), "one\n", command);
    await undoNewest();
    assert.equal(read("lib/a.txt"), "mine\n", command);
  }
});

test("the command is found behind wrappers, aliases, scripts and other folders", async (t) => {
  const { sandbox, sh, agent, undoNewest, read } = await openCheckout(t);
  sh(`git config alias.wipe 'reset --hard'; mkdir sub; ln -s cwd/sub ../link
      echo 'git checkout -- .' > ../wipe.sh`);
  for (const [command, cwd] of [
    ["git wipe"],
    ["bash ../wipe.sh"],
    ["timeout 9 sh -c 'git reset --har'"],
    ["git diff --name-only | xargs git checkout --"],
    ["git checkout $(git diff --name-only)"],
    ["git -C cwd restore .", sandbox.folder],
    ["git --git-dir=cwd/.git --work-tree=cwd reset --hard", sandbox.folder],
    ["git restore ../a.txt", sandbox.path("link")],
  ]) {
    sh("echo mine > a.txt");
    await agent(command, { cwd });
    assert.equal(read("a.txt"), "one\n", command);
    await undoNewest();
    assert.equal(read("a.txt"), "mine\n", command);
  }
});

for (const [kind, start] of Object.entries({
  "no commit yet": "true",
  "SHA-256":
    "rm -rf .git; git init -q --object-format=sha256; git commit -q --allow-empty -m Start",
  "converted line ends":
    "git config core.autocrlf true; printf 'x\\r\\n' > w; git add w; git commit -qm W",
  "a sparse checkout":
    "mkdir in out; touch in/x out/y; git add .; git commit -qm S; git sparse-checkout set in",
})) {
  test(`it works with ${kind}`, async (t) => {
    const { sh, agent, undoNewest, picture } = await openCheckout(t, start);
    sh("printf 'one\\r\\n' > n; git add n; echo two >> n; echo three > u");
    const before = picture();
    await agent("git reset -q --hard; git clean -qfd");
    await undoNewest();
    assert.deepEqual(picture(), before);
  });
}

test("an empty folder comes back, and goes again", async (t) => {
  const { sh, agent, undoNewest, has } = await openCheckout(t);
  sh("mkdir empty");
  await agent("git clean -qfd");
  for (const isThere of [true, false]) {
    await undoNewest();
    assert.equal(has("empty"), isThere);
  }
});

test("a symlink that has since taken a folder's place is not followed", async (t) => {
  const { sandbox, sh, agent, undoNewest, read } = await openCheckout(t);
  sh("mkdir notes ../outside; echo mine > notes/n.txt");
  await agent("git clean -qfd");
  sh("ln -s ../outside notes");
  await undoNewest();
  assert.equal(read("notes/n.txt"), "mine\n");
  assert.deepEqual(Object.keys(filesAt(sandbox.path("outside"))), ["."]);
});

test("it stops at a conflict, and changes nothing", async (t) => {
  const { sandbox, sh, agent, listed, picture } = await openCheckout(t);
  const stops = async (pattern) => {
    const before = picture();
    const { code, stdout, stderr } = await sandbox.run(["undo", (await listed())[0].id, "--yes"]);
    assert.equal(code, 1);
    assert.match(stdout + stderr, pattern);
    assert.deepEqual(picture(), before);
  };
  sh(
    "git checkout -qb other; echo x > a.txt; git commit -qam X; git checkout -q main; git commit -q --allow-empty -m E",
  );
  await agent("git reset -q --hard HEAD~1");
  sh("git merge -q --no-ff --no-commit other");
  await stops(/Conflict: a merge, a rebase or the like has begun since/);

  sh("git merge --abort");
  await agent("git branch -D other");
  sh("git worktree add -qb other ../side");
  await stops(/Conflict: refs\/heads\/other is checked out in .*side/);

  await agent("git worktree remove -f ../side");
  sh("mkdir ../side; touch ../side/theirs");
  await stops(/Conflict: something else is at .*side now/);
});

test("an undo that git's lock stops can be repeated, and a lost checkout is explained", async (t) => {
  const { sandbox, sh, agent, listed, picture, top } = await openCheckout(t);
  sh("echo mine > a.txt; git add a.txt");
  const before = picture();
  await agent("git reset -q --hard");
  const [{ id }] = await listed();
  sh("touch .git/index.lock");
  assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, /index\.lock[^]*repeat it/);
  sh("mv .git ../aside; rm ../aside/index.lock");
  assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, /is no checkout any more/);
  rmSync(`${top}/a.txt`);
  sh("mv ../aside .git");
  assert.equal((await sandbox.run(["undo", id, "--yes"])).code, 0);
  assert.deepEqual(picture(), before);
});
