// Undoing branches, commits and merges on GitHub.
import assert from "node:assert/strict";
import test from "node:test";
import { addPull, findPull, pullsOf } from "../../fake_github/pull-model.mjs";
import { executable, faults, symlink } from "../support/index.mjs";
import { lastId, openUndoing } from "./github-support.mjs";

const push = (branch, files, more) => [
  "push_files",
  { branch, message: "Change it\n\nAt length.", files, ...more },
];
const file = (path, content = "new\n") => ({ path, content });
const treeOf = ({ git }, revision) => git.run(["rev-parse", `${revision}^{tree}`]);

test("a revert restores bytes and modes on top of later commits, without force", async (t) => {
  const files = {
    "bin/run": executable("#!/bin/sh\n"),
    "img/logo.png": Buffer.from([0, 255, 254, 10]),
    "plain.txt": "text\n",
    link: symlink("plain.txt"),
  };
  const { github, repo, write, undo } = await openUndoing(t, {
    files,
    allow: ["ask-write-through-symlink"],
  });
  const later = { "bin/other": "theirs\n" };
  const expected = treeOf(repo, repo.git.commit(later, { branch: "expected" }));
  const changes = [
    { path: "bin/run", delete: true },
    file("img/logo.png"),
    { ...file("plain.txt", "text\n"), executable: true },
    file("link", "elsewhere"),
    file("deep/er/new.txt"),
  ];
  const id = await write(...push("main", changes, { allow_symlink_write: true }));
  const theirs = repo.git.commit(later);

  const { stderr } = await undo(id);
  assert.equal(treeOf(repo, "main"), expected);
  assert.equal(repo.git.run(["log", "-1", "--format=%P %s"]), `${theirs} Revert "Change it"`);
  assert.ok(stderr.includes(`/commit/${repo.git.head()}`), stderr);
  assert.deepEqual(
    github.requestsTo("git/update-ref").map(({ json }) => json.force),
    [false, false],
  );
});

