import assert from "node:assert/strict";
import { test } from "node:test";
import { WIDGETS } from "../../enforce/approvals/support.mjs";
import { dataOf, errorOf, faults, waitFor } from "../../support/index.mjs";
import { openTeam } from "./support.mjs";

const TAGS = ["list_tags", WIDGETS];
const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
const head = ({ token }, more) =>
  `POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: ${token}\r\nContent-Type: application/json\r\n${more}\r\n\r\n`;
const statuses = ({ heard }) =>
  [...heard.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status));
const arrived = (github, count) =>
  waitFor("the requests", () => github.requestsTo("repos/list-tags").length >= count);

test("a request that is too large, too slow or no HTTP is refused", async (t) => {
  const { serve, sandbox } = await openTeam(t);
  const server = await serve(["--max-body-bytes", "2000", "--header-timeout", "150ms"]);
  const chunks = `400\r\n${"x".repeat(0x400)}\r\n`.repeat(3);
  const cases = [
    [head(sandbox, "Content-Length: 2001"), [413]],
    [head(sandbox, "Transfer-Encoding: chunked") + chunks, [413]],
    [head(sandbox, `X-Padding: ${"x".repeat(40_000)}`), [431]],
    [head(sandbox, "Content-Length: 5\r\nTransfer-Encoding: chunked"), [400]],
    ["hello\r\n\r\n", [400]],
    ["POST /mcp HTTP/1.1\r\nHost: loc", [408]],
    [`${head(sandbox, "Content-Length: 100")}{`, [408]],
    ["", []],
  ];
  await Promise.all(
    cases.map(async ([bytes, expected]) => {
      const socket = await server.dial(bytes);
      await socket.ended;
      assert.deepEqual(statuses(socket), expected, bytes.slice(-60));
    }),
  );
});

test("one connection takes requests in a row, in chunks, and after a 100", async (t) => {
  const { serve, sandbox } = await openTeam(t);
  const socket = await (
    await serve()
  ).dial(
    head(sandbox, `Content-Length: ${PING.length}`) +
      PING +
      "GET /healthz HTTP/1.1\r\n\r\n" +
      `${head(sandbox, "Transfer-Encoding: chunked")}${PING.length.toString(16)}\r\n${PING}\r\n0\r\n\r\n` +
      head(sandbox, `Content-Length: ${PING.length}\r\nExpect: 100-continue\r\nConnection: close`),
  );
  await waitFor("the 100", () => statuses(socket).includes(100));
  socket.write(PING);
  await socket.ended;
  assert.deepEqual(statuses(socket), [200, 200, 200, 100, 200]);
});

test("stalled clients that take every connection do not keep others out", async (t) => {
  const { serve, sandbox, github } = await openTeam(t);
  const server = await serve(["--max-connections", "8"]);
  const stall = github.inject("repos/list-tags", faults.stall());
  const running = server.call(TAGS);
  await arrived(github, 1);
  const stalled = [];
  for (let count = 0; count < 20; count++)
    stalled.push(await server.dial(head(sandbox, "Content-Length: 9")));
  await dataOf(server.call(["get_me"]));
  await Promise.all(stalled.slice(0, 13).map(({ ended }) => ended));
  stall.release();
  await dataOf(running);
});

test("each caller has a rate and a number of open calls of their own", async (t) => {
  const { serve, addCaller, github } = await openTeam(t);
  const slow = await serve(["--requests-per-minute", "3"]);
  const replies = [];
  for (let count = 0; count < 4; count++) replies.push(await slow.send({ body: PING }));
  assert.deepEqual(
    replies.map(({ status }) => status),
    [200, 200, 200, 429],
  );
  assert.ok(replies[3].headers["retry-after"] <= 20);
  const other = addCaller();
  assert.equal((await slow.send({ body: PING, ...other })).status, 200);

  const server = await serve();
  await dataOf(server.call(["list_branches", WIDGETS]));
  const stall = github.inject("repos/list-tags", faults.stall(), { times: 64 });
  const open = Array.from({ length: 64 }, () => server.call(TAGS));
  await arrived(github, 64);
  assert.equal((await server.request("tools/call", { name: "get_me" })).status, 429);
  await dataOf(server.call(["get_me"], other));
  stall.release();
  await Promise.all(open.map(dataOf));
});

test("SIGTERM lets open calls finish, and takes no new ones", async (t) => {
  const { serve, github } = await openTeam(t);
  const server = await serve();
  const stall = github.inject("repos/list-tags", faults.stall());
  const running = server.call(TAGS);
  const idle = await server.dial();
  await arrived(github, 1);
  server.program.child.kill("SIGTERM");
  await idle.ended;
  await assert.rejects(server.call(["get_me"]), /ECONNREFUSED/);
  stall.release();
  await dataOf(running);
  assert.deepEqual(await server.program.exited(), { code: 0, signal: null });

  const hasty = await serve(["--drain-timeout", "100ms"]);
  github.inject("repos/list-tags", faults.stall());
  const endless = hasty.call(TAGS);
  await arrived(github, 2);
  hasty.program.child.kill("SIGTERM");
  assert.match(await errorOf(endless), /cancelled/);
  assert.deepEqual(await hasty.program.exited(), { code: 0, signal: null });
});

test("health and metrics need no token, and name nobody", async (t) => {
  const server = await (await openTeam(t)).serve();
  const get = (path) => server.send({ method: "GET", path, headers: { authorization: undefined } });
  await server.call(TAGS);
  await server.call(["get_tag", { ...WIDGETS, tag: "none" }]);
  await get("/nope");
  for (const path of ["/healthz", "/readyz"])
    assert.deepEqual((await get(path)).json, { status: "ok" });
  const { text } = await get("/metrics");
  for (const line of text.trim().split("\n"))
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|hubward_\w+(\{.+\})? [\d.e-]+)$/);
  for (const line of [
    'hubward_http_responses_total{status="404"} 1',
    'hubward_tool_calls_total{tool="list_tags",outcome="done"} 1',
    'hubward_tool_calls_total{tool="get_tag",outcome="failed"} 1',
    'hubward_tool_call_seconds_bucket{le="+Inf"} 2',
    "hubward_callers 1",
  ]) {
    assert.ok(text.split("\n").includes(line), line);
  }
  assert.doesNotMatch(text, /widgets|token-/);
});
