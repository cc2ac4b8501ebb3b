// Reads a repository's git objects. Each function takes the `GitRepository` first.
import { execFileSync } from "node:child_process";
import { gitEnvironment } from "./git-repository.mjs";

const COMMIT_FORMAT = ["%H", "%T", "%P", "%an", "%ae", "%at", "%cn", "%ce", "%ct", "%B"];
const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };
const MAX_PATCH_BYTES = 512 * 1024; // GitHub leaves out a patch that it finds too large.

/** git's output, untouched. */
export function gitBytes(git, args, input) {
  const options = { cwd: git.path, env: gitEnvironment(git.path), maxBuffer: Infinity };
  return execFileSync("git", args, { ...options, input, stdio: "pipe" });
}

const records = (bytes) => bytes.toString().split("\0").slice(0, -1);

export const isoTime = (seconds) => new Date(seconds * 1000).toISOString().replace(".000", "");

export const isEmpty = (git) => git.run(["for-each-ref", "--count=1"]) === "";

/** `{sha, type}` of the object that git knows as `name`, or undefined. */
export function findObject(git, name) {
  const found = /^([0-9a-f]{40}) (\w+) \d+$/.exec(
    git.run(["cat-file", "--batch-check"], `${name}\n`),
  );
  return found ? { sha: found[1], type: found[2] } : undefined;
}

/** The id of the commit that a SHA, branch, tag or full ref leads to, or undefined. */
export const findCommit = (git, name) => findObject(git, `${name}^{commit}`)?.sha;

export const readBlob = (git, sha) => gitBytes(git, ["cat-file", "blob", sha]);

/** What `git log` finds with `args`, each as `{sha, tree, parents, author, committer, message}`. */
export function readCommits(git, args) {
  const format = `--format=${COMMIT_FORMAT.join("%x01")}`;
  const person = ([name, email, seconds]) => ({ name, email, date: isoTime(seconds) });
  return records(gitBytes(git, ["log", "-z", format, ...args])).map((record) => {
    const [sha, tree, parents, ...rest] = record.split("\x01");
    return {
      sha,
      tree,
      parents: parents.split(" ").filter(Boolean),
      author: person(rest.slice(0, 3)),
      committer: person(rest.slice(3, 6)),
      message: rest.slice(6).join("\x01").trimEnd(),
    };
  });
}

export const readCommit = (git, sha) => readCommits(git, ["-1", sha])[0];

/** A tree's `{path, mode, type, sha, size}`s; with `path`, just that entry. Blobs have a size. */
export function readTree(git, tree, { recursive = false, path } = {}) {
  const args = ["--literal-pathspecs", "ls-tree", "-z", "-l", ...(recursive ? ["-r", "-t"] : [])];
  return records(gitBytes(git, [...args, tree, "--", ...(path ? [path] : [])])).map((record) => {
    const [, mode, type, sha, size, name] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(record);
    return { path: name, mode, type, sha, ...(type === "blob" && { size: Number(size) }) };
  });
}

const diffArguments = (base, head) => [
  ...["diff-tree", "-r", "-M", "--no-commit-id"],
  ...(base ? [base, head] : ["--root", head]),
];

/** The unified diff from `base` to `head`. A first commit has no `base`. */
export function readDiff(git, base, head) {
  return gitBytes(git, [...diffArguments(base, head), "-p"]).toString();
}

/** The same by file: `{sha, filename, status, additions, deletions, changes, patch?, …}`. */
export function readChanges(git, base, head) {
  const fields = records(gitBytes(git, [...diffArguments(base, head), "-z"]));
  const diffs = readDiff(git, base, head).split(/^(?=diff --git )/m);
  const files = [];
  while (fields.length > 0) {
    const [, , before, after, [kind]] = fields.shift().split(" ");
    const previous = kind === "R" && { previous_filename: fields.shift() };
    // git shows a change of type as a deletion and an addition.
    const hunks = diffs.splice(0, kind === "T" ? 2 : 1).map((diff) => /^@@ .*/ms.exec(diff)?.[0]);
    const patch = hunks.join("").replace(/\n$/, "");
    const [additions, deletions] = ["\n+", "\n-"].map((sign) => patch.split(sign).length - 1);
    files.push({
      sha: kind === "D" ? before : after,
      filename: fields.shift(),
      status: STATUSES[kind],
      ...{ additions, deletions, changes: additions + deletions },
      ...(patch !== "" && patch.length <= MAX_PATCH_BYTES && { patch }),
      ...previous,
    });
  }
  return files;
}
