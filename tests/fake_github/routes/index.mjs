// Every route, one file per area.
//
// A REST handler is keyed by its operationId in GitHub's OpenAPI description. It gets a checked
// call, `{params, body, caller, repo, origin, model, request, canonicalUrl}`, in which `repo` is
// already known to be visible to `caller`. Its reply is checked against the description too.
//
// A GraphQL root field is keyed by its name, and gets its arguments and `{caller, model, origin}`.
// `repositoryFields` are those of GraphQL's Repository; each gets the repository first.
// `nodesByPrefix` serve `node` and `nodes`, each for the ids that start with its key and `_`.
import * as access from "./access.mjs";
import * as apps from "./apps.mjs";
import * as blame from "./blame.mjs";
import * as branches from "./branches.mjs";
import * as checks from "./checks.mjs";
import * as choices from "./choices.mjs";
import * as collaborators from "./collaborators.mjs";
import * as commits from "./commits.mjs";
import * as communityWrites from "./community-writes.mjs";
import * as discussions from "./discussions.mjs";
import * as gists from "./gists.mjs";
import * as hiding from "./hiding.mjs";
import * as issueGraphql from "./issue-graphql.mjs";
import * as issueRelations from "./issue-relations.mjs";
import * as issues from "./issues.mjs";
import * as issueSearch from "./issue-search.mjs";
import * as issueWrites from "./issue-writes.mjs";
import * as labels from "./labels.mjs";
import * as merges from "./merges.mjs";
import * as meta from "./meta.mjs";
import * as notifications from "./notifications.mjs";
import * as organizations from "./organizations.mjs";
import * as projectGraphql from "./project-graphql.mjs";
import * as projects from "./projects.mjs";
import * as properties from "./properties.mjs";
import * as pullGraphql from "./pull-graphql.mjs";
import * as pulls from "./pulls.mjs";
import * as rateLimit from "./rate-limit.mjs";
import * as readContents from "./read-contents.mjs";
import * as readGit from "./read-git.mjs";
import * as refGraphql from "./ref-graphql.mjs";
import * as refMoves from "./ref-moves.mjs";
import * as releases from "./releases.mjs";
import * as repos from "./repos.mjs";
import * as reviews from "./reviews.mjs";
import * as rulesets from "./rulesets.mjs";
import * as runs from "./runs.mjs";
import * as searchRepos from "./search-repos.mjs";
import * as security from "./security.mjs";
import * as stars from "./stars.mjs";
import * as subIssues from "./sub-issues.mjs";
import * as subscriptions from "./subscriptions.mjs";
import * as users from "./users.mjs";
import * as workflows from "./workflows.mjs";
import * as writeGit from "./write-git.mjs";
import * as writeRepos from "./write-repos.mjs";

const areas = [
  // One on each line, in order.
  access,
  apps,
  blame,
  branches,
  checks,
  choices,
  collaborators,
  commits,
  communityWrites,
  discussions,
  gists,
  hiding,
  issueGraphql,
  issueRelations,
  issues,
  issueSearch,
  issueWrites,
  labels,
  merges,
  meta,
  notifications,
  organizations,
  projectGraphql,
  projects,
  properties,
  pullGraphql,
  pulls,
  rateLimit,
  readContents,
  readGit,
  refGraphql,
  refMoves,
  releases,
  repos,
  reviews,
  rulesets,
  runs,
  searchRepos,
  security,
  stars,
  subIssues,
  subscriptions,
  users,
  workflows,
  writeGit,
  writeRepos,
];

export const routes = Object.assign({}, ...areas.map((area) => area.rest));
export const rootFields = Object.assign({}, ...areas.map((area) => area.graphql));
export const repositoryFields = Object.assign({}, ...areas.map((area) => area.repositoryFields));

const nodesByPrefix = Object.assign({}, ...areas.map((area) => area.nodesByPrefix));
// Each id has a promise of its own, so that an unknown one leaves the others in the reply.
rootFields.nodes = ({ ids }, context) =>
  ids.map(async (id) => (nodesByPrefix[id.split("_")[0]] ?? issueGraphql.byOlderId)(id, context));
rootFields.node = ({ id }, context) =>
  nodesByPrefix[id.split("_")[0]]?.(id, context) ?? reviews.graphql.node({ id }, context);
