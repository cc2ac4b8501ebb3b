// Teams, and the types and fields that an organisation gives its issues.
import { connection, paged } from "../paging.mjs";
import { graphqlError, json, notFound } from "../reply.mjs";
import { issueTypeShape, userShape } from "../shapes.mjs";
import { actorNode } from "./issue-graphql.mjs";

const KINDS = { text: "Text", number: "Number", date: "Date", single_select: "SingleSelect" };

export function fieldNode({ id, name, type, options }) {
  return {
    __typename: `IssueField${KINDS[type]}`,
    ...{ id: `IF_${id}`, fullDatabaseId: String(id), name, description: null },
    ...{ dataType: type.toUpperCase(), visibility: "ALL" },
    options: options.map((option, priority) => ({
      ...{ id: `IFO_${option.id}`, name: option.name },
      ...{ description: null, color: "GRAY", priority },
    })),
  };
}

function organizationNode({ login, teams, issueFields }) {
  const hasAny = (logins) => (team) => logins.some((each) => team.members.includes(each));
  return {
    login,
    issueFields: (args) => connection(issueFields, args, fieldNode),
    teams: (args) => connection(teams.filter(hasAny(args.userLogins)), args),
  };
}

function listTypes(organization) {
  return organization ? json(200, organization.issueTypes.map(issueTypeShape)) : notFound();
}

function listMembers(call) {
  const { org, team_slug } = call.params;
  const team = call.model.findOrganization(org)?.teams.find(({ slug }) => slug === team_slug);
  return team ? paged(call, team.members, (login) => userShape(call.origin, login)) : notFound();
}

export const rest = {
  "orgs/list-issue-types": ({ model, params }) => listTypes(model.findOrganization(params.org)),
  "repos/list-issue-types": ({ repo }) => listTypes(repo.organization),
  "teams/list-members-in-org": listMembers,
};

export const graphql = {
  organization({ login }, { model }) {
    const organization = model.findOrganization(login);
    if (!organization) throw graphqlError("NOT_FOUND", `No organization is named ${login}.`);
    return organizationNode(organization);
  },

  /** The users are whoever is in a team or can be assigned, and the caller. */
  user({ login }, { model, caller }) {
    const joined = model.organizations.filter(({ teams }) =>
      teams.some(({ members }) => members.includes(login)),
    );
    const isAssignable = model.repos.some(({ assignable }) => assignable.includes(login));
    if (joined.length === 0 && !isAssignable && login !== caller.login) {
      throw graphqlError("NOT_FOUND", `No user is named ${login}.`);
    }
    return {
      ...actorNode(login),
      organizations: (args) => connection(joined, args, organizationNode),
    };
  },
};

export const repositoryFields = {
  issueFields: (repo, args) => connection(repo.organization.issueFields, args, fieldNode),
};
