import { sameName } from "../model.mjs";
import { connection, searched } from "../paging.mjs";
import { findPull } from "../pull-model.mjs";
import { failure, json } from "../reply.mjs";
import { isHit, isTooLong } from "../search-syntax.mjs";
import { issueShape } from "../shapes.mjs";
import { issueNode } from "./issue-graphql.mjs";
import { SORT_KEYS } from "./issues.mjs";
import { pullNode } from "./reviews.mjs";

const QUALIFIERS = {
  is: (issue, kind) => [issue.isPull ? "pr" : "issue", issue.state].includes(kind),
  type: (issue, kind) => kind === (issue.isPull ? "pr" : "issue"),
  state: (issue, state) => issue.state === state,
  author: (issue, login) => issue.author === login,
  label: (issue, name) => issue.labels.some((each) => sameName(each, name)),
  no: (issue, what) => issue[`${what}s`].length === 0,
};

function matches(issue, term) {
  const [, name, value] = /^(?:([\w.]+):)?(.*)$/.exec(term);
  if (!name) return `${issue.title} ${issue.body}`.toLowerCase().includes(value.toLowerCase());
  if (name.startsWith("field.")) {
    return [...issue.fieldValues].some(
      ([field, has]) => sameName(`field.${field.name}`, name) && String(has) === value,
    );
  }
  if (!(name in QUALIFIERS)) throw new Error(`the stand-in does not model ${name}:`);
  return QUALIFIERS[name](issue, value);
}

function hits({ model, caller }, query, isAdvanced) {
  return model
    .issuesFor(caller)
    .filter((issue) => isHit(query, issue.home, (term) => matches(issue, term), { isAdvanced }));
}

function search(call) {
  const { q, sort = "created", order = "desc" } = call.params;
  if (isTooLong(q)) return failure(422, "The search is longer than 256 characters");
  const isAdvanced = call.request.query.advanced_search === "true";
  const issues = hits(call, q, isAdvanced).sort((a, b) => SORT_KEYS[sort](a) - SORT_KEYS[sort](b));
  if (order === "desc") issues.reverse();
  // The description allows no null for a hit's body.
  const hit = (issue) => ({
    ...issueShape(call.origin, issue.home, issue),
    body: issue.body ?? "",
  });
  const { data, headers } = searched(call, issues, hit);
  return json(200, { ...data, search_type: call.params.search_type ?? "lexical" }, headers);
}

export const graphql = {
  search({ query, type, ...paging }, context) {
    if (!type.startsWith("ISSUE")) throw new Error(`the stand-in does not model type: ${type}`);
    const issues = hits(context, query, type === "ISSUE_ADVANCED");
    const page = connection(issues, paging, (issue) =>
      issue.isPull
        ? pullNode(findPull(issue.home, issue.number), context)
        : issueNode(issue, context),
    );
    return { ...page, issueCount: issues.length };
  },
};

export const rest = { "search/issues-and-pull-requests": search };
