// Finds the operation of GitHub's OpenAPI description that a method and path name. The description
// is the stand-in's only router, so a route cannot disagree with it.
import { description, resolve } from "./schemas.mjs";

const PLACEHOLDER = /\{([^}]+)\}/g;
// The descriptions of Enterprise Cloud and Server have these, and that of github.com lacks them.
const ENTERPRISE_PARAMETERS = {
  "code-scanning/list-alerts-for-repo": [
    {
      name: "severity",
      in: "query",
      schema: { enum: ["critical", "high", "medium", "low", "warning", "note", "error"] },
    },
  ],
};
let operations;

/** What GitHub's own server calls and the description lacks, modelled on that server's requests. */
function unpublished(paths) {
  const issue = "/repos/{owner}/{repo}/issues/{issue_number}";
  const threshold = {
    in: "query",
    name: "threshold",
    schema: { type: "string", pattern: "^-?\\d" },
  };
  const get = {
    operationId: "issues/list-semantically-similar",
    parameters: [...paths[`${issue}/sub_issues`].get.parameters, threshold],
    responses: { 200: {} },
  };
  return { [`${issue}/semantically_similar`]: { get } };
}

function describe(template, method, definition) {
  const parameters = (definition.parameters ?? []).map(resolve);
  parameters.push(...(ENTERPRISE_PARAMETERS[definition.operationId] ?? []));
  const names = [...template.matchAll(PLACEHOLDER)].map((match) => match[1]);
  const source = template.replaceAll(".", "\\.").replace(PLACEHOLDER, (_, name) => {
    const parameter = parameters.find((each) => each.in === "path" && each.name === name);
    if (!parameter?.["x-multi-segment"]) return "([^/]+)";
    return name === "path" ? "(.*)" : "(.+)"; // An empty file path is the repository's root.
  });
  return {
    id: definition.operationId,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${source.replace("/contents/(", "/contents(?:/|$)(")}$`),
    literalLength: template.replace(PLACEHOLDER, "").length,
    names,
    parameters,
    requestBody: resolve(definition.requestBody),
    responses: definition.responses,
  };
}

export function allOperations() {
  // The most literal template comes first, so that /issues/comments beats /issues/{issue_number}.
  operations ??= Object.entries({ ...unpublished(description().paths), ...description().paths })
    .flatMap(([template, methods]) =>
      Object.entries(methods)
        .filter(([, definition]) => definition.operationId)
        .map(([method, definition]) => describe(template, method, definition)),
    )
    .sort((a, b) => b.literalLength - a.literalLength);
  return operations;
}

/** Gives `{operation, pathValues}`, the values still percent-encoded, or undefined. */
export function findOperation(method, path) {
  const operation = allOperations().find(
    (each) => each.method === method && each.pattern.test(path),
  );
  if (!operation) return undefined;
  const values = operation.pattern.exec(path).slice(1);
  return {
    operation,
    pathValues: Object.fromEntries(operation.names.map((name, i) => [name, values[i]])),
  };
}
