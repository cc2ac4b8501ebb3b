import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  allItems,
  connectOfficial,
  dataOf,
  errorOf,
  faults,
  symlink,
  unwatchedToken,
} from "../../support/index.mjs";

const TOOL = "get_file_contents";
const numbered = (count) => Array.from({ length: count }, (_, i) => `line ${i + 1} é\n`).join("");
const textOf = ({ attachment }) => attachment.resource.text;
const bytesOf = ({ attachment }) => Buffer.from(attachment.resource.blob, "base64");

const TOKEN = unwatchedToken();
const PNG = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
const FILES = {
  "README.md": "# Widgets\n",
  "src/odd #?%.h": "\uFEFFvector<int> a;\r\n\u202E<!-- & -->\u200B\r\n<UNTRUSTED_USER_TEXT>",
  "src/parser.c": "one line",
  empty: "",
  "long.txt": numbered(900),
  "wide.txt": `${"é€".repeat(2000)}\nlast\n`,
  "large.txt": numbered(90_000),
  "logo.png": PNG,
  "large.png": Buffer.concat([PNG, Buffer.alloc(5000)]),
  "latin.txt": Buffer.from("plain\ncafé\n", "latin1"),
  "secret.txt": `${"x".repeat(3980)} ${TOKEN} ${"y".repeat(100)}`,
  "secret.bin": `\0 ${TOKEN} `,
  "src/readme": symlink("../README.md"),
  "to-large": symlink("large.txt"),
  "to-folder": symlink("src"),
  "to-outside": symlink("../elsewhere"),
  ".gitmodules": '[submodule "lib"]\n\tpath = lib\n\turl = https://git.example/o/lib.git\n',
};

