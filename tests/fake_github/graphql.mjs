// Checks each GraphQL document against GitHub's schema, then runs it on the model.
import { userAgentProblems } from "./contract.mjs";
import { metered } from "./quota.mjs";
import { failure, json } from "./reply.mjs";
import { repositoryFields, rootFields } from "./routes/index.mjs";

export const GRAPHQL_PATH = "/api/graphql";
const MAX_PAGE = 100;
let loading;

// Building the schema is slow, and most tests send no GraphQL.
function load() {
  loading ??= Promise.all([import("graphql"), import("@octokit/graphql-schema")]).then(
    ([graphql, github]) => ({ graphql, schema: graphql.buildClientSchema(github.schema.json) }),
  );
  return loading;
}

/** GitHub's paging rule, which its schema does not hold. */
function pagingProblems({ graphql, schema }, document, variables) {
  const problems = [];
  const types = new graphql.TypeInfo(schema);
  const Field = (field) => {
    if (!graphql.getNamedType(types.getType()).name.endsWith("Connection")) return;
    const { first, last } = graphql.getArgumentValues(types.getFieldDef(), field, variables);
    const size = first ?? last ?? undefined;
    const onlyCounts = field.selectionSet.selections.every(
      (each) => each.name?.value === "totalCount",
    );
    if (size === undefined ? !onlyCounts : size < 1 || size > MAX_PAGE) {
      problems.push(`${field.name.value} needs first or last in 1..${MAX_PAGE}`);
    }
  };
  graphql.visit(document, graphql.visitWithTypeInfo(types, { Field }));
  return problems;
}

/** GitHub lets a field have different types in the fragments of a union, as gh's `state` has. */
const isTolerated = ({ message }) => message.includes("they return conflicting types");

function documentProblems({ graphql, schema }, payload) {
  const messages = (errors) => errors.map((error) => error.message);
  if (typeof payload?.query !== "string") return ["the body has no query"];
  try {
    const document = graphql.parse(payload.query);
    const errors = graphql.validate(schema, document).filter((error) => !isTolerated(error));
    if (errors.length > 0) return messages(errors);
    const operation = graphql.getOperationAST(document, payload.operationName);
    if (!operation) return ["operationName does not pick one operation"];
    const { variableDefinitions } = operation;
    const variables = graphql.getVariableValues(
      schema,
      variableDefinitions,
      payload.variables ?? {},
    );
    if (variables.errors) return messages(variables.errors);
    return pagingProblems({ graphql, schema }, document, variables.coerced);
  } catch (error) {
    if (!(error instanceof graphql.GraphQLError)) throw error;
    return [error.message];
  }
}

async function run({ graphql, schema }, payload, contextValue, report) {
  const { data, errors = [] } = await graphql.execute({
    schema,
    document: graphql.parse(payload.query),
    variableValues: payload.variables,
    operationName: payload.operationName,
    rootValue: rootFields,
    contextValue,
    fieldResolver(source, args, context, info) {
      if (info.parentType.name === "Repository" && info.fieldName in repositoryFields) {
        return repositoryFields[info.fieldName](source, args, context);
      }
      if (!(info.fieldName in source)) {
        throw new Error(`the stand-in does not model ${info.parentType}.${info.fieldName}`);
      }
      return graphql.defaultFieldResolver(source, args, context, info);
    },
  });
  const shown = errors.map((error) => ({ type: error.originalError?.type, ...error.toJSON() }));
  // A resolver gives a type to each error that GitHub would give. Any other is our own fault.
  report(shown.filter((error) => !error.type).map((error) => error.message));
  return json(200, shown.length > 0 ? { data, errors: shown } : { data });
}

/** Judges the request at once, and gives a function that carries it out. */
export async function admitGraphql({ model, request, report }) {
  request.operation = "graphql";
  const loaded = await load();
  const problems = [...userAgentProblems(request), ...documentProblems(loaded, request.json)];
  if (request.method !== "POST") problems.push("GraphQL needs POST");
  report(problems);
  if (problems.length > 0) {
    return () => json(200, { errors: problems.map((message) => ({ message })) });
  }
  return () => {
    const caller = model.apiCaller(request);
    if (!caller) return failure(401, "Bad credentials");
    if (caller.isAnonymous) return failure(401, "Requires authentication");
    const context = { model, caller, origin: request.origin };
    return metered(caller, "graphql", () => run(loaded, request.json, context, report));
  };
}
