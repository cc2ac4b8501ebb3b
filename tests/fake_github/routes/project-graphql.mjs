// Projects in GraphQL.
import { connection } from "../paging.mjs";
import { addProject, canSee, projectsOf } from "../project-model.mjs";
import { graphqlError } from "../reply.mjs";

const PARTS = { PVTI: "items", PVTV: "views", PVTSU: "statusUpdates", PVTF: "fields" };

const visible = ({ model, caller }) =>
  model.organizations.flatMap(projectsOf).filter(canSee(caller));
const missing = (id) =>
  graphqlError("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);

/** Gives `[project, part]`. For a project's own id, the part is the project. */
function find(nodeId, context) {
  const [prefix, number] = nodeId.split("_");
  for (const project of visible(context)) {
    const part = (project[PARTS[prefix]] ?? [project]).find(({ id }) => id === Number(number));
    if (part) return [project, part];
  }
  throw missing(nodeId);
}

function toChange(nodeId, context) {
  if (context.caller.access !== "push") throw graphqlError("FORBIDDEN", "That takes write access.");
  return find(nodeId, context);
}

/** A connection that can also be read backwards. */
function twoWay(entries, { before, last, ...forwards }, node) {
  if (!before) return connection(entries, forwards, node);
  const { edges } = connection(entries, { first: entries.length });
  const end = edges.findIndex(({ cursor }) => cursor === before);
  return connection(
    entries,
    { first: Math.min(last, end), after: edges[end - last - 1]?.cursor },
    node,
  );
}

function projectNode(project) {
  const { id, number, title, account } = project;
  return {
    ...{ __typename: "ProjectV2", id: `PVT_${id}`, number, title, public: project.public },
    closed: project.closed,
    url: `https://github.example/orgs/${account.login}/projects/${number}`,
    owner: { __typename: account.isUser ? "User" : "Organization", login: account.login },
    views: (args) => twoWay(project.views, args, (view) => viewNode(project, view)),
    statusUpdates: (args) =>
      twoWay(project.statusUpdates, args, (update) => updateNode(project, update)),
  };
}

function viewNode(project, view) {
  const fieldNode = ({ id }) => ({
    __typename: "ProjectV2Field",
    id: `PVTF_${id}`,
    databaseId: id,
  });
  return {
    ...{
      ...view,
      __typename: "ProjectV2View",
      id: `PVTV_${view.id}`,
      project: projectNode(project),
    },
    configuration: { visibleFields: (args) => connection(view.fields, args, fieldNode) },
  };
}

function updateNode(project, update) {
  return {
    ...{ ...update, __typename: "ProjectV2StatusUpdate", id: `PVTSU_${update.id}` },
    ...{ createdAt: "2026-01-01T00:00:00Z", project: projectNode(project) },
    creator: { __typename: "User", login: update.author },
  };
}

function itemNode(project, { id, values }) {
  const valueNode = ([{ name }]) => ({
    __typename: "ProjectV2ItemFieldTextValue",
    field: { __typename: "ProjectV2Field", name },
  });
  return {
    __typename: "ProjectV2Item",
    id: `PVTI_${id}`,
    fullDatabaseId: String(id),
    fieldValues: (args) => connection([...values], args, valueNode),
    project: projectNode(project),
  };
}

export function projectItemsOf(issue, args, context) {
  const nodes = visible(context).flatMap((project) =>
    project.items.filter(({ content }) => content === issue).map((item) => itemNode(project, item)),
  );
  return connection(nodes, args);
}

function viewProperties({ name, layout, filter, configuration }, context) {
  const fields = configuration?.visibleFieldIds.map((id) => find(id, context)[1]);
  const given = Object.entries({ name, layout, filter: filter === "" ? null : filter, fields });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** The mutation that deletes what its input's `key` names. */
const deleting =
  (key) =>
  ({ input }, context) => {
    const [project, part] = toChange(input[key], context);
    const list = PARTS[input[key].split("_")[0]];
    project[list] = project[list].filter((each) => each !== part);
    return { clientMutationId: null };
  };

export const nodesByPrefix = {
  PVT: (id, context) => projectNode(find(id, context)[0]),
  PVTI: (id, context) => itemNode(...find(id, context)),
  PVTV: (id, context) => viewNode(...find(id, context)),
  PVTSU: (id, context) => updateNode(...find(id, context)),
};

export const graphql = {
  repositoryOwner({ login }, { model }) {
    const account = model.findOrganization(login);
    return (
      account && {
        __typename: account.isUser ? "User" : "Organization",
        id: `O_${account.login}`,
        login: account.login,
      }
    );
  },

  createProjectV2({ input: { ownerId, title } }, { model }) {
    return {
      projectV2: projectNode(addProject(model.findOrganization(ownerId.slice(2)), { title })),
    };
  },

  addProjectV2ItemById({ input: { projectId, contentId } }, context) {
    const [project] = toChange(projectId, context);
    const content = context.model
      .issuesFor(context.caller)
      .find(({ id, isPull }) => `${isPull ? "PR" : "I"}_${id}` === contentId);
    if (!content) throw missing(contentId);
    return { item: itemNode(project, project.addItem(content)), clientMutationId: null };
  },

  createProjectV2StatusUpdate({ input: { projectId, ...properties } }, context) {
    const [project] = toChange(projectId, context);
    const update = project.addStatusUpdate({ ...properties, author: context.caller.login });
    return { statusUpdate: updateNode(project, update) };
  },

  createProjectV2View({ input }, context) {
    const [project] = toChange(input.projectId, context);
    return { projectV2View: viewNode(project, project.addView(viewProperties(input, context))) };
  },

  updateProjectV2View({ input }, context) {
    const [project, view] = toChange(input.viewId, context);
    return {
      projectV2View: viewNode(project, Object.assign(view, viewProperties(input, context))),
      clientMutationId: null,
    };
  },

  updateProjectV2({ input: { projectId, closed } }, context) {
    toChange(projectId, context)[0].closed = closed;
    return { clientMutationId: null };
  },

  deleteProjectV2Field: deleting("fieldId"),
  deleteProjectV2Item: deleting("itemId"),
  deleteProjectV2StatusUpdate: deleting("statusUpdateId"),
  deleteProjectV2View: deleting("viewId"),

  createProjectV2Field({ input: { projectId, name, iterationConfiguration } }, context) {
    const given = iterationConfiguration.iterations;
    const field = toChange(projectId, context)[0].addField(
      name,
      "iteration",
      given.map(({ title }) => title),
    );
    const iterations = field.choices.map((choice, index) => Object.assign(choice, given[index]));
    return {
      projectV2Field: {
        __typename: "ProjectV2IterationField",
        id: `PVTF_${field.id}`,
        name,
        configuration: { iterations },
      },
    };
  },
};
