import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REPO, setUp } from "./fixture.mjs";
import { executable, faults, filesIn, GitRepository, symlink } from "./index.mjs";
import { waitFor } from "./wait.mjs";

const isPack = (request) => request.operation === "git" && request.body.includes("command=fetch");

test("a clone has the seeded files, modes, links and default branch", async (t) => {
  const files = {
    'odd "name"\n.txt': Buffer.from("é\n"),
    "bin/run": executable(Buffer.from("#!/bin/sh\n")),
    "large.bin": randomBytes(1_000_000),
    link: symlink("bin/run"),
  };
  const { folder, url, git } = await setUp(t, { repo: { files, defaultBranch: "release/1" } });
  await git(["clone", "--depth=1", url, "clone"]);
  assert.deepEqual(filesIn(join(folder, "clone")), files);
  assert.equal((await git(["-C", "clone", "branch", "--show-current"])).stdout, "release/1");
});

test("a repository can be seeded from a folder, or left empty", async (t) => {
  const { folder, github, git } = await setUp(t);
  const source = new GitRepository(join(folder, "source"), { bare: false });
  source.commit({ "a/b.txt": "text\n", link: symlink("a") });
  const copy = github.addRepo("maintainer/copy", { fromFolder: source.path });
  const tree = ["rev-parse", "HEAD^{tree}"];
  assert.equal(copy.git.run(tree), source.run(tree));

  const empty = github.addRepo("maintainer/empty", { files: null });
  assert.deepEqual(await git(["ls-remote", github.cloneUrl(empty)]), {
    ok: true,
    stdout: "",
    stderr: "",
  });
});

test("further commits fast-forward, and a force-push does not", async (t) => {
  const { folder, repo, url, git } = await setUp(t);
  await git(["clone", url, "clone"]);
  const pull = () => git(["-C", "clone", "pull", "--ff-only"]);
  repo.git.commit({ "README.md": null, "new.txt": "new\n" });
  assert.equal((await pull()).ok, true);
  assert.deepEqual(Object.keys(filesIn(join(folder, "clone"))), ["new.txt"]);

  const rewritten = repo.git.forcePush({ "other.txt": "other\n" });
  assert.equal((await pull()).ok, false);
  assert.equal((await git(["-C", "clone", "rev-list", "origin/main"])).stdout, rewritten);
});

test("a private repository needs a token with access, and a wrong token never works", async (t) => {
  const { github, repo, url, git } = await setUp(t);
  github.addToken("outsider", { access: "none" });
  const statuses = async () => {
    const seen = [];
    for (const as of [undefined, null, "outsider", "wrong"]) {
      await git(["ls-remote", url], { as });
      seen.push(github.requests.at(-1).status);
    }
    return seen;
  };
  assert.deepEqual(await statuses(), [200, 200, 200, 401]);
  repo.private = true;
  assert.deepEqual(await statuses(), [200, 401, 404, 401]);
});

test("a push needs push access", async (t) => {
  const { github, repo, url, git } = await setUp(t);
  github.addToken("reader", { access: "read" });
  await git(["clone", url, "clone"]);
  const push = async (as) => (await git(["-C", "clone", "push", url, "main:topic"], { as })).ok;
  assert.deepEqual([await push(null), await push("reader"), await push()], [false, false, true]);
  assert.equal(repo.git.head("topic"), repo.git.head());
});

test("a renamed repository can still be cloned by its old name", async (t) => {
  const { repo, url, git } = await setUp(t);
  repo.rename("maintainer/gadgets");
  assert.equal((await git(["clone", url, "clone"])).ok, true);
});

test("a clone can be stalled in the middle of its pack, and released", async (t) => {
  const { folder, github, url, git } = await setUp(t);
  const stall = github.inject(isPack, faults.stallMidBody());
  const cloning = git(["clone", url, "clone"]);
  const request = await stall.reached();
  await waitFor("the headers", () => request.status);
  assert.equal(existsSync(join(folder, "clone/README.md")), false);
  stall.release();
  assert.equal((await cloning).ok, true);
});

test("git meets resets and server errors, and then recovers", async (t) => {
  const { github, url, git } = await setUp(t);
  const clone = async () => (await git(["clone", url, "clone"])).ok;
  github.inject("git", faults.serverError());
  assert.equal(await clone(), false);
  github.inject(isPack, faults.resetMidBody());
  assert.equal(await clone(), false);
  assert.equal(await clone(), true);
});

test("with TLS, only a client that trusts the certificate gets through", async (t) => {
  const { github, url, send, git } = await setUp(t, { tls: true });
  await assert.rejects(send(REPO), { code: "DEPTH_ZERO_SELF_SIGNED_CERT" });
  const { data } = await send(REPO, { ca: readFileSync(github.certificateFile) });
  assert.equal(data.clone_url, url);
  assert.equal((await git(["clone", url, "clone"])).ok, true);
});

test("the proxy tunnels to the stand-in and nowhere else", async (t) => {
  const { github, url, git } = await setUp(t, { proxy: true });
  assert.equal((await git(["clone", url, "clone"])).ok, true);
  assert.equal(github.requests[0].origin, "https://ghes.test");
  assert.match((await git(["ls-remote", "https://other.test/a/b.git"])).stderr, /403/);
  assert.deepEqual(
    github.proxy.tunnels.map(({ target, allowed }) => `${target} ${allowed}`),
    ["ghes.test:443 true", "other.test:443 false"],
  );
});
