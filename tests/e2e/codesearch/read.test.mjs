import assert from "node:assert/strict";
import { test } from "node:test";
import { executable, symlink } from "../support/index.mjs";
import {
  allPages,
  contentOf,
  dataOf,
  errorOf,
  lines,
  namesOf,
  notesOf,
  serve,
  SMALL_RESULTS,
  textOf,
} from "./support.mjs";

const FILES = {
  ".gitattributes": "*.c eol=crlf ident\n",
  "a.py": "x\nfoo\ny\n",
  "Zebra.txt": "no line break",
  "bom.txt": "\ufeffmarked\n",
  "dos.txt": "one\r\n\r\ntwo\r\n",
  "latin1.txt": Buffer.from("caf\xe9\n", "latin1"),
  empty: "",
  "image.png": Buffer.from("\x89PNG\0\0", "latin1"),
  "huge.log": Buffer.alloc(17 * 1024 * 1024, "log\n"),
  "src/id.c": "$Id$\n",
  "src/run.sh": executable("true\n"),
  "src/deep/ünï code.txt": "日本語\n",
  "src/up.py": symlink("../a.py"),
  "src/down": symlink("deep"),
  "src/nowhere": symlink("missing"),
  "two\nlines/a\tb": "odd\n",
  "src.txt": "beside the folder\n",
};

test("reading and listing", async (t) => {
  const { read, list } = await serve(t, { files: FILES });

  await t.test("github_read_file has HavenCore's fields", async () => {
    assert.deepEqual(dataOf(await read("a.py", { end_line: 2 })), {
      path: "a.py",
      start_line: 1,
      end_line: 2,
      total_lines: 3,
      content:
        '<UNTRUSTED_USER_TEXT author="maintainer/widgets">\n' +
        "    1  x\n    2  foo\n\n</UNTRUSTED_USER_TEXT>",
    });
  });

  await t.test("a range includes both ends, and is clamped to the file", async () => {
    for (const [range, end, content] of [
      [{ start_line: 2, end_line: 2 }, 2, "    2  foo\n"],
      [{ start_line: 3 }, 3, "    3  y\n"],
      [{ start_line: 2, end_line: 99 }, 3, "    2  foo\n    3  y\n"],
    ]) {
      const result = await read("a.py", range);
      assert.deepEqual([contentOf(result), result.data.end_line], [content, end]);
    }
  });

  await t.test("text comes as it was committed, less BOM and CR", async () => {
    for (const [path, text] of [
      ["Zebra.txt", "no line break\n"],
      ["bom.txt", "marked\n"],
      ["dos.txt", "one\n\ntwo\n"],
      ["src/id.c", "$Id$\n"],
      ["two\nlines/a\tb", "odd\n"],
      ["src/run.sh", "true\n"],
      ["src/up.py", "x\nfoo\ny\n"],
      ["src/down/ünï code.txt", "日本語\n"],
      ["./src//deep/../../a.py", "x\nfoo\ny\n"],
    ]) {
      assert.equal(textOf(await read(path)), text, path);
    }
  });

  await t.test("bad UTF-8 is replaced, with a note", async () => {
    const result = await read("latin1.txt");
    assert.equal(textOf(result), "caf\ufffd\n");
    assert.match(notesOf(result), /not UTF-8/);
  });

  await t.test("an empty file is no error", async () => {
    const { total_lines, content } = dataOf(await read("empty"));
    assert.deepEqual({ total_lines, content }, { total_lines: 0, content: "" });
  });

  await t.test("github_list_dir sorts by bytes, and leaves out .git", async () => {
    for (const root of [undefined, "", "/", "."]) {
      assert.deepEqual(namesOf(await list(root)), [
        ".gitattributes",
        "Zebra.txt",
        "a.py",
        "bom.txt",
        "dos.txt",
        "empty",
        "huge.log",
        "image.png",
        "latin1.txt",
        "src",
        "src.txt",
        "two\nlines",
      ]);
    }
    assert.deepEqual(namesOf(await list("two\nlines")), ["a\tb"]);
    assert.equal(dataOf(await list()).path, "/");
  });

  await t.test("a symlink is listed as what it leads to", async () => {
    assert.deepEqual(dataOf(await list("src")), {
      path: "src",
      entries: [
        { name: "deep", type: "dir" },
        { name: "down", type: "dir" },
        { name: "id.c", type: "file" },
        { name: "nowhere", type: "symlink" },
        { name: "run.sh", type: "file" },
        { name: "up.py", type: "file" },
      ],
    });
    assert.deepEqual(namesOf(await list("src/down/")), ["ünï code.txt"]);
  });

  await t.test("each failure has HavenCore's words, or clear ones of its own", async () => {
    for (const [tool, path, more, expected] of [
      [read, "b.py", {}, /^no such path: b\.py.*Did you mean a\.py/],
      [read, "a.py/x", {}, /^no such path: a\.py\/x/],
      [read, "src/nowhere", {}, /^no such path: src\/nowhere/],
      [read, "src", {}, /^not a file: src/],
      [read, "a.py", { start_line: 4 }, /^start_line 4 beyond end of file \(3 lines\)/],
      [read, "a.py", { start_line: 3, end_line: 2 }, /end_line must not come before/],
      [read, "a.py", { start_line: 0 }, /start_line/],
      [read, undefined, {}, /path/],
      [read, "image.png", {}, /^binary file: image\.png \(6 bytes\)/],
      [read, "huge.log", {}, /^file too large: huge\.log is 17.*github_search_code/],
      [list, "lib", {}, /^no such path: lib/],
      [list, "a.py", {}, /^not a directory: a\.py/],
    ]) {
      assert.match(errorOf(await tool(path, more)), expected);
    }
  });
});

