import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf, executable, faults, symlink } from "../../support/index.mjs";
import { after, base64, connectWriter } from "./committing.mjs";

const file = (path, content = "new") => ({ path, content });

test("push_files", async (t) => {
  const deep = Array.from({ length: 12 }, (_, i) => `deep/${i}/a.txt`);
  const { write, refused, stored, repo, github, sandbox } = await connectWriter(t, "push_files", {
    files: {
      ...Object.fromEntries(deep.map((path) => [path, `in ${path}`])),
      "README.md": "# Widgets\n",
      "src/a.c": "int a;\n",
      "old.txt": "old",
      "run.sh": executable("echo one\n"),
      link: symlink("README.md"),
      "docs/code": symlink("../src"),
      out: symlink("../elsewhere"),
      root: symlink("/src"),
      loop: symlink("loop"),
      hooks: symlink(".git/hooks"),
    },
  });
  const { git } = repo;
  const files = [file("a.txt")];

  await t.test("makes one commit of every kind of change, and gives the ref", async () => {
    const parent = git.head();
    const { data, notes } = await write({
      expectedHeadSha: parent,
      files: [
        file("run.sh"),
        { path: "src/a.c", edits: [{ old: "a;", new: "b;" }] },
        { path: "old.txt", delete: true },
        { path: "img/a.bin", ...base64([0, 255, 1, 2]) },
        { ...file("bin/go"), executable: true },
      ],
    });
    assert.deepEqual(Object.keys(data).sort(), ["node_id", "object", "ref", "url"]);
    assert.deepEqual([data.ref, data.object.sha, notes], ["refs/heads/main", git.head(), []]);
    assert.equal(git.run(["rev-parse", "main^"]), parent);
    assert.equal(
      git.run(["diff", "--name-status", parent, "main"]),
      "A\tbin/go\nA\timg/a.bin\nD\told.txt\nM\trun.sh\nM\tsrc/a.c",
    );
    assert.deepEqual([stored("run.sh").mode, stored("bin/go").mode], ["100755", "100755"]);
    assert.equal(stored("src/a.c").text, "int b;\n");
    assert.deepEqual([...stored("img/a.bin").bytes], [0, 255, 1, 2]);
    await refused({ files, expectedHeadSha: parent }, /is at \w{40}, not at expectedHeadSha/);
  });

  await t.test("edits files in many folders with one listing", async () => {
    const before = github.requestsTo("git/get-tree").length;
    await dataOf(
      write({ files: deep.map((path) => ({ path, edits: [{ old: "in ", new: "" }] })) }),
    );
    assert.equal(github.requestsTo("git/get-tree").length, before + 1);
    assert.deepEqual(
      deep.map((path) => stored(path).text),
      deep,
    );
  });

  await t.test("trusts no listing that GitHub cut short", async () => {
    const cut = faults.reply(200, { sha: git.head(), tree: [], truncated: true });
    github.inject("git/get-tree", cut);
    await refused({ files: [...deep, "src"].map((path) => file(path)) }, /src is a directory/);
    github.inject("git/get-tree", cut);
    await refused({ files }, /too large for GitHub to list/);
  });

  await t.test("creates a missing branch, and says so", async () => {
    const { data, notes } = await write({ branch: "topic/a#1", files });
    assert.deepEqual(notes, ["There was no branch topic/a#1, so it was created from main."]);
    assert.equal(data.object.sha, git.head("topic/a#1"));
    assert.equal(git.run(["rev-parse", "topic/a#1^"]), git.head());
    const again = await write({ branch: "topic/a#1", files });
    assert.deepEqual(again.notes, ["No file changed, so the commit is empty."]);
  });

  await t.test("refuses paths that clash with each other or with what is there", async () => {
    await refused({ files: [file("a"), file("a")] }, /a is named twice/);
    await refused({ files: [file("a/b/c"), file("a-"), file("a")] }, /a\/b\/c lies below it/);
    await refused({ files: [{ path: "src", delete: true }] }, /src is a directory/);
    await refused(
      { files: [file("README.md/a")], allow_symlink_write: true },
      /README.md is a file/,
    );
    await refused({ files: [file("../a")] }, /path must/);
    await refused({ files: [] }, /files must not be empty/);
  });

  await t.test("leaves submodules alone", async () => {
    const tree = git.run(["mktree"], `160000 commit ${git.head()}\tvendor\n`);
    const identity = ["-c", "user.name=a", "-c", "user.email=a@example.test"];
    git.run(["branch", "modules", git.run([...identity, "commit-tree", "-m", "Vendor", tree])]);
    for (const path of ["vendor", "vendor/a.c"]) {
      await refused({ branch: "modules", files: [file(path)] }, /vendor is a submodule/);
    }
  });

  await t.test("goes through or over a symlink only when allowed to", async () => {
    await refused({ files: [file("link")] }, /link is a symlink/);
    await refused({ files: [file("docs/code/b.c")] }, /docs\/code is a symlink.*src\/b.c/);
    const allow_symlink_write = true;
    await dataOf(
      write({
        allow_symlink_write,
        files: [file("docs/code/b.c"), { ...file("link"), executable: false }],
      }),
    );
    assert.deepEqual([stored("src/b.c").text, stored("docs/code").mode], ["new", "120000"]);
    assert.deepEqual([stored("link").text, stored("link").mode], ["new", "100644"]);
    await refused(
      { allow_symlink_write, files: [file("docs/code/c.c"), file("src/c.c")] },
      /named twice/,
    );
    for (const link of ["out", "root", "loop", "hooks"]) {
      await refused({ allow_symlink_write, files: [file(`${link}/a`)] }, /leads to no folder/);
    }
  });

  await t.test("changes nothing if the branch moves meanwhile", async () => {
    const moves = {
      "git/update-ref": () => git.commit({ "theirs.txt": "theirs" }),
      "git/create-tree": () => git.run(["update-ref", "refs/heads/main", "main^"]),
    };
    for (const [operation, move] of Object.entries(moves)) {
      let theirs;
      github.inject(
        operation,
        after(() => {
          move();
          theirs = git.head();
        }),
      );
      assert.match(await errorOf(write({ files })), /branch main moved during this call/);
      assert.equal(git.head(), theirs);
    }
    assert.ok(github.requestsTo("git/update-ref").every(({ json }) => json.force === false));
  });

  await t.test("says whether a failed write may have changed the branch", async () => {
    github.inject("git/create-commit", faults.serverError({ applied: true }));
    assert.match(await errorOf(write({ branch: "lost", files })), /502.*safe to call again/);
    assert.equal(git.head("lost"), undefined);
    github.inject("git/update-ref", faults.serverError({ applied: true }));
    assert.match(await errorOf(write({ files })), /may have been made/);
  });

  await t.test("starts an empty repository with nothing but the files", async () => {
    const { git } = github.addRepo("maintainer/empty", { files: null });
    const { data, notes } = await write({
      repo: "empty",
      files: [{ ...file("go"), executable: true }, file("a/b")],
    });
    assert.match(notes[0], /was empty, so go was first committed to main/);
    assert.equal(data.object.sha, git.head());
    assert.equal(git.run(["ls-tree", "-r", "--name-only", "main"]), "a/b\ngo");
    assert.equal(stored("go", { git }).mode, "100755");
  });

  await t.test("gives an empty repository a default branch for another to start from", async () => {
    const { git } = github.addRepo("maintainer/bare", { files: null });
    await dataOf(write({ repo: "bare", branch: "topic", files }));
    assert.equal(git.run(["diff", "--name-only", "main", "topic"]), "a.txt");
    assert.equal(git.run(["rev-parse", "topic^"]), git.head("main"));
  });

  await t.test("says what was done if an empty repository was only started", async () => {
    github.addRepo("maintainer/half", { files: null });
    github.inject("git/create-tree", faults.reply(422, { message: "No" }));
    const error = await errorOf(write({ repo: "half", files: [file("a"), file("b")] }));
    assert.match(error, /422.*a was first committed to main/);
  });

  await t.test("explains a protected branch, and a token that may only read", async () => {
    repo.protectedBranches = ["main"];
    assert.match(await errorOf(write({ files: [file("p")] })), /Protected.*open a pull request/);
    github.addToken(sandbox.token, { access: "read" });
    assert.match(await errorOf(write({ files: [file("p")] })), /may not be allowed to write/);
    assert.equal(stored("p"), undefined);
  });
});
