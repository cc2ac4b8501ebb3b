// What the stand-in's own tests share: a stand-in with one repository, and plain clients for it.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gitEnvironment } from "./git-repository.mjs";
import { Standin } from "./index.mjs";

export const REPO = "/api/v3/repos/maintainer/widgets";

const defined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/** Resolves when the headers arrive. Not fetch, which adds a User-Agent and hides connections. */
function open(url, { method = "GET", headers, body, ...options }) {
  return new Promise((resolve, reject) => {
    const { request } = url.protocol === "https:" ? https : http;
    request(url, { method, headers: defined(headers), agent: false, ...options }, resolve)
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

export async function readAll(response) {
  return Buffer.concat(await response.toArray()).toString();
}

export async function setUp(t, { repo: repoOptions, ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "hubward-standin-"));
  const github = await Standin.start(join(folder, "github"), options);
  t.after(() => github.close().finally(() => rmSync(folder, { recursive: true, maxRetries: 5 })));
  const token = randomUUID();
  const account = github.addToken(token);
  const repo = github.addRepo("maintainer/widgets", repoOptions);

  /** `as` is the token to send, or null for none. */
  const begin = (path, { as = token, headers, ...rest } = {}) =>
    open(new URL(path, github.origin), {
      ...rest,
      headers: {
        "user-agent": "self-test",
        "x-github-api-version": "2022-11-28",
        authorization: as ? `Bearer ${as}` : undefined,
        ...headers,
      },
    });

  const send = async (path, requestOptions) => {
    const response = await begin(path, requestOptions);
    const text = await readAll(response);
    return {
      status: response.statusCode,
      headers: response.headers,
      text,
      get data() {
        return JSON.parse(text);
      },
    };
  };

  const git = (args, { as = token, signal } = {}) => {
    const basic = Buffer.from(`x-access-token:${as}`).toString("base64");
    const auth = {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "http.extraHeader",
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${basic}`,
    };
    const env = { ...gitEnvironment(folder), ...github.env, ...(as ? auth : {}) };
    return new Promise((resolve) => {
      execFile("git", args, { cwd: folder, env, signal }, (error, stdout, stderr) =>
        resolve({ ok: !error, stdout: stdout.trim(), stderr }),
      );
    });
  };

  const post = (path, body, more) => send(path, { method: "POST", body, ...more });
  return { folder, github, account, repo, url: github.cloneUrl(repo), begin, send, post, git };
}
