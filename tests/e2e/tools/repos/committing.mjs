// What the tests of the tools that commit share.
import assert from "node:assert/strict";
import { readBlob, readTree } from "../../../fake_github/git-objects.mjs";
import { connectOfficial, errorOf } from "../../support/index.mjs";

const HELD_WRITES = ["ask-write-default-branch", "ask-delete-files", "ask-write-through-symlink"];

/** A client of `tool`, which commits to main unless its arguments say otherwise. */
export async function connectWriter(t, tool, options) {
  const world = await connectOfficial(t, { allow: HELD_WRITES, ...options });
  const { call, repo, github } = world;
  const write = (args) => call(tool, { branch: "main", message: "Change it", ...args });
  return {
    ...world,
    write,
    /** `{mode, sha, size, bytes, text}`, or undefined. */
    stored(path, { branch = "main", git = repo.git } = {}) {
      const [entry] = readTree(git, branch, { path });
      const bytes = entry?.type === "blob" ? readBlob(git, entry.sha) : undefined;
      return entry && { ...entry, bytes, text: bytes?.toString() };
    },
    /** Checks that the call fails as `expected`, before any request that writes. */
    async refused(args, expected) {
      const before = github.requests.length;
      const error = await errorOf(write(args));
      assert.match(error, expected);
      const writes = github.requests.slice(before).filter(({ method }) => method !== "GET");
      assert.deepEqual(
        writes.map(({ url }) => url),
        [],
      );
      return error;
    },
  };
}

export const base64 = (content) => ({
  content: Buffer.from(content).toString("base64"),
  encoding: "base64",
});

/** A fault that lets `act` happen just before the request is carried out. */
export const after =
  (act) =>
  ({ answer }) => {
    act();
    return answer();
  };
