// What every REST request goes through before its route: the contract, the token, the quota, and
// finding the repository.
import { checkRequest, replyProblems } from "./contract.mjs";
import { sameName } from "./model.mjs";
import { findOperation } from "./operations.mjs";
import { conditional, metered } from "./quota.mjs";
import { failure, json, notFound, withHeaders } from "./reply.mjs";
import { routes } from "./routes/index.mjs";

const REST_ROOT = "/api/v3";
export const REST_PATH =
  /^\/api\/(?:v3(?=\/)|uploads(?=\/repos\/[^/]+\/[^/]+\/releases\/\d+\/assets$))/;
const BY_ID = /^\/repositories\/(\d+)(?=\/|$)/;
const BY_NAME = /^\/repos\/[^/]+\/[^/]+/;

// GitHub links and redirects to /repositories/ID/..., which its description leaves out.
function withRepoName(model, path) {
  return path.replace(BY_ID, (_, id) => {
    const repo = model.repos.find((each) => each.id === Number(id));
    return `/repos/${repo?.fullName ?? "unknown/unknown"}`;
  });
}

function moved({ request, canonicalUrl }) {
  const url = canonicalUrl + request.url.slice(request.path.length);
  const status = request.method === "GET" ? 301 : 307;
  return json(status, { message: "Moved Permanently", url }, { location: url });
}

function route(call, path) {
  const { model, request, params, caller } = call;
  if (request.method !== "GET" && caller.isAnonymous)
    return failure(401, "Requires authentication");
  let repo;
  if (BY_NAME.test(path)) {
    repo = model.findRepo(`${params.owner}/${params.repo}`);
    if (!repo || !caller.canRead(repo)) return notFound();
  }
  const canonicalPath = repo ? path.replace(BY_NAME, `/repositories/${repo.id}`) : path;
  const located = { ...call, repo, canonicalUrl: request.origin + REST_ROOT + canonicalPath };
  if (repo && !sameName(repo.fullName, `${params.owner}/${params.repo}`)) return moved(located);

  const handler = routes[request.operation];
  if (!handler) throw new Error(`the stand-in has no route for ${request.operation}`);
  return handler(located);
}

/** Judges the request at once, and gives a function that carries it out. */
export function admitRest({ model, request, report }) {
  const path = withRepoName(model, request.path.replace(REST_PATH, ""));
  const match = findOperation(request.method, path);
  if (!match) {
    report(["GitHub has no such operation"]);
    return notFound;
  }
  request.operation = match.operation.id;
  const { params, problems } = checkRequest(request, match);
  report(problems);
  if (problems.length > 0) return () => failure(422, "Validation Failed", { errors: problems });

  return () => {
    const caller = model.apiCaller(request);
    if (!caller) return failure(401, "Bad credentials");
    const call = { model, request, params, caller, body: request.json, origin: request.origin };
    return metered(caller, "core", async () => {
      const reply = await route(call, path);
      report(replyProblems(match.operation, reply));
      return withHeaders(conditional(request, reply), caller.headers);
    });
  };
}
