// A GitHub App with one installation: its signature is verified, and its tokens are narrowed.
import { createVerify, generateKeyPairSync } from "node:crypto";
import { paged } from "../paging.mjs";
import { failure, json, noContent, notFound } from "../reply.mjs";
import { repoShape, userShape } from "../shapes.mjs";

const LONGEST_SIGNATURE_SECONDS = 600;
let keyPair;

export class App {
  id = 4711;
  installationId = 815;
  permissions = { metadata: "read", contents: "write", issues: "write", workflows: "write" };
  /** How long the next token lasts. */
  lifetimeSeconds = 3600;
  /** Each `{token, wish}` so far. */
  minted = [];

  /** `newToken` makes up a token. The App is installed on each repository of `account`. */
  constructor({ account, newToken }) {
    Object.assign(this, { account, newToken });
    keyPair ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
    this.keys = keyPair;
  }

  pem(type = "pkcs1") {
    return this.keys.privateKey.export({ type, format: "pem" });
  }

  hasSigned(jwt) {
    const [header, claims, signature] = jwt.split(".");
    const verifier = createVerify("RSA-SHA256").update(`${header}.${claims}`);
    if (!signature || !verifier.verify(this.keys.publicKey, signature, "base64url")) return false;
    const read = (part) => JSON.parse(Buffer.from(part, "base64url"));
    const { iss, iat, exp } = read(claims);
    const now = Date.now() / 1000;
    const isCurrent = iat <= now && now < exp && exp <= now + LONGEST_SIGNATURE_SECONDS;
    return read(header).alg === "RS256" && String(iss) === String(this.id) && isCurrent;
  }
}

const installed = ({ app, repos }) => repos.filter((repo) => repo.owner === app.account);

const asApp = (handler) => (call) => {
  if (!call.caller.isApp) return failure(401, "A JSON web token could not be decoded");
  return call.params.installation_id === call.model.app.installationId ? handler(call) : notFound();
};

function getInstallation({ origin, model: { app } }) {
  const url = `${origin}/installation`;
  const time = "2026-01-01T00:00:00Z";
  // The description wants the members of an enterprise as well.
  const enterprise = { name: app.account, slug: app.account, created_at: time, updated_at: time };
  const account = { ...userShape(origin, app.account), ...enterprise };
  return json(200, {
    ...{ id: app.installationId, account, app_id: app.id },
    ...{ app_slug: "fixture", target_id: 1, target_type: "Organization", events: [] },
    ...{ access_tokens_url: url, repositories_url: url, html_url: url },
    ...{ repository_selection: "all", permissions: app.permissions, single_file_name: null },
    ...{ created_at: time, updated_at: time, suspended_by: null, suspended_at: null },
  });
}

function createToken({ origin, model, body: wish = {} }) {
  const { app } = model;
  const named = wish.repositories?.map((name) => model.findRepo(`${app.account}/${name}`));
  if (named?.includes(undefined)) {
    return failure(422, "There is at least one repository that is not accessible");
  }
  const permissions = wish.permissions ?? app.permissions;
  const isGranted = ([name, level]) => [level, "write"].includes(app.permissions[name]);
  if (!Object.entries(permissions).every(isGranted)) {
    return failure(422, "The permissions requested are not granted to this installation.");
  }
  const token = app.newToken();
  const expiry = new Date(Date.now() + app.lifetimeSeconds * 1000);
  const writes = Object.values(permissions).includes("write");
  const access = writes ? "push" : { read: "read" }[permissions.contents];
  const repos = named?.length > 0 ? named : installed(model);
  const account = model.addToken(token, { login: "fixture[bot]", access: access ?? "none" });
  Object.assign(account, { repos, expiry });
  app.minted.push({ token, wish });
  return json(201, {
    ...{ token, expires_at: expiry.toISOString().replace(/\.\d+/, ""), permissions },
    repository_selection: named?.length > 0 ? "selected" : "all",
    ...(named && { repositories: repos.map((repo) => repoShape(origin, repo, account)) }),
  });
}

function listRepositories(call) {
  const { repos } = call.caller;
  if (!repos) return failure(403, "You must authenticate with an installation access token");
  const page = paged(call, repos, (repo) => repoShape(call.origin, repo, call.caller));
  return json(200, { total_count: repos.length, repositories: page.data }, page.headers);
}

function revokeToken({ caller }) {
  caller.expiry = new Date(0);
  return noContent();
}

export const rest = {
  "apps/get-installation": asApp(getInstallation),
  "apps/create-installation-access-token": asApp(createToken),
  "apps/list-repos-accessible-to-installation": listRepositories,
  "apps/revoke-installation-access-token": revokeToken,
};
