import { gitBytes } from "../git-objects.mjs";
import { changedFiles, commitShape } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { addPull, findPull, pullsOf } from "../pull-model.mjs";
import { briefPullShape, pullShape } from "../pull-shapes.mjs";
import { failure, json, notFound, text } from "../reply.mjs";

const MAX_DIFF_FILES = 300;
const MAX_DIFF_LINES = 20_000;
const COPILOT = "copilot-pull-request-reviewer[bot]";

const SORT_KEYS = {
  created: ({ issue }) => Date.parse(issue.createdAt),
  updated: ({ issue }) => Date.parse(issue.updatedAt),
  popularity: ({ issue }) => issue.comments.length,
};

export function onPull(handler) {
  return (call) => {
    const pull = findPull(call.repo, call.params.pull_number);
    return pull ? handler(call, pull) : notFound();
  };
}

export const mayEdit = (caller, pull) =>
  caller.canPush(pull.repo) || caller.login === pull.issue.author;

const invalid = (error) =>
  failure(422, "Validation Failed", { errors: [{ resource: "PullRequest", ...error }] });
const badField = (field) => invalid({ field, code: "invalid" });
const refused = (message) => invalid({ code: "custom", message });

function listPulls(call) {
  const { state = "open", sort = "created", head = "", base } = call.params;
  const { direction = sort === "created" ? "desc" : "asc" } = call.params;
  if (!SORT_KEYS[sort]) throw new Error(`the stand-in does not model sort=${sort}`);
  const pulls = pullsOf(call.repo)
    .filter((pull) => state === "all" || pull.issue.state === state)
    .filter((pull) => !base || pull.base === base)
    // GitHub ignores a head that names no owner.
    .filter((pull) => !head.includes(":") || head === `${pull.headRepo.owner}:${pull.head}`)
    .sort((a, b) => SORT_KEYS[sort](a) - SORT_KEYS[sort](b));
  if (direction === "desc") pulls.reverse();
  return paged(call, pulls, (pull) => briefPullShape(call, pull));
}

function getPull(call, pull) {
  if (!call.request.headers.accept?.endsWith(".diff")) return json(200, pullShape(call, pull));
  const { fork, head, files } = pull.compare();
  const lines = files.reduce((total, file) => total + file.changes, 0);
  if (files.length > MAX_DIFF_FILES || lines > MAX_DIFF_LINES) {
    return failure(406, "Sorry, the diff exceeded the maximum number of files or lines", {
      errors: [{ resource: "PullRequest", field: "diff", code: "too_large" }],
    });
  }
  return text(200, gitBytes(call.repo.git, ["diff", "-M", fork, head]));
}

function createPull(call) {
  const { repo, model, caller, body } = call;
  const [head, owner = repo.owner] = body.head.split(":").reverse();
  const headRepo = model.findRepo(`${owner}/${repo.name}`);
  const [headSha, baseSha] = [headRepo?.git.head(head), repo.git.head(body.base)];
  if (!body.title?.trim()) return invalid({ field: "title", code: "missing_field" });
  if (!baseSha) return badField("base");
  if (!headSha) return badField("head");
  const isSame = (pull) => pull.headRepo === headRepo && pull.head === head;
  const open = pullsOf(repo).filter(
    ({ issue, base }) => issue.state === "open" && base === body.base,
  );
  if (open.some(isSame)) return refused(`A pull request already exists for ${owner}:${head}.`);
  if (repo.git.run(["rev-list", baseSha]).includes(headSha)) {
    return refused(`No commits between ${body.base} and ${head}`);
  }
  const pull = addPull(repo, {
    ...{ head, headRepo, base: body.base, draft: body.draft },
    ...{ title: body.title, body: body.body || null, author: caller.login },
  });
  pull.maintainerCanModify = body.maintainer_can_modify ?? true;
  return json(201, pullShape(call, pull));
}

function updatePull(call, pull) {
  const { base = pull.base, maintainer_can_modify = pull.maintainerCanModify, ...rest } = call.body;
  if (!mayEdit(call.caller, pull)) return failure(403, "Must have push access");
  if (!call.repo.git.head(base)) return badField("base");
  if (pull.merge && rest.state === "open") return refused("The pull request is already merged.");
  Object.assign(pull, { base, maintainerCanModify: maintainer_can_modify });
  Object.assign(pull.issue, rest, rest.body === "" && { body: null });
  return json(200, pullShape(call, pull));
}

/**
 * A test sets who can review with `repo.reviewers`: `{users, teams, outsiders}`. GitHub refuses an
 * outsider, and silently drops a name that is nobody's.
 */
function requestReviewers(call, pull) {
  const { users = [call.repo.owner], teams = [], outsiders = [] } = call.repo.reviewers ?? {};
  const { reviewers = [], team_reviewers = [] } = call.body;
  if (!call.caller.canPush(call.repo)) return notFound();
  if (reviewers.includes(pull.issue.author)) {
    return failure(422, "Review cannot be requested from pull request author.");
  }
  if (
    reviewers.some((login) => outsiders.includes(login)) ||
    team_reviewers.some((slug) => !teams.includes(slug))
  ) {
    return failure(422, "Reviews may only be requested from collaborators.");
  }
  const added = reviewers.filter((login) => users.includes(login));
  if (reviewers.includes(COPILOT)) added.push("Copilot");
  pull.reviewers = [...new Set([...pull.reviewers, ...added])];
  pull.teams = [...new Set([...pull.teams, ...team_reviewers])];
  return json(201, briefPullShape(call, pull));
}

function removeReviewers(call, pull) {
  const { reviewers, team_reviewers = [] } = call.body;
  if (!call.caller.canPush(call.repo)) return notFound();
  pull.reviewers = pull.reviewers.filter((login) => !reviewers.includes(login));
  pull.teams = pull.teams.filter((slug) => !team_reviewers.includes(slug));
  return json(200, briefPullShape(call, pull));
}

function listFiles(call, pull) {
  const { fork, head } = pull.compare();
  return paged(call, changedFiles(call, fork, head), (file) => file);
}

function listCommits(call, pull) {
  return paged(call, pull.compare().commits, (commit) => commitShape(call, commit));
}

export const rest = {
  "pulls/create": createPull,
  "pulls/get": onPull(getPull),
  "pulls/list": listPulls,
  "pulls/list-commits": onPull(listCommits),
  "pulls/list-files": onPull(listFiles),
  "pulls/remove-requested-reviewers": onPull(removeReviewers),
  "pulls/request-reviewers": onPull(requestReviewers),
  "pulls/update": onPull(updatePull),
};
