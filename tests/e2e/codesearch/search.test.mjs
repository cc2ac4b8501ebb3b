import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { symlink } from "../support/index.mjs";
import {
  allPages,
  cloneOf,
  dataOf,
  errorOf,
  lines,
  matchesOf,
  notesOf,
  outputOf,
  put,
  serve,
  SMALL_RESULTS,
} from "./support.mjs";

const FILES = {
  ".github/workflows/ci.yml": "on: push\nrun: needle\n",
  ".gitignore": "*.log\n",
  ".ignore": "*\n",
  "build.log": "a tracked needle\n",
  "a.py": "x\nfoo\ny\n",
  "many.txt": lines(40, (n) => (n % 7 < 3 || n % 5 === 0 ? `needle ${n}` : `hay ${n}`)),
  "dos.txt": "first\r\nneedle\r\n\r\nlast\r\n",
  "unended.txt": "hay\n\n12:30 NEEDLE at the end",
  "decoy.txt": "a-1-x:2:y\nlure\n",
  "image.bin": Buffer.from("\0needle\n"),
  "latin1.txt": Buffer.from("caf\xe9 needle\n", "latin1"),
  "utf16.txt": Buffer.from("\ufeffwide needle\n", "utf16le"),
  "link.txt": symlink("many.txt"),
  "src/lib.c": "int needle;\n",
  "src/deep/lib.h": "extern int needle; // --files\n",
  ...Object.fromEntries(
    ["-", "--help", "#draft#", "a b", "a:1:b", 'q"uote', "new\nline", "ünï/日本語", "[*]"].map(
      (name) => [`odd/${name}`, "odd needle\n"],
    ),
  ),
};

