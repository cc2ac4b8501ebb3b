// git's objects as GitHub's REST API shows them. Each takes `{origin, repo}` first, as a call has.
import { posix } from "node:path";
import { readChanges } from "./git-objects.mjs";
import { userShape } from "./shapes.mjs";

export const apiUrl = ({ origin, repo }, rest) => `${origin}/api/v3/repos/${repo.fullName}/${rest}`;
export const webUrl = ({ origin, repo }, rest) => `${origin}/${repo.fullName}/${rest}`;
export const inUrl = (path) => path.split("/").map(encodeURIComponent).join("/");

export function objectShape(call, { sha, type }) {
  return { sha, type, url: apiUrl(call, `git/${type}s/${sha}`) };
}

/** `ref` is the full name, and `object` is from `findObject`. */
export function refShape(call, ref, object) {
  const url = apiUrl(call, `git/${inUrl(ref)}`);
  return { ref, node_id: `REF_${ref}`, url, object: objectShape(call, object) };
}

/** A commit from `readCommit`, as the routes under /git show it. */
export function gitCommitShape(call, { sha, tree, parents, author, committer, message }) {
  const links = (id) => ({
    sha: id,
    url: apiUrl(call, `git/commits/${id}`),
    html_url: webUrl(call, `commit/${id}`),
  });
  const unsigned = { signature: null, payload: null, verified_at: null };
  return {
    ...links(sha),
    ...{ node_id: `C_${sha}`, author, committer, message },
    tree: { sha: tree, url: apiUrl(call, `git/trees/${tree}`) },
    parents: parents.map(links),
    verification: { verified: false, reason: "unsigned", ...unsigned },
  };
}

/** An address LOGIN@example.test belongs to that account, and any other to none. */
export const loginOf = ({ email }) => /^(.+)@example\.test$/.exec(email)?.[1] ?? null;

/** A commit from `readCommit`, as lists show it. */
export function commitShape(call, commit) {
  const { sha, node_id, html_url, parents, ...details } = gitCommitShape(call, commit);
  return {
    ...{ sha, node_id, html_url, parents },
    url: apiUrl(call, `commits/${sha}`),
    comments_url: apiUrl(call, `commits/${sha}/comments`),
    commit: { ...details, comment_count: 0 },
    author: userShape(call.origin, loginOf(commit.author)),
    committer: userShape(call.origin, loginOf(commit.committer)),
  };
}

/** GitHub's list of the files that differ between two commits, with their patches. */
export function changedFiles(call, base, head) {
  return readChanges(call.repo.git, base, head).map((file) => ({
    ...file,
    blob_url: webUrl(call, `blob/${head}/${inUrl(file.filename)}`),
    raw_url: webUrl(call, `raw/${head}/${inUrl(file.filename)}`),
    contents_url: apiUrl(call, `contents/${inUrl(file.filename)}?ref=${head}`),
  }));
}

/** An entry from `readTree`, with its path from the root, as a directory lists it at `ref`. */
export function contentShape(call, ref, { path, mode, type, sha, size = 0 }) {
  const place = `${inUrl(ref)}/${inUrl(path)}`;
  const url = apiUrl(call, `contents/${inUrl(path)}?ref=${encodeURIComponent(ref)}`);
  const git_url = type === "commit" ? null : apiUrl(call, `git/${type}s/${sha}`);
  const html_url = type === "commit" ? null : webUrl(call, `${type}/${place}`);
  return {
    // In this version of the API, a directory lists a submodule as a file.
    type: { "040000": "dir", 120000: "symlink" }[mode] ?? "file",
    ...{ name: posix.basename(path), path, sha, size, url, git_url, html_url },
    download_url: type === "blob" ? webUrl(call, `raw/${place}`) : null,
    _links: { self: url, git: git_url, html: html_url },
  };
}

/** Base64 in lines, as GitHub sends it. */
export const base64Lines = (bytes) => bytes.toString("base64").replace(/.{1,60}/g, "$&\n");
