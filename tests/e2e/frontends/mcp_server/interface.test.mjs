// The served list against the facts of the official server's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connectOfficial, errorOf, EVERY_TOOL, OFFICIAL } from "../../support/index.mjs";

const MOST_BYTES = 25_000;
// An edit or a deletion has no content.
const NO_LONGER_REQUIRED = ["create_or_update_file.content", "push_files.files.content"];

function typesOf(schema) {
  const alternatives = schema.anyOf ?? schema.oneOf;
  const types = alternatives?.map(({ type }) => type) ?? [schema.type ?? []].flat();
  return types.map((type) => (type === "integer" ? "number" : type));
}

/** Ours has the members of every alternative of its type, and requires what they all require. */
function merged(alternatives) {
  const all = alternatives.map(({ parameters }) => parameters ?? {});
  const isRequired = (name) => all.every((parameters) => parameters[name]?.required);
  return Object.fromEntries(
    all
      .flatMap(Object.entries)
      .map(([name, fact]) => [name, { ...fact, required: isRequired(name) }]),
  );
}

/** Where the official schema has alternatives, ours offers one of their types. */
function compareValue(ours, fact, place) {
  assert.ok(ours, `${place} is missing`);
  const [[type], types] = [typesOf(ours), typesOf(fact)];
  // One that has no type takes any value.
  assert.ok(types.length === 0 || types.includes(type), `${place} is a ${type}`);
  assert.notEqual(type, "null", place);
  assert.deepEqual(ours.enum, fact.enum, place);
  if (fact.default) assert.equal(ours.default, fact.default, place);
  if (fact.items) compareValue(ours.items, fact.items, place);
  if (fact.parameters) compare(ours, fact.parameters, place);
  if (fact.oneOf && type === "object") {
    compare(ours, merged(fact.oneOf.filter((each) => each.type === type)), place);
  }
}

/** What OpenAI's, Gemini's or Visual Studio's client would refuse in a schema. */
function* unportable(schema, place, isNested = false) {
  if (typeof schema.type !== "string") yield `${place} has not exactly one type`;
  for (const key of ["anyOf", "oneOf", "allOf", "$ref"]) {
    if (key in schema) yield `${place} has ${key}`;
  }
  const members = Object.entries(schema.properties ?? {});
  if (schema.type === "object" && isNested) {
    if (!("additionalProperties" in schema)) yield `${place} lacks additionalProperties`;
    else if (members.length > 0 && schema.additionalProperties !== false) yield `${place} is open`;
  }
  if (schema.type === "array") yield* unportable(schema.items ?? {}, `${place}[]`, true);
  if (typeof schema.additionalProperties === "object") {
    yield* unportable(schema.additionalProperties, `${place}.*`, true);
  }
  for (const [name, member] of members) yield* unportable(member, `${place}.${name}`, true);
}

function compare({ properties, required = [] }, facts, where) {
  for (const [name, fact] of Object.entries(facts)) {
    compareValue(properties[name], fact, `${where}.${name}`);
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

test("all 117 tools, and the later ones", async (t) => {
  const facts = { ...OFFICIAL.tools, ...OFFICIAL.furtherTools, ...OFFICIAL.laterTools };
  const { sandbox, github } = await connectOfficial(t);
  const offered = new Map();
  const everyTool = [];
  for (const args of EVERY_TOOL) {
    const session = await sandbox.connect({ args });
    for (const tool of (await session.client.listTools()).tools) {
      everyTool.push(tool);
      if (tool.name in facts) offered.set(tool.name, { ...tool, session });
    }
  }
  const tools = [...offered.values()];

  await t.test("are on offer", () => {
    assert.deepEqual([...offered.keys()].sort(), Object.keys(facts).sort());
    assert.equal(offered.size, 117 + Object.keys(OFFICIAL.laterTools).length);
  });

  await t.test("have schemas that every client accepts, as have hubward's own", () => {
    const faults = everyTool.flatMap(({ name, inputSchema }) => [...unportable(inputSchema, name)]);
    assert.deepEqual(faults, []);
  });

  for (const { name, inputSchema, annotations } of tools) {
    await t.test(`${name} has the official parameters and hint`, () => {
      assert.equal(annotations.readOnlyHint, facts[name].readOnly);
      compare(inputSchema, { ...facts[name].parameters, ...OFFICIAL.laterParameters[name] }, name);
    });
  }

  await t.test("have the official toolsets, flags and scopes", async () => {
    const listed = async (...args) =>
      JSON.parse((await sandbox.run(["list-scopes", "-o", "json", ...args])).stdout).tools;
    const features = new Set(Object.values(facts).map(({ feature }) => feature));
    for (const feature of features) {
      const ours = await listed("--toolsets", "all", ...(feature ? ["--features", feature] : []));
      for (const { name, toolset, required_scopes } of ours.filter(
        ({ name }) => name in facts && !(name in OFFICIAL.tools),
      )) {
        assert.ok([undefined, feature].includes(facts[name].feature), `${name} needs its flag`);
        assert.equal(toolset, facts[name].toolset, name);
        // A later tool's scopes may depend on its arguments.
        if (name in OFFICIAL.laterTools) continue;
        assert.deepEqual(required_scopes.sort(), facts[name].scopes, name);
      }
    }
  });

  await t.test("let no name steer a request to another route", async () => {
    const NAMES =
      /^(owner|repo|org|organization|enterprise|parent_owner|parent_repo|team_slug|branch|from_branch|base_ref|ref|sha|tag|path)$/;
    const filler = ({ type, enum: choices, items, properties, required = [] }) => {
      if (type === "array") return [filler(items)];
      if (type !== "object") return choices?.[0] ?? (type === "integer" ? 1 : "add");
      return Object.fromEntries(required.map((key) => [key, filler(properties[key])]));
    };
    github.requests.length = 0;
    for (const { name, inputSchema, session } of tools) {
      const usual = filler(inputSchema);
      for (const key of Object.keys(inputSchema.properties).filter((each) => NAMES.test(each))) {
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