test("a submodule is listed, and explained when it is opened", async (t) => {
  const { repo, pull, read, list } = await serve(t);
  const tree = repo.git.run(["mktree"], `160000 commit ${"1".repeat(40)}\tvendor\n`);
  const identity = ["-c", "user.name=m", "-c", "user.email=m@example.test"];
  repo.git.run([
    "update-ref",
    "HEAD",
    repo.git.run([...identity, "commit-tree", "-m", "Vendor", tree]),
  ]);
  dataOf(await pull());
  assert.deepEqual(dataOf(await list()).entries, [{ name: "vendor", type: "dir" }]);
  assert.match(errorOf(await list("vendor")), /^vendor is a submodule/);
  assert.match(errorOf(await read("vendor/lib.c")), /^vendor is a submodule/);
});

test("following `next` gives everything", async (t) => {
  const giant = 'é"日\\😀\t'.repeat(3000);
  const files = {
    "long.txt": lines(1500, (n) => `line ${n}`),
    "giant.txt": `before\n${giant}\nafter\n`,
    "stray-bytes.txt": Buffer.alloc(6000, Buffer.from([0x61, 0x80, 0x80, 0x80, 0x80, 0xc3, 0xa9])),
  };
  const names = Array.from({ length: 400 }, (_, index) => `${1000 + index}.txt`);
  for (const name of names) files[`crowd/${name}`] = "";
  const { read, list } = await serve(t, { files, env: SMALL_RESULTS });

  const readAll = async (path, range) => {
    const pages = await allPages((next) => read(path, { ...range, ...next }));
    assert.ok(pages.length > 1);
    const endsMidLine = (page) => page.data.next?.start_column > 1;
    return pages.map((page) => textOf(page).slice(0, endsMidLine(page) ? -1 : undefined)).join("");
  };

  for (const path of ["long.txt", "giant.txt"]) {
    await t.test(`of ${path}`, async () => assert.equal(await readAll(path), files[path]));
  }

  await t.test("of a line that is no UTF-8", async () => {
    assert.equal(await readAll("stray-bytes.txt"), `${files["stray-bytes.txt"]}\n`);
  });

  await t.test("of a range", async () => {
    const text = await readAll("long.txt", { start_line: 101, end_line: 900 });
    assert.equal(
      text,
      lines(800, (n) => `line ${n + 100}`),
    );
  });

  await t.test("of a directory", async () => {
    const pages = await allPages((next) => list("crowd", next));
    assert.ok(pages.length > 1);
    assert.deepEqual(pages.flatMap(namesOf), names);
  });
});
