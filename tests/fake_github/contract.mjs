// Judges REST requests and replies: by GitHub's OpenAPI description, and by the rules that GitHub
// gives only in prose.
import { resolve, schemaProblems } from "./schemas.mjs";

const API_VERSION = "2022-11-28";
const MAX_PER_PAGE = 100;
const MAX_BODY_CHARACTERS = 65_536;

export function userAgentProblems(request) {
  return request.headers["user-agent"] ? [] : ["no User-Agent header"];
}

/** Others do what GitHub tolerates and we deny ourselves: they omit the version, and add keys. */
const isFromOtherClient = ({ headers }) =>
  /^(GitHub CLI|curl\/|python-requests\/|Python-urllib\/|octokit|node|undici)/.test(
    headers["user-agent"],
  );

function headerProblems(request) {
  const problems = userAgentProblems(request);
  if (!isFromOtherClient(request) && request.headers["x-github-api-version"] !== API_VERSION) {
    problems.push(`X-GitHub-Api-Version is not ${API_VERSION}`);
  }
  return problems;
}

// Text that is not of the declared type stays text, which the schema then refuses.
function typed(text, declared) {
  const schema = resolve(declared);
  const types = (schema.oneOf ?? [schema]).map((each) => resolve(each).type);
  if (types.includes("integer") && /^-?\d+$/.test(text)) return Number(text);
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  if (schema.type === "array") return text.split(",").map((item) => typed(item, schema.items));
  return text;
}

function readParameters(request, { operation, pathValues }) {
  const params = {};
  const problems = [];
  const read = (place, name, text) => {
    const parameter = operation.parameters.find((each) => each.in === place && each.name === name);
    if (!parameter) return problems.push(`unknown ${place} parameter ${name}`);
    params[name] = typed(text, parameter.schema);
    problems.push(...schemaProblems(parameter.schema, params[name], name));
  };
  for (const [name, text] of Object.entries(request.query)) read("query", name, text);
  for (const [name, encoded] of Object.entries(pathValues)) {
    try {
      read("path", name, decodeURIComponent(encoded));
    } catch (error) {
      if (!(error instanceof URIError)) throw error;
      problems.push(`${name} is badly percent-encoded`);
    }
  }
  for (const { name, required, in: place } of operation.parameters) {
    if (required && place === "query" && !(name in params)) problems.push(`${name} is missing`);
  }
  if (params.per_page < 1 || params.per_page > MAX_PER_PAGE) {
    problems.push(`per_page is outside 1..${MAX_PER_PAGE}`);
  }
  return { params, problems };
}

function bodyProblems(request, { requestBody }) {
  const { body, json } = request;
  if (body.length === 0) return requestBody?.required ? ["the body is missing"] : [];
  if (!requestBody) return ["this operation takes no body"];
  const schema = requestBody.content["application/json"]?.schema;
  if (!schema) return [];
  if (json === undefined) return ["the body is not JSON in UTF-8"];

  const problems = schemaProblems(schema, json, "body");
  // GitHub ignores a key that it does not know, which would hide a misspelt one.
  const { properties, additionalProperties } = resolve(schema);
  if (properties && !additionalProperties && !isFromOtherClient(request)) {
    const unknown = Object.keys(json ?? {}).filter((key) => !Object.hasOwn(properties, key));
    problems.push(...unknown.map((key) => `unknown body key ${key}`));
  }
  if (typeof json?.body === "string" && [...json.body].length > MAX_BODY_CHARACTERS) {
    problems.push(`body/body is longer than ${MAX_BODY_CHARACTERS} characters`);
  }
  return problems;
}

/** Gives the path and query parameters as typed values, and all that is wrong with the request. */
export function checkRequest(request, match) {
  const { params, problems } = readParameters(request, match);
  return {
    params,
    problems: [...headerProblems(request), ...problems, ...bodyProblems(request, match.operation)],
  };
}

export function replyProblems(operation, { status, data }) {
  const response = resolve(operation.responses[status]);
  // The description leaves out many refusals that GitHub does give, 401 among them.
  if (!response) return status < 300 ? [`reply has the undocumented status ${status}`] : [];
  const schema = response.content?.["application/json"]?.schema;
  return schema && data !== undefined ? schemaProblems(schema, data, "reply") : [];
}
