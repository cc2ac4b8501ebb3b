import assert from "node:assert/strict";
import { test } from "node:test";
import { defineProperty, propertiesOf } from "../../../fake_github/routes/properties.mjs";
import { connectOfficial, dataOf, errorOf, heldOf } from "../../support/index.mjs";

async function connect(t, allow) {
  const world = await connectOfficial(t, { args: ["--toolsets", "governance"], allow });
  const write =
    (scope) =>
    (...properties) =>
      world.call("custom_properties_write", { ...scope, properties });
  return {
    ...world,
    set: write({ level: "repository" }),
    define: write({ level: "organization", org: world.repo.owner }),
  };
}

test("a change of properties waits for approval", async (t) => {
  const { repo, set, define } = await connect(t);
  for (const call of [
    () => set({ property_name: "team", value: "core" }),
    () => define({ property_name: "team", value_type: "string" }),
  ]) {
    assert.match((await heldOf(call())).error, /ask-change-settings/);
  }
  assert.deepEqual([propertiesOf(repo), propertiesOf(repo.organization)], [{}, {}]);
});

test("custom properties", async (t) => {
  const { github, repo, call, set, define } = await connect(t, ["ask-change-settings"]);
  const { organization } = repo;
  for (const name of ["team", "areas"]) defineProperty(organization, name);

  await t.test("take a text or a list, and leave the others alone", async () => {
    await dataOf(set({ property_name: "team", value: "core" }));
    for (const value of [["api", "web"], '["api", "web"]']) {
      await dataOf(set({ property_name: "areas", value }));
      assert.deepEqual(propertiesOf(repo), { team: "core", areas: ["api", "web"] });
    }
  });

  await t.test("are cleared by an empty text or by null", async () => {
    for (const value of ["", null]) {
      repo.properties = { team: "core", areas: "api" };
      await dataOf(set({ property_name: "team", value }));
      assert.deepEqual(propertiesOf(repo), { areas: "api" });
    }
  });

  await t.test("keep what a definition leaves out", async () => {
    const tier = {
      ...{ value_type: "single_select", allowed_values: ["gold", "iron"], default_value: "iron" },
      ...{ required: true, values_editable_by: "org_and_repo_actors", description: "Old" },
    };
    defineProperty(organization, "tier", tier);
    await dataOf(
      define({ property_name: "tier", value_type: "single_select", description: "New" }),
    );
    assert.deepEqual(propertiesOf(organization).tier, { ...tier, description: "New" });
  });

  await t.test("refuse an entry of the wrong level, or with an unknown key", async () => {
    const before = github.requests.length;
    const team = { property_name: "team" };
    assert.match(await errorOf(set(team)), /takes value/);
    assert.match(
      await errorOf(set({ ...team, value: "a", value_type: "string" })),
      /no definition/,
    );
    assert.match(await errorOf(define({ ...team, value: "a" })), /needs value_type/);
    assert.match(
      await errorOf(define({ ...team, value_type: "string", requird: true })),
      /requird/,
    );
    assert.deepEqual(
      github.requests.slice(before).filter(({ method }) => method !== "GET"),
      [],
    );
  });

  await t.test("of an enterprise have their own route", async () => {
    await errorOf(call("custom_properties_read", { level: "enterprise", enterprise: "acme" }));
    // The description of github.com, which the stand-in follows, lacks it.
    const [violation, ...others] = github.takeViolations();
    assert.match(violation, /^GET \/api\/v3\/enterprises\/acme\/properties\/schema[?:]/);
    assert.deepEqual(others, []);
  });
});
