// Reading git's own objects: refs, commits, trees, blobs and annotated tags.
import { findObject, isEmpty, isoTime, readBlob, readCommit, readTree } from "../git-objects.mjs";
import { apiUrl, base64Lines, gitCommitShape, objectShape, refShape } from "../git-shapes.mjs";
import { failure, json, notFound, text } from "../reply.mjs";

export const wantsRaw = ({ request }) => /\.raw\b/.test(request.headers.accept ?? "");
export const raw = (bytes) => text(200, bytes, { "content-type": "application/vnd.github.raw" });

export const missingFrom = (repo, reply = notFound()) =>
  isEmpty(repo.git) ? failure(409, "Git Repository is empty.") : reply;

/** A route for the object of `type` whose full id is the parameter `name`. */
const byId = (type, name, answer) => (call) => {
  const sha = call.params[name];
  const isThere = /^[0-9a-f]{40}$/.test(sha) && findObject(call.repo.git, sha)?.type === type;
  return isThere ? answer(call, sha) : missingFrom(call.repo);
};

function getRef(call) {
  const ref = `refs/${call.params.ref}`;
  const format = "--format=%(refname) %(objectname) %(objecttype)";
  const [name, sha, type] = call.repo.git.run(["for-each-ref", format, ref]).split(/[ \n]/);
  return name === ref ? json(200, refShape(call, ref, { sha, type })) : missingFrom(call.repo);
}

function getTree(call) {
  const { repo, params } = call;
  const sha = findObject(repo.git, `${params.tree_sha}^{tree}`)?.sha;
  if (!sha) return missingFrom(repo);
  const tree = readTree(repo.git, sha, { recursive: "recursive" in params }).map((entry) => ({
    ...entry,
    ...(entry.type !== "commit" && objectShape(call, entry)),
  }));
  return json(200, { sha, url: apiUrl(call, `git/trees/${sha}`), tree, truncated: false });
}

function getBlob(call, sha) {
  const bytes = readBlob(call.repo.git, sha);
  if (wantsRaw(call)) return raw(bytes);
  return json(200, {
    ...{ sha, node_id: `B_${sha}`, url: apiUrl(call, `git/blobs/${sha}`) },
    ...{ size: bytes.length, encoding: "base64", content: base64Lines(bytes) },
  });
}

function getTag(call, sha) {
  const form = /^object (\w+)\ntype (\w+)\ntag (.+)\ntagger (.+) <(.*)> (\d+) \S+\n*([^]*)$/;
  const [, target, type, tag, name, email, seconds, message] = form.exec(
    call.repo.git.run(["cat-file", "tag", sha]),
  );
  return json(200, {
    ...{ sha, node_id: `TA_${sha}`, url: apiUrl(call, `git/tags/${sha}`), tag, message },
    tagger: { name, email, date: isoTime(seconds) },
    object: objectShape(call, { sha: target, type }),
  });
}

export const rest = {
  "git/get-ref": getRef,
  "git/get-tree": getTree,
  "git/get-blob": byId("blob", "file_sha", getBlob),
  "git/get-tag": byId("tag", "tag_sha", getTag),
  "git/get-commit": byId("commit", "commit_sha", (call, sha) =>
    json(200, gitCommitShape(call, readCommit(call.repo.git, sha))),
  ),
};
