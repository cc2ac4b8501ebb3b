import assert from "node:assert/strict";
import { test } from "node:test";
import { replyProblems } from "./contract.mjs";
import { REPO, setUp } from "./fixture.mjs";
import { faults } from "./index.mjs";
import { allOperations } from "./operations.mjs";
import { routes } from "./routes/index.mjs";

const creating = (body) => [`${REPO}/issues`, { method: "POST", body }];
const asking = (query, variables) => [
  "/api/graphql",
  { method: "POST", body: { query, variables } },
];
const withLabels = (labels) => `repository(owner: "a", name: "b") { ${labels} { nodes { name } } }`;

const BAD_REQUESTS = [
  [/no such operation/, `${REPO}/issues/`],
  [/neither its API nor git/, "/repos/maintainer/widgets"],
  [/no User-Agent/, REPO, { headers: { "user-agent": undefined } }],
  [/Api-Version/, REPO, { headers: { "x-github-api-version": undefined } }],
  [/state must be equal to one of/, `${REPO}/issues?state=opened`],
  [/unknown query parameter label/, `${REPO}/issues?label=bug`],
  [/per_page is outside/, `${REPO}/issues?per_page=101`],
  [/issue_number must be integer/, `${REPO}/issues/one`],
  [/badly percent-encoded/, "/api/v3/repos/a/%zz"],
  [/q is missing/, "/api/v3/search/issues"],
  [/takes no body/, REPO, { body: "{}", headers: { "content-length": 2 } }],
  [/body is missing/, ...creating(undefined)],
  [/not JSON/, ...creating("{")],
  [/required property 'title'/, ...creating({ body: "B" })],
  [/labels must be array/, ...creating({ title: "T", labels: "bug" })],
  [/unknown body key label/, ...creating({ title: "T", label: [] })],
  [/longer than 65536/, ...creating({ title: "T", body: "x".repeat(65_537) })],
  [/no route for repos\/list-languages/, `${REPO}/languages`],
  [/does not model milestone/, `${REPO}/issues?milestone=1`],
  [/Syntax Error/, ...asking("{ viewer {")],
  [/Cannot query field "logon"/, ...asking("{ viewer { logon } }")],
  [/labels needs first or last/, ...asking(`{ ${withLabels("labels")} }`)],
  [/in 1\.\.100/, ...asking(`query($n: Int) { ${withLabels("labels(first: $n)")} }`, { n: 101 })],
  [/invalid value/, ...asking(`query($n: Int) { ${withLabels("labels(first: $n)")} }`, { n: "1" })],
  [/does not model User.bio/, ...asking("{ viewer { bio } }")],
];

test("a request that breaks the contract is a violation, and changes nothing", async (t) => {
  const { github, repo, send } = await setUp(t);
  for (const [expected, path, options] of BAD_REQUESTS) {
    await send(path, options);
    assert.match(github.takeViolations().join("\n"), expected);
  }
  assert.deepEqual(repo.issues, []);
});

test("the limit on a body counts characters, not bytes", async (t) => {
  const { send } = await setUp(t);
  const { status } = await send(...creating({ title: "T", body: "\u{1F600}".repeat(65_536) }));
  assert.equal(status, 201);
});

test("closing fails after a violation, even one that met a fault", async (t) => {
  const { github, send } = await setUp(t);
  github.inject("issues/list-for-repo", faults.serverError());
  assert.equal((await send(`${REPO}/issues?state=opened`)).status, 502);
  await assert.rejects(github.close(), /GET \S+state=opened: state must be/);
});

test("a reply that breaks its schema is a violation", async (t) => {
  const { github, repo, send } = await setUp(t);
  repo.addIssue({ title: 7 });
  await send(`${REPO}/issues/1`);
  assert.match(github.takeViolations().join("\n"), /reply\/title must be string/);
  const operation = allOperations().find(({ id }) => id === "issues/get");
  assert.match(replyProblems(operation, { status: 201 }).join(), /undocumented status/);
});

test("every route names an operation that GitHub has", () => {
  const known = new Set(allOperations().map(({ id }) => id));
  assert.deepEqual(
    Object.keys(routes).filter((id) => !known.has(id)),
    [],
  );
});

test("a valid GraphQL document runs, with errors beside partial data", async (t) => {
  const { send } = await setUp(t);
  const [path, options] = asking(`{
    viewer { login }
    found: repository(owner: "maintainer", name: "widgets") { isPrivate }
    missing: repository(owner: "maintainer", name: "gadgets") { isPrivate }
  }`);
  const { data, errors } = (await send(path, options)).data;
  assert.deepEqual(data, {
    viewer: { login: "agent" },
    found: { isPrivate: false },
    missing: null,
  });
  assert.deepEqual([errors.length, errors[0].type], [1, "NOT_FOUND"]);
  assert.equal((await send(path, { ...options, as: null })).status, 401);
});
