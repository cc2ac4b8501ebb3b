// Walks all that GitHub and gh publish. The commands here are only judged, never run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { schema } from "@octokit/graphql-schema";
import { openSandbox } from "../support/index.mjs";
import { judgeInClone, passes, readData } from "./support.mjs";

const require = createRequire(import.meta.url);
const readJson = (name) => JSON.parse(readFileSync(require.resolve(name), "utf8"));

/** The list's sections, each a set of names. */
const HARMLESS = Object.fromEntries(
  readData("harmless-writes.txt")
    .split(/^# /m)
    .slice(1)
    .map((section) => section.trim().split("\n"))
    .map(([title, ...names]) => [title, new Set(names)]),
);

/** `commands` maps a name to its spellings, of which either all pass or none does. */
async function namesThatPass(t, commands) {
  const all = Array.from(commands).flatMap(([name, texts]) => texts.map((text) => [name, text]));
  const answers = await judgeInClone(
    await openSandbox(t),
    all.map(([, text]) => text),
  );
  const passing = new Set(all.filter((_, index) => passes(answers[index])).map(([name]) => name));
  for (const [index, [name, text]] of all.entries()) {
    assert.equal(passes(answers[index]), passing.has(name), text);
  }
  return [...passing].sort();
}

function restOperations() {
  const values = { owner: "o", repo: "r", org: "o", ref: "heads/side", path: "a.txt" };
  const operations = new Map();
  for (const edition of ["api.github.com", "ghec", "ghes-3.19"]) {
    const { paths } = readJson(`@octokit/openapi/generated/${edition}.json`);
    for (const [template, methods] of Object.entries(paths)) {
      const path = template.replace(/\{(.*?)\}/g, (_, name) => values[name] ?? "7");
      for (const method of ["get", "post", "put", "patch", "delete"].filter((m) => methods[m])) {
        operations.set(`${method.toUpperCase()} ${template}`, {
          method: method.toUpperCase(),
          path,
        });
      }
    }
  }
  return operations;
}

test("of GitHub's REST operations, the reads and the harmless writes pass, and no other", async (t) => {
  const commands = new Map();
  for (const [name, { method, path }] of restOperations()) {
    commands.set(name, [
      `gh api -X ${method} ${path}`,
      `curl -X ${method} https://api.github.com${path}`,
      `wget --method=${method} https://api.github.com${path}`,
    ]);
  }
  const reads = [...commands.keys()].filter((name) => name.startsWith("GET "));
  assert.ok(commands.size - reads.length > 700);
  assert.deepEqual(await namesThatPass(t, commands), [...reads, ...HARMLESS.REST].sort());
});

test("of GitHub's mutations, the harmless ones pass, and no other", async (t) => {
  const { fields } = schema.json.__schema.types.find(({ name }) => name === "Mutation");
  const spellings = (name) =>
    [
      `mutation { ${name}(input: {}) { clientMutationId } }`,
      `mutation M($in: In!) { addComment: ${name}(input: $in) @include(if: true) { __typename } }`,
      `mutation { ...A } fragment A on Mutation { ... on Mutation { ${name}(input: {}) { a } } }`,
      `query Q { viewer { login } } mutation M { ${name}(input: {}) { a } }`,
    ].map((document) => `gh api graphql -f query='${document}'`);
  assert.ok(fields.length > 280);
  const commands = new Map(fields.map(({ name }) => [name, spellings(name)]));
  assert.deepEqual(await namesThatPass(t, commands), [...HARMLESS.GraphQL].sort());
});

/** Each command of gh's that has no subcommands, with its other names. */
function ghCommands(gh, env) {
  const reference = execFileSync(gh, ["help", "reference"], { env, encoding: "utf8" });
  const commands = new Map();
  for (const section of reference.split(/^#+ `?gh /m).slice(2)) {
    const name = /^[a-z-]+( [a-z][a-z-]*)*/.exec(section)[0];
    const aliases = /^Aliases\s+(gh .*)/m.exec(section)?.[1].split(", ") ?? [];
    commands.set(name, [`gh ${name}`, ...aliases]);
  }
  const names = [...commands.keys()];
  const isGroup = (name) => names.some((other) => other.startsWith(`${name} `));
  return new Map([...commands].filter(([name]) => !isGroup(name)));
}

const recentGh = join(process.env.HUBWARD_RECENT_BIN ?? "/nonexistent", "gh");
for (const gh of ["gh", recentGh]) {
  const skip = gh === recentGh && !existsSync(gh) && "no recent gh is installed";
  test(
    `of the commands of ${gh === "gh" ? "the system's" : "a recent"} gh, the harmless ones pass, and no other`,
    { skip },
    async (t) => {
      const { env } = await openSandbox(t);
      const commands = ghCommands(gh, { ...env, GH_NO_UPDATE_NOTIFIER: "1", DO_NOT_TRACK: "1" });
      assert.ok(commands.size > 100);
      for (const [name, spellings] of commands) {
        commands.set(
          name,
          spellings.map((text) => `${text} 7`),
        );
      }
      const expected = [...HARMLESS.gh].filter((name) => commands.has(name));
      assert.deepEqual(await namesThatPass(t, commands), expected.sort());
    },
  );
}

test("commands that are easy to overlook get their verdicts", async (t) => {
  const cases = readData("missed-commands.jsonl").trimEnd().split("\n").map(JSON.parse);
  const answers = await judgeInClone(
    await openSandbox(t),
    cases.map(({ command }) => command),
  );
  assert.deepEqual(
    answers.map(({ decision }, index) => [cases[index].command, decision]),
    cases.map(({ command, want }) => [command, want]),
  );
});

test("a prompt says what is at stake", async (t) => {
  const cases = {
    "gh api repos/o/r/collaborators/sam -X PUT -f permission=admin":
      "gives sam admin access to o/r",
    "gh api orgs/o/memberships/sam -X PUT": "gives sam the role member in o",
    "gh api repos/o/r/hooks -f 'config[url]=https://example.test/in'":
      "sends the events of o/r to https://example.test/in",
    "gh api -X PUT repos/o/r/branches/main/protection": "protection of the branch main of o/r",
    "gh repo edit --default-branch work": "changes default-branch to work in the settings of o/r",
    "gh secret set DEPLOY_KEY -b x": "sets the secret DEPLOY_KEY of o/r",
    "gh release create v1.0": "publishes the release v1.0 of o/r",
    "gh api repos/o/r/transfer -f new_owner=sam": "transfers o/r to sam",
    "gh api -X PUT repos/o/r/next-year": "is `PUT repos/o/r/next-year`",
    "gh stack merge": "is `gh stack merge`",
  };
  const answers = await judgeInClone(await openSandbox(t), Object.keys(cases));
  for (const [index, summary] of Object.values(cases).entries()) {
    assert.ok(answers[index].message?.includes(summary), JSON.stringify(answers[index]));
  }
});
