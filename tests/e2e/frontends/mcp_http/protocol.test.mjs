import assert from "node:assert/strict";
import { test } from "node:test";
import { auditLog, MERGE, WIDGETS } from "../../enforce/approvals/support.mjs";
import { approveOnce, dataOf, ERAS, faults, heldOf, waitFor } from "../../support/index.mjs";
import { openTeam } from "./support.mjs";

for (const era of ERAS) {
  test(`the ${era} client lists, calls, reads, is asked, and cancels`, async (t) => {
    const { serve, github, sandbox, pull } = await openTeam(t);
    const server = await serve();
    const { client, call } = await server.connect({ era, onElicit: approveOnce });
    assert.equal((await client.listTools()).tools.length, 44);
    assert.equal((await dataOf(call("get_me"))).login, "agent");
    const { contents } = await client.readResource({
      uri: "repo://maintainer/widgets/contents/a.txt",
    });
    assert.equal(contents[0].text, "one\ntwo\n");

    const { request_id } = await heldOf((await server.connect({ era })).call(...MERGE));
    await dataOf(call(...MERGE));
    assert.equal(pull.issue.state, "closed");
    const { approver, request, caller } = auditLog(sandbox).at(-2);
    assert.deepEqual([approver, request], ["elicitation", request_id]);
    assert.match(caller, /^token-[0-9a-f]{8}$/);

    github.inject("repos/list-tags", faults.stall());
    const cancellation = new AbortController();
    const stalled = call("list_tags", WIDGETS, cancellation);
    await waitFor("the request", () => github.requestsTo("repos/list-tags").length);
    cancellation.abort();
    await assert.rejects(stalled);
    await waitFor("the call to end", () => /cancelled/.test(auditLog(sandbox).at(-1).error));
  });
}

test("modern headers have to agree with the body", async (t) => {
  const server = await (await openTeam(t)).serve();
  const outcome = async (method, params, headers) => {
    const { status, json } = await server.request(method, params, { headers });
    return [status, json.error?.code, json.id];
  };
  const me = { name: "get_me" };
  assert.deepEqual(
    await outcome("tools/call", me, { "mcp-name": `=?base64?${btoa("get_me")}?=` }),
    [200, undefined, 1],
  );
  for (const headers of [
    { "mcp-name": "get_teams" },
    { "mcp-method": undefined },
    { "mcp-protocol-version": "2025-11-25" },
  ]) {
    assert.deepEqual(await outcome("tools/call", me, headers), [400, -32020, 1]);
  }
  assert.deepEqual(await outcome("tools/list", { _meta: {} }), [400, -32602, 1]);
  assert.deepEqual(
    await outcome("tools/list", { _meta: {} }, { "mcp-protocol-version": "1999-01-01" }),
    [400, -32022, 1],
  );
  assert.deepEqual(await outcome("ping"), [404, -32601, 1]);
});

test("a legacy client needs neither session nor version, and may send a batch", async (t) => {
  const server = await (await openTeam(t)).serve();
  const ping = (id) => ({ jsonrpc: "2.0", id, method: "ping" });
  const notice = { jsonrpc: "2.0", method: "notifications/initialized" };
  assert.deepEqual((await server.send({ body: ping(0) })).json, {
    jsonrpc: "2.0",
    id: 0,
    result: {},
  });
  assert.equal((await server.send({ body: notice })).status, 202);
  const batch = [ping(1), notice, ping("two")];
  assert.deepEqual(
    (await server.send({ body: batch })).json.map(({ id }) => id),
    [1, "two"],
  );
  assert.equal(
    (await server.send({ body: batch, headers: { "mcp-protocol-version": "2025-06-18" } })).status,
    400,
  );
});

test("one caller can neither cancel nor answer for another", async (t) => {
  const { serve, addCaller, sandbox, pull } = await openTeam(t);
  const server = await serve();
  const initialize = {
    jsonrpc: "2.0",
    id: 0,
    method: "initialize",
    params: { capabilities: { elicitation: {} } },
  };
  const headers = {
    "mcp-session-id": (await server.send({ body: initialize })).headers["mcp-session-id"],
  };
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 7,
    method: "tools/call",
    params: { name: MERGE[0], arguments: MERGE[1] },
  });
  const socket = await server.dial(
    `POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: ${sandbox.token}\r\nAccept: text/event-stream\r\n` +
      `Mcp-Session-Id: ${headers["mcp-session-id"]}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
  const id = await waitFor("the question", () => /question-\w+/.exec(socket.heard)?.[0]);
  const other = addCaller();
  await server.send({
    ...other,
    headers,
    body: { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } },
  });
  await server.send({ ...other, headers, body: { jsonrpc: "2.0", id, result: approveOnce() } });
  await server.send({
    headers,
    body: { jsonrpc: "2.0", id, result: { action: "accept", content: { answer: "reject" } } },
  });
  await waitFor("the result", () => /has rejected this/.test(socket.heard));
  assert.equal(pull.issue.state, "open");
});
