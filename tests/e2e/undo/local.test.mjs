// What comes back: branches, stashes, unfinished operations, work trees and submodules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COLLECT, filesAt, IGNORING, openCheckout } from "./checkout.mjs";

test("a file that only an uncommitted rule ignores comes back too", async (t) => {
  const { sh, agent, undoNewest, read, has } = await openCheckout(t, IGNORING);
  sh("echo notes.txt >> .gitignore; echo mine > notes.txt; echo KEY=1 > .env");
  await agent("git reset --hard && git clean -fd");
  assert.equal(has("notes.txt"), false);
  sh("echo KEY=2 > .env");
  await undoNewest();
  assert.deepEqual([read("notes.txt"), read(".env")], ["mine\n", "KEY=2\n"]);
});

test("a reset to what the same line fetches is undone, with the file that it overwrote", async (t) => {
  const { sh, agent, undoNewest, picture } = await openCheckout(t);
  sh(`git clone -q . ../far; git remote add origin ../far; git fetch -q
      (cd ../far; mkdir new; echo theirs > new/c.txt; echo theirs > d.txt; git add .; git commit -qm More)
      echo mine > b.txt; git add .; git commit -qm Mine; echo untracked > d.txt`);
  const before = picture();
  await agent("git fetch -q && git reset -q --hard origin/main");
  sh(COLLECT);
  await undoNewest();
  assert.deepEqual(picture(), before);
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

test("an undo that git's lock stops can be repeated, and a lost checkout is explained", async (t) => {
  const { sandbox, sh, agent, listed, picture } = await openCheckout(t);
  sh("echo mine > a.txt; git add a.txt");
  const before = picture();
  await agent("git reset -q --hard");
  const [{ id }] = await listed();
  sh("touch .git/index.lock");
  assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, /index\.lock[^]*same undo again/);
  sh("mv .git ../aside; rm ../aside/index.lock");
  assert.match((await sandbox.run(["undo", id, "--yes"])).stderr, /is no longer a checkout/);
  sh("mv ../aside .git");
  assert.equal((await sandbox.run(["undo", id, "--yes"])).code, 0);
  assert.deepEqual(picture(), before);
});
