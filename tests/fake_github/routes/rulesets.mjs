// Rulesets and rule suites, of a repository or of its organisation. Nothing enforces the rules.
import { paged } from "../paging.mjs";
import { nextId } from "../pull-model.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";

/** `holder` is a repository or an organisation. `fields` are as the API takes them. */
export function addRuleset(holder, fields) {
  const ruleset = { id: nextId(), target: "branch", enforcement: "active", rules: [], ...fields };
  (holder.rulesets ??= []).push(ruleset);
  return ruleset;
}

/** A push that broke the rule `deletion` of the ruleset that `source` names. */
export function addRuleSuite(repo, { actor = "maintainer", result = "fail", ...evaluation } = {}) {
  const suite = { id: nextId(), actor, result, source: "Guard", details: null, ...evaluation };
  (repo.ruleSuites ??= []).push(suite);
  return suite;
}

/** `handler` also gets the repository or the organisation that the route names. */
export const onHolder = (handler) => (call) => {
  const holder = call.repo ?? call.model.findOrganization(call.params.org);
  if (!holder) return notFound();
  const isAllowed = call.request.method === "GET" || call.caller.canPush(call.repo);
  return isAllowed ? handler(call, holder) : failure(403, "Must have admin rights");
};

function shapesOf(holder) {
  const source_type = holder.fullName ? "Repository" : "Organization";
  const source = holder.fullName ?? holder.login;
  return (holder.rulesets ?? []).map((ruleset) => ({ ...ruleset, source_type, source }));
}

function visible({ repo, params }, holder) {
  const inherits = repo && params.includes_parents !== false;
  return [...shapesOf(holder), ...(inherits ? shapesOf(repo.organization) : [])];
}

const list = onHolder((call, holder) =>
  paged(call, visible(call, holder), ({ id, name, target, enforcement, source, source_type }) => ({
    ...{ id, name, target, enforcement, source, source_type },
  })),
);

const get = onHolder((call, holder) => {
  const ruleset = visible(call, holder).find(({ id }) => id === call.params.ruleset_id);
  return ruleset ? json(200, ruleset) : notFound();
});

const create = onHolder(({ body }, holder) => {
  addRuleset(holder, body);
  return json(201, shapesOf(holder).at(-1));
});

const remove = onHolder(({ params }, { rulesets = [] }) => {
  const index = rulesets.findIndex(({ id }) => id === params.ruleset_id);
  if (index < 0) return notFound();
  rulesets.splice(index, 1);
  return noContent();
});

function listBranchRules(call) {
  const { repo, params } = call;
  const names = ["~ALL", `refs/heads/${params.branch}`];
  if (params.branch === repo.git.defaultBranch) names.push("~DEFAULT_BRANCH");
  const rules = visible(call, repo)
    .filter(({ enforcement }) => enforcement === "active")
    .filter(({ conditions }) => conditions?.ref_name?.include.some((each) => names.includes(each)))
    .flatMap(({ id, source, source_type, rules }) =>
      rules.map((rule) => ({
        ...rule,
        ...{ ruleset_id: id, ruleset_source: source, ruleset_source_type: source_type },
      })),
    );
  return paged(call, rules, (rule) => rule);
}

const suitesOf = ({ model, caller }, holder) =>
  model.repos
    .filter((repo) => [repo, repo.organization].includes(holder) && caller.canPush(repo))
    .flatMap((repo) => (repo.ruleSuites ?? []).map((suite) => ({ ...suite, repo })));

const suiteShape = ({ id, actor, result, repo }) => ({
  ...{ id, result, actor_name: actor, ref: `refs/heads/${repo.git.defaultBranch}` },
  ...{ repository_id: repo.id, repository_name: repo.name, pushed_at: repo.updatedAt },
});

const listSuites = onHolder((call, holder) => {
  const { actor_name, repository_name, rule_suite_result = "all" } = call.params;
  const suites = suitesOf(call, holder)
    .filter(({ actor }) => !actor_name || actor === actor_name)
    .filter(({ repo }) => !repository_name || repo.name === repository_name)
    .filter(({ result }) => ["all", result].includes(rule_suite_result));
  return paged(call, suites, suiteShape);
});

const getSuite = onHolder((call, holder) => {
  const suite = suitesOf(call, holder).find(({ id }) => id === call.params.rule_suite_id);
  if (!suite) return notFound();
  const evaluation = {
    ...{ rule_source: { type: "ruleset", name: suite.source }, rule_type: "deletion" },
    ...{ enforcement: "active", result: "fail", details: suite.details },
  };
  return json(200, { ...suiteShape(suite), rule_evaluations: [evaluation] });
});

export const rest = {
  "repos/create-org-ruleset": create,
  "repos/create-repo-ruleset": create,
  "repos/delete-org-ruleset": remove,
  "repos/delete-repo-ruleset": remove,
  "repos/get-branch-rules": listBranchRules,
  "repos/get-org-rule-suite": getSuite,
  "repos/get-org-rule-suites": listSuites,
  "repos/get-org-ruleset": get,
  "repos/get-org-rulesets": list,
  "repos/get-repo-rule-suite": getSuite,
  "repos/get-repo-rule-suites": listSuites,
  "repos/get-repo-ruleset": get,
  "repos/get-repo-rulesets": list,
};
