import { randomUUID } from "node:crypto";
import { commitTree, mergedTree, replay } from "../git-merges.mjs";
import { webUrl } from "../git-shapes.mjs";
import { addPull, stackOf } from "../pull-model.mjs";
import { asMutation, failure, graphqlError, json, notFound } from "../reply.mjs";
import { onPull } from "./pulls.mjs";
import { findEditable } from "./reviews.mjs";

const OBSTACLES = {
  unknown: "Pull Request is not mergeable",
  dirty: "Pull Request is not mergeable",
  draft: "Pull Request is still a draft",
  blocked: "At least 1 approving review is required by reviewers with write access.",
};

/** The base branch's new head, or undefined if the commits cannot be rebased. */
function mergeCommit({ repo, caller: { login }, body }, pull) {
  const { base, head, tree, commits } = pull.compare();
  if (body?.merge_method === "rebase") return replay(repo.git, commits, base, login);
  const { number, title } = pull.issue;
  const isSquash = body?.merge_method === "squash";
  const [subject, details] = isSquash
    ? [`${title} (#${number})`, commits.map(({ message }) => `* ${message}`).join("\n")]
    : [`Merge pull request #${number} from ${pull.headRepo.owner}/${pull.head}`, title];
  const message = `${body?.commit_title ?? subject}\n\n${body?.commit_message ?? details}`;
  return commitTree(repo.git, tree, { parents: isSquash ? [base] : [base, head], message, login });
}

function merge(call, pull) {
  const { repo, caller, body } = call;
  if (!caller.canPush(repo)) return notFound();
  if (body?.sha && body.sha !== pull.compare().head) {
    return failure(409, "Head branch was modified. Review and try the merge again.");
  }
  const obstacle = OBSTACLES[pull.mergeableState];
  if (obstacle) return failure(405, obstacle);
  const sha = mergeCommit(call, pull);
  if (!sha) return failure(405, "This branch can't be rebased");
  pull.merge = { sha, by: caller.login };
  pull.issue.state = "closed";
  repo.git.run(["update-ref", `refs/heads/${pull.base}`, sha]);
  return json(200, { sha, merged: true, message: "Pull Request successfully merged" });
}

function mergeAlone(call, pull) {
  if (!stackOf(pull)) return merge(call, pull);
  return failure(403, "A stacked pull request has to be merged asynchronously.");
}

/** Merges the pull request and the open ones below it into the stack's base. */
function mergeStack(call, pull) {
  const members = stackOf(pull) ?? [pull];
  const wanted = members.slice(0, members.indexOf(pull) + 1).filter((each) => !each.merge);
  const obstacle = wanted.map((each) => OBSTACLES[each.mergeableState]).find(Boolean);
  if (obstacle) return { status: "failed", details: { message: obstacle } };
  for (const each of wanted) {
    each.base = members[0].base;
    const { status, data } = merge(each === pull ? call : { ...call, body: undefined }, each);
    if (status >= 400) return { status: "failed", details: { message: data.message } };
  }
  return { status: "merged", details: { message: "Pull request merged", sha: pull.merge.sha } };
}

/** From the uuid of a merge to a function that gives its result. It runs when first asked for. */
const backgroundMerges = new Map();

function beginMerge(call, pull) {
  if (!call.caller.canPush(call.repo)) return notFound();
  const { sha = pull.compare().head, merge_method = "default" } = call.body ?? {};
  const uuid = randomUUID();
  let result;
  backgroundMerges.set(uuid, () => (result ??= mergeStack(call, pull)));
  const details = { uuid, merge_method, merge_action: "default", expected_head_sha: sha };
  return json(202, { status: "pending", details: { message: "Merge requested", ...details } });
}

function getMergeResult({ params: { uuid } }) {
  return backgroundMerges.has(uuid) ? json(200, backgroundMerges.get(uuid)()) : notFound();
}

function updateBranch(call, pull) {
  const { repo, caller, body } = call;
  const { base, head, fork, tree } = pull.compare();
  if (!caller.canPush(repo)) return failure(403, "Must have push access");
  if (body?.expected_head_sha && body.expected_head_sha !== head) {
    return failure(422, "expected head sha didn't match current head ref.");
  }
  if (fork === base) return failure(422, "There are no new commits on the base branch.");
  if (!tree) return failure(422, "merge conflict between base and head");
  const message = `Merge branch '${pull.base}' into ${pull.head}`;
  const sha = commitTree(repo.git, tree, { parents: [head, base], message, login: caller.login });
  repo.git.run(["push", "--quiet", pull.headRepo.git.path, `${sha}:refs/heads/${pull.head}`]);
  const url = webUrl(call, `pull/${pull.number}`);
  return json(202, { message: "Updating pull request branch.", url });
}

export const rest = {
  "pulls/get-merge-async-result": onPull(getMergeResult),
  "pulls/merge": onPull(mergeAlone),
  "pulls/merge-async": onPull(beginMerge),
  "pulls/update-branch": onPull(updateBranch),
};

export const graphql = {
  revertPullRequest({ input }, context) {
    const { pull } = findEditable(input.pullRequestId, context, "PR");
    if (!pull.merge) throw graphqlError("UNPROCESSABLE", "The pull request is not merged.");
    const { repo, base, number, issue } = pull;
    const [tip, login, title] = [
      repo.git.head(base),
      context.caller.login,
      `Revert "${issue.title}"`,
    ];
    const commit = (tree, parent) =>
      commitTree(repo.git, tree, { parents: [parent], message: title, login });
    const tree = mergedTree(repo.git, tip, commit(`${pull.compare().base}^{tree}`, pull.merge.sha));
    if (!tree) throw graphqlError("UNPROCESSABLE", "It cannot be reverted automatically.");
    const head = `revert-${number}-${pull.head}`;
    repo.git.run(["update-ref", `refs/heads/${head}`, commit(tree, tip)]);
    const revert = addPull(repo, { head, base, title, author: login });
    return { revertPullRequest: { url: webUrl({ ...context, repo }, `pull/${revert.number}`) } };
  },

  mergePullRequest({ input }, context) {
    const { pull } = findEditable(input.pullRequestId, context, "PR");
    const body = { merge_method: input.mergeMethod?.toLowerCase(), sha: input.expectedHeadOid };
    asMutation(merge({ ...context, repo: pull.repo, body }, pull));
    return { clientMutationId: null };
  },
};
