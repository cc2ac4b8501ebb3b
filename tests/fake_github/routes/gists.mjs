import { sameName } from "../model.mjs";
import { paged } from "../paging.mjs";
import { nextId } from "../pull-model.mjs";
import { json, noContent, notFound } from "../reply.mjs";
import { userShape } from "../shapes.mjs";

const LINKS = ["forks", "commits", "comments", "git_pull", "git_push"];
const TIME = "2026-01-01T00:00:00Z";
const LONGEST_CONTENT = 1_000_000;

const gistsOf = (model) => (model.gists ??= []);

/** `files` goes from a name to its content. */
export function addGist(model, fields) {
  const defaults = { owner: "agent", public: true, description: null, updatedAt: TIME };
  gistsOf(model).unshift({ id: `a${nextId().toString(16)}`, ...defaults, ...fields });
  return model.gists[0];
}

function gistShape(origin, gist, { hasContent }) {
  const url = `${origin}/api/v3/gists/${gist.id}`;
  const file = ([filename, content]) => ({
    ...{ filename, type: "text/plain", raw_url: `${url}/raw`, size: Buffer.byteLength(content) },
    ...(hasContent && {
      content: content.slice(0, LONGEST_CONTENT),
      truncated: content.length > LONGEST_CONTENT,
    }),
  });
  return {
    ...{ id: gist.id, node_id: `G_${gist.id}`, url, html_url: `${origin}/gist/${gist.id}` },
    ...{ public: gist.public, description: gist.description, comments: 0, user: null },
    ...{ owner: userShape(origin, gist.owner), created_at: TIME, updated_at: gist.updatedAt },
    ...Object.fromEntries(LINKS.map((name) => [`${name}_url`, `${url}/${name}`])),
    files: Object.fromEntries(Object.entries(gist.files).map((each) => [each[0], file(each)])),
  };
}

const whole = (status, origin, gist) => json(status, gistShape(origin, gist, { hasContent: true }));
const find = ({ model, params }) => gistsOf(model).find(({ id }) => id === params.gist_id);

function list(call, isWanted) {
  const { model, params, origin } = call;
  const gists = gistsOf(model).filter((gist) => gist.updatedAt >= (params.since ?? ""));
  return paged(call, gists.filter(isWanted), (gist) => gistShape(origin, gist, {}));
}

/** A file with no content is deleted. */
function write(gist, { description = gist.description, files = {} }) {
  gist.description = description || null;
  for (const [name, file] of Object.entries(files)) {
    if (file?.content) gist.files[name] = file.content;
    else delete gist.files[name];
  }
  return gist;
}

export const rest = {
  "gists/list": (call) => list(call, ({ owner }) => owner === call.caller.login),
  "gists/list-for-user": (call) =>
    list(call, (gist) => gist.public && sameName(gist.owner, call.params.username)),
  "gists/get": (call) => (find(call) ? whole(200, call.origin, find(call)) : notFound()),

  "gists/create"({ model, caller, origin, body }) {
    const gist = addGist(model, { owner: caller.login, public: body.public === true, files: {} });
    return whole(201, origin, write(gist, body));
  },

  "gists/delete"(call) {
    const gist = find(call);
    if (gist?.owner !== call.caller.login) return notFound();
    call.model.gists = call.model.gists.filter((each) => each !== gist);
    return noContent();
  },

  "gists/update"(call) {
    const gist = find(call);
    if (gist?.owner !== call.caller.login) return notFound();
    return whole(200, call.origin, write(gist, call.body));
  },
};
