// The issues that block an issue, and those that are like it.
import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { issueShape } from "../shapes.mjs";
import { onIssue } from "./issues.mjs";

export const blockersOf = (issue) => (issue.blockers ??= new Set());

const listing = (isRelated) =>
  onIssue((call, issue) => {
    const related = call.model.issuesFor(call.caller).filter((other) => isRelated(issue, other));
    return paged(call, related, (other) => issueShape(call.origin, other.home, other));
  });

/** `change` gives a refusal, or nothing. */
const changing = (status, change) =>
  onIssue(({ origin, repo, model, caller, params, body }, issue) => {
    if (!caller.canPush(repo)) return failure(403, "Must have push access to the repository");
    const blocker = model
      .issuesFor(caller)
      .find(({ id }) => id === (params.issue_id ?? body.issue_id));
    if (!blocker) return notFound();
    return change(blockersOf(issue), blocker) ?? json(status, issueShape(origin, repo, issue));
  });

/** The score is the share of the title's words that the other title has too. */
function listSimilar(call, issue) {
  const words = issue.title.split(" ");
  const scoreOf = ({ title }) =>
    words.filter((word) => title.split(" ").includes(word)).length / words.length;
  const similar = call.repo.issues
    .filter(
      (other) =>
        other !== issue && !other.isPull && scoreOf(other) >= Number(call.params.threshold ?? 0.75),
    )
    .sort((a, b) => scoreOf(b) - scoreOf(a));
  return paged(call, similar, (other) => ({
    issue: issueShape(call.origin, call.repo, other),
    score: scoreOf(other),
    confidence: scoreOf(other) === 1 ? "high" : "low",
    likely_duplicate: scoreOf(other) === 1,
  }));
}

export const rest = {
  "issues/add-blocked-by-dependency": changing(201, (blockers, blocker) => {
    if (blockers.has(blocker)) return failure(422, "The issue is blocked by that one already");
    blockers.add(blocker);
  }),
  "issues/list-dependencies-blocked-by": listing((issue, other) => blockersOf(issue).has(other)),
  "issues/list-dependencies-blocking": listing((issue, other) => blockersOf(other).has(issue)),
  "issues/list-semantically-similar": onIssue(listSimilar),
  "issues/remove-dependency-blocked-by": changing(200, (blockers, blocker) =>
    blockers.delete(blocker) ? undefined : notFound(),
  ),
};