test("a file that has changed again, or has something in its way, is a conflict", async (t) => {
  const { repo, write, assertStops } = await openUndoing(t, {
    files: { a: "1\n", b: "1\n", c: "1\n" },
  });
  const edit = await write(...push("main", [file("a")]));
  const deletion = await write("delete_file", { branch: "main", message: "Drop it", path: "b" });
  repo.git.commit({ a: "theirs\n", "b/inner": "theirs\n" });
  await assertStops(edit, /the file "a" of the branch main of maintainer\/widgets was "100644 /);
  await assertStops(deletion, /the file "b" .* something else is in its way/);
});

test("a branch that moves during the undo is left alone", async (t) => {
  const { github, repo, write, run, undo } = await openUndoing(t);
  const id = await write(...push("main", [file("a")]));
  for (const operation of ["git/create-commit", "git/update-ref"]) {
    let theirs;
    github.inject(operation, ({ answer }) => {
      theirs = repo.git.commit({ [operation]: "theirs\n" });
      return answer();
    });
    assert.match((await run(id, "--yes")).stderr, /moved during/);
    assert.equal(repo.git.head(), theirs);
  }
  await undo(id);
  assert.equal(repo.git.run(["ls-tree", "--name-only", "main"]), "README.md\ngit");
});

test("a new branch stays once others use it", async (t) => {
  const { repo, write, undo, assertStops } = await openUndoing(t);
  const id = await write(...push("topic/one", [file("a")]));
  const mine = repo.git.head("topic/one");
  const pull = addPull(repo, { head: "topic/one" });
  await assertStops(id, /has the open pull request #1/);
  Object.assign(pull, { head: "main", base: "topic/one" });
  await assertStops(id, /has the open pull request #1/);
  pull.issue.state = "closed";

  // Their commits count even if they cancel out, and a message proves nothing.
  const theirs = repo.git.commit({ b: "theirs\n" }, { branch: "topic/one" });
  const message = `Revert\n\nReverted-with-hubward-undo: ${theirs}`;
  for (const [files, options] of [[{ b: null }], [{ c: "more\n" }, { message }]]) {
    repo.git.commit(files, { branch: "topic/one", parent: theirs, ...options });
    await assertStops(id, new RegExp(`the head of the branch topic/one .* was "${mine}"`));
  }

  repo.git.run(["update-ref", "refs/heads/topic/one", mine]);
  await undo(id);
  assert.equal(repo.git.head("topic/one"), undefined);
});

test("--since takes back a branch, its commits, its pull request and the merge", async (t) => {
  const { repo, write, undo } = await openUndoing(t);
  const start = treeOf(repo, "main");
  await write("create_branch", { branch: "topic" });
  await write(...push("topic", [file("a", "one\n")]));
  await write(...push("topic", [file("a", "two\n"), file("b")]));
  await write("create_pull_request", { title: "Mend", head: "topic", base: "main" });
  await write("merge_pull_request", { pullNumber: 1, merge_method: "squash" });
  const merged = repo.git.head();

  const { stderr } = await undo("--since", "1h");
  assert.match(stderr, /See http\S+\/maintainer\/widgets\/pull\/2$/m);
  assert.equal(repo.git.head(), merged);
  assert.equal(treeOf(repo, findPull(repo, 2).head), start);
  assert.equal(repo.git.head("topic"), undefined);
});

test("a merged pull request is not closed, and a merge not reverted twice", async (t) => {
  const { github, repo, write, run, undo, assertStops } = await openUndoing(t);
  repo.git.commit({ a: "new\n" }, { branch: "topic" });
  const opening = await write("create_pull_request", {
    title: "Mend",
    head: "topic",
    base: "main",
  });
  const merge = await write("merge_pull_request", { pullNumber: 1 });
  await assertStops(opening, /was "open", and is now "merged"/);

  github.inject("graphql", faults.reset({ applied: true }));
  assert.equal((await run(merge, "--yes")).code, 1);
  assert.match((await undo(merge)).stdout, /Nothing needs to change/);
  assert.equal(pullsOf(repo).length, 2);
});

test("a commit whose answer was lost is reverted only if it was made", async (t) => {
  const { sandbox, github, repo, call, undo } = await openUndoing(t);
  const start = treeOf(repo, "main");
  for (const [applied, commits] of [
    [false, "1"],
    [true, "3"],
  ]) {
    github.inject("git/update-ref", faults.reset({ applied }));
    assert.equal((await call(...push("main", [file("a")]))).isError, true);
    await undo(lastId(sandbox));
    assert.deepEqual(
      [treeOf(repo, "main"), repo.git.run(["rev-list", "--count", "main"])],
      [start, commits],
    );
  }
});

test("the first commit of a repository stays", async (t) => {
  const { repo, write, undo } = await openUndoing(t, { files: null });
  const { stdout } = await undo(await write(...push("main", [file("a"), file("b")])));
  assert.match(stdout, /Not undone: A repository's first commit stays/);
  assert.equal(repo.git.run(["ls-tree", "--name-only", "main"]), "a");
});

test("a commit of as many files as a call takes is reverted", async (t) => {
  const { repo, write, undo } = await openUndoing(t);
  const start = treeOf(repo, "main");
  const paths = Array.from({ length: 1000 }, (_, index) => `f${index % 20}/${index}`);
  repo.git.commit(Object.fromEntries(paths.map((path) => [path, "old\n"])));
  const full = treeOf(repo, "main");
  const id = await write(
    ...push(
      "main",
      paths.map((path) => ({ path, delete: true })),
    ),
  );
  assert.equal(treeOf(repo, "main"), start);
  await undo(id);
  assert.equal(treeOf(repo, "main"), full);
});

test("a file's conflict shows who changed it since, and how", async (t) => {
  const { repo, write, run } = await openUndoing(t, { files: { a: "1\n" } });
  const id = await write(...push("main", [file("a")]));
  repo.git.commit({ a: "theirs\n" }, { message: "Reword it" });
  const { stdout, stderr } = await run(id);
  assert.match(stdout + stderr, /Reword it.*\+theirs/s);
});
