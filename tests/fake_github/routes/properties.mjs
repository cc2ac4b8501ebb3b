// Custom properties: an organisation's definitions, and a repository's values.
import { failure, json, noContent, notFound } from "../reply.mjs";
import { onHolder } from "./rulesets.mjs";

const DEFAULTS = { required: false, description: null, values_editable_by: "org_actors" };

/** From each property's name to its definition in an organisation, or its value in a repository. */
export const propertiesOf = (holder) => (holder.properties ??= {});

/** What `definition` leaves out goes back to its default, as on GitHub. */
export function defineProperty(organization, name, definition = { value_type: "string" }) {
  propertiesOf(organization)[name] = { ...DEFAULTS, ...definition };
}

const definitionShape = (organization, name) => ({
  ...{ property_name: name, source_type: "organization" },
  ...propertiesOf(organization)[name],
});

const definitions = (organization, names) =>
  json(
    200,
    names.map((name) => definitionShape(organization, name)),
  );

function defineAll({ body }, organization) {
  const names = body.properties.map(({ property_name, ...definition }) => {
    defineProperty(organization, property_name, definition);
    return property_name;
  });
  return definitions(organization, names);
}

function defineOne({ params: { custom_property_name: name }, body }, organization) {
  defineProperty(organization, name, body);
  return json(200, definitionShape(organization, name));
}

function removeDefinition({ params: { custom_property_name: name } }, organization) {
  if (!(name in propertiesOf(organization))) return notFound();
  delete propertiesOf(organization)[name];
  return noContent();
}

function listValues({ repo }) {
  const values = Object.entries(propertiesOf(repo));
  return json(
    200,
    values.map(([property_name, value]) => ({ property_name, value })),
  );
}

function setValues({ body }, repo) {
  const defined = propertiesOf(repo.organization);
  const unknown = body.properties.find(({ property_name }) => !(property_name in defined));
  if (unknown) return failure(422, `Unexpected property '${unknown.property_name}'`);
  for (const { property_name, value } of body.properties) {
    if (value === null) delete propertiesOf(repo)[property_name];
    else propertiesOf(repo)[property_name] = value;
  }
  return noContent();
}

export const rest = {
  "orgs/custom-properties-for-repos-create-or-update-organization-definition": onHolder(defineOne),
  "orgs/custom-properties-for-repos-create-or-update-organization-definitions": onHolder(defineAll),
  "orgs/custom-properties-for-repos-delete-organization-definition": onHolder(removeDefinition),
  "orgs/custom-properties-for-repos-get-organization-definitions": onHolder((_, organization) =>
    definitions(organization, Object.keys(propertiesOf(organization))),
  ),
  "repos/custom-properties-for-repos-create-or-update-repository-values": onHolder(setValues),
  "repos/custom-properties-for-repos-get-repository-values": listValues,
};
