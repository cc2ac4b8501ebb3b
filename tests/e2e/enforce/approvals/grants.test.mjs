import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, heldOf } from "../../support/index.mjs";
import {
  auditLog,
  comment,
  commit,
  GH_COMMENT,
  GH_MERGE,
  MERGE,
  openWorld,
  READ_PLAN,
  WIDGETS,
} from "./support.mjs";

async function openGranting(t) {
  const world = await openWorld(t);
  world.propose(world.github.addRepo("maintainer/gadgets"));
  const session = await world.sandbox.connect();
  const grant = async (call, by = session) =>
    world.person("approve", (await heldOf(by.call(...call))).request_id, "--always");
  const decision = async (...args) => (await world.hook(...args)).decision;
  return { ...world, session, grant, decision };
}

test("a tool's grant covers that kind on that repository, at both doors, until it is ended", async (t) => {
  const { sandbox, session, grant, grants, decision, person, propose } = await openGranting(t);
  await grant(MERGE);
  const [{ id }] = await grants();
  await dataOf(session.call(MERGE[0], { ...WIDGETS, pullNumber: propose().number }));
  assert.equal(await decision("gh pr merge 9 -R Maintainer/WIDGETS"), "allow");
  assert.equal(auditLog(sandbox).at(-1).approver, `grant ${id}`);

  await heldOf(session.call(MERGE[0], { ...MERGE[1], repo: "gadgets" }));
  await heldOf(session.call(...commit({ "a.txt": "three\n" })));
  for (const command of [
    "gh pr merge 1 -R maintainer/gadgets",
    "gh pr merge 1 -R elsewhere.test/maintainer/widgets",
    'gh pr merge 1 -R "$REPO"',
    "gh pr merge https://elsewhere.test/other/place/pull/1 -R maintainer/widgets",
    `${GH_MERGE} && gh workflow run ci -R maintainer/widgets`,
    `${GH_MERGE} && git push --force origin main`,
  ]) {
    assert.equal(await decision(command), "deny", command);
  }

  // Not even the call that was shown keeps an approval.
  await person("reject", id);
  await heldOf(session.call(...MERGE));
  assert.equal(await decision(GH_MERGE), "deny");
});

test("a command's grant covers that command in that project, or with --kind its kind", async (t) => {
  const { session, hook, decision, person, checkout, repo } = await openGranting(t);
  const cwd = checkout(repo, { "src/a.txt": "a\n" }).path;
  await person("approve", (await hook(GH_MERGE, { cwd })).id, "--for", "8h");
  for (const where of [cwd, cwd, `${cwd}/src`]) {
    assert.equal(await decision(GH_MERGE, { cwd: where }), "allow");
  }
  assert.equal(await decision(GH_MERGE, { cwd: checkout(repo).path }), "deny");
  await heldOf(session.call(...MERGE));

  await person("approve", (await hook("gh pr merge 2", { cwd })).id, "--always", "--kind");
  assert.equal(await decision("gh pr merge 3", { cwd }), "allow");
  await dataOf(session.call(...MERGE));
});

test("a command's grant does not follow the project to another remote", async (t) => {
  const { hook, decision, person, checkout, repo, github } = await openGranting(t);
  const local = checkout(repo);
  await person("approve", (await hook("gh pr merge 1", { cwd: local.path })).id, "--always");
  local.run(["remote", "set-url", "origin", `${github.origin}/maintainer/gadgets.git`]);
  assert.equal(await decision("gh pr merge 1", { cwd: local.path }), "deny");
});

test("a flow's grant covers that source and destination, and nothing else", async (t) => {
  const { session, grant, grants, decision, github, promptOf } = await openGranting(t);
  await dataOf(session.call(...READ_PLAN));
  await grant(comment("First"));
  const [{ allows }] = await grants();
  assert.equal(allows, "writes to maintainer/widgets after reading maintainer/vault");
  await dataOf(session.call(...comment("Second")));
  assert.equal(await decision(GH_COMMENT), "allow");
  await heldOf(session.call(...comment("Elsewhere", { repo: "gadgets" })));
  await heldOf(session.call(...MERGE));

  github.addRepo("maintainer/safe", { private: true, files: null }).addIssue();
  await dataOf(session.call(READ_PLAN[0], { ...READ_PLAN[1], repo: "safe" }));
  const prompt = await promptOf((await heldOf(session.call(...comment("Third")))).request_id);
  assert.deepEqual(prompt.match(/source is [\w/]+/g), ["source is maintainer/safe"]);
});

test("a grant names one kind of action, though its rule asks about several", async (t) => {
  const { sandbox, grant, decision } = await openGranting(t);
  const match = "{effects: [comment, create-issue]}";
  const rule = `{id: mine, trigger: pre_shell_exec, match: ${match}, action: ask}`;
  sandbox.write("config/hubward/rules.d/mine.yaml", `pack: mine\nrules:\n  - ${rule}\n`);
  const { stderr } = await grant(comment("Hello"), await sandbox.connect());
  assert.match(stderr, /granted permanently: comment on maintainer\/widgets\./);
  assert.equal(await decision(GH_COMMENT), "allow");
  assert.equal(await decision("gh issue create -R maintainer/widgets -t Hi -b Ho"), "deny");
});

test("neither a grant nor an approval lifts a denial", async (t) => {
  const { sandbox, grant, hook, person, writes } = await openGranting(t);
  await person("approve", (await hook(GH_MERGE)).id);
  await grant(MERGE);
  sandbox.write("config/hubward/config.toml", '[rules]\nask-merge = "deny"\n');
  const { data } = await (await sandbox.connect()).call(...MERGE);
  assert.match(data.error, /rule ask-merge denies/);
  const { decision, id } = await hook(GH_MERGE);
  assert.deepEqual([decision, id, data.request_id, writes()], ["deny", undefined, undefined, []]);
});
