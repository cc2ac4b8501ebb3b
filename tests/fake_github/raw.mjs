// A file's bytes at /raw/OWNER/NAME/REF/PATH, for a REF without a slash.
import { findObject, readBlob } from "./git-objects.mjs";
import { text } from "./reply.mjs";

export const RAW_PATH = /^\/raw\/([^/]+\/[^/]+)\/([^/]+)\/(.+)$/;

/** Gives a function that carries out the request. */
export function admitRaw({ model, request }) {
  request.operation = "raw";
  const [, fullName, ref, path] = RAW_PATH.exec(request.path).map(decodeURIComponent);
  return () => {
    const repo = model.findRepo(fullName);
    const isVisible = repo && model.apiCaller(request)?.canRead(repo);
    const object = isVisible && findObject(repo.git, `${ref}:${path}`);
    return object?.type === "blob"
      ? text(200, readBlob(repo.git, object.sha))
      : text(404, "404: Not Found");
  };
}
