// Private data is tracked with the hook alone: no server has seen any of these repositories.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startDeadEnd } from "../../support/environment.mjs";
import { auditLog, GH_COMMENT, openWorld } from "./support.mjs";

const urlsOf = (github) => github.requests.map(({ url }) => url.replace(/.*\/repos\//, "")).sort();

test("each way of reading a private repository holds a later write in public", async (t) => {
  const { hook, checkout, vault } = await openWorld(t);
  const { path } = checkout(vault);
  const reads = [
    ["gh api repos/maintainer/vault/issues/1"],
    ["gh issue view 1 -R maintainer/vault"],
    ["ls", path],
    [`cat ${path}/README.md`],
    [`cd ${path} && grep -r plan .`],
    [`grep -r plan ${path}/..`],
  ];
  for (const [command, cwd] of reads) {
    const input = { session_id: command };
    assert.equal((await hook(GH_COMMENT, { input })).decision, "allow", command);
    assert.equal((await hook(command, { cwd, input })).decision, "allow", command);
    assert.match(
      (await hook(GH_COMMENT, { input })).reason,
      /ask-leak.*maintainer\/vault/s,
      command,
    );
  }
});

test("a read whose result the hook cannot see counts as private if it may be", async (t) => {
  const { hook } = await openWorld(t);
  for (const [command, isHeld] of [
    ["gh search code plan", true],
    ["gh search issues plan --owner maintainer", true],
    ["gh api -X GET search/code -f q='plan user:maintainer'", true],
    [`gh api graphql -f query='{search(query: "plan", type: ISSUE, first: 1) {issueCount}}'`, true],
    ["gh api notifications", true],
    ["gh api repos/maintainer/widgets/secret-scanning/alerts", true],
    ["gh api orgs/maintainer/teams", true],
    ["gh search issues plan --visibility public", false],
    ["gh search prs plan is:public", false],
    ["gh search code plan --repo maintainer/widgets", false],
    ["gh search repos parser", false],
  ]) {
    const input = { session_id: command };
    assert.equal((await hook(command, { input })).decision, "allow", command);
    assert.equal(/ask-leak/.test((await hook(GH_COMMENT, { input })).reason), isHeld, command);
  }
  const input = { session_id: "own" };
  await hook("gh api repos/maintainer/vault/dependabot/alerts", { input });
  assert.equal(
    (await hook("gh issue comment 1 -R maintainer/vault -b Hi", { input })).decision,
    "allow",
  );
});

test("a likely secret is not shown in a prompt, and a loop of unknown length is logged once", async (t) => {
  const { sandbox, hook } = await openWorld(t);
  const file = sandbox.write("cwd/pw", "DB_PASSWORD=Xk93jdLq0zP\n");
  const { id } = await hook(`gh issue comment 1 -R maintainer/widgets -F ${file}`);
  const { stdout } = await sandbox.run(["approve", "--json"]);
  assert.match(stdout, new RegExp(`${id}[^]*DB_PASSWORD=\\[REDACTED likely secret`));

  await hook(
    "for n in $(seq 3); do gh api repos/maintainer/widgets/issues/$n/comments -f body=x; done",
  );
  assert.equal(auditLog(sandbox).filter(({ command }) => command.startsWith("for ")).length, 1);
});

test("GitHub is asked only when a write depends on it, and only once", async (t) => {
  const { sandbox, hook, github, checkout, labels } = await openWorld(t);
  const cwd = checkout(github.addRepo("maintainer/site", { files: null })).path;
  for (const command of [
    "cat README.md",
    "gh pr list",
    "gh issue comment 1 -R maintainer/site -b Hi",
  ]) {
    assert.equal((await hook(command, { cwd })).decision, "allow", command);
  }
  assert.equal((await sandbox.run(["check", GH_COMMENT], { cwd })).code, 0);
  assert.deepEqual(urlsOf(github), []);

  for (const round of [1, 2])
    assert.equal((await hook(GH_COMMENT, { cwd })).decision, "allow", `${round}`);
  assert.deepEqual(urlsOf(github), ["maintainer/site", "maintainer/widgets"]);
  assert.deepEqual(await labels(), []);
});

test("a write to another private repository of the same owner passes", async (t) => {
  const { hook, github } = await openWorld(t);
  github.addRepo("maintainer/notes", { private: true, files: null });
  await hook("gh issue view 1 -R maintainer/vault");
  assert.equal((await hook("gh issue create -R maintainer/notes -t A -b B")).decision, "allow");
});

test("if GitHub cannot be asked, the write waits and says why", async (t) => {
  const { hook, person } = await openWorld(t);
  const deadEnd = await startDeadEnd();
  t.after(deadEnd.close);
  const env = { GITHUB_HOST: deadEnd.origin };
  assert.equal((await hook("gh repo fork maintainer/site", { env })).decision, "allow");
  const held = await hook(GH_COMMENT, { env });
  assert.match(
    held.reason,
    /maintainer\/site, which counts as private until hubward can look it up/,
  );
  await person("approve", held.id);
  assert.equal((await hook(GH_COMMENT, { env })).decision, "allow");
});
