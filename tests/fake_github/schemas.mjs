// GitHub's OpenAPI description, and validators for the schemas in it. The description is 13 MB, so
// it is read on first use and only the schemas that a test reaches are compiled.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import addFormats from "ajv-formats";

const DESCRIPTION = "@octokit/openapi/generated/api.github.com.json";
let parsed;

export function description() {
  parsed ??= JSON.parse(readFileSync(createRequire(import.meta.url).resolve(DESCRIPTION), "utf8"));
  return parsed;
}

/** Follows `$ref` until it reaches a definition. */
export function resolve(node) {
  if (!node?.$ref) return node;
  const steps = node.$ref.split("/").slice(1);
  return resolve(steps.reduce((parent, step) => parent[step], description()));
}

const ajv = addFormats(new Ajv({ strict: false, logger: false, validateSchema: false }));
const registered = new Set();
const validators = new WeakMap();

function register(reference) {
  const id = `github:${reference.$ref.split("/").at(-1)}`;
  if (!registered.has(id)) {
    registered.add(id);
    ajv.addSchema(toJsonSchema(resolve(reference)), id);
  }
  return { $ref: id };
}

function toJsonSchema(openApi) {
  if (openApi.$ref) return register(openApi);
  const schema = { ...openApi };
  for (const key of ["nullable", "example", "examples", "discriminator", "oneOf"]) {
    delete schema[key];
  }
  // GitHub's alternatives overlap, so "exactly one" would refuse values that GitHub takes.
  if (openApi.oneOf) schema.allOf = [...(schema.allOf ?? []), { anyOf: openApi.oneOf }];
  for (const key of ["allOf", "anyOf"]) {
    if (schema[key]) schema[key] = schema[key].map(toJsonSchema);
  }
  for (const key of ["items", "additionalProperties", "not"]) {
    if (typeof schema[key] === "object") schema[key] = toJsonSchema(schema[key]);
  }
  if (schema.properties) {
    schema.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([name, member]) => [name, toJsonSchema(member)]),
    );
  }
  return openApi.nullable ? { if: { type: "null" }, else: schema } : schema;
}

/** What is wrong with `value`, which the messages call `name`. Empty if it fits the schema. */
export function schemaProblems(schema, value, name) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(toJsonSchema(schema)));
  const validate = validators.get(schema);
  if (validate(value)) return [];
  return validate.errors.map((error) => `${name}${error.instancePath} ${error.message}`);
}
