// What the tests of undo on GitHub share.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { pullsOf } from "../../fake_github/pull-model.mjs";
import { assertWorks } from "../enforce/repo_filter/walking.mjs";
import { connect, isWrite, logOf, openWorld } from "../enforce/repo_filter/world.mjs";

/** What no undo can set back, or what follows from the rest. */
const TRACES = new Set(["updatedAt", "lastCommitSeconds", "closedBy", "git"]);
/** These lead back up, or to something that has a place of its own in the picture. */
const LINKS = new Set(
  `repo headRepo parent subIssues closers blockers content organization account discussion subject
   duplicateOf issue answer replyTo`.split(/\s+/),
);
const UNORDERED = new Set(["labels", "assignees"]);

/** One line for each fact. What is empty has none, since the model makes its lists lazily. */
function* factsOf(value, path, isLink = false) {
  if (value === null || value === undefined) return;
  if (typeof value !== "object") return yield `${path} = ${value}`;
  if (value instanceof Map) {
    for (const [key, each] of value) yield `${path}/${key.name ?? key} = ${each}`;
  } else if (value instanceof Set || Array.isArray(value)) {
    const isSet = value instanceof Set || UNORDERED.has(path.split("/").at(-1));
    for (const [index, each] of [...value].entries()) {
      const name = isSet ? "any" : isLink ? index : (each.number ?? each.id ?? index);
      yield* factsOf(each, `${path}/${name}`, isLink);
    }
  } else if (isLink) {
    yield `${path} = ${value.id ?? value.login ?? value.title}`;
  } else {
    for (const [key, each] of Object.entries(value)) {
      const isAsOpen = key === "stateReason" && each === "reopened";
      if (!TRACES.has(key) && !isAsOpen) yield* factsOf(each, `${path}/${key}`, LINKS.has(key));
    }
  }
}

/** The stand-in's whole state, taken from its model and its git repositories. */
export function pictureOf({ model }) {
  const heads = (git) =>
    git.run(["for-each-ref", "--format=%(refname:short) %(objectname) %(tree)", "refs/heads"]);
  const branchesOf = ({ git }) =>
    Object.fromEntries(
      heads(git)
        .split("\n")
        .filter(Boolean)
        .map((line) => line.split(" "))
        .map(([name, commit, tree]) => [name, { commit, tree }]),
    );
  const repos = model.repos.map((repo) => [
    repo.fullName,
    { ...repo, pulls: pullsOf(repo), branches: branchesOf(repo) },
  ]);
  const whole = { ...Object.fromEntries(repos), accounts: model.organizations, gists: model.gists };
  return new Set(factsOf(whole, ""));
}

export const changesBetween = (before, after) => [
  ...[...before].filter((fact) => !after.has(fact)).map((fact) => `- ${fact}`),
  ...[...after].filter((fact) => !before.has(fact)).map((fact) => `+ ${fact}`),
];

/** The id of the latest write. */
export const lastId = (sandbox) => logOf(sandbox).findLast(({ tool, call }) => tool && call).call;

/** A repository, and an agent with every toolset. `allow` names further rules. */
export async function openUndoing(t, { files, allow = [] } = {}) {
  const world = await openWorld(t);
  const { sandbox, github, watch } = world;
  const repo = github.addRepo("maintainer/widgets", { files });
  appendFileSync(
    sandbox.path("config/hubward/config.toml"),
    allow.map((rule) => `${rule} = "allow"\n`).join(""),
  );
  const call = await connect(world, ["--toolsets", "all"]);
  const run = (...args) => watch(() => sandbox.run(["undo", ...args]));
  return {
    ...{ ...world, repo, run },
    call: (tool, args) => call(repo, tool, args),
    /** Makes a write, and gives its id. */
    async write(tool, args) {
      assertWorks(await call(repo, tool, args));
      return lastId(sandbox);
    },
    async undo(...args) {
      const result = await run(...args, "--yes");
      assert.equal(result.code, 0, result.stdout + result.stderr);
      return result;
    },
    /** It has to stop at a conflict that fits `pattern`, and write nothing. */
    async assertStops(id, pattern) {
      const { code, stdout, stderr, requests } = await run(id, "--yes");
      assert.equal(code, 1, stdout);
      assert.match(stdout.split("Conflict: ")[1] ?? stdout + stderr, pattern);
      assert.deepEqual(requests.filter(isWrite), []);
    },
  };
}
