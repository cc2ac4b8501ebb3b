// Projects in the REST API, for organisations and for users alike.
import { sameName } from "../model.mjs";
import { canSee, projectsOf } from "../project-model.mjs";
import { findPull } from "../pull-model.mjs";
import { briefPullShape } from "../pull-shapes.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";
import { issueShape, repoShape, userShape } from "../shapes.mjs";

const TIMES = { created_at: "2026-01-01T00:00:00Z", updated_at: "2026-01-01T00:00:00Z" };
const rendered = (raw) => ({ raw, html: `<p>${raw}</p>` });

/** A cursor is the place between two entries. */
function cursored({ request, params, canonicalUrl }, entries, shape) {
  const size = params.per_page ?? 30;
  const place = (cursor) => Number(cursor.replace("at=", ""));
  const start = params.before
    ? Math.max(place(params.before) - size, 0)
    : place(params.after ?? "0");
  const end = params.before ? place(params.before) : start + size;
  const kept = Object.entries(request.query).filter(
    ([name]) => !["after", "before"].includes(name),
  );
  const to = (name, at, relation) =>
    `<${canonicalUrl}?${new URLSearchParams([...kept, [name, `at=${at}`]])}>; rel="${relation}"`;
  const link = [
    end < entries.length && to("after", end, "next"),
    start > 0 && to("before", start, "prev"),
  ]
    .filter(Boolean)
    .join(", ");
  return json(200, entries.slice(start, end).map(shape), link ? { link } : {});
}

function projectShape({ origin }, project) {
  const { id, number, title, description, account } = project;
  return {
    ...{ id, node_id: `PVT_${id}`, number, title, description, public: project.public, ...TIMES },
    ...{ owner: userShape(origin, account.login), creator: userShape(origin, "maintainer") },
    ...{ short_description: description, closed_at: null, deleted_at: null, deleted_by: null },
  };
}

const optionShape = ({ id, name }) => ({
  id,
  name: rendered(name),
  description: rendered(""),
  color: "GRAY",
});
const iterationShape = ({ id, name, startDate = "2026-01-05", duration = 7 }) => ({
  id,
  title: rendered(name),
  start_date: startDate,
  duration,
  completed: false,
});

function fieldShape({ origin }, { id, name, type, choices, issueField }) {
  return {
    ...{ id, node_id: `PVTF_${id}`, name, data_type: type, project_url: origin, ...TIMES },
    ...(issueField && { issue_field_id: issueField.id }),
    ...(type === "single_select" && { options: choices.map(optionShape) }),
    ...(type === "iteration" && {
      configuration: { start_day: 1, duration: 7, iterations: choices.map(iterationShape) },
    }),
  };
}

function contentShape(call, content) {
  const { home, title, author, number } = content;
  if (!home)
    return { id: 1, node_id: "DI_1", title, user: userShape(call.origin, author), ...TIMES };
  if (!call.caller.canRead(home)) return null;
  return content.isPull
    ? briefPullShape({ ...call, repo: home }, findPull(home, number))
    : issueShape(call.origin, home, content);
}

/** GitHub's description leaves the form of a value open. */
function valueShape(call, { content, values }, field) {
  const value = values.get(field) ?? null;
  const chosen = field.choices.find(({ id }) => id === value);
  const forms = {
    title: () => ({ ...rendered(content.title), number: content.number }),
    text: () => value && rendered(value),
    single_select: () => chosen && optionShape(chosen),
    iteration: () => chosen && iterationShape(chosen),
    assignees: () => content.assignees?.map((login) => userShape(call.origin, login)),
    repository: () => content.home && repoShape(call.origin, content.home, call.caller),
    parent_issue: () => content.parent && contentShape(call, content.parent),
    linked_pull_requests: () => content.closers?.map((pull) => contentShape(call, pull)),
  };
  return field.type in forms ? (forms[field.type]() ?? null) : value;
}

function itemShape(call, project, item, ids = call.params.fields?.split(",")) {
  const { id, content } = item;
  const fields = project.fields.filter(
    (field) => ids?.includes(String(field.id)) ?? field.type === "title",
  );
  return {
    ...{ id, node_id: `PVTI_${id}`, archived_at: null, ...TIMES },
    content_type: content.home ? (content.isPull ? "PullRequest" : "Issue") : "DraftIssue",
    content: contentShape(call, content),
    creator: userShape(call.origin, content.home ? "maintainer" : content.author),
    fields: fields.map((field) => ({
      id: field.id,
      name: field.name,
      data_type: field.type,
      value: valueShape(call, item, field),
    })),
  };
}

const onAccount = (handler) => (call) => {
  const { org, username } = call.params;
  const account = call.model.organizations.find(
    ({ login, isUser = false }) => sameName(login, org ?? username) && isUser === !org,
  );
  return account ? handler(call, projectsOf(account).filter(canSee(call.caller))) : notFound();
};

const onProject = (handler) =>
  onAccount((call, projects) => {
    const project = projects.find(({ number }) => number === call.params.project_number);
    if (!project) return notFound();
    const isAllowed = call.request.method === "GET" || call.caller.access === "push";
    return isAllowed
      ? handler(call, project)
      : failure(403, "Must be able to write to the project");
  });

const onItem = (handler) =>
  onProject((call, project) => {
    const item = project.items.find(({ id }) => id === call.params.item_id);
    return item ? handler(call, project, item) : notFound();
  });

function takes(field, value) {
  if (field === undefined || field.issueField) return false;
  if (value === null) return true;
  if (field.choices.length > 0) return field.choices.some(({ id }) => id === value);
  return typeof value === (field.type === "number" ? "number" : "string");
}

function updateItem(call, project, item) {
  for (const { id, value } of call.body.fields) {
    const field = project.fields.find((each) => each.id === id);
    if (!takes(field, value)) return failure(422, "The field does not take that value");
    if (value === null) item.values.delete(field);
    else item.values.set(field, value);
  }
  return json(
    200,
    itemShape(
      call,
      project,
      item,
      call.body.fields.map(({ id }) => String(id)),
    ),
  );
}

const matches = ({ params }, title) => title.includes(params.q ?? "");

const handlers = {
  "list-for-X": onAccount((call, projects) =>
    cursored(
      call,
      projects.filter(({ title }) => matches(call, title)),
      (each) => projectShape(call, each),
    ),
  ),
  "get-for-X": onProject((call, project) => json(200, projectShape(call, project))),
  "list-fields-for-X": onProject((call, { fields }) =>
    cursored(call, fields, (field) => fieldShape(call, field)),
  ),
  "get-field-for-X": onProject((call, { fields }) => {
    const field = fields.find(({ id }) => id === call.params.field_id);
    return field ? json(200, fieldShape(call, field)) : notFound();
  }),
  "list-items-for-X": onProject((call, project) =>
    cursored(
      call,
      project.items.filter(({ content }) => matches(call, content.title)),
      (item) => itemShape(call, project, item),
    ),
  ),
  "get-X-item": onItem((call, project, item) => json(200, itemShape(call, project, item))),
  "update-item-for-X": onItem(updateItem),
  "delete-item-for-X": onItem((call, project, item) => {
    project.items = project.items.filter((each) => each !== item);
    return noContent();
  }),
};

export const rest = Object.fromEntries(
  Object.entries(handlers).flatMap(([id, handler]) =>
    ["org", "user"].map((kind) => [`projects/${id.replace("X", kind)}`, handler]),
  ),
);
