// Writing git's objects and refs, and one file through the contents API. A test protects branches
// by setting `repo.protectedBranches`.
import { findCommit, findObject, isEmpty, readCommit, readTree } from "../git-objects.mjs";
import { apiUrl, contentShape, gitCommitShape, refShape } from "../git-shapes.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";

const NO_OBJECT = "0".repeat(40);

const writeBlob = (git, bytes) => git.run(["hash-object", "-w", "--stdin"], bytes);

/** As on GitHub, an entry replaces whatever is in its way, be it a whole directory. */
function writeTree(git, base, entries) {
  git.run(["read-tree", base ?? "--empty"]);
  const line = ({ path, mode, sha }) => `${sha ? mode : 0} ${sha ?? NO_OBJECT}\t${path}\0`;
  git.run(["update-index", "-z", "--index-info"], entries.map(line).join(""));
  return git.run(["write-tree"]);
}

function writeCommit({ repo, caller }, { tree, parents = [], message }) {
  repo.lastCommitSeconds = (repo.lastCommitSeconds ?? Date.UTC(2026, 1, 1) / 1000) + 1;
  const person = `${caller.login} <${caller.login}@example.test> ${repo.lastCommitSeconds} +0000`;
  const lines = [`tree ${tree}`, ...parents.map((sha) => `parent ${sha}`)];
  lines.push(`author ${person}`, `committer ${person}`, "", message);
  const sha = repo.git.run(["hash-object", "-t", "commit", "-w", "--stdin"], lines.join("\n"));
  return readCommit(repo.git, sha);
}

/** GitHub hides these routes from who may not push, and has no objects without a first commit. */
const onGit = (handler) => (call) => {
  if (!call.caller.canPush(call.repo)) return notFound();
  return isEmpty(call.repo.git) ? failure(409, "Git Repository is empty.") : handler(call);
};

const isProtected = (repo, ref) => repo.protectedBranches?.includes(ref.replace("refs/heads/", ""));

function createBlob(call) {
  const { content, encoding = "utf-8" } = call.body;
  const sha = writeBlob(call.repo.git, Buffer.from(content, encoding));
  return json(201, { sha, url: apiUrl(call, `git/blobs/${sha}`) });
}

function createTree(call) {
  const { git } = call.repo;
  const { base_tree: base, tree } = call.body;
  if (base && findObject(git, base)?.type !== "tree") {
    return failure(422, "base_tree is not a valid tree oid");
  }
  const entries = [];
  const named = [];
  for (const { path, mode, sha, content } of tree) {
    if (!mode || (sha === undefined) === (content === undefined)) {
      return failure(422, "Must supply a tree.mode, and either tree.sha or tree.content");
    }
    if (sha !== undefined) named.push(`${sha ?? `${base}:${path}`}\n`);
    entries.push({ path, mode, sha: content === undefined ? sha : writeBlob(git, content) });
  }
  if (/ missing$/m.test(git.run(["cat-file", "--batch-check"], named.join("")))) {
    return failure(422, "GitRPC::BadObjectState");
  }
  const sha = writeTree(git, base, entries);
  const url = apiUrl(call, `git/trees/${sha}`);
  return json(201, { sha, url, tree: readTree(git, sha), truncated: false });
}

function createCommit(call) {
  const { git } = call.repo;
  const { tree, parents = [] } = call.body;
  if (findObject(git, tree)?.type !== "tree") return failure(422, "Tree SHA does not exist");
  if (!parents.every((sha) => findCommit(git, sha))) {
    return failure(422, "Parent SHA does not exist or is not a commit object");
  }
  return json(201, gitCommitShape(call, writeCommit(call, call.body)));
}

function setRef(call, status, ref) {
  const object = findObject(call.repo.git, call.body.sha);
  if (!object) return failure(422, "Object does not exist");
  try {
    call.repo.git.run(["update-ref", ref, object.sha]);
  } catch {
    return failure(422, "Reference update failed"); // A bad name, or a/b beside a.
  }
  return json(status, refShape(call, ref, object));
}

function createRef(call) {
  const { ref } = call.body;
  if (!/^refs\/[^/]+\/./.test(ref)) return failure(422, `${ref} is not a valid ref name.`);
  if (findObject(call.repo.git, ref)) return failure(422, "Reference already exists");
  return setRef(call, 201, ref);
}

function updateRef(call) {
  const { repo, params, body } = call;
  const ref = `refs/${params.ref}`;
  if (!findObject(repo.git, ref)) return failure(422, "Reference does not exist");
  if (isProtected(repo, ref)) return failure(422, `Protected branch update failed for ${ref}.`);
  const dropsCommits =
    findCommit(repo.git, body.sha) && repo.git.run(["rev-list", `${body.sha}..${ref}`]);
  if (dropsCommits && !body.force) return failure(422, "Update is not a fast forward");
  return setRef(call, 200, ref);
}

function deleteRef({ repo, params }) {
  const ref = `refs/${params.ref}`;
  if (!findObject(repo.git, ref)) return failure(422, "Reference does not exist");
  if (isProtected(repo, ref)) return failure(422, "Cannot delete this protected branch");
  repo.git.run(["update-ref", "-d", ref]);
  return noContent();
}

function putContents(call) {
  const { repo, params, body, caller } = call;
  if (!caller.canPush(repo)) return notFound();
  const { git } = repo;
  const { path } = params;
  const { branch = git.defaultBranch, message } = body;
  const head = findCommit(git, `refs/heads/${branch}`);
  if (!head && !isEmpty(git)) return failure(404, `Branch ${branch} not found`);
  if (isProtected(repo, branch))
    return failure(409, "Changes must be made through a pull request.");
  const before = head && readTree(git, head, { path })[0];
  if (before && !body.sha) return failure(422, `Invalid request.\n\n"sha" wasn't supplied.`);
  if (before && before.sha !== body.sha) return failure(409, `${path} does not match ${body.sha}`);

  const sha = writeBlob(git, Buffer.from(body.content, "base64"));
  const tree = writeTree(git, head, [{ path, mode: before?.mode ?? "100644", sha }]);
  const commit = writeCommit(call, { tree, parents: head ? [head] : [], message });
  git.run(["update-ref", `refs/heads/${branch}`, commit.sha]);
  if (!head) git.defaultBranch = branch;
  return json(before ? 200 : 201, {
    content: contentShape(call, branch, readTree(git, tree, { path })[0]),
    commit: gitCommitShape(call, commit),
  });
}

export const rest = {
  "git/create-blob": onGit(createBlob),
  "git/create-tree": onGit(createTree),
  "git/create-commit": onGit(createCommit),
  "git/create-ref": onGit(createRef),
  "git/delete-ref": onGit(deleteRef),
  "git/update-ref": onGit(updateRef),
  "repos/create-or-update-file-contents": putContents,
};
