// Git LFS with its basic transfer, and no locks. A transfer needs the header that its batch gave.
// The objects are on the same host, as on an Enterprise Server, or at `repo.lfsOrigin`.
import { createHash } from "node:crypto";
import { openRepo } from "./git-http.mjs";
import { json } from "./reply.mjs";

const API_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/info\/lfs\/(objects\/batch|locks\/verify)$/;
const OBJECT_PATH = /^\/storage\/lfs\/(\d+)\/objects\/([0-9a-f]{64})$/;
export const LFS_PATH = new RegExp(`${API_PATH.source}|${OBJECT_PATH.source}`);

/** From an object's id to its bytes. */
export const lfsObjectsOf = (repo) => (repo.lfsObjects ??= new Map());
export const lfsCredentialOf = (repo) => `RemoteAuth LFS${repo.id}`;
export const lfsIdOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

const reply = (status, data) =>
  json(status, data, { "content-type": "application/vnd.git-lfs+json" });

function batch({ origin, json: { operation, objects } }, repo) {
  const arrange = ({ oid, size }) => {
    const isStored = lfsObjectsOf(repo).has(oid);
    if (operation === "upload" && isStored) return { oid, size };
    if (operation === "download" && !isStored) {
      return { oid, size, error: { code: 404, message: "Object does not exist on the server" } };
    }
    const href = `${repo.lfsOrigin ?? origin}/storage/lfs/${repo.id}/objects/${oid}`;
    const header = { Authorization: lfsCredentialOf(repo) };
    return { oid, size, actions: { [operation]: { href, header } } };
  };
  return reply(200, { objects: objects.map(arrange) });
}

function transfer({ model, request: { method, path, headers, body } }) {
  const [, id, oid] = OBJECT_PATH.exec(path);
  const repo = model.repos.find((each) => each.id === Number(id));
  if (!repo || headers.authorization !== lfsCredentialOf(repo)) {
    return reply(403, { message: "Bad credentials" });
  }
  if (method === "PUT") {
    if (lfsIdOf(body) !== oid) return reply(422, { message: "The content has another id" });
    lfsObjectsOf(repo).set(oid, body);
    return reply(200, {});
  }
  const bytes = lfsObjectsOf(repo).get(oid);
  if (!bytes) return reply(404, { message: "Not Found" });
  return { status: 200, headers: { "content-type": "application/octet-stream" }, body: bytes };
}

/** Gives a function that carries out the request. */
export function admitLfs(exchange) {
  const { request } = exchange;
  request.operation = "lfs";
  const [, fullName, endpoint] = API_PATH.exec(request.path) ?? [];
  if (!endpoint) return () => transfer(exchange);
  return () => {
    const { repo, refusal } = openRepo(exchange, fullName, request.json?.operation !== "download");
    if (refusal) return refusal;
    return endpoint === "objects/batch"
      ? batch(request, repo)
      : reply(200, { ours: [], theirs: [] });
  };
}
