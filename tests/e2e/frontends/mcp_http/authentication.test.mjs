// Paths, headers and refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeCertificate } from "../../../fake_github/tls.mjs";
import { WIDGETS } from "../../enforce/approvals/support.mjs";
import { dataOf, errorOf, faults, OFFICIAL } from "../../support/index.mjs";
import { openTeam } from "./support.mjs";

const namesOf = (pick) =>
  Object.keys(OFFICIAL.tools)
    .filter((name) => pick(OFFICIAL.tools[name]))
    .sort();
const DEFAULT = namesOf(() => true);
const READING = namesOf(({ readOnly }) => readOnly);
const METADATA = "/.well-known/oauth-protected-resource";
const withHeaders = (headers) => ({ headers });

test("paths and headers select as the official server's do", async (t) => {
  const server = await (await openTeam(t)).serve();
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  for (const base of ["", "/mcp"]) {
    const at = (path, headers) => server.toolNames({ path: base + path, headers });
    assert.deepEqual(await at("/"), DEFAULT);
    assert.deepEqual(await at("/readonly"), READING);
    assert.deepEqual(await at("/x/labels/readonly/insiders"), ["get_label", "list_label"]);
    assert.deepEqual(await at("/x/users", { "x-mcp-toolsets": "repos" }), ["search_users"]);
    assert.ok((await at("/insiders")).includes("get_file_blame"));
  }
  const by = (headers) => server.toolNames({ headers });
  assert.deepEqual(await by({ "x-mcp-toolsets": " users, ", "x-mcp-tools": "get_me" }), [
    "get_me",
    "search_users",
  ]);
  assert.deepEqual(await by({ "x-mcp-tools": "get_me,get_tag", "x-mcp-exclude-tools": "get_me" }), [
    "get_tag",
  ]);
  assert.deepEqual(await by({ "x-mcp-readonly": "anything" }), READING);
  assert.deepEqual(await by({ "x-mcp-readonly": "OFF" }), DEFAULT);
  assert.ok((await by({ "x-mcp-features": "issues_granular" })).includes("create_issue"));
  const unknown = await server.request("tools/list", {}, withHeaders({ "x-mcp-tools": "get_mee" }));
  assert.deepEqual(
    [unknown.status, unknown.json.error],
    [400, 'X-MCP-Tools: there is no tool "get_mee"'],
  );
});

test("a request can only narrow", async (t) => {
  const { serve, repo } = await openTeam(t);
  const everything = {
    path: "/x/all/insiders",
    headers: { "x-mcp-readonly": "false", "x-mcp-features": "issues_granular" },
  };
  const chosen = await serve(["--toolsets", "users,context"]);
  assert.deepEqual(await chosen.toolNames(everything), await chosen.toolNames());
  assert.deepEqual(await chosen.toolNames(withHeaders({ "x-mcp-tools": "push_files,get_me" })), [
    "get_me",
  ]);
  const { json } = await chosen.request(
    "tools/call",
    { name: "list_tags", arguments: WIDGETS },
    everything,
  );
  assert.match(json.error.message, /Unknown tool/);

  const reading = await serve(["--read-only"]);
  assert.deepEqual(await reading.toolNames({ ...everything, path: "/x/all" }), READING);
  // The granular tools would do what the excluded one does.
  const excluding = await serve(["--exclude-tools", "issue_write"]);
  assert.deepEqual(
    await excluding.toolNames(everything),
    DEFAULT.filter((name) => name !== "issue_write"),
  );

  const { number } = repo.addIssue({ author: "stranger" });
  const read = ["issue_read", { ...WIDGETS, method: "get", issue_number: number }];
  await dataOf(reading.call(read));
  assert.match(
    await errorOf(reading.call(read, withHeaders({ "x-mcp-lockdown": "1" }))),
    /lockdown/,
  );
  const locked = await serve(["--lockdown-mode"]);
  assert.match(
    await errorOf(locked.call(read, withHeaders({ "x-mcp-lockdown": "0" }))),
    /lockdown/,
  );
});

test("nothing of the server's machine is served", async (t) => {
  const { serve, sandbox } = await openTeam(t);
  const local = sandbox.localRepo({ "a.txt": "Local\n" });
  const server = await serve(["--toolsets", "all,workspace"], { GITHUB_REPO: local.path });
  assert.match(server.program.stderr, /local path.*never served.*workspace is never served/s);
  for (const headers of [{}, { "x-mcp-tools": "git_commit,github_read_file" }]) {
    assert.deepEqual(
      (await server.toolNames({ headers })).filter((name) => /^(git|github)_/.test(name)),
      [],
    );
  }
});

