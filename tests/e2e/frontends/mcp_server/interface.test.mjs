// The served list against the facts of the official server's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectOfficial, errorOf, EVERY_TOOL, OFFICIAL } from "../../support/index.mjs";

const MOST_BYTES = 27_000;
// An edit or a deletion has no content.
const NO_LONGER_REQUIRED = ["create_or_update_file.content", "push_files.files.content"];

function typesOf(schema) {
  const types = schema.anyOf?.map(({ type }) => type) ?? [schema.type ?? []].flat();
  return types.map((type) => (type === "integer" ? "number" : type));
}

/** Where all alternatives are objects, ours is one object whose `oneOf` says what each requires. */
function compareAlternatives(ours, facts, place) {
  const { properties, required = [], oneOf } = ours;
  assert.equal(oneOf?.length, facts.length, `${place} has alternatives`);
  facts.forEach((fact, index) => {
    const alternative = properties
      ? { type: "object", properties, required: [...required, ...oneOf[index].required] }
      : oneOf[index];
    assert.equal(alternative.type, fact.type, place);
    if (fact.parameters) compare(alternative, fact.parameters, place);
  });
}

function compare({ properties, required = [] }, facts, where) {
  for (const [name, fact] of Object.entries(facts)) {
    const [ours, place] = [properties[name], `${where}.${name}`];
    assert.ok(ours, `${place} is missing`);
    // One that has no type takes any value.
    if (typesOf(fact).length > 0) assert.deepEqual(typesOf(ours), typesOf(fact), place);
    assert.deepEqual([ours.enum, ours.items?.enum], [fact.enum, fact.items?.enum], place);
    assert.equal(ours.items?.type, fact.items?.type, place);
    if (fact.default) assert.equal(ours.default, fact.default, place);
    if (fact.items?.parameters) compare(ours.items, fact.items.parameters, place);
    if (fact.oneOf) compareAlternatives(ours, fact.oneOf, place);
    if (fact.items?.oneOf) compareAlternatives(ours.items, fact.items.oneOf, place);
  }
  const wanted = Object.keys(facts).filter(
    (name) => facts[name].required && !NO_LONGER_REQUIRED.includes(`${where}.${name}`),
  );
  assert.deepEqual([...required].sort(), wanted.sort(), `${where} requires`);
}

test("the default tools", async (t) => {
  const { session } = await connectOfficial(t);
  const { tools } = await session.client.listTools();

  await t.test("have the official names", () => {
    assert.deepEqual(tools.map(({ name }) => name).sort(), Object.keys(OFFICIAL.tools).sort());
  });

  await t.test(`take at most ${MOST_BYTES} bytes`, () => {
    const seen = tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    }));
    const bytes = Buffer.byteLength(JSON.stringify(seen));
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= MOST_BYTES, `they take ${bytes}`);
  });
});

test("all 116 tools", async (t) => {
  const facts = { ...OFFICIAL.tools, ...OFFICIAL.furtherTools };
  const { sandbox, github } = await connectOfficial(t);
  const offered = new Map();
  for (const args of EVERY_TOOL) {
    const session = await sandbox.connect({ args });
    for (const tool of (await session.client.listTools()).tools) {
      if (tool.name in facts) offered.set(tool.name, { ...tool, session });
    }
  }
  const tools = [...offered.values()];

  await t.test("are on offer", () => {
    assert.deepEqual([...offered.keys()].sort(), Object.keys(facts).sort());
    assert.equal(offered.size, 116);
  });

  for (const { name, inputSchema, annotations } of tools) {
    await t.test(`${name} has the official parameters and hint`, () => {
      assert.equal(annotations.readOnlyHint, facts[name].readOnly);
      compare(inputSchema, facts[name].parameters, name);
    });
  }

  await t.test("have the official toolsets, flags and scopes", async () => {
    const listed = async (...args) =>
      JSON.parse((await sandbox.run(["list-scopes", "-o", "json", ...args])).stdout).tools;
    const features = new Set(Object.values(facts).map(({ feature }) => feature));
    for (const feature of features) {
      const ours = await listed("--toolsets", "all", ...(feature ? ["--features", feature] : []));
      for (const { name, toolset, required_scopes } of ours.filter(
        ({ name }) => name in OFFICIAL.furtherTools,
      )) {
        assert.ok([undefined, feature].includes(facts[name].feature), `${name} needs its flag`);
        assert.deepEqual(
          [toolset, required_scopes.sort()],
          [facts[name].toolset, facts[name].scopes],
          name,
        );
      }
    }
  });

  await t.test("let no name steer a request to another route", async () => {
    const NAMES =
      /^(owner|repo|org|organization|team_slug|branch|from_branch|base_ref|ref|sha|tag|path)$/;
    const filler = ({ type, enum: choices, items }) =>
      choices?.[0] ?? { integer: 1, array: items && [{ path: "a", content: "a" }] }[type] ?? "add";
    github.requests.length = 0;
    for (const { name, inputSchema, session } of tools) {
      const { properties, required = [] } = inputSchema;
      const usual = Object.fromEntries(required.map((key) => [key, filler(properties[key])]));
      for (const key of Object.keys(properties).filter((each) => NAMES.test(each))) {
        for (const value of ["..", "a/../../b", "a\nb"]) {
          const error = await errorOf(session.call(name, { ...usual, [key]: value }));
          assert.match(error, new RegExp(`^${key} must`), `${name} ${key}=${value}`);
        }
      }
    }
    assert.deepEqual(
      github.requests.map(({ url }) => url),
      [],
    );
  });
});
