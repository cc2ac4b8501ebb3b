// For the tools that stand in for those of GitHub's own MCP server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { openWithRepo } from "./sandbox.mjs";

export const OFFICIAL = JSON.parse(
  readFileSync(new URL("../../data/official-interface.json", import.meta.url)),
);

/** The granular tools take the place of five others, so no one server offers all of them. */
export const EVERY_TOOL = [
  [
    "--toolsets",
    "all",
    "--insiders",
    "--features",
    "duplicate_detection,remote_mcp_ui_apps,thread_resolution_reason",
  ],
  [
    "--toolsets",
    "issues,pull_requests",
    "--features",
    "issues_granular,pull_requests_granular,thread_resolution_reason",
  ],
];

/**
 * A client of the default tools, and a repository on a stand-in. `call` adds that repository's
 * `owner` and `repo` to the arguments. `env`, `args`, `era` and `onElicit` are as `connect` takes them, and `allow` lists rules to lift.
 */
export async function connectOfficial(t, { env, args, era, onElicit, allow, ...options } = {}) {
  const { sandbox, github, repo } = await openWithRepo(t, options);
  delete sandbox.env.GITHUB_REPO;
  if (allow) sandbox.allow(...allow);
  const session = await sandbox.connect({ env, args, era, onElicit });
  const call = (tool, args) => session.call(tool, { owner: repo.owner, repo: repo.name, ...args });
  return { sandbox, github, repo, session, call };
}

const PRIMITIVES = { string: "string", int: "number", int64: "number", bool: "boolean" };

/**
 * Checks a result against one of the official server's types, such as "[]Branch". `added` names
 * the fields that are ours, at any depth.
 */
export function assertShape(value, type, added = [], where = type) {
  if (type.startsWith("[]")) {
    assert.ok(Array.isArray(value), `${where} is no array`);
    value.forEach((element) => assertShape(element, type.slice(2), added, `${where}[]`));
  } else if (type in PRIMITIVES) {
    assert.equal(typeof value, PRIMITIVES[type], where);
  } else if (type in OFFICIAL.shapes) {
    const fields = OFFICIAL.shapes[type].map((field) => /^(.*?)(\??):(.*)$/.exec(field).slice(1));
    for (const [name, optional, inner] of fields) {
      if (!optional || name in value) assertShape(value[name], inner, added, `${where}.${name}`);
    }
    const known = [...fields.map(([name]) => name), ...added];
    const strays = Object.keys(value).filter((name) => !known.includes(name));
    assert.deepEqual(strays, [], `${where} has other fields`);
  } else {
    assert.notEqual(where, type, `there is no shape ${type}`);
  }
}

/** Does as each note says until none is left, and gives `pick(result)` of every page, flattened. */
export async function allItems(call, tool, args, pick = ({ data }) => data) {
  const items = [];
  for (let rest = args; rest;) {
    const result = await call(tool, rest);
    assert.equal(result.isError, false, result.data.error);
    items.push(...[pick(result)].flat());
    const advice = /For the rest, call again with (.*)\.$/m.exec(result.notes.join("\n"))?.[1];
    const next = advice?.split(" and ").map((each) => /^(\w+)=(.*)$/.exec(each).slice(1));
    const further = next && {
      ...rest,
      ...Object.fromEntries(next.map(([k, v]) => [k, JSON.parse(v)])),
    };
    assert.notDeepEqual(further, rest, "the note leads nowhere new");
    rest = further;
  }
  return items;
}
