// What the tests of the checkout tools share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitEnvironment } from "../../fake_github/git-repository.mjs";
import { openWithRepo, unwrap } from "../support/index.mjs";
import { walk } from "../support/leaks.mjs";

/** The smallest limit on a result, so that little text makes many pages. */
export const SMALL_RESULTS = { HUBWARD_RESULT_BYTES: "4000" };

export const PLACES = ["the cache", "a chosen folder"];

/** The code tools of a connected client. */
export function codeTools(client) {
  const call = client.call;
  return {
    client,
    search: (query, more) => call("github_search_code", { query, ...more }),
    read: (path, more) => call("github_read_file", { path, ...more }),
    list: (path, more) => call("github_list_dir", { path, ...more }),
    pull: (more) => call("github_pull_latest", more),
  };
}

/** A repository on a stand-in, to be cloned into one of PLACES. Nothing has been started. */
export async function prepare(t, { place = PLACES[0], env, ...options } = {}) {
  const { sandbox, ...rest } = await openWithRepo(t, options);
  Object.assign(sandbox.env, env);
  if (place !== PLACES[0]) sandbox.env.GITHUB_CLONE_PATH = sandbox.path("clone");
  const connect = async (how) => codeTools(await sandbox.connect(how));
  return { sandbox, ...rest, connect };
}

/** The same, with a server running. */
export async function serve(t, options) {
  const world = await prepare(t, options);
  return { ...world, ...(await world.connect()) };
}

export function cloneOf(sandbox) {
  const clones = sandbox.path("cache/hubward/clones");
  return sandbox.env.GITHUB_CLONE_PATH ?? join(clones, readdirSync(clones)[0]);
}

export function dataOf(result) {
  assert.equal(result.isError, false, JSON.stringify(result.data));
  return result.data;
}

/** The text of a failure, which must have HavenCore's shape. */
export function errorOf(result) {
  assert.equal(result.isError, true, `no error: ${JSON.stringify(result.data)}`);
  assert.deepEqual(Object.keys(result.data), ["error"]);
  return result.data.error;
}

export const outputOf = (result) => unwrap(dataOf(result).output).text;
export const contentOf = (result) => unwrap(dataOf(result).content).text;
export const textOf = (result) => contentOf(result).replace(/^ *\d+ {2}/gm, "");
export const namesOf = (result) => dataOf(result).entries.map(({ name }) => name);
export const notesOf = (result) => result.notes.join("\n");

/** The matching lines of a search, without their context. Paths must hold no colon. */
export const matchesOf = (result) => outputOf(result).match(/^[^:\n]+:\d+:.*/gm);

/** Calls `call` with each result's `next` until there is none, and gives all the results. */
export async function allPages(call) {
  const pages = [await call({})];
  for (let next; (next = dataOf(pages.at(-1)).next);) {
    assert.equal(pages.at(-1).data.truncated, true);
    assert.match(notesOf(pages.at(-1)), /For the rest, call again with/);
    assert.notDeepEqual(next, pages.at(-2)?.data.next, "a page made no headway");
    pages.push(await call(next));
  }
  return pages;
}

/** `count` lines, each made by `line` from its number. */
export function lines(count, line) {
  return Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");
}

export function put(folder, path, content, options) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content, options);
}

/** Runs git as a person at work in `folder` would. */
export function git(folder, ...args) {
  const identity = ["-c", "user.name=someone", "-c", "user.email=someone@example.test"];
  const options = { cwd: folder, env: gitEnvironment(folder), stdio: "pipe", encoding: "utf8" };
  return execFileSync("git", [...identity, ...args], options).trim();
}

/** Clones `repo` into GITHUB_CLONE_PATH as HavenCore does, or with other `flags`. */
export function cloneByHand({ sandbox, github, repo }, { flags = ["--depth=50"], url } = {}) {
  const folder = sandbox.env.GITHUB_CLONE_PATH;
  git(sandbox.folder, "clone", "--quiet", ...flags, `file://${repo.git.path}`, folder);
  git(folder, "remote", "set-url", "origin", url ?? github.cloneUrl(repo));
  return folder;
}

/** A digest of every file under `folder`, by path. */
export function fingerprint(folder) {
  const digest = (path) => createHash("sha1").update(readFileSync(path)).digest("hex");
  return Object.fromEntries(
    Array.from(walk(folder), ({ path, entry }) => [path, entry.isFile() ? digest(path) : null]),
  );
}

/** Runs the shell text `script` ahead of each `git` or `rg`. In it, `real` is the program. */
export function interpose(sandbox, program, script) {
  const shim = sandbox.path("shims", program);
  const real = `${shim}.real`;
  renameSync(shim, real);
  const text = `#!/bin/sh\nreal() { '${real}' "$@"; }\n${script}\nexec '${real}' "$@"\n`;
  writeFileSync(shim, text, { mode: 0o755 });
  return () => renameSync(real, shim);
}
