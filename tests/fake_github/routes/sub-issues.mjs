import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { issueShape } from "../shapes.mjs";
import { onIssue } from "./issues.mjs";

function list(call, parent) {
  return paged(call, parent.subIssues, (child) => issueShape(call.origin, child.home, child));
}

/** `change` gives a refusal, or nothing. The reply is the parent. */
function changing(status, change) {
  return onIssue(({ origin, repo, model, caller, body }, parent) => {
    if (!caller.canPush(repo)) return failure(403, "Must have push access to the repository");
    const child = model.issuesFor(caller).find(({ id }) => id === body.sub_issue_id);
    if (!child) return notFound();
    return change(parent, child, body) ?? json(status, issueShape(origin, repo, parent));
  });
}

function add(parent, child, { replace_parent }) {
  if (child === parent) return failure(422, "An issue cannot be its own sub-issue");
  if (child.parent && !replace_parent) return failure(422, "A sub-issue may have only one parent");
  parent.addSubIssue(child);
}

function remove(parent, child) {
  if (child.parent !== parent) return failure(400, "That is no sub-issue of this issue");
  parent.removeSubIssue(child);
}

function reprioritize(parent, child, { after_id, before_id }) {
  const others = parent.subIssues.filter((each) => each !== child);
  const place = others.findIndex(({ id }) => id === (after_id ?? before_id));
  if (child.parent !== parent || place < 0) return failure(422, "Both must be sub-issues");
  others.splice(after_id ? place + 1 : place, 0, child);
  parent.subIssues = others;
}

export const rest = {
  "issues/add-sub-issue": changing(201, add),
  "issues/list-sub-issues": onIssue(list),
  "issues/remove-sub-issue": changing(200, remove),
  "issues/reprioritize-sub-issue": changing(200, reprioritize),
};
