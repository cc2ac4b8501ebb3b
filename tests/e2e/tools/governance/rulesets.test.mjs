import assert from "node:assert/strict";
import { test } from "node:test";
import { addRuleset, addRuleSuite } from "../../../fake_github/routes/rulesets.mjs";
import { connectOfficial, dataOf, errorOf, heldOf } from "../../support/index.mjs";

const args = ["--toolsets", "governance"];
const ON_MAIN = { ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] } };
const CHECKS = {
  type: "required_status_checks",
  parameters: {
    required_status_checks: [{ context: "build" }],
    strict_required_status_checks_policy: true,
  },
};
const GUARD = { name: "Guard", enforcement: "active", conditions: ON_MAIN, rules: [CHECKS] };

test("a new ruleset waits for approval", async (t) => {
  const { repo, call } = await connectOfficial(t, { args });
  for (const scope of [{ level: "repository" }, { level: "organization", org: repo.owner }]) {
    const { error } = await heldOf(call("create_repository_ruleset", { ...scope, ...GUARD }));
    assert.match(error, /ask-change-protection/);
  }
  assert.deepEqual([repo.rulesets, repo.organization.rulesets], [undefined, undefined]);
});

test("rulesets", async (t) => {
  const { sandbox, github, repo, call } = await connectOfficial(t, {
    args,
    allow: ["ask-change-protection"],
  });
  const create = (more) =>
    call("create_repository_ruleset", { level: "repository", ...GUARD, ...more });
  const read = (method, more) =>
    call("repository_ruleset_read", { level: "repository", method, ...more });

  await t.test("refuse what GitHub would ignore", async (t) => {
    const checking = (parameters) => ({ rules: [{ ...CHECKS, parameters }] });
    for (const [more, pattern] of [
      [{ conditions: undefined, condition: ON_MAIN }, /condition\b/],
      [{ except_branches: ["main"] }, /except_branches/],
      [{ rules: [{ type: "deletion", params: {} }] }, /params/],
      [checking({ strict: true }), /no parameter strict/],
      [checking({ required_status_checks: [{ contxt: "build" }] }), /no parameter contxt/],
      [{ rules: [{ type: "deletion", parameters: { except: "main" } }] }, /no parameter except/],
      [{ conditions: { refname: ON_MAIN.ref_name } }, /refname is unknown/],
      [{ conditions: { ref_name: { includes: ["~ALL"] } } }, /unknown member/],
      [{ bypass_actors: [{ actor_type: "Team", mode: "always" }] }, /mode/],
      [{ rules: [{ type: "deletion" }, CHECKS, { type: "deletion" }] }, /type deletion twice/],
      [{ target: "repository" }, /for an organisation or an enterprise/],
      [{ level: "organization" }, /needs org/],
    ]) {
      await t.test(JSON.stringify(more), async () =>
        assert.match(await errorOf(create(more)), pattern),
      );
    }
  });

  await t.test("are created as given", async () => {
    repo.rulesets = [];
    const bypass_actors = [{ actor_type: "Team", bypass_mode: "pull_request", actor_id: 7 }];
    const { id } = await dataOf(create({ bypass_actors }));
    assert.deepEqual(repo.rulesets, [{ id, target: "branch", ...GUARD, bypass_actors }]);
    assert.equal((await dataOf(read("get", { ruleset_id: id }))).enforcement, "active");
    const types = async (branch) =>
      (await dataOf(read("get_rules_for_branch", { branch }))).map(({ type }) => type);
    assert.deepEqual([await types("main"), await types("topic/one")], [[CHECKS.type], []]);
  });

  await t.test("include the organisation's, unless asked not to", async () => {
    addRuleset(repo.organization, { name: "Everywhere" });
    const sources = async (more) =>
      (await dataOf(read("list", more))).map((each) => each.source_type);
    assert.deepEqual(await sources(), ["Repository", "Organization"]);
    assert.deepEqual(await sources({ includes_parents: false }), ["Repository"]);
  });

  await t.test("have suites, which can be filtered", async () => {
    addRuleSuite(repo, { result: "pass" });
    const { id } = addRuleSuite(repo);
    const filter = { level: "organization", org: repo.owner, rule_suite_result: "fail" };
    const suites = await dataOf(read("list_rule_suites", filter));
    assert.deepEqual(
      suites.map((each) => [each.id, each.repository]),
      [[id, repo.fullName]],
    );
  });

  await t.test("of an enterprise have their own routes", async () => {
    const scope = { level: "enterprise", enterprise: "acme" };
    await errorOf(read("get", { ...scope, ruleset_id: 5 }));
    // The enterprise is not the organisation of the same name, whose rulesets were read.
    assert.match((await heldOf(create(scope))).error, /ask-leak/);
    sandbox.allow("ask-change-protection", "ask-leak");
    await errorOf(create(scope));
    assert.deepEqual(github.requests.at(-1).json, { target: "branch", ...GUARD });
    // The description of github.com, which the stand-in follows, lacks them.
    assert.deepEqual(github.takeViolations(), [
      "GET /api/v3/enterprises/acme/rulesets/5: GitHub has no such operation",
      "POST /api/v3/enterprises/acme/rulesets: GitHub has no such operation",
    ]);
    assert.match(await errorOf(read("list_rule_suites", scope)), /no rule suites/);
  });
});