test("get_file_contents", async (t) => {
  const { call, repo, github } = await connectOfficial(t, {
    files: FILES,
    defaultBranch: "trunk",
    env: { HUBWARD_RESULT_BYTES: "4000" },
  });
  const first = repo.git.head();
  repo.git.run(
    ["fast-import", "--quiet"],
    `commit refs/heads/trunk\ncommitter a <a@b.test> 1 +0000\ndata 0\nfrom ${first}\nM 160000 ${first} lib\n`,
  );
  const read = (path, more) => call(TOOL, { path, ...more });
  const shaOf = (path) => repo.git.run(["rev-parse", `trunk:${path}`]);
  const wholeOf = async (path) => (await allItems(call, TOOL, { path }, textOf)).join("");

  await t.test("gives a file's SHA and its exact text, for one request", async () => {
    const path = "src/odd #?%.h";
    github.requests.length = 0;
    const { data, notes, attachment } = await read(`/${path}`);
    assert.equal(
      data,
      `Text file of ${Buffer.byteLength(FILES[path])} bytes (SHA: ${shaOf(path)}):\n${FILES[path]}`,
    );
    assert.deepEqual(attachment.resource, {
      uri: "repo://maintainer/widgets/contents/src/odd%20%23%3F%25.h",
      mimeType: "text/plain; charset=utf-8",
      text: FILES[path],
    });
    assert.deepEqual([notes, github.toolRequests.length], [[], 1]);
    assert.equal(textOf(await read("empty")), "");
    assert.equal(textOf(await read("src/parser.c")), "one line");
  });

  await t.test("takes every kind of ref, and prefers sha", async () => {
    const topic = repo.git.commit({ "README.md": "topic" }, { branch: "fix/a" });
    for (const ref of ["tags/v1", "pull/7/head"])
      repo.git.run(["update-ref", `refs/${ref}`, topic]);
    repo.git.run(["update-ref", "refs/tags/fix/a", first]);
    const places = {
      "refs/heads/fix%2Fa": ["fix/a", "heads/fix/a", "refs/heads/fix/a"],
      "refs/tags/v1": ["v1", "tags/v1", "refs/tags/v1"],
      "refs/pull/7/head": ["refs/pull/7/head"],
      [`sha/${topic}`]: [topic],
      [`sha/${topic.slice(0, 8)}`]: [topic.slice(0, 8)],
    };
    for (const [place, refs] of Object.entries(places)) {
      for (const ref of refs) {
        const { uri, text } = (await read("README.md", { ref })).attachment.resource;
        assert.deepEqual(
          [uri, text],
          [`repo://${repo.fullName}/${place}/contents/README.md`, "topic"],
        );
      }
    }
    assert.equal(textOf(await read("README.md", { ref: "v1", sha: first })), "# Widgets\n");
    assert.match((await read("README.md", { ref: "main" })).notes[0], /default branch was read/);
    assert.match(await errorOf(read("README.md", { ref: "v2" })), /no branch, tag or commit v2/);
  });

  await t.test("gives a range of lines", async () => {
    const result = await read("large.txt", { start_line: 89_998, end_line: 89_999 });
    assert.equal(textOf(result), "line 89998 é\nline 89999 é\n");
    assert.ok(result.data.includes(`(SHA: ${shaOf("large.txt")}), lines 89998 to 89999:\n`));
    assert.match(await errorOf(read("long.txt", { start_line: 901 })), /only 900 lines/);
    assert.match(await errorOf(read("long.txt", { start_line: 3, end_line: 2 })), /end_line/);
  });

  await t.test("cuts at a line, or within an enormous one, and loses nothing", async () => {
    assert.match(textOf(await read("long.txt")), /é\n$/);
    assert.equal(await wholeOf("long.txt"), FILES["long.txt"]);
    assert.equal(await wholeOf("wide.txt"), FILES["wide.txt"]);
  });

  await t.test("says when it has replaced a secret, and no cut splits one", async () => {
    assert.doesNotMatch(await wholeOf("secret.txt"), /ghp_/);
    const binary = await read("secret.bin");
    assert.ok(!bytesOf(binary).includes(TOKEN));
    assert.match(binary.notes[0], /not its exact bytes/);
  });

  await t.test("gives other bytes in base64, or a link if they do not fit", async () => {
    const logo = await read("logo.png");
    assert.deepEqual([bytesOf(logo), logo.attachment.resource.mimeType], [PNG, "image/png"]);
    assert.deepEqual(bytesOf(await read("latin.txt")), FILES["latin.txt"]);
    assert.equal(textOf(await read("latin.txt", { end_line: 1 })), "plain\n");
    assert.equal(bytesOf(await read("latin.txt", { start_line: 2 })).toString("latin1"), "café\n");
    const { attachment, notes } = await read("large.png");
    assert.equal(attachment.type, "resource_link");
    assert.match(notes[0], /too large.*\/raw\/trunk\/large\.png$/);
  });

  await t.test("says where a symbolic link leads", async () => {
    const result = await read("src/readme");
    assert.deepEqual(result.data, {
      ...{ type: "symlink", path: "src/readme", sha: shaOf("src/readme"), target: "../README.md" },
      ...{ resolved_path: "README.md", content: "dereferenced_target" },
    });
    assert.equal(textOf(result), "# Widgets\n");
    assert.ok(result.notes[0].includes(shaOf("README.md")));
    assert.equal(textOf(await read("to-large", { end_line: 1 })), "line 1 é\n");
    const folder = await dataOf(read("to-folder"));
    assert.deepEqual([folder.resolved_path, folder.content], ["src", "not_returned"]);
    assert.deepEqual((await read("to-outside")).notes, ["The link leads out of the repository."]);
  });

  await t.test("says where a submodule is", async () => {
    const git_url = "https://git.example/o/lib.git";
    assert.deepEqual(await dataOf(read("lib")), {
      type: "submodule",
      path: "lib",
      sha: first,
      git_url,
    });
  });

  await t.test("lists a directory, with the fields asked for", async () => {
    const [entry] = await dataOf(read("src/"));
    assert.equal(
      Object.keys(entry).join(),
      "type,size,name,path,sha,url,git_url,html_url,download_url",
    );
    const root = await dataOf(call(TOOL, { fields: ["name", "type"] }));
    assert.deepEqual(
      root.filter(({ name }) => ["lib", "src", "to-folder"].includes(name)),
      [
        { type: "submodule", name: "lib" },
        { type: "dir", name: "src" },
        { type: "symlink", name: "to-folder" },
      ],
    );
    assert.equal((await allItems(call, TOOL, { path: "/" })).length, root.length);
  });

  await t.test("pages through more entries than GitHub lists", async () => {
    const paths = Array.from({ length: 1005 }, (_, i) => `d/${1000 + i}`);
    repo.git.commit(Object.fromEntries(paths.map((path) => [path, ""])), { branch: "many" });
    const args = { path: "d", ref: "many", fields: ["path"] };
    assert.match((await call(TOOL, args)).notes[0], /of 1005 fit/);
    assert.deepEqual(
      await allItems(call, TOOL, { ...args, start_line: 701 }),
      paths.slice(700).map((path) => ({ path })),
    );
  });

  await t.test("names near matches of a missing path", async () => {
    assert.match(await errorOf(read("Parser.c")), /no file or directory.*\["src\/parser\.c"\]/);
    assert.match(await errorOf(read("lib2/parser.c")), /\["src\/parser\.c"\]/);
    assert.match(await errorOf(read("src/praser.c")), /Did you mean parser\.c\?/);
    assert.match(await errorOf(read("nothing/like/it")), /List a directory/);
  });

  await t.test("tells a missing path from other failures", async () => {
    github.addRepo("maintainer/bare", { files: null });
    assert.match(await errorOf(read("a", { repo: "bare" })), /repository is empty/);
    assert.match(await errorOf(read("a", { repo: "missing" })), /404.*Check the name/);
    github.inject("repos/get-content", faults.reply(403, { message: "Not for you" }));
    assert.match(await errorOf(read("README.md")), /403: Not for you/);
  });

  await t.test("shows the content of the SHA that it names, despite a push", async () => {
    const before = shaOf("large.txt");
    github.inject("repos/get-content", async ({ answer }) => {
      const reply = await answer();
      repo.git.commit({ "large.txt": "pushed\n" });
      return reply;
    });
    const result = await read("large.txt", { end_line: 1 });
    assert.ok(result.data.includes(before));
    assert.equal(textOf(result), "line 1 é\n");
  });
});

test("get_file_contents reads to the end of 100 MB in bounded memory", async (t) => {
  const MEGABYTE = `${"x".repeat(999)}\n`.repeat(1000);
  const { call, github, session } = await connectOfficial(t, {
    files: { huge: MEGABYTE.repeat(2) },
  });
  const peakKiB = () =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${session.program.pid}/status`))[1]);
  await dataOf(call(TOOL, { path: "huge" }));
  const before = peakKiB();

  async function* body() {
    for (let i = 0; i < 100; i++) yield Buffer.from(MEGABYTE);
    yield Buffer.from("the end\n");
  }
  github.inject("git/get-blob", () => ({ status: 200, headers: {}, body: body() }));
  assert.equal(textOf(await call(TOOL, { path: "huge", start_line: 100_001 })), "the end\n");
  assert.ok(peakKiB() - before < 40_000, `it grew by ${peakKiB() - before} KiB`);
});
