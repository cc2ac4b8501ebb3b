// A real checkout, an agent whose commands pass the real hook, and the person who undoes them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { hookInput, readHook } from "../enforce/approvals/support.mjs";
import { hookBinary, openSandbox } from "../support/index.mjs";

const GIT_SETTINGS = `[user]
name = agent
email = agent@example.test
[init]
defaultBranch = main
[core]
editor = true
[protocol "file"]
allow = always
`;
const OPERATION = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "rebase-merge", "rebase-apply", "sequencer"];

/** Every name, byte and mode at `path` and below. Names are Latin-1, so that any byte survives. */
export function filesAt(path, leavesOut = () => false, name = ".", found = {}) {
  const place = Buffer.from(join(path, name), "latin1");
  const status = lstatSync(place, { throwIfNoEntry: false });
  if (!status || leavesOut(name)) return found;
  const mode = (status.mode & 0o7777).toString(8);
  if (status.isSymbolicLink()) {
    found[name] = `link to ${readlinkSync(place)}`;
  } else if (status.isDirectory()) {
    found[name] = `folder ${mode}`;
    for (const child of readdirSync(place, "latin1"))
      filesAt(path, leavesOut, join(name, child), found);
  } else {
    found[name] = `${mode} ${createHash("md5").update(readFileSync(place)).digest("hex")}`;
  }
  return found;
}

export const ONE_FILE = "echo one > a.txt; git add .; git commit -qm Start";
export const IGNORING = `printf '.env\\nnode_modules/\\n*.sqlite\\n' > .gitignore; echo one > a.txt; echo two > b.txt
  git add .; git commit -qm Start`;
/** Makes git throw away all that no ref keeps. */
export const COLLECT = "git reflog expire --expire=now --all; git gc -q --prune=now";

/** Debian's git has no reftables. */
const recentBin = process.env.HUBWARD_RECENT_BIN;
export const withRecentGit = { skip: !recentBin && "HUBWARD_RECENT_BIN is not set" };

/** `start` is a script that runs in the new repository, and `init` has options for `git init`. */
export async function openCheckout(t, start = ONE_FILE, { init = "", isRecent = false } = {}) {
  const sandbox = await openSandbox(t);
  sandbox.write("home/.gitconfig", GIT_SETTINGS);
  sandbox.env.GIT_CONFIG_NOSYSTEM = "1";
  const top = sandbox.cwd;
  const env = {
    ...sandbox.env,
    PATH: isRecent ? `${recentBin}:${process.env.PATH}` : process.env.PATH,
  };
  if (isRecent) sandbox.env.PATH = env.PATH;

  const attempt = (script, cwd = top) =>
    spawnSync("bash", ["-ec", script], { cwd, env, encoding: "latin1" });
  /** What nobody guards. It has to succeed. */
  const sh = (script, cwd) => {
    const { status, stdout, stderr } = attempt(script, cwd);
    assert.equal(status, 0, `${script}\n${stderr}`);
    return stdout;
  };
  const hook = async (command, { host = "codex", cwd = top, moment, ...options } = {}) => {
    const stdin = hookInput(host, command, cwd, moment);
    const run = await sandbox.run(["--host", host], { binary: hookBinary(), stdin, ...options });
    return { ...readHook(run), stdout: run.stdout };
  };
  const person = async (...args) => {
    const result = await sandbox.run(args);
    assert.equal(result.code, 0, result.stdout + result.stderr);
    return result;
  };
  const listed = async () => JSON.parse((await person("undo", "--json")).stdout);

  /** All that a person could lose in a work tree. */
  const picture = (tree = top) => {
    const [own, ...state] = sh(
      `git rev-parse --absolute-git-dir; git ls-files -sv; git diff-files --diff-filter=A --name-only
         git symbolic-ref -q HEAD || git rev-parse HEAD; git for-each-ref | grep -v refs/remotes/ || true
         git stash list --date=raw --format='%H %gd %gs'; git config --local --list | sort`,
      tree,
    ).split("\n");
    const operation = {};
    for (const name of OPERATION) filesAt(own, undefined, name, operation);
    return { files: filesAt(tree, (name) => name === ".git"), state, operation };
  };

  sh(`git init -q --template= ${init} .; ${start}`);
  return {
    sandbox,
    top,
    attempt,
    sh,
    hook,
    person,
    listed,
    read: (path) => readFileSync(join(top, path), "utf8"),
    has: (path) => existsSync(join(top, path)),
    /** It has to pass without a notice, and succeed. Unless `reports` is false, the hook hears of its end. */
    async agent(command, { reports = true, ...options } = {}) {
      assert.doesNotMatch(
        (await hook(command, options)).stdout,
        /permissionDecision|systemMessage/,
      );
      sh(command, options.cwd);
      if (reports)
        assert.doesNotMatch(
          (await hook(command, { ...options, moment: "after" })).stdout,
          /systemMessage/,
        );
    },
    /** The undo of the newest command has to stop, and to change nothing. */
    async conflict(pattern, ...args) {
      const before = picture();
      const { code, stdout, stderr } = await sandbox.run([
        "undo",
        (await listed())[0].id,
        ...args,
        "--yes",
      ]);
      assert.equal(code, 1, stdout + stderr);
      assert.match(stdout + stderr, pattern);
      assert.deepEqual(picture(), before);
    },
    /** The bytes that all checkpoints take. */
    stored: () => Number.parseInt(sh(`du -sb ${sandbox.path("state/hubward/checkpoints")}`)),
    undoNewest: async (...args) => person("undo", (await listed())[0].id, ...args, "--yes"),
    picture,
  };
}
