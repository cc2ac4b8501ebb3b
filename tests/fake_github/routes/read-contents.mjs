// Reading a path: a file, a directory, a symbolic link or a submodule.
import { posix } from "node:path";
import { findCommit, findObject, isEmpty, readBlob, readTree } from "../git-objects.mjs";
import { base64Lines, contentShape } from "../git-shapes.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { schemaProblems } from "../schemas.mjs";
import { raw, wantsRaw } from "./read-git.mjs";

const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_ENTRIES = 1000;
const OBJECT_SCHEMA = { $ref: "#/components/schemas/content-tree" };

function directory(call, ref, entry) {
  const entries = readTree(call.repo.git, entry.sha)
    .slice(0, MAX_ENTRIES)
    .map((each) => contentShape(call, ref, { ...each, path: posix.join(entry.path, each.path) }));
  if (!/\.object\b/.test(call.request.headers.accept ?? "")) return json(200, entries);

  // This media type has a schema of its own.
  const object = { ...contentShape(call, ref, entry), entries };
  const [problem] = schemaProblems(OBJECT_SCHEMA, object, "reply");
  if (problem) throw new Error(problem);
  return { ...json(200, object), data: undefined };
}

/** Through a link, GitHub gives the link's name and SHA with the content of `source`. */
function file(call, shape, source) {
  const bytes = () => readBlob(call.repo.git, source.sha);
  if (wantsRaw(call)) return raw(bytes());
  const content =
    source.size > MAX_INLINE_BYTES
      ? { encoding: "none", content: "" }
      : { encoding: "base64", content: base64Lines(bytes()) };
  return json(200, { ...shape, type: "file", size: source.size, ...content });
}

function submoduleUrl(git, commit, path) {
  const settings = git.run(["config", "--blob", `${commit}:.gitmodules`, "--list"]).split("\n");
  const key = settings.find((line) => line.endsWith(`.path=${path}`)).replace(/path=.*/, "url=");
  return settings.find((line) => line.startsWith(key)).slice(key.length);
}

function getContent(call) {
  const { git } = call.repo;
  const { path, ref = git.defaultBranch } = call.params;
  const commit = findCommit(git, ref);
  if (!commit && isEmpty(git)) return failure(404, "This repository is empty.");
  if (!commit) return failure(404, `No commit found for the ref ${ref}`);

  const entryAt = (wanted) =>
    /^(\/|\.\.(\/|$))/.test(wanted)
      ? undefined
      : readTree(git, commit, { path: wanted }).find((each) => each.path === wanted);
  const root = () => ({ ...findObject(git, `${commit}^{tree}`), path, mode: "040000" });
  const entry = path === "" ? root() : entryAt(path);
  if (!entry) return notFound();
  if (entry.type === "tree") return directory(call, ref, entry);

  const shape = contentShape(call, ref, entry);
  if (entry.type === "commit") {
    const submodule_git_url = submoduleUrl(git, commit, path);
    return json(200, { ...shape, type: "submodule", submodule_git_url });
  }
  if (shape.type === "file") return file(call, shape, entry);
  const target = readBlob(git, entry.sha).toString();
  const source = !target.startsWith("/") && entryAt(posix.join(posix.dirname(path), target));
  return source?.mode?.startsWith("100")
    ? file(call, shape, source)
    : json(200, { ...shape, target });
}

export const rest = { "repos/get-content": getContent };
