// A GitHub Enterprise Server on loopback, inside the test's own process: REST under /api/v3,
// GraphQL at /api/graphql, files under /raw, and git and LFS at /OWNER/NAME.git. A request that
// breaks GitHub's published contract is a violation, and makes `close` throw.
import { mkdirSync } from "node:fs";
import { admitGit, GIT_PATH } from "./git-http.mjs";
import { admitGraphql, GRAPHQL_PATH } from "./graphql.mjs";
import { Injection } from "./injection.mjs";
import { admitLfs, LFS_PATH } from "./lfs.mjs";
import { startListener } from "./listener.mjs";
import { Model } from "./model.mjs";
import { OAUTH_PATH, OAuthApp } from "./oauth.mjs";
import { startProxy } from "./proxy.mjs";
import { admitRaw, RAW_PATH } from "./raw.mjs";
import { failure, notFound } from "./reply.mjs";
import { admitRest, REST_PATH } from "./rest.mjs";
import { App } from "./routes/apps.mjs";
import { addGist } from "./routes/gists.mjs";
import { admitDownload, STORAGE_PATH } from "./routes/runs.mjs";
import { makeCertificate, TLS_NAME } from "./tls.mjs";

export * as faults from "./faults.mjs";
export { executable, filesIn, GitRepository, symlink } from "./git-repository.mjs";

function admit(exchange) {
  const { path } = exchange.request;
  if (path === GRAPHQL_PATH) return admitGraphql(exchange);
  if (REST_PATH.test(path)) return admitRest(exchange);
  if (OAUTH_PATH.test(path) && exchange.model.oauth) return exchange.model.oauth.admit(exchange);
  if (STORAGE_PATH.test(path)) return admitDownload(exchange);
  if (LFS_PATH.test(path)) return admitLfs(exchange);
  if (RAW_PATH.test(path)) return admitRaw(exchange);
  if (GIT_PATH.test(path)) return admitGit(exchange);
  exchange.report(["GitHub serves neither its API nor git here"]);
  return notFound;
}

export class Standin {
  #model;
  #servers = [];
  #injections = [];
  #violations = [];

  /** Every request so far, oldest first. */
  requests = [];

  /**
   * Keeps its files in `folder`. With `tls` it speaks https. With `proxy` it does too, under a name
   * that only its own proxy can reach.
   */
  static async start(folder, { tls = false, proxy = false } = {}) {
    mkdirSync(folder, { recursive: true });
    const standin = new Standin();
    standin.#model = new Model(folder);
    const certificate = tls || proxy ? makeCertificate(folder) : undefined;
    const listener = await standin.#listen(certificate);
    standin.certificateFile = certificate?.file;
    standin.origin = proxy ? `https://${TLS_NAME}` : listener.origin;
    if (proxy) {
      standin.proxy = await startProxy(`${TLS_NAME}:443`, listener.port);
      standin.#servers.push(standin.proxy);
    }
    return standin;
  }

  /** All that it knows, for a test that compares the whole. */
  get model() {
    return this.#model;
  }

  /** The variables that lead hubward, curl and git here. */
  get env() {
    const { origin, certificateFile: file, proxy } = this;
    return {
      GITHUB_HOST: origin,
      ...(file && { SSL_CERT_FILE: file, CURL_CA_BUNDLE: file, GIT_SSL_CAINFO: file }),
      ...(proxy && { HTTPS_PROXY: proxy.url }),
    };
  }

  /** Makes `token` valid, or changes its account. Options: `login`, `access`. */
  addToken(token, options) {
    return this.#model.addToken(token, options);
  }

  revoke(token) {
    this.#model.revoke(token);
  }

  /** Options: `account`, `newToken`. */
  addApp(options) {
    return (this.#model.app = new App(options));
  }

  /** Options: `newToken`, which takes a prefix. */
  addOAuthApp(options) {
    return (this.#model.oauth = new OAuthApp(this.#model, options));
  }

  /**
   * Options: `files` (null for no commit at all) or `fromFolder`, `message`, `defaultBranch`,
   * `private`, `isForeign`, `hasIssues`.
   */
  addRepo(fullName, options) {
    return this.#model.addRepo(fullName, options);
  }

  /** Fields: `files`, `owner`, `public`, `description`. */
  addGist(fields) {
    return addGist(this.#model, fields);
  }

  cloneUrl(repo) {
    return `${this.origin}/${repo.fullName}.git`;
  }

  /** Serves the same data on a further port, over plain http, and gives that origin. */
  async addOrigin() {
    return (await this.#listen()).origin;
  }

  /**
   * Applies `fault` to the next `times` matching requests, after `skip` of them. A matcher is an
   * operation (an OpenAPI operationId, "graphql" or "git"), a RegExp for "METHOD url", or a
   * function of the request's record.
   */
  inject(matcher, fault, options) {
    const injection = new Injection(matcher, fault, options);
    this.#injections.push(injection);
    return injection;
  }

  /** The requests without the gate's look-ups of repositories. */
  get toolRequests() {
    return this.requests.filter((request) => request.operation !== "repos/get");
  }

  requestsTo(operation) {
    return this.requests.filter((request) => request.operation === operation);
  }

  /** Gives the violations so far and forgets them, for a test that expects some. */
  takeViolations() {
    return this.#violations.splice(0);
  }

  async close() {
    await Promise.all(this.#servers.splice(0).map((server) => server.close()));
    const violations = this.takeViolations();
    if (violations.length > 0) {
      throw new Error(`the stand-in saw violations:\n  ${violations.join("\n  ")}`);
    }
  }

  async #listen(certificate) {
    const listener = await startListener((...args) => this.#answer(...args), certificate);
    this.#servers.push(listener);
    return listener;
  }

  async #answer(request, connection) {
    this.requests.push(request);
    const report = (problems) =>
      this.#violations.push(...problems.map((each) => `${request.method} ${request.url}: ${each}`));
    const exchange = { ...connection, model: this.#model, request, report };
    try {
      // Judged first, so that a fault cannot hide a bad request.
      const answer = await admit(exchange);
      const injection = this.#injections.find((each) => each.claims(request));
      return await (injection ? injection.apply({ ...exchange, answer }) : answer());
    } catch (error) {
      report([error.message]);
      return failure(501, error.message);
    }
  }
}