test("what is not for it is refused before GitHub hears of it", async (t) => {
  const { serve, github, sandbox } = await openTeam(t);
  const server = await serve([
    "--allow-hosts",
    "mcp.example.test",
    "--allow-origins",
    "https://app.example.test",
  ]);
  const cases = [
    ...[
      "/nope",
      "/mcp/nope",
      "/mcp/mcp",
      "/x/",
      "/x/a,b",
      "/insiders/readonly",
      "/readonlyx",
      `${METADATA}/nope`,
    ].map((path) => [404, { path }]),
    ...["evil.test", "127.0.0.1.evil.test", "203.0.113.5", "a@localhost"].map((host) => [
      403,
      withHeaders({ host }),
    ]),
    ...["https://evil.test", "null", "http://127.0.0.1:1"].map((origin) => [
      403,
      withHeaders({ origin }),
    ]),
    [401, withHeaders({ authorization: undefined })],
    [401, withHeaders({ authorization: "Bearer" })],
    [400, { token: "letmein" }],
    [405, { method: "DELETE" }],
    [415, withHeaders({ "content-type": "text/plain" })],
    [400, { body: "{" }],
  ];
  for (const [status, options] of cases) {
    assert.equal(
      (await server.request("tools/call", { name: "get_me" }, options)).status,
      status,
      JSON.stringify(options),
    );
  }
  assert.deepEqual(github.requests, []);

  for (const headers of [
    { host: "MCP.example.test:443" },
    { host: "localhost" },
    { authorization: sandbox.token },
    { authorization: `bEaReR  ${sandbox.token}` },
  ]) {
    await dataOf(server.call(["get_me"], { headers }));
  }
  const origin = "https://app.example.test";
  const preflight = await server.send({
    method: "OPTIONS",
    headers: { origin, authorization: undefined },
  });
  const reply = await server.request("tools/list", {}, withHeaders({ origin }));
  for (const { headers } of [preflight, reply])
    assert.equal(headers["access-control-allow-origin"], origin);
});

test("OAuth clients are led to GitHub's login", async (t) => {
  const { serve, github } = await openTeam(t);
  const forwarded = { "x-forwarded-host": "front.test", "x-forwarded-proto": "https" };
  const follow = async (server, path) => {
    const headers = { ...forwarded, authorization: undefined };
    const [, url] = /^Bearer resource_metadata="(.*)"$/.exec(
      (await server.send({ path, headers })).headers["www-authenticate"],
    );
    const { json } = await server.send({ method: "GET", path: new URL(url).pathname, headers });
    return [url, json.resource, ...json.authorization_servers];
  };
  const plain = await serve();
  const { origin } = new URL(plain.url);
  assert.deepEqual(await follow(plain, "/mcp/x/issues"), [
    `${origin}${METADATA}/mcp/x/issues`,
    `${origin}/mcp/x/issues`,
    `${github.origin}/login/oauth`,
  ]);
  const proxied = await serve([
    "--trust-proxy-headers",
    "--base-path",
    "github/",
    "--authorization-server",
    "https://sso.test",
  ]);
  assert.deepEqual(await follow(proxied, "/readonly"), [
    `https://front.test${METADATA}/github/readonly`,
    "https://front.test/github/readonly",
    "https://sso.test",
  ]);
  const named = await serve(["--trust-proxy-headers", "--base-url", "https://named.test/"]);
  assert.equal((await follow(named, "/"))[1], "https://named.test/");
});

test("a classic token's scopes hide tools, and an OAuth token's get a challenge", async (t) => {
  const { serve, addCaller, github } = await openTeam(t);
  const server = await serve(["--scope-challenge"]);
  const granting = faults.reply(200, {}, { headers: { "x-oauth-scopes": "gist" } });
  github.inject("users/get-authenticated", granting, { times: 2 });
  const classic = addCaller({}, "ghp_");
  assert.ok(!(await server.toolNames(classic)).includes("push_files"));
  const oauth = addCaller();
  assert.deepEqual(await server.toolNames(oauth), DEFAULT);
  const { status, headers } = await server.request("tools/call", { name: "push_files" }, oauth);
  assert.equal(status, 403);
  assert.match(
    headers["www-authenticate"],
    /^Bearer error="insufficient_scope", scope="repo gist", resource_metadata="http/,
  );
});

test("it serves TLS, and says what is wrong with its settings", async (t) => {
  const { serve, sandbox } = await openTeam(t);
  const { file, cert } = makeCertificate(sandbox.cwd);
  const server = await serve(["--tls-cert", file, "--tls-key", "key.pem"]);
  await (
    await server.dial("GET /healthz HTTP/1.1\r\n\r\n")
  ).ended;
  await dataOf(server.call(["get_me"], { ca: cert }));

  for (const [args, message] of [
    [["--tls-cert", file], /as the certificate's key/],
    [["--tls-key", "key.pem"], /needs --tls-cert/],
    [["--port", "tcp://x"], /must be a number/],
    [["--port", String(server.port)], /cannot listen .* in use/],
    [["--state", `rediss://:hunter2@127.0.0.1:${server.port}`], /certificate cannot be verified/],
    [["--state", "redis://:hunter2@"], /--state must be/],
    [["--state", `unix://:hunter2@${sandbox.path("none")}`], /store at .* is unavailable/],
    [["--broker", "--gh-login=false"], /needs a credential/],
  ]) {
    const { code, stderr } = await sandbox.run(["http", "--port", "0", ...args], {
      env: { GITHUB_TOKEN: undefined },
    });
    assert.notEqual(code, 0);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /hunter2/);
  }
  assert.equal((await sandbox.run(["tools"], { env: { GITHUB_PORT: "tcp://x" } })).code, 0);
});

test("changed settings apply at the next call", async (t) => {
  const { serve, sandbox, repo } = await openTeam(t);
  const server = await serve([]);
  const { number } = repo.addIssue({ author: "stranger" });
  const read = ["issue_read", { ...WIDGETS, method: "get", issue_number: number }];
  for (const [text, refusal] of [
    ["[lockdown]\nenabled = true\n", /lockdown withheld/],
    ['[repos]\nallow = ["o/r"]\n', /blocked by repos\.allow/],
    ["[repos\n", /broken/],
  ]) {
    sandbox.write("config/hubward/config.toml", text);
    assert.match(await errorOf(server.call(read)), refusal);
  }
  sandbox.write("config/hubward/config.toml", "");
  await dataOf(server.call(read));
});
