// Where the token may go: into a header of a request to GitHub, and nowhere else.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { faults, findLeaks, secretDetector, unwatchedToken, waitFor } from "../support/index.mjs";
import {
  cloneByHand,
  cloneOf,
  dataOf,
  errorOf,
  git,
  interpose,
  PLACES,
  prepare,
  put,
  serve,
  textOf,
} from "./support.mjs";

for (const [route, options] of [
  ["http", {}],
  ["https", { tls: true }],
  ["a proxy", { proxy: true }],
]) {
  test(`a private repository is cloned over ${route}, with the token in no file or argv`, async (t) => {
    const { sandbox, github, repo, client, read } = await serve(t, { private: true, ...options });
    assert.equal(textOf(await read("README.md")), "# Fixture\n");
    await client.close();
    assert.equal(git(cloneOf(sandbox), "remote", "get-url", "origin"), github.cloneUrl(repo));
    assert.ok(sandbox.children().some(({ args }) => args[0] === "fetch"));
    assert.deepEqual(findLeaks(sandbox.folder, sandbox.token), []);
  });
}

test("only the git that talks to GitHub has the token in its environment", async (t) => {
  const { sandbox, connect } = await prepare(t);
  const log = sandbox.path("holders");
  for (const program of ["git", "rg"]) {
    interpose(sandbox, program, `env | grep -q -e gho_ -e Authorization && echo "$1" >> '${log}'`);
  }
  dataOf(await (await connect()).search("Fixture"));
  assert.equal(readFileSync(log, "utf8"), "ls-remote\nfetch\n");
});

for (const skip of [0, 1, 2, 3]) {
  test(`a redirect of git's request number ${skip + 1} is not followed`, async (t) => {
    const { github, connect } = await prepare(t);
    const origin = await github.addOrigin();
    const redirect = github.inject("git", faults.redirect({ status: 307, origin }), { skip });
    assert.match(errorOf(await (await connect()).read("README.md")), /fetch failed/);
    assert.equal(redirect.hits.length, 1);
    assert.deepEqual(
      github.requests.filter((request) => request.origin === origin),
      [],
    );
  });
}

test("git's messages are redacted, wherever they are cut", async (t) => {
  const { sandbox, github, client, read, pull } = await serve(t);
  dataOf(await read("README.md"));
  const holdsPart = secretDetector(sandbox.token.slice(4, 16));
  for (const padding of [0, 250, 270]) {
    const body = `${".".repeat(padding)} bad token ${sandbox.token}\n`;
    github.inject("git", faults.reply(500, body, { headers: { "content-type": "text/plain" } }));
    const error = errorOf(await pull());
    assert.match(error, /bad token/);
    assert.equal(holdsPart(error + client.program.stderr), undefined);
  }
});

for (const [whose, userInfo] of [
  ["HavenCore's", (token) => `x-access-token:${token}`],
  ["hubward's", (token) => token],
]) {
  test(`${whose} clone with a token in its URL is repaired, with a warning`, async (t) => {
    const world = await prepare(t, { place: PLACES[1] });
    const { sandbox, github, repo, connect } = world;
    const old = unwatchedToken("");
    const url = github.cloneUrl(repo).replace("//", `//${userInfo(old)}@`);
    if (whose === "HavenCore's") cloneByHand(world);
    else dataOf(await (await connect()).list());
    const clone = cloneOf(sandbox);
    git(clone, "remote", "set-url", "origin", url);
    put(clone, ".git/FETCH_HEAD", `${repo.git.head()}\t\tbranch 'main' of ${url.slice(0, -4)}\n`);
    put(
      clone,
      ".git/logs/HEAD",
      `${"0".repeat(40)} ${repo.git.head()} a <a> 0 +0000\tclone: from ${url}\n`,
    );
    repo.git.commit({ "README.md": "new\n" });

    const { client, read } = await connect();
    assert.equal(textOf(await read("README.md")), "new\n");
    await waitFor("the warning", () => client.program.stderr.includes("rotate that token"));
    assert.equal(git(clone, "remote", "get-url", "origin"), github.cloneUrl(repo));
    assert.deepEqual(findLeaks(sandbox.folder, old), []);
  });
}
