// The code tools' `repo` and `ref`, and the disk that their clones share.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import test from "node:test";
import { addPull } from "../../fake_github/pull-model.mjs";
import { waitFor } from "../support/index.mjs";
import { dataOf, errorOf, matchesOf, namesOf, prepare, serve, textOf } from "./support.mjs";

function cached(sandbox, kind = "clones") {
  const folder = sandbox.path("cache/hubward", kind);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.map((name) => name.replace(/-\w+$/, "")).sort();
}

test("any repository is read, with no project set", async (t) => {
  const { github, connect } = await prepare(t, { env: { GITHUB_REPO: "" } });
  const other = github.addRepo("acme/gears", { files: { "src/a.c": "int cog;\n" }, private: true });
  const { search, read, list, pull } = await connect({ args: ["--toolsets", "checkout"] });
  const repo = "Acme/Gears";
  assert.match(errorOf(await search("cog")), /GITHUB_REPO.*Or give repo/s);
  assert.deepEqual(matchesOf(await search("cog", { repo })), ["src/a.c:1:int cog;"]);
  assert.deepEqual(namesOf(await list("src", { repo })), ["a.c"]);

  other.git.commit({ "src/a.c": "int wheel;\n" });
  assert.equal(dataOf(await pull({ repo })).sha, other.git.head().slice(0, 7));
  assert.equal(textOf(await read("src/a.c", { repo })), "int wheel;\n");
  assert.equal(dataOf(await search("cog", { repo })).match_count, 0);
});

test("a ref is a branch, a tag, a commit or a pull request", async (t) => {
  const { repo, read, search } = await serve(t, { files: { name: "first\n" } });
  const first = repo.git.head();
  repo.git.run(["update-ref", "refs/tags/v1", first]);
  repo.git.commit({ name: "topic\n" }, { branch: "fix/it", parent: first });
  repo.git.commit({ name: "proposed\n" }, { branch: "offer", parent: first });
  addPull(repo, { head: "offer" }).compare();
  repo.git.run(["branch", "--delete", "--force", "offer"]);

  const expected = { "fix/it": "topic", v1: "first", [first]: "first", main: "first" };
  for (const ref of ["#1", "pull/1", "refs/pull/1/head"]) expected[ref] = "proposed";
  for (const [ref, text] of Object.entries(expected)) {
    assert.deepEqual(matchesOf(await search("^\\w{5}", { ref })), [`name:1:${text}`], ref);
  }
  assert.equal(textOf(await read("name")), "first\n");
});

test("a wrong repo or ref gets a clear error, and leaves no clone", async (t) => {
  const { sandbox, search, pull } = await serve(t);
  dataOf(await pull());
  for (const [where, expected] of [
    [{ repo: "acme/none" }, /not found/i],
    [{ repo: sandbox.folder }, /owner\/name/i],
    [{ ref: "none" }, /has no ref none.*a branch, a tag/s],
    [{ ref: "1".repeat(40) }, /no such commit/],
    [{ ref: "--upload-pack=true" }, /ref/],
  ]) {
    assert.match(errorOf(await search("x", where)), expected);
  }
  assert.deepEqual(cached(sandbox), ["widgets"]);
});

test("a repository past the size limit is refused, by GitHub's figure or by its own", async (t) => {
  const { sandbox, github, search } = await serve(t, { env: { HUBWARD_MAX_REPOSITORY_MIB: "1" } });
  github.addRepo("acme/huge").kibibytes = 1025;
  github.addRepo("acme/packed", { files: { zeros: "0".repeat(2 ** 21) } });
  for (const repo of ["acme/huge", "acme/packed"]) {
    assert.match(errorOf(await search("x", { repo })), /too large.*1 MiB.*max_repository_mib/s);
  }
  assert.ok(!github.requestsTo("git").some(({ url }) => url.includes("huge")));
  assert.deepEqual(cached(sandbox), ["widgets"]);
});

test("the clones that were used longest ago make room, and come back on demand", async (t) => {
  const env = { HUBWARD_CACHE_MIB: "5", GITHUB_REPO: "" };
  const { sandbox, github, connect } = await prepare(t, { env });
  const { read } = await connect({ args: ["--toolsets", "checkout"] });
  const use = async (name) => textOf(await read("name", { repo: `acme/${name}` }));
  // With git's copy of it, each takes 2 MiB.
  for (const name of "abc") {
    github.addRepo(`acme/${name}`, { files: { name, ballast: randomBytes(2 ** 20) } });
  }
  for (const name of "abac") assert.equal((await use(name)).trim(), name);
  await waitFor("room", () => cached(sandbox).join("") === "ac");
  assert.ok(!cached(sandbox, "indexes").includes("b"));
  assert.equal((await use("b")).trim(), "b");
});
