// Private data is tracked with the hook alone: no server has seen any of these repositories.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startDeadEnd } from "../support/environment.mjs";
import { GH_COMMENT, openWorld } from "./support.mjs";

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
