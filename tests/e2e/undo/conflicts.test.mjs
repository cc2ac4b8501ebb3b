// What an undo makes of the changes that came after the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hubwardBinary } from "../support/environment.mjs";
import { waitFor } from "../support/index.mjs";
import { COLLECT, filesAt, IGNORING, openCheckout } from "./checkout.mjs";

const LINES = "seq 9 > a.txt; echo two > b.txt; git add .; git commit -qm Start";

test("only the commands that changed something are listed", async (t) => {
  const { sh, agent, hook, listed } = await openCheckout(t, IGNORING);
  sh("echo mine > a.txt");
  await agent("python3 -c pass");
  await agent("touch b.txt; git reset -q; mkdir node_modules");
  await agent("python3 -c pass", { reports: false });
  await hook("git reset --hard");
  await agent("rm a.txt");
  await hook("git clean -fd");
  assert.deepEqual(
    (await listed()).map(({ action }) => action),
    ["rm a.txt"],
  );
});

test("a later change is merged where that is clean, in the file and in the index", async (t) => {
  const { sh, agent, undoNewest, read } = await openCheckout(t, LINES);
  sh("sed -i s/1/one/ a.txt; git add a.txt");
  await agent("git reset -q --hard");
  sh("sed -i s/9/nine/ a.txt; git commit -qam Nine; echo later > b.txt");
  assert.match((await undoNewest()).stdout, /restore a\.txt, merged with a later change/);
  assert.match(read("a.txt"), /^one\n[^]*nine\n$/);
  assert.equal(sh("git status --short"), "M  a.txt\n M b.txt\n");
  assert.equal(sh("git show :a.txt"), read("a.txt"));
});

for (const reports of [true, false]) {
  const when = reports ? "" : ", with no report";

  test(`a later change to the same lines stops it, also with --yes${when}`, async (t) => {
    const { sh, agent, conflict, undoNewest, person, listed, read } = await openCheckout(t, LINES);
    sh("echo lost > a.txt; echo lost > b.txt");
    await agent("git reset -q --hard", { reports });
    const [{ id }] = await listed();
    sh("echo later > a.txt");
    await conflict(/Conflict: a\.txt has changed/);
    sh("git commit -qam Later");
    await conflict(/Conflict: a\.txt has changed/);
    sh("git reset -q HEAD~1");

    await undoNewest("b.txt");
    assert.deepEqual(["a.txt", "b.txt"].map(read), ["later\n", "lost\n"]);
    assert.match((await person("undo", id, "--overwrite", "--yes")).stdout, /over a later change/);
    assert.equal(read("a.txt"), "lost\n");
    await undoNewest();
    assert.equal(read("a.txt"), "later\n");
  });

  test(`it does not carry changes to another branch${when}`, async (t) => {
    const { sh, agent, conflict, undoNewest, read } = await openCheckout(t, LINES);
    sh("echo lost > b.txt");
    await agent("git reset -q --hard", { reports });
    sh("git checkout -qb other");
    await conflict(/ran on the branch main, and the branch other is checked out now/);
    sh("git checkout -q main");
    await undoNewest();
    assert.equal(read("b.txt"), "lost\n");
  });

  test(`it takes no later commit off a branch${when}`, async (t) => {
    const { sh, agent, conflict } = await openCheckout(t, LINES);
    sh("echo three > b.txt; git commit -qam Three");
    await agent("git reset -q --hard HEAD~1", { reports });
    sh("echo new > c.txt; git add .; git commit -qm Since");
    await conflict(/Conflict: the branch main has/);
  });
}

test("a command that never ran takes nothing back", async (t) => {
  const { sh, hook, person, listed, picture } = await openCheckout(t, LINES);
  sh("echo three > b.txt; git commit -qam Three; echo mine > a.txt");
  await hook("git reset --hard HEAD~1", { host: "claude" });
  sh(
    "git commit -qam One; git rm -q b.txt; mkdir d; echo new > d/c.txt; git add .; git commit -qm Two",
  );
  const before = picture();
  assert.deepEqual(await listed(), []);
  await person("undo", "--since", "1h", "--yes");
  assert.deepEqual(picture(), before);
});

test("what a command does in the background comes back", async (t) => {
  const { sh, agent, person, listed, read } = await openCheckout(t);
  sh("echo mine > n.txt");
  await agent("python3 -c pass &");
  await agent("echo other > a.txt");
  assert.equal((await listed()).length, 1);
  sh("rm n.txt");
  await person("undo", (await listed())[1].id, "--yes");
  assert.deepEqual(["n.txt", "a.txt"].map(read), ["mine\n", "other\n"]);
});

test("the undo of a commit can be undone after gc", async (t) => {
  const { sandbox, sh, agent, undoNewest, picture } = await openCheckout(t);
  sandbox.allow("deny-git-commit");
  sh("echo mine > a.txt");
  const before = picture();
  await agent("git commit -qam Mine");
  const after = picture();
  assert.match((await undoNewest()).stdout, /move the branch main .*, which takes 1 commit off it/);
  assert.deepEqual(picture(), before);
  sh(COLLECT);
  await undoNewest();
  assert.deepEqual(picture(), after);
});

test("a commit in another work tree is not the command's", async (t) => {
  const { sh, hook, undoNewest, read } = await openCheckout(t);
  sh("git worktree add -q ../side; echo mine > n.txt");
  await hook("rm n.txt");
  sh("rm n.txt; git -C ../side commit -q --allow-empty -m Theirs");
  await hook("rm n.txt", { moment: "after" });
  await undoNewest();
  assert.deepEqual([read("n.txt"), sh("git log -1 --format=%s side")], ["mine\n", "Theirs\n"]);
});

test(
  "a restore is planned again when it is confirmed",
  { skip: process.platform !== "linux" },
  async (t) => {
    const { sandbox, sh, agent, listed, read } = await openCheckout(t);
    sh("echo lost > a.txt");
    await agent("git restore .");
    const command = `exec '${hubwardBinary()}' undo ${(await listed())[0].id}`;
    const program = sandbox.start(["-qec", command, "/dev/null"], { binary: "script" });
    await waitFor("the question", () => /Undo it\?/.test(program.stdout));
    sh("echo later > a.txt");
    program.child.stdin.write("y\n");
    assert.deepEqual([(await program.exited()).code, read("a.txt")], [1, "later\n"]);
  },
);

test("a symlink that has since taken a folder's place is not followed", async (t) => {
  const { sandbox, sh, agent, conflict, undoNewest, read } = await openCheckout(t);
  sh("mkdir notes ../outside; echo mine > notes/n.txt");
  await agent("rm notes/n.txt");
  sh("rmdir notes; ln -s ../outside notes");
  await conflict(/notes is no longer a folder/);
  await undoNewest("--overwrite");
  assert.equal(read("notes/n.txt"), "mine\n");
  assert.deepEqual(Object.keys(filesAt(sandbox.path("outside"))), ["."]);
});

test("it stops at a new merge, and at a branch that is checked out elsewhere", async (t) => {
  const { sh, agent, conflict } = await openCheckout(t);
  sh(
    "git checkout -qb other; echo x > a.txt; git commit -qam X; git checkout -q main; git commit -q --allow-empty -m E",
  );
  await agent("git reset -q --hard HEAD~1");
  sh("git merge -q --no-ff --no-commit other");
  await conflict(/Conflict: a merge, rebase or similar operation has begun since/);

  sh("git merge --abort");
  await agent("git branch -D other");
  sh("git worktree add -qb other ../side");
  await conflict(/Conflict: refs\/heads\/other is checked out in .*side/);
});
