import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import {
  assertShape,
  dataOf,
  executable,
  faults,
  symlink,
  unwatchedToken,
} from "../../support/index.mjs";
import { base64, connectWriter } from "./committing.mjs";

const edit = (old, replacement) => ({ old, new: replacement });

test("create_or_update_file", async (t) => {
  const secret = unwatchedToken();
  const odd = (word) => Buffer.from(`\xEF\xBB\xBFone\r\n${word}\r\n\xFF\0three`, "latin1");
  const { write, refused, stored, repo, github, sandbox } = await connectWriter(
    t,
    "create_or_update_file",
    {
      files: {
        "README.md": "# Widgets\n",
        "src/a.c": "int a;\nint b;\n",
        "run.sh": executable("echo one\n"),
        "odd.txt": odd("two"),
        "aaa.txt": "aaa",
        "old.txt": "old",
        ".env": `TOKEN=${secret}\nPORT=1\n`,
        "log.txt": "saw [REDACTED private key]\n",
        link: symlink("README.md"),
      },
    },
  );

  await t.test("creates a file, and has the official shape", async () => {
    const [path, content] = ["new dir/é #1?.cpp", 'vector<int> v; // "a" & b\n'];
    const parent = repo.git.head();
    const data = await dataOf(write({ path, content, message: "Add <v>" }));
    assertShape(data, "FileContentResponse");
    const { sha, size, text, mode } = stored(path);
    assert.deepEqual([text, mode], [content, "100644"]);
    const html_url = `${github.origin}/${repo.fullName}/blob/main/new%20dir/%C3%A9%20%231%3F.cpp`;
    assert.deepEqual(data.content, { name: "é #1?.cpp", path, sha, size, html_url });
    assert.deepEqual([data.commit.sha, data.commit.message], [repo.git.head(), "Add <v>"]);
    assert.equal(repo.git.run(["rev-parse", "main^"]), parent);
  });

  await t.test("overwrites only with the current SHA, which no refusal gives away", async () => {
    const { sha } = stored("README.md");
    const change = { path: "README.md", content: "" };
    assert.ok(!(await refused(change, /no sha was given.*get_file_contents/)).includes(sha));
    await dataOf(write({ ...change, sha }));
    assert.equal(stored("README.md").text, "");
    await refused({ ...change, sha }, /does not have that sha now.*get_file_contents/);
    await refused({ path: "README.md", delete: true, sha }, /does not have that sha/);
    await refused({ path: "gone.txt", content: "a", sha }, /no file gone.txt.*leave sha out/);
  });

  await t.test("edits in order, and leaves every other byte", async () => {
    await dataOf(
      write({ path: "odd.txt", content: "", edits: [edit("two", "2"), edit("2\r", "$&\r")] }),
    );
    assert.deepEqual(stored("odd.txt").bytes, odd("$&"));
  });

  await t.test("says which edit does not occur once", async () => {
    const path = "src/a.c";
    await refused(
      { path, edits: [edit("a;", "c;"), edit("int", "")] },
      /edit 2 occurs 2 times in src\/a.c/,
    );
    await refused({ path, edits: [edit("long", "")] }, /edit 1 occurs 0 times/);
    await refused({ path: "aaa.txt", edits: [edit("aa", "")] }, /occurs 2 times/);
    await refused({ path: "odd.txt", edits: [edit("one\n", "")] }, /CRLF/);
    await refused({ path, edits: [edit("", "a")] }, /old must not be empty/);
    await refused({ path: "gone.txt", edits: [edit("a", "b")] }, /no file gone.txt/);
  });

  await t.test("does not edit a file that arrived damaged", async () => {
    github.inject("git/get-blob", faults.reply(200, "int a;\n"));
    await refused({ path: "src/a.c", edits: [edit("a;", "c;")] }, /is not the blob/);
  });

  await t.test("keeps a mode, or sets it", async () => {
    await dataOf(write({ path: "run.sh", content: "echo two\n", sha: stored("run.sh").sha }));
    assert.equal(stored("run.sh").mode, "100755");
    await dataOf(write({ path: "run.sh", edits: [edit("two", "3")], executable: false }));
    assert.equal(stored("run.sh").mode, "100644");
    await dataOf(write({ path: "new.sh", content: "true\n", executable: true }));
    assert.equal(stored("new.sh").mode, "100755");
  });

  await t.test("writes megabytes of binary content", async () => {
    const bytes = randomBytes(2_000_000);
    const { content } = await dataOf(write({ path: "a.bin", ...base64(bytes) }));
    assert.ok(stored("a.bin").bytes.equals(bytes));
    assert.equal(content.sha, stored("a.bin").sha);
  });

  await t.test("deletes", async () => {
    const data = await dataOf(write({ path: "old.txt", delete: true }));
    assert.deepEqual([Object.keys(data), stored("old.txt")], [["commit"], undefined]);
  });

  await t.test("refuses what is not one clear change of one file", async () => {
    await refused({ path: "a" }, /exactly one of content, edits and delete/);
    await refused({ path: "a", content: "a", delete: true }, /exactly one/);
    await refused({ path: "a", edits: [edit("a", "b")], encoding: "base64" }, /cannot be base64/);
    for (const content of ["not base64!!", "QUJ", "QQ==QUJD", "Q==="]) {
      await refused({ path: "a", content, encoding: "base64" }, /not valid base64/);
    }
    for (const path of ["/a", "a/", "a\\b", "../a", ".git/config"]) {
      await refused({ path, content: "a" }, /^path must/);
    }
    await refused({ path: "src", content: "a", sha: stored("src").sha }, /src is a directory/);
    await refused({ path: "a", content: "a", branch: "nope" }, /no branch nope.*create_branch/);
    await refused({ path: "a", content: "a", repo: "missing" }, /404/);
  });

  await t.test("changes a symlink only when allowed to", async () => {
    const change = { path: "link", content: "src/a.c", sha: stored("link").sha };
    await refused(change, /link is a symlink to "README.md".*allow_symlink_write/);
    await dataOf(write({ ...change, allow_symlink_write: true }));
    assert.deepEqual([stored("link").mode, stored("link").text], ["120000", "src/a.c"]);
  });

  await t.test("stops a secret that is encoded, or put together by edits", async () => {
    const other = unwatchedToken();
    await refused({ path: "b.txt", ...base64(`a\n${other}`) }, /would add a secret.*b.txt:2/);
    await refused({ path: "b.txt", ...base64(sandbox.token) }, /secret/);
    const edits = [edit("int a", `${other.slice(0, 20)}@`), edit("@", other.slice(20))];
    await refused({ path: "src/a.c", edits }, /would add a secret.*src\/a.c:1/);
  });

  await t.test(
    "keeps a secret that the file held, and lets no placeholder replace it",
    async () => {
      const shown = "TOKEN=[REDACTED GitHub token]";
      const { sha } = stored(".env");
      await refused(
        { path: ".env", sha, content: `${shown}\nPORT=2\n` },
        /\.env:1 would hold.*Use edits/,
      );
      await refused({ path: ".env", edits: [edit(shown, "")] }, /shown a placeholder/);
      await dataOf(write({ path: ".env", edits: [edit("PORT=1", "PORT=2")] }));
      assert.equal(stored(".env").text, `TOKEN=${secret}\nPORT=2\n`);
      await dataOf(write({ path: "log.txt", edits: [edit("saw", "found")] }));
      assert.equal(stored("log.txt").text, "found [REDACTED private key]\n");
    },
  );

  await t.test("starts an empty repository with one commit", async () => {
    const { git } = github.addRepo("maintainer/empty", { files: null });
    const data = await dataOf(write({ repo: "empty", path: "a/b.txt", content: "b" }));
    assertShape(data, "FileContentResponse");
    assert.equal(git.run(["rev-list", "main"]), data.commit.sha);
    assert.equal(stored("a/b.txt", { git }).text, "b");
  });
});

test("delete_file", async (t) => {
  const { write, refused, stored, repo } = await connectWriter(t, "delete_file", {
    files: { "src/a.c": "a", "src/b.c": "b", link: symlink("src") },
  });

  await t.test("deletes one file, and gives the commit", async () => {
    const { commit, content } = await dataOf(write({ path: "src/a.c" }));
    assert.deepEqual([commit.sha, commit.message, content], [repo.git.head(), "Change it", null]);
    assert.equal(repo.git.run(["diff", "--name-status", "main^", "main"]), "D\tsrc/a.c");
  });

  await t.test("refuses a directory, a missing file and a path behind a symlink", async () => {
    await refused({ path: "src" }, /src is a directory/);
    await refused({ path: "src/a.c" }, /no file src\/a.c/);
    await refused({ path: "link/b.c" }, /link is a symlink.*src\/b.c/);
  });

  await t.test("deletes a symlink, and not its target", async () => {
    await dataOf(write({ path: "link" }));
    assert.deepEqual([stored("link"), stored("src/b.c").text], [undefined, "b"]);
  });
});
