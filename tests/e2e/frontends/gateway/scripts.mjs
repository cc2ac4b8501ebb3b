// These are the parts of bash scripts that run within `hubward run`. They expect the variables of
// `variablesFor`.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { API, GRAPHQL, remoteOf } from "./world.mjs";

const OCTOKIT = pathToFileURL(createRequire(import.meta.url).resolve("@octokit/core"));

export const variablesFor = (repo) => ({
  API,
  GRAPHQL,
  REPO: repo.fullName,
  REMOTE: remoteOf(repo),
  GH_REPO: repo.fullName,
});

export const CLONE = `git clone -q "$REMOTE" work; cd work`;
export const USE_LFS = `git lfs install --local; git lfs track '*.bin'`;

/** bash expands variables in `content`. */
export const commit = (path, content = "new", message = "Change a file") =>
  `mkdir -p "$(dirname ${path})"; echo "${content}" > ${path}; git add -A; git commit -qm "${message}"`;

/** bash expands variables in `url` and `body`. A status from 400 on fails, and prints the reply. */
export function curl(method, url, body) {
  const data = body ? `-d "${JSON.stringify(body).replace(/["\\]/g, "\\$&")}"` : "";
  return `curl -sS --fail-with-body -X ${method} -H "Authorization: Bearer $GH_TOKEN" ${data} "${url}"`;
}

/** `code` has `env`, and `api`, a session of requests that exits with the reply to a failure. */
export const python = (code) => `python3 - <<'END'
import requests, sys
from os import environ as env
api = requests.Session()
api.headers["Authorization"] = "Bearer " + env["GITHUB_TOKEN"]
api.hooks["response"] = lambda reply, **_: None if reply.ok else sys.exit(reply.text)
${code}
END`;

/** `code` is a module that has `env`. */
export const node = (code) => `node --input-type=module - <<'END'
const { env } = process;
${code}
END`;

/** `code` also has `octokit`, `owner` and `repo`. */
export const octokit = (code) =>
  node(`import { Octokit } from "${OCTOKIT}";
const octokit = new Octokit({ auth: env.GITHUB_TOKEN, baseUrl: env.API });
const [owner, repo] = env.REPO.split("/");
${code}`);

export const RULES_OFF = "[packs]\nagent-github = false\nagent-git = false\nagent-gh = false\n";