/** What ripgrep prints by itself, with the files in the order of their paths' bytes. */
function ripgrep(folder, query, glob) {
  const run = (...args) => {
    const common = ["--no-config", "--crlf", "--regexp", query];
    const options = { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
    return spawnSync("rg", [...common, ...args], options).stdout;
  };
  const globs = [...(glob ? ["-g", glob] : []), "-g", "!.git"];
  const files = run("-l0", "--hidden", "--no-ignore", ...globs, "./")
    .split("\0")
    .slice(0, -1)
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const show = (...args) => run("-j1", "-Hn", ...args, "--", ...files).replace(/^\.\/|\r/gm, "");
  return { output: show("-C1").slice(0, -1), count: show("--null").split("\0").length - 1 };
}

test("github_search_code", async (t) => {
  const { sandbox, search, list } = await serve(t, { files: FILES });
  dataOf(await list());

  await t.test("has HavenCore's fields", async () => {
    assert.deepEqual(dataOf(await search("foo")), {
      query: "foo",
      glob: null,
      match_count: 1,
      output:
        '<UNTRUSTED_USER_TEXT author="maintainer/widgets">\n' +
        "a.py-1-x\na.py:2:foo\na.py-3-y\n</UNTRUSTED_USER_TEXT>",
    });
    const nothing = { query: "foo", glob: "*.rs", match_count: 0, output: "(no matches)" };
    assert.deepEqual(dataOf(await search("foo", { glob: "*.rs" })), nothing);
  });

  for (const [query, glob] of [
    ["needle"],
    ["(?i)needle"],
    ["^needle$"],
    ["^$"],
    ["$"],
    ["."],
    ["lure"],
    ["--files"],
    ["\\b(hay|needle) [12]\\d\\b"],
    ["needle", "*.{c,h}"],
    ["needle", "src/**"],
    ["needle", "!*.txt"],
    ["needle", "*.log"],
    ["needle", ".github/**"],
  ]) {
    await t.test(`agrees with ripgrep on ${query} in ${glob ?? "every file"}`, async () => {
      const result = await search(query, { glob, max_results: 200 });
      const expected = ripgrep(cloneOf(sandbox), query, glob);
      assert.equal(outputOf(result), expected.output);
      assert.equal(result.data.match_count, expected.count);
      assert.equal(result.data.next, undefined);
    });
  }

  await t.test("covers hidden and ignored files, but no binary one or symlink", async () => {
    const output = outputOf(await search("needle"));
    for (const path of [".github/workflows/ci.yml", "build.log", "utf16.txt", "odd/-"]) {
      assert.ok(output.includes(`${path}:`), path);
    }
    assert.doesNotMatch(output, /image\.bin|link\.txt/);
  });

  await t.test("leaves out a file that the commit does not track", async () => {
    put(cloneOf(sandbox), "stray.txt", "untracked\n");
    assert.equal(dataOf(await search("untracked")).match_count, 0);
  });

  await t.test("takes ./ in a glob for the root, and # for itself", async () => {
    for (const [glob, expected] of [
      ["./src/*.c", ["src/lib.c:1:int needle;"]],
      ["#*#", ["odd/#draft#:1:odd needle"]],
    ]) {
      assert.deepEqual(matchesOf(await search("needle", { glob })), expected);
    }
    assert.equal(dataOf(await search("needle", { glob: "./lib.c" })).match_count, 0);
    assert.equal(dataOf(await search("int needle", { glob: "!./src" })).match_count, 0);
  });

  await t.test("gives every match once, whatever max_results is", async () => {
    const all = matchesOf(await search("needle", { glob: "*.txt" }));
    for (const max_results of [1, 2, 7, all.length]) {
      const pages = await allPages((next) =>
        search("needle", { glob: "*.txt", max_results, ...next }),
      );
      assert.deepEqual(pages.flatMap(matchesOf), all);
      assert.equal(pages.length, Math.ceil(all.length / max_results));
    }
    assert.equal(dataOf(await search("needle", { offset: 1000 })).match_count, 0);
  });

  await t.test("stops at 50 matches unless asked for more", async () => {
    const { match_count, next } = dataOf(await search("."));
    assert.deepEqual({ match_count, next }, { match_count: 50, next: { offset: 50 } });
  });

  await t.test("says what is wrong with a request", async () => {
    for (const [query, more, expected] of [
      ["call(", {}, /^ripgrep failed: regex parse error.*put a backslash/s],
      ["a\\nb", {}, /^ripgrep failed: .*cannot span lines/s],
      ["a", { glob: "[" }, /^ripgrep failed: error parsing glob.*A glob looks like/s],
      ["a\0b", {}, /^query must /],
      ["", {}, /query/],
      [undefined, {}, /query/],
      ["a", { max_results: 0 }, /max_results/],
      ["a", { max_results: 201 }, /max_results/],
      ["a", { offset: -1 }, /offset/],
    ]) {
      assert.match(errorOf(await search(query, more)), expected);
    }
  });
});

test("a search that does not fit one result", async (t) => {
  const files = {
    "min.js": `${"é".repeat(50_000)}needle${"ü".repeat(50_000)}\n${"z".repeat(900)}\n`,
    "wide.txt": lines(150, (n) => `${n % 3 ? "row" : "gap"} ${n} ${'"'.repeat(150)}`),
  };
  for (let n = 100; n < 400; n++) files[`small/${n}.txt`] = "speck\n";
  const { search } = await serve(t, { files, env: SMALL_RESULTS });

  await t.test("shows a long line around its match", async () => {
    const result = await search("needle");
    assert.match(outputOf(result), /^min\.js:1:…é{50}needleü{147}…\nmin\.js-2-z{400}…$/);
    assert.match(notesOf(result), /Long lines are cut/);
  });

  await t.test("goes on within a file", async () => {
    const pages = await allPages((next) => search("^row", { max_results: 200, ...next }));
    const expected = files["wide.txt"].match(/^row.*/gm);
    assert.deepEqual(
      pages.flatMap(matchesOf).map((row) => row.split(":")[2]),
      expected,
    );
    for (const { data } of pages) assert.ok(Buffer.byteLength(JSON.stringify(data)) <= 4000);
  });

  await t.test("goes on across hundreds of files", async () => {
    const pages = await allPages((next) => search("speck", { max_results: 200, ...next }));
    const expected = Object.keys(files)
      .slice(2)
      .map((path) => `${path}:1:speck`);
    assert.deepEqual(pages.flatMap(matchesOf), expected);
    assert.match(notesOf(pages[0]), /300 files in all/);
  });
});

test("matches in lines of many megabytes are all found", async (t) => {
  const giant = `${"x".repeat(17_000_000)}needle\n`;
  const { search } = await serve(t, { files: { "a.map": giant, "b.map": giant } });
  const pages = await allPages((next) => search("needle", next));
  const expected = ["a", "b"].map((name) => `${name}.map:1:…${"x".repeat(394)}needle`);
  assert.deepEqual(pages.flatMap(matchesOf), expected);
});
