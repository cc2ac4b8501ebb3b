// What the tests of pull requests share.
import { addPull } from "../../../fake_github/pull-model.mjs";
import { connectOfficial } from "../../support/index.mjs";

export { findPull } from "../../../fake_github/pull-model.mjs";

export const numbered = (count, word = "line") =>
  Array.from({ length: count }, (_, i) => `${word} ${i + 1}\n`).join("");

/** As `connectOfficial`. `propose` commits files to a new branch, and opens a pull request. */
export async function connectPulls(t, options) {
  const world = await connectOfficial(t, {
    files: { "a.txt": numbered(40) },
    allow: ["ask-merge", "ask-approve"],
    ...options,
  });
  const { repo, github } = world;
  const propose = (files, fields) => {
    const head = `topic-${repo.issues.length + 1}`;
    (fields?.headRepo ?? repo).git.commit(files, { branch: head });
    return addPull(repo, { head, ...fields });
  };
  const fork = (owner) => {
    const copy = github.addRepo(`${owner}/${repo.name}`, { files: null });
    copy.git.run(["fetch", "--quiet", repo.git.path, "main:main"]);
    return copy;
  };
  /** Calls `tool` on a pull request. */
  const on = (tool) => (pull, args) => world.call(tool, { pullNumber: pull.number, ...args });
  return { ...world, propose, fork, on };
}

export const MISSING = { number: 999 };
